package dev.partita.sql.bind;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.catalog.Table;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One item of a FROM.
 *
 * @param schema that of the table or view that it names, if it names one
 * @param id Calcite's name for it, which nothing else in the statement has
 * @param table its definition, where it is a stored table under its own column names
 */
record FromItem(
    @Nullable String schema,
    @Nullable String alias,
    String id,
    List<String> columns,
    @Nullable Table table) {
  List<ScopeColumn> fields() {
    return IntStream.range(0, columns.size())
        .mapToObj(
            i -> new ScopeColumn(columns.get(i), List.of(List.of(id, RewrittenQuery.column(i)))))
        .toList();
  }

  /** Whether any name may be one of its attributes. An index that omits some has no such names. */
  boolean isSampled() {
    return table != null && table.isSampled() && columns.size() == table.columns().size();
  }

  /** Whether the field is one of its columns that another sample might not have. */
  boolean listsFromSample(ScopeColumn field) {
    return isSampled()
        && field.equals(field(field.name()))
        && !requireNonNull(table).declares(field.name());
  }

  /** The field with exactly this name. */
  @Nullable ScopeColumn field(String name) {
    int position = columns.indexOf(name);
    return position < 0 ? null : fields().get(position);
  }
}
