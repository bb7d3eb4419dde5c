package dev.partita.sql.catalog;

import static java.util.Objects.requireNonNull;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What names mean to a session at one moment: its own database, those attached, and {@code sys}.
 */
public final class Schema {
  /** The name of the session's own database. */
  public static final String NAME = "public";

  private final List<Namespace> namespaces;
  private final Namespace home;
  private final List<SystemView> systemViews;

  /** {@code home} names the one of {@code namespaces} in which a bare name is looked up. */
  public Schema(List<Namespace> namespaces, String home, List<SystemView> systemViews) {
    this.namespaces = namespaces;
    this.home = requireNonNull(Names.find(namespaces, Namespace::name, home));
    this.systemViews = systemViews;
  }

  /** The session's own database, then those attached. */
  public List<Namespace> namespaces() {
    return namespaces;
  }

  public @Nullable Namespace namespace(String name) {
    return Names.find(namespaces, Namespace::name, name);
  }

  public Namespace home() {
    return home;
  }

  public List<SystemView> systemViews(String schema) {
    return systemViews.stream().filter(view -> view.schema().equalsIgnoreCase(schema)).toList();
  }

  /** The same, with bare names looked up in another database. */
  public Schema in(String otherHome) {
    return new Schema(namespaces, otherHome, systemViews);
  }

  /** This schema as it would be with a table of its home added or changed. */
  public Schema with(TableDef table) {
    return withHome(home.with(table));
  }

  public Schema with(View view) {
    return withHome(home.with(view));
  }

  private Schema withHome(Namespace changed) {
    return new Schema(
        namespaces.stream().map(each -> each.equals(home) ? changed : each).toList(),
        home.name(),
        systemViews);
  }

  /** The table that a definition would make in its home. */
  public Table tableOf(TableDef def) {
    return Table.of(home.name(), def);
  }

  public @Nullable Relation find(String name) {
    return home.find(name);
  }

  /** What a name of one or two parts refers to, or null. */
  public @Nullable Relation find(List<String> name) {
    if (name.size() == 2 && SystemView.isSystemSchema(name.get(0))) {
      return Names.find(systemViews(name.get(0)), SystemView::name, name.get(1));
    }
    Namespace holder = holderOf(name);
    return holder == null ? null : holder.find(name.get(name.size() - 1));
  }

  private @Nullable Namespace holderOf(List<String> name) {
    return name.size() == 1 ? home : name.size() == 2 ? namespace(name.get(0)) : null;
  }

  /**
   * The schema and the name in a table's name that was given as plain text. A dot is part of the
   * name unless a schema's name precedes it and no table is called just that.
   */
  public List<String> pathOf(String text) {
    String[] parts = text.split("\\.", 2);
    Namespace named = parts.length == 2 ? namespace(parts[0]) : null;
    return named == null || home.exactName(text) != null
        ? List.of(home.name(), text)
        : List.of(named.name(), parts[1]);
  }

  /** The table that a statement changes. */
  public Table table(List<String> name) {
    Relation relation = find(name);
    if (relation instanceof Table table) {
      return table;
    }
    throw relation == null
        ? missing(name)
        : ErrorCode.NOT_SUPPORTED.error(
            String.join(".", name) + " is a view, which can only be read. Name a table.");
  }

  public PartitaException missing(List<String> name) {
    Namespace holder = holderOf(name);
    PartitaException noStream =
        holder == null ? null : holder.missingStream(name.get(name.size() - 1));
    if (noStream != null) {
      return noStream;
    }
    String dotted = String.join(".", name);
    Stream<String> qualified =
        Stream.concat(
            namespaces.stream()
                .flatMap(each -> each.names().stream().map(own -> each.name() + "." + own)),
            systemViews.stream().map(Relation::label));
    String suggestion = Names.didYouMean(dotted, Stream.concat(home.names().stream(), qualified));
    String remedy =
        holder == null && !SystemView.isSystemSchema(name.get(0)) && namespace(name.get(0)) == null
            ? " If %1$s is another database, connect with attach.%1$s={URL}.".formatted(name.get(0))
            : name.size() == 1 ? " SHOW TABLES lists them." : " sys.tables lists them.";
    return ErrorCode.NO_SUCH_TABLE.error(
        "There is no table " + dotted + "." + (suggestion.isEmpty() ? remedy : suggestion));
  }
}
