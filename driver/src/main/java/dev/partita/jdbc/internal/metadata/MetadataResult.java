package dev.partita.jdbc.internal.metadata;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.partita.jdbc.internal.result.JdbcResultSet;
import dev.partita.sql.ResultColumn;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.TypeNames;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A metadata result being built. */
final class MetadataResult {
  private final List<ResultColumn> columns = new ArrayList<>();
  private final List<@Nullable Object[]> rows = new ArrayList<>();

  /** Takes labels parted by spaces. A column is text unless its label ends in {@code :type}. */
  MetadataResult(String header) {
    for (String column : Splitter.on(' ').split(header)) {
      List<String> parts = Splitter.on(':').splitToList(column);
      SqlType type =
          parts.size() == 1 ? SqlType.VARCHAR : TypeNames.resolve(parts.get(1), List.of());
      columns.add(new ResultColumn(parts.get(0), type, true, null));
    }
  }

  static ResultSet empty(String header) {
    return new MetadataResult(header).sortedBy();
  }

  void add(@Nullable Object... values) {
    checkArgument(values.length == columns.size());
    rows.add(
        Stream.of(values)
            .map(value -> value instanceof Number number ? (Object) number.longValue() : value)
            .toArray());
  }

  /** The rows in the order that JDBC prescribes for them. */
  ResultSet sortedBy(String... labels) {
    List<String> all = columns.stream().map(ResultColumn::label).toList();
    // The sort is stable, so sorting by the last label first orders by them all.
    for (String label : Lists.reverse(List.of(labels))) {
      int index = all.indexOf(label);
      rows.sort((a, b) -> compare(a[index], b[index]));
    }
    return JdbcResultSet.detached(columns, rows);
  }

  private static int compare(@Nullable Object a, @Nullable Object b) {
    return a instanceof Long x && b instanceof Long y
        ? x.compareTo(y)
        : String.valueOf(a).compareTo(String.valueOf(b));
  }
}
