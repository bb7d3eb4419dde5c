package dev.partita.transfer.dump;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Multimaps;
import dev.partita.sql.cost.Amounts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.transfer.dump.DumpStep.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the statements of a dump into steps, which run by their stage and not as they came. */
final class DumpPlan {
  private static final String TABLE_KINDS = "MEMORY|CACHED|UNLOGGED|GLOBAL|LOCAL|TEMPORARY|FORCE";

  final Omissions omissions = new Omissions();
  final DumpTypes types = new DumpTypes();
  final DumpConstraints constraints = new DumpConstraints(this);
  final DumpSetvals setvals = new DumpSetvals();

  private final Consumer<String> warnings;
  private final Map<DumpName, DumpTable> tables = new LinkedHashMap<>();

  /** Each partition's parent. */
  private final Map<DumpName, DumpName> parents = new LinkedHashMap<>();

  private final List<DumpStep> steps = new ArrayList<>();

  DumpPlan(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  static PartitaException notOfADump(List<DumpToken> statement) {
    return ErrorCode.NOT_SUPPORTED.error(
        "An import reads what pg_dump and H2's SCRIPT write, and they write no \"%s\". Run a script with partita sql -f."
            .formatted(Ascii.truncate(DumpToken.sql(statement), 80, "...")));
  }

  void read(DumpPlace place, List<DumpToken> statement) {
    OtherDialect.refuseIn(statement);
    refuseSecondHome(statement);
    TokenCursor words = new TokenCursor(statement);
    boolean known =
        omissions.takes(statement)
            || (words.accept("CREATE") ? create(place, words) : change(place, words));
    if (!known) {
      throw notOfADump(statement);
    }
  }

  /** Leaving these out would put tables where they do not belong. */
  private void refuseSecondHome(List<DumpToken> statement) {
    TokenCursor words = new TokenCursor(statement);
    if (words.sees("\\", "connect|c") && !tables.isEmpty()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "A second database starts here. Dump each with pg_dump, and import them apart.");
    } else if (words.accept("SET", "search_path", "=|TO") || words.accept("SET", "SCHEMA")) {
      if (!words.next().text().matches("(?i)public|pg_catalog|\\$user|")) {
        throw ErrorCode.NOT_SUPPORTED.error(
            "The names that follow leave out their schema. Make the dump with pg_dump 11 or later, or run it with partita sql -f.");
      }
    }
  }

  private boolean create(DumpPlace place, TokenCursor words) {
    boolean replaces = words.accept("OR", "REPLACE");
    words.skip(TABLE_KINDS);
    if (words.sees("UNIQUE|INDEX|HASH|SPATIAL")) {
      return constraints.addIndex(place, words);
    }
    DumpToken kind = words.next();
    boolean ifAbsent = words.accept("IF", "NOT", "EXISTS");
    DumpName name = words.name();
    if (kind.is("TABLE")) {
      return name.equals(DumpReader.LOB_TABLE)
          || createTable(new DumpTable(place, name, ifAbsent), words);
    } else if (kind.is("SCHEMA")) {
      DumpName schema = new DumpName(name.name(), name.name());
      add(
          place,
          Stage.SCHEMA,
          schema,
          "",
          "CREATE SCHEMA IF NOT EXISTS " + DumpToken.quoted(name.name()));
    } else if (kind.is("SEQUENCE")) {
      String options = DumpToken.sql(words.rest()).replaceAll("BELONGS_TO_TABLE|EXHAUSTED", "");
      add(
          place,
          Stage.SEQUENCE,
          name,
          "",
          "CREATE SEQUENCE %s%s %s"
              .formatted(ifAbsent ? "IF NOT EXISTS " : "", name.sql(), options));
    } else if (kind.is("VIEW")) {
      words.comment();
      String lacking = omissions.usedIn(words.rest());
      if (lacking != null) {
        place.warn("View %s was left out, since it uses %s.".formatted(name, lacking));
        return true;
      }
      add(
          place,
          Stage.VIEW,
          name,
          "View " + name,
          "CREATE %sVIEW %s %s"
              .formatted(replaces ? "OR REPLACE " : "", name.sql(), types.sql(words.rest())));
    } else if (kind.is("TYPE") && words.sees("AS", "ENUM")) {
      types.defineEnum(name);
      add(
          place,
          Stage.TYPE,
          name,
          "",
          "CREATE TYPE %s %s".formatted(name.sql(), DumpToken.sql(words.rest())));
    } else if (kind.is("DOMAIN")) {
      words.accept("AS");
      types.defineDomain(name, DumpColumn.read(name.name(), words));
    } else if (kind.is("TYPE")) {
      omissions.name("composite or range type", name.toString());
    }
    return kind.is("SCHEMA|SEQUENCE|VIEW|DOMAIN|TYPE");
  }

  private boolean createTable(DumpTable table, TokenCursor words) {
    String comment = words.comment();
    if (comment != null) {
      add(
          table.place,
          Stage.COMMENT,
          table.name,
          "A comment",
          "COMMENT ON TABLE %s IS %s".formatted(table.name.sql(), comment));
    }
    if (words.accept("PARTITION", "OF")) {
      parents.put(table.name, words.name());
      return true;
    } else if (!words.sees("(")) {
      return false;
    } else if (tables.putIfAbsent(table.name, table) != null) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "Table %s is created twice, or two tables differ only in case. Rename or remove one."
              .formatted(table.name));
    }
    List<List<DumpToken>> elements = words.list();
    if (words.accept("INHERITS")) {
      words.list().forEach(parent -> inherit(table, new TokenCursor(parent).name()));
    }
    for (List<DumpToken> element : elements) {
      TokenCursor parts = new TokenCursor(element);
      if (parts.sees("CONSTRAINT|PRIMARY|UNIQUE|CHECK|FOREIGN")) {
        constraints.add(table.place, table.name, element, null);
      } else {
        String name = parts.next().text();
        DumpColumn column = DumpColumn.read(name, parts);
        DumpColumn inherited = table.column(name);
        if (inherited == null) {
          table.columns.add(column);
        } else {
          table.columns.set(table.columns.indexOf(inherited), column);
        }
      }
    }
    // What is left says how it is stored.
    return !words.find("AS");
  }

  private void inherit(DumpTable child, DumpName parent) {
    DumpTable known = tables.get(parent);
    if (known == null) {
      throw ErrorCode.NO_SUCH_TABLE.error(
          "Table %s inherits its columns from %s. Put that in the dump too."
              .formatted(child.name, parent));
    }
    known.columns.stream()
        .filter(column -> child.column(column.name()) == null)
        .forEach(
            column ->
                child.columns.add(
                    new DumpColumn(
                        column.name(), column.type(), new ArrayList<>(column.clauses()))));
    child.place.warn(
        "Table %s has the columns of %s, whose queries do not show its rows."
            .formatted(child.name, parent));
  }

  private boolean change(DumpPlace place, TokenCursor words) {
    if (words.accept("ALTER", "TABLE")) {
      words.accept("IF", "EXISTS");
      words.accept("ONLY");
      DumpName table = words.name();
      return table.equals(DumpReader.LOB_TABLE)
          || words.splitRest().stream()
              .allMatch(action -> alter(place, table, new TokenCursor(action)));
    } else if (words.accept("ALTER", "DOMAIN")) {
      DumpName domain = words.name();
      return words.accept("ADD") && types.addClause(domain, words.rest());
    } else if (words.accept("ALTER", "SEQUENCE")) {
      DumpName name = words.name();
      add(
          place,
          Stage.RESTART,
          name,
          "A change to sequence " + name,
          "ALTER SEQUENCE %s %s".formatted(name.sql(), DumpToken.sql(words.rest())));
      return true;
    } else if (words.sees("COMMENT", "ON")) {
      String sql = DumpToken.sql(words.rest());
      boolean ofColumn = words.accept("COMMENT", "ON", "COLUMN");
      words.accept("COMMENT", "ON", "TABLE");
      List<String> path = words.path();
      DumpName table = DumpName.of(path.subList(0, Math.max(1, path.size() - (ofColumn ? 1 : 0))));
      add(place, Stage.COMMENT, table, "A comment on " + table, sql);
      return true;
    }
    return words.accept("DROP") ? drop(place, words) : setvals.read(place, words);
  }

  private boolean drop(DumpPlace place, TokenCursor words) {
    DumpToken kind = words.next();
    words.accept("IF", "EXISTS");
    if (kind.is("TYPE")) {
      DumpName name = words.name();
      add(place, Stage.DROP_TYPE, name, "", "DROP TYPE IF EXISTS " + name.sql());
      return true;
    }
    boolean known = kind.is("TABLE|VIEW|SEQUENCE");
    for (List<DumpToken> each : known ? words.splitRest() : List.<List<DumpToken>>of()) {
      DumpName name = new TokenCursor(each).name();
      // A script that drops what it has made depends on its order.
      known &= !tables.containsKey(name);
      if (!name.equals(DumpReader.LOB_TABLE)) {
        add(
            place,
            Stage.DROP,
            name,
            "",
            "DROP %s IF EXISTS %s CASCADE".formatted(kind.text(), name.sql()));
      }
    }
    return known;
  }

  private boolean alter(DumpPlace place, DumpName table, TokenCursor action) {
    if (action.sees("ADD", "CONSTRAINT|PRIMARY|UNIQUE|CHECK|FOREIGN")) {
      action.next();
      constraints.add(place, table, action.rest(), null);
      return true;
    } else if (action.accept("ATTACH", "PARTITION")) {
      parents.put(action.name(), table);
      return true;
    } else if (!action.accept("ALTER")) {
      // pg_dump --clean takes a table apart before it drops it.
      return action.sees("DROP", "CONSTRAINT") && !tables.containsKey(table);
    }
    action.accept("COLUMN");
    String name = action.next().text();
    DumpColumn column = tables.containsKey(table) ? tables.get(table).column(name) : null;
    String sql =
        "ALTER TABLE %s ALTER COLUMN %s %s"
            .formatted(table.sql(), DumpToken.quoted(name), types.sql(action.rest()));
    if (column != null && action.accept("ADD")) {
      return column.clauses().add(action.rest());
    } else if (action.sees("SET", "DEFAULT|NOT")) {
      add(place, Stage.COLUMN_RULE, table, "The default or NOT NULL of " + table + "." + name, sql);
    } else if (action.sees("RESTART")) {
      add(place, Stage.RESTART, table, "The next identity of " + table, sql);
    }
    return action.sees("SET", "DEFAULT|NOT")
        || action.sees("RESTART")
        || (action.sees("DROP") && column == null);
  }

  void add(DumpPlace place, Stage stage, DumpName subject, String label, String sql) {
    steps.add(new DumpStep(place, stage, subject, label, sql));
  }

  /** Null unless the dump has created it. */
  @Nullable DumpTable table(DumpName name) {
    return tables.get(name);
  }

  /** The table that takes a table's rows. A store makes its own partitions. */
  DumpName holderOf(DumpName table) {
    DumpName holder = table;
    for (int i = 0; i < parents.size() && parents.containsKey(holder); i++) {
      holder = requireNonNull(parents.get(holder));
    }
    return holder;
  }

  /** Called once, after the last statement has been read. */
  List<DumpStep> steps() {
    for (DumpTable table : tables.values()) {
      if (!parents.containsKey(table.name)) {
        table.addTo(this);
        if (!table.hasKey()) {
          table.place.warn("Table " + table.name + " has no primary key, so it has a hidden one.");
        }
      }
    }
    steps.addAll(setvals.steps());
    Multimaps.index(parents.keySet(), this::holderOf)
        .asMap()
        .forEach(
            (holder, partitions) ->
                warnings.accept(
                    "Table %s holds the rows of its %s, whose own indexes and constraints were left out."
                        .formatted(holder, Amounts.count(partitions.size(), "partition"))));
    omissions.warnings().forEach(warnings);
    return steps.stream()
        .filter(step -> !parents.containsKey(step.subject()))
        .sorted(Comparator.comparing(DumpStep::stage))
        .toList();
  }
}
