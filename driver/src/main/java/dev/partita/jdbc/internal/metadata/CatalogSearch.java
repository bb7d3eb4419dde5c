package dev.partita.jdbc.internal.metadata;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.partita.sql.catalog.CatalogBrowsing;
import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.catalog.Relation;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.session.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a metadata call names. A cloud table costs requests to look at, so names are matched
 * first.
 */
record CatalogSearch(Session session, @Nullable String catalog, @Nullable String schemaPattern) {
  /**
   * A table or view, as far as it is known for free.
   *
   * @param outline of a table that Partita made
   */
  record Listed(QualifiedName name, boolean isView, @Nullable Table outline) {}

  /** There are no catalogs, so only a filter that asks for none in particular finds anything. */
  private boolean hasCatalog() {
    return catalog != null && !catalog.isEmpty() && !catalog.equals("%");
  }

  List<String> schemas() {
    List<String> all =
        Stream.concat(session.schema().schemaNames().stream(), SystemView.SCHEMAS.stream())
            .toList();
    return hasCatalog()
        ? List.of()
        : "".equals(schemaPattern)
            ? List.of(session.currentSchema())
            : NamePattern.select(all, name -> name, schemaPattern);
  }

  /** With no schema that matches, another process may have just made it. */
  private void refresh() {
    Schema known = session.schema();
    List<String> schemas = schemas();
    (schemas.isEmpty() && !hasCatalog()
            ? Stream.of(Schema.NAME)
            : schemas.stream()
                .flatMap(each -> Stream.ofNullable(known.database(each)))
                .map(Namespace::name)
                .distinct())
        .forEach(session::refresh);
  }

  /** What matches a pattern now, with what other processes have made. */
  List<Listed> listed(@Nullable String pattern) {
    askFor(pattern);
    refresh();
    return known(pattern);
  }

  /** Credentials that may not list the tables find one by a pattern that is its whole name. */
  private void askFor(@Nullable String pattern) {
    if (pattern != null && !pattern.contains("%")) {
      var unused = paths(pattern.replace("\\_", "_"));
    }
  }

  private List<Listed> known(@Nullable String pattern) {
    List<Listed> found = new ArrayList<>();
    Schema known = session.schema();
    for (String schema : schemas()) {
      Map<String, String> stored = known.namesIn(schema);
      for (String name : NamePattern.select(stored.keySet(), own -> own, pattern)) {
        Namespace database = requireNonNull(known.database(schema));
        String exact = requireNonNull(stored.get(name));
        found.add(
            new Listed(
                new QualifiedName(schema, name), database.isView(exact), database.outline(exact)));
      }
      NamePattern.select(session.schema().systemViews(schema), SystemView::name, pattern)
          .forEach(view -> found.add(new Listed(view.qualifiedName(), true, null)));
    }
    return found;
  }

  List<Relation> matching(@Nullable String pattern) {
    askFor(pattern);
    return lookUp(() -> Lists.transform(known(pattern), each -> each.name().parts()));
  }

  /** The tables of this name. */
  List<Table> named(@Nullable String name) {
    return ImmutableList.copyOf(Iterables.filter(lookUp(() -> paths(name)), Table.class));
  }

  /** The outlines of the tables of this name, which are enough for their foreign keys. */
  List<Table> outlines(@Nullable String name) {
    Schema known = session.schema();
    return paths(name).stream()
        .map(path -> requireNonNull(known.database(path.get(0))).outline(path.get(1)))
        .filter(Objects::nonNull)
        .toList();
  }

  /** The outlines of the tables that have a foreign key to one of this name. */
  List<Table> childrenOf(@Nullable String name) {
    Schema known = session.schema();
    return paths(name).stream()
        .flatMap(
            path -> requireNonNull(known.database(path.get(0))).childrenOf(path.get(1)).stream())
        .distinct()
        .toList();
  }

  /** Tells whether a schema and a table are among those of this name. */
  BiPredicate<String, String> test(@Nullable String name) {
    Set<List<String>> paths = Set.copyOf(paths(name));
    return (schema, table) -> paths.contains(List.of(schema, table));
  }

  /** The database and the stored name of each. DBeaver passes {@code %} for all tables. */
  private List<List<String>> paths(@Nullable String name) {
    Schema known = session.schema();
    List<List<String>> paths = new ArrayList<>();
    for (String schema : schemas()) {
      Namespace database = known.database(schema);
      if (database != null) {
        Stream<String> stored =
            name == null || name.equals("%")
                ? known.namesIn(schema).values().stream().filter(each -> !database.isView(each))
                : Stream.ofNullable(database.exactName(known.storedName(schema, name)));
        stored.forEach(each -> paths.add(List.of(database.name(), each)));
      }
    }
    return paths;
  }

  /** Among several tables, one that cannot be described is left out. Asked for alone, it fails. */
  private List<Relation> lookUp(Supplier<List<List<String>>> search) {
    List<List<String>> paths = search.get();
    if (paths.isEmpty()) {
      refresh();
      paths = search.get();
    }
    Schema schema = session.schema();
    return paths.size() == 1
        ? Stream.ofNullable(schema.find(paths.get(0))).toList()
        : paths.stream()
            .flatMap(path -> CatalogBrowsing.attempt(() -> schema.find(path)).stream())
            .toList();
  }
}
