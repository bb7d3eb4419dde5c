package dev.partita.jdbc.internal.result;

import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.sql.ResultColumn;
import dev.partita.store.error.ErrorCode;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds a result's columns by label: the first exact match, else the first that differs only in
 * case.
 */
final class ColumnLabels {
  private final List<ResultColumn> columns;
  private final Map<String, Integer> found = new HashMap<>();

  ColumnLabels(List<ResultColumn> columns) {
    this.columns = columns;
  }

  /** Counting from 1. */
  int indexOf(String label) throws SQLException {
    Integer index = found.get(label);
    if (index == null) {
      index = search(label);
      found.put(label, index);
    }
    return index;
  }

  private int search(String label) throws SQLException {
    int otherCase = 0;
    for (int i = 0; i < columns.size(); i++) {
      String own = columns.get(i).label();
      if (own.equals(label)) {
        return i + 1;
      } else if (otherCase == 0 && own.equalsIgnoreCase(label)) {
        otherCase = i + 1;
      }
    }
    if (otherCase == 0) {
      throw SqlErrors.of(
          ErrorCode.NO_SUCH_COLUMN,
          "The result has no column %s. Its columns are %s."
              .formatted(label, columns.stream().map(ResultColumn::label).toList()));
    }
    return otherCase;
  }
}
