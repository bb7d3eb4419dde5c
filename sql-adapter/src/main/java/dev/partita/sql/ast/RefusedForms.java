package dev.partita.sql.ast;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;

/** Forms that the grammar reads only so that it can refuse them by name. */
public final class RefusedForms {
  private RefusedForms() {}

  public static PartitaException sizedArray() {
    return ErrorCode.NOT_SUPPORTED.error(
        "An array type with a size, such as INT[3], is not supported. Write INT[].");
  }

  /**
   * These forms choose their rows before any is locked, so none could take a skipped one's place.
   */
  public static void checkCanSkipLocked(SqlNode query) {
    if (query instanceof SqlOrderBy order
        && (SqlNodes.isMarked(order.fetch, SqlNodes.WITH_TIES)
            || SqlNodes.isMarked(order.fetch, SqlNodes.PERCENT))) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "SKIP LOCKED with WITH TIES or PERCENT is not supported. Use LIMIT.");
    }
  }
}
