package dev.partita.sql.ddl;

import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.Context;
import dev.partita.sql.parse.Hint;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.table.CloudState;

/**
 * Keeps a definition from destroying what another program stored, unless the statement says {@link
 * Hint#ALLOW_DROP}. A cloud account is shared, so a script's {@code DROP TABLE IF EXISTS orders}
 * may meet a table that it never made.
 */
final class DropGuard {
  private DropGuard() {}

  /** {@code deed} ends the words "this statement would", as in "drop it". */
  static void check(Context context, Table table, String deed) {
    if (!isOwn(context, table) && !context.hints().contains(Hint.ALLOW_DROP)) {
      throw ErrorCode.DENIED.error(
          "Partita %s table %s, and this statement would %s. If that is meant, put /*+ ALLOW_DROP */ after its first keyword."
              .formatted(
                  table.def().cloud().creator() == CloudState.Creator.OTHER
                      ? "did not create"
                      : "has no record of having created",
                  table,
                  deed));
    }
  }

  private static boolean isOwn(Context context, Table table) {
    return switch (table.def().cloud().creator()) {
      case PARTITA -> true;
      case OTHER -> false;
      // Azure's keys tell: those of another program's table are stored verbatim.
      case UNRECORDED ->
          context.store().limits().isAzure() ? !table.def().isVerbatim() : !mayBeSampled(table);
    };
  }

  /**
   * Whether its columns could be a sample's, which an ALTER TABLE then recorded. Such a table stays
   * schemaless, and its keys keep the widest type of their kind.
   */
  private static boolean mayBeSampled(Table table) {
    return table.isSchemaless()
        && !table.hasHiddenKey()
        && table.key().names().stream().allMatch(key -> isWidest(table.column(key).type()));
  }

  private static boolean isWidest(SqlType type) {
    return (type.family() == SqlType.Family.TEXT || type.family() == SqlType.Family.BINARY)
        ? type.precision() == SqlType.UNBOUNDED
        : type.equals(SqlType.NUMBER);
  }
}
