package dev.partita.sql.bind;

import java.util.List;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * The names that a FROM brings into reach.
 *
 * @param fields the columns that need no qualifier, in the order of {@code *}
 */
record Heading(List<Range> ranges, List<Field> fields) {
  static final Heading EMPTY = new Heading(List.of(), List.of());

  static Heading of(Range range) {
    return new Heading(List.of(range), range.fields());
  }

  /** Tables of different schemas may share a name. */
  List<Range> ranges(String alias) {
    return Field.matching(ranges, Range::alias, alias);
  }

  /** Only the tables of one schema, or everything when that is null. */
  Heading in(@Nullable String schema) {
    return schema == null
        ? this
        : new Heading(
            ranges.stream().filter(range -> schema.equalsIgnoreCase(range.schema())).toList(),
            List.of());
  }

  Heading withoutLastRange() {
    List<Field> hidden = Util.last(ranges).fields();
    return new Heading(
        Util.skipLast(ranges), fields.stream().filter(field -> !hidden.contains(field)).toList());
  }

  List<Field> named(String name) {
    return Field.matching(fields, Field::name, name);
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
