package dev.partita.sql.ddl;

import com.google.common.collect.Lists;
import dev.partita.sql.ast.Alteration;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.StatementContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Drops the foreign keys that refer to a key or a column which an ALTER TABLE drops with CASCADE.
 */
final class DependentKeys {
  private DependentKeys() {}

  /** Returns the definitions as they then are. */
  static Schema drop(
      StatementContext context, Schema schema, List<String> path, List<Alteration> alterations) {
    Table parent = schema.table(path);
    Map<List<String>, List<Alteration>> byChild = new LinkedHashMap<>();
    Schema without = schema;
    for (Table outline : schema.home().childrenOf(parent.name())) {
      List<ForeignKey> keys =
          outline.declaration().foreignKeys().stream()
              .filter(key -> key.parentTable().equals(parent.name()))
              .filter(key -> alterations.stream().anyMatch(each -> takes(each, parent, key)))
              .toList();
      if (!keys.isEmpty()) {
        Table child = schema.table(outline.path());
        without =
            without.with(TableDraft.changing(schema, child, draft -> draft.drop(keys::contains)));
        byChild.put(
            child.path(),
            Lists.transform(keys, key -> new Alteration.DropConstraint(key.name(), false)));
      }
    }
    if (byChild.isEmpty()) {
      return schema;
    }

    // On a cloud store nothing would bring the keys back if the statement were then refused.
    new TableAlterer(context, without, path, alterations).checkDefinition();
    Schema now = schema;
    for (Map.Entry<List<String>, List<Alteration>> child : byChild.entrySet()) {
      new TableAlterer(context, now, child.getKey(), child.getValue()).run();
      now = context.databases().latest();
    }
    return now;
  }

  private static boolean takes(Alteration alteration, Table parent, ForeignKey key) {
    if (alteration instanceof Alteration.DropConstraint drop && drop.cascade()) {
      return Set.copyOf(key.parentColumns()).equals(columnsOf(parent, drop.name()));
    } else if (alteration instanceof Alteration.DropColumn drop && drop.cascade()) {
      Column column = parent.findColumn(drop.column());
      return column != null && key.parentColumns().contains(column.name());
    }
    return false;
  }

  /** None unless the constraint is the primary key or a UNIQUE. */
  private static Set<String> columnsOf(Table table, String constraint) {
    return table.declaration().keyName().equalsIgnoreCase(constraint)
        ? Set.copyOf(table.key().names())
        : table.declaration().uniques().stream()
            .filter(unique -> unique.name().equalsIgnoreCase(constraint))
            .flatMap(unique -> unique.columns().stream())
            .collect(Collectors.toSet());
  }
}
