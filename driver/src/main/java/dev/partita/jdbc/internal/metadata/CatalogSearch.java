package dev.partita.jdbc.internal.metadata;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.partita.sql.catalog.CatalogBrowsing;
import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.Relation;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.session.Session;
import java.util.ArrayList;
import java.util.List;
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
final class CatalogSearch {
  private final Session session;
  private final List<String> schemas;

  /**
   * A table or view, as far as it is known for free.
   *
   * @param outline of a table that Partita made
   */
  record Listed(String schema, String name, boolean isView, @Nullable Table outline) {
    List<String> path() {
      return List.of(schema, name);
    }
  }

  /** There are no catalogs, so only a filter that asks for none in particular finds anything. */
  CatalogSearch(Session session, @Nullable String catalog, @Nullable String schemaPattern) {
    this.session = session;
    List<String> all =
        Stream.concat(
                session.schema().namespaces().stream().map(Namespace::name),
                SystemView.SCHEMAS.stream())
            .toList();
    this.schemas =
        catalog != null && !catalog.isEmpty() && !catalog.equals("%")
            ? List.of()
            : "".equals(schemaPattern)
                ? List.of(session.currentSchema())
                : NamePattern.select(all, name -> name, schemaPattern);
  }

  List<String> schemas() {
    return schemas;
  }

  /** The schemas that hold tables. */
  private List<Namespace> namespaces() {
    return session.schema().namespaces().stream()
        .filter(each -> schemas.contains(each.name()))
        .toList();
  }

  private void refresh() {
    namespaces().forEach(each -> session.refresh(each.name()));
  }

  /** What matches a pattern now, with what other processes have made. */
  List<Listed> listed(@Nullable String pattern) {
    refresh();
    return known(pattern);
  }

  private List<Listed> known(@Nullable String pattern) {
    List<Listed> found = new ArrayList<>();
    for (Namespace each : namespaces()) {
      for (String name : NamePattern.select(each.names(), own -> own, pattern)) {
        found.add(new Listed(each.name(), name, each.isView(name), each.outline(name)));
      }
    }
    for (String schema : schemas) {
      NamePattern.select(session.schema().systemViews(schema), SystemView::name, pattern)
          .forEach(view -> found.add(new Listed(view.schema(), view.name(), true, null)));
    }
    return found;
  }

  List<Relation> matching(@Nullable String pattern) {
    return lookUp(() -> Lists.transform(known(pattern), Listed::path));
  }

  /** The tables of this name. */
  List<Table> named(@Nullable String name) {
    return ImmutableList.copyOf(Iterables.filter(lookUp(() -> paths(name)), Table.class));
  }

  /** The outlines of the tables of this name, which are enough for their foreign keys. */
  List<Table> outlines(@Nullable String name) {
    return namespaces().stream()
        .flatMap(each -> names(each, name).stream().map(each::outline))
        .filter(Objects::nonNull)
        .toList();
  }

  /** Tells whether a schema and a table are among those of this name. */
  BiPredicate<String, String> test(@Nullable String name) {
    Set<List<String>> paths = Set.copyOf(paths(name));
    return (schema, table) -> paths.contains(List.of(schema, table));
  }

  private List<List<String>> paths(@Nullable String name) {
    return namespaces().stream()
        .flatMap(each -> names(each, name).stream().map(exact -> List.of(each.name(), exact)))
        .toList();
  }

  /** DBeaver passes {@code %} for all tables. */
  private static List<String> names(Namespace namespace, @Nullable String name) {
    return name == null || name.equals("%")
        ? namespace.tableNames()
        : Stream.ofNullable(namespace.exactName(name)).toList();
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
