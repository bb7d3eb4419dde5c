package dev.partita.transfer.dump;

import dev.partita.sql.catalog.Names;
import dev.partita.transfer.dump.DumpStep.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table of a dump. It gathers the key and the identities that later statements add, so that it is
 * created with them and its rows are written once.
 */
final class DumpTable {
  final DumpPlace place;
  final DumpName name;
  final boolean ifAbsent;
  final List<DumpColumn> columns = new ArrayList<>();

  /** Its {@code [CONSTRAINT name] PRIMARY KEY (...)}. */
  @Nullable String key;

  DumpTable(DumpPlace place, DumpName name, boolean ifAbsent) {
    this.place = place;
    this.name = name;
    this.ifAbsent = ifAbsent;
  }

  @Nullable DumpColumn column(String wanted) {
    return Names.find(columns, DumpColumn::name, wanted);
  }

  boolean hasKey() {
    return key != null || columns.stream().anyMatch(column -> column.has("PRIMARY"));
  }

  /** Adds the steps that create it to the plan. */
  void addTo(DumpPlan plan) {
    List<String> elements = new ArrayList<>();
    columns.forEach(column -> elements.add(definition(plan.types.expanded(column), plan)));
    Optional.ofNullable(key).ifPresent(elements::add);
    plan.add(
        place,
        Stage.TABLE,
        name,
        "Table " + name,
        "CREATE TABLE %s%s (%s)"
            .formatted(ifAbsent ? "IF NOT EXISTS " : "", name.sql(), String.join(", ", elements)));
  }

  private String definition(DumpColumn column, DumpPlan plan) {
    String label = name + "." + column.name();
    String substitute = plan.types.substitute(column.type());
    if (substitute != null) {
      place.warn(
          "Column %s is a %s, since Partita has no %s."
              .formatted(label, substitute, DumpToken.sql(column.type())));
    }
    String quoted = DumpToken.quoted(column.name());
    String alter = "ALTER TABLE %s ALTER COLUMN %s ".formatted(name.sql(), quoted);
    StringBuilder sql = new StringBuilder(quoted + " ");
    sql.append(substitute != null ? substitute : DumpToken.sql(column.type()));
    for (List<DumpToken> clause : column.clauses()) {
      TokenCursor words = new TokenCursor(DumpColumn.unnamed(clause));
      if (words.sees("CHECK")) {
        plan.constraints.add(place, name, clause, null);
      } else if (words.sees("REFERENCES")) {
        plan.constraints.add(place, name, clause, quoted);
      } else if (words.sees("ON", "UPDATE") || words.sees("DEFAULT", "ON", "NULL")) {
        plan.omissions.name(words.sees("ON") ? "ON UPDATE of a column" : "DEFAULT ON NULL", label);
      } else if (words.sees("DEFAULT") && clause.stream().anyMatch(token -> token.is("(|:"))) {
        // It may call a function or name a type that is not here, and the table is wanted anyway.
        plan.add(
            place,
            Stage.COLUMN_RULE,
            name,
            "The default of " + label,
            alter + "SET " + plan.types.sql(clause));
      } else if (words.sees("GENERATED") && words.find("AS", "IDENTITY")) {
        sql.append(" ").append(identity(clause, words.rest(), alter, plan));
      } else if (words.sees("GENERATED|AS") && substitute != null) {
        place.warn("Column " + label + " is not generated, and so is NULL.");
      } else if (!words.sees("COLLATE|SELECTIVITY|INVISIBLE|NULL_TO_DEFAULT|SEQUENCE")
          && !(substitute != null && column.has("GENERATED"))) {
        sql.append(" ").append(plan.types.sql(clause).replaceFirst("\\) VIRTUAL$", ")"));
      }
    }
    return sql.toString();
  }

  /** Keeps the start and the step of its options, and restarts it after the rows if they say so. */
  private String identity(
      List<DumpToken> clause, List<DumpToken> bracket, String alter, DumpPlan plan) {
    List<DumpToken> options = bracket.size() < 2 ? bracket : bracket.subList(1, bracket.size() - 1);
    long step = option(options, "INCREMENT", "BY", 1);
    long start = option(options, "START", "WITH", 1);
    long next = option(options, "RESTART", "WITH", start);
    if (next != start) {
      plan.add(
          place,
          Stage.RESTART,
          name,
          "The next identity of " + name,
          alter + "RESTART WITH " + next);
    }
    TokenCursor words = new TokenCursor(options);
    if (words.find("SEQUENCE", "NAME")) {
      plan.setvals.identities.put(words.name(), new DumpSetvals.IdentityColumn(name, alter, step));
    }
    return "%s (START WITH %d INCREMENT BY %d)"
        .formatted(DumpToken.sql(clause.subList(0, clause.size() - bracket.size())), start, step);
  }

  private static long option(List<DumpToken> options, String name, String filler, long otherwise) {
    TokenCursor words = new TokenCursor(options);
    if (!words.find(name)) {
      return otherwise;
    }
    words.accept(filler);
    return words.wholeNumber();
  }
}
