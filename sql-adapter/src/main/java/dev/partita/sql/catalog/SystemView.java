package dev.partita.sql.catalog;

import com.google.common.collect.ImmutableList;
import dev.partita.sql.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A view in {@code sys} or {@code information_schema}, or the stream of a table, which is read in
 * the same way.
 *
 * @param streamOf that table
 */
public record SystemView(
    String schema, String name, List<Column> columns, @Nullable String streamOf)
    implements Relation {
  public static final String SCHEMA = "sys";

  public static final String INFORMATION_SCHEMA = "information_schema";

  /** The schemas that hold system views, and no tables. */
  public static final ImmutableList<String> SCHEMAS = ImmutableList.of(INFORMATION_SCHEMA, SCHEMA);

  /** After a table's name, it names the stream. */
  public static final String CHANGES = "$changes";

  private static final List<Column> CHANGE =
      ImmutableList.of(
          Column.plain("seq", SqlType.BIGINT),
          Column.plain("changed_at", SqlType.TIMESTAMP_TZ),
          Column.plain("event", SqlType.VARCHAR),
          Column.plain("old_item", SqlType.JSON),
          Column.plain("new_item", SqlType.JSON),
          Column.plain("expired", SqlType.BOOLEAN));

  public static boolean isSystemSchema(String name) {
    return name.equalsIgnoreCase(SCHEMA) || name.equalsIgnoreCase(INFORMATION_SCHEMA);
  }

  static SystemView stream(Table table) {
    return new SystemView(table.schema(), table.name() + CHANGES, CHANGE, table.name());
  }
}
