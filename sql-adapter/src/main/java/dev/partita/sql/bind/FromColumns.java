package dev.partita.sql.bind;

import java.util.List;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * The names that a FROM brings into reach.
 *
 * @param fields the columns that need no qualifier, in the order of {@code *}
 */
record FromColumns(List<FromItem> ranges, List<ScopeColumn> fields) {
  static final FromColumns EMPTY = new FromColumns(List.of(), List.of());

  static FromColumns of(FromItem range) {
    return new FromColumns(List.of(range), range.fields());
  }

  /** Tables of different schemas may share a name. */
  List<FromItem> ranges(String alias) {
    return ScopeColumn.matching(ranges, FromItem::alias, alias);
  }

  /** Only the tables of one schema, or everything when that is null. */
  FromColumns in(@Nullable String schema) {
    return schema == null
        ? this
        : new FromColumns(
            ranges.stream().filter(range -> schema.equalsIgnoreCase(range.schema())).toList(),
            List.of());
  }

  FromColumns withoutLastRange() {
    List<ScopeColumn> hidden = Util.last(ranges).fields();
    return new FromColumns(
        Util.skipLast(ranges), fields.stream().filter(field -> !hidden.contains(field)).toList());
  }

  List<ScopeColumn> named(String name) {
    return ScopeColumn.matching(fields, ScopeColumn::name, name);
  }

  /** Whether it has a column of this name, whatever a sample shows. */
  boolean hasCertainly(String name) {
    return named(name).stream()
        .anyMatch(field -> ranges.stream().noneMatch(range -> range.listsFromSample(field)));
  }

  /** Whether a join's USING has made one column of two with this name. */
  boolean isUsing(String name) {
    return named(name).size() == 1
        && ranges.stream().filter(range -> range.columns().contains(name)).count() > 1;
  }
}
