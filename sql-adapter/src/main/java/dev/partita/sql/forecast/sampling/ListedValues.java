package dev.partita.sql.forecast.sampling;

import dev.partita.sql.catalog.CheckConstraint;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.parse.Parser;
import dev.partita.sql.type.EnumLabels;
import dev.partita.sql.type.SqlType;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;

/**
 * Finds the columns whose values a table lists: booleans, enums, and those with a CHECK such as
 * {@code size IN ('S', 'M')}.
 */
final class ListedValues {
  /** A wider range only bounds a quantity. */
  private static final int MOST_IN_RANGE = 256;

  private ListedValues() {}

  /** How many values each such column can have. */
  static Map<String, Integer> of(Table table) {
    Map<String, Integer> listed = new HashMap<>();
    for (Column column : table.columns()) {
      EnumLabels labels = column.type().labels();
      if (labels != null) {
        listed.put(column.name(), labels.all().size());
      } else if (column.type().kind() == SqlType.Kind.BOOLEAN) {
        listed.put(column.name(), 2);
      }
    }
    for (CheckConstraint check : table.declaration().checks()) {
      Checks.add(table, check.sql(), listed);
    }
    return listed;
  }

  /** Apart, so that a database that has run no SQL does not load the parser. */
  private static final class Checks {
    static void add(Table table, String sql, Map<String, Integer> listed) {
      add(table, Parser.expression(sql), listed);
    }

    private static void add(Table table, SqlNode condition, Map<String, Integer> listed) {
      if (condition.getKind() == SqlKind.AND) {
        ((SqlCall) condition).getOperandList().forEach(part -> add(table, part, listed));
      } else if (condition instanceof SqlCall call
          && call.operandCount() > 1
          && call.operand(0) instanceof SqlIdentifier name) {
        Column column = table.findColumn(name.names.get(name.names.size() - 1));
        int values = column == null ? 0 : count(call, column);
        if (column != null && values > 0) {
          listed.merge(column.name(), values, Math::min);
        }
      }
    }

    /** Hibernate lists an enum that is stored by its ordinal as {@code BETWEEN 0 AND 2}. */
    private static int count(SqlCall call, Column column) {
      if (call.getKind() == SqlKind.IN && call.operand(1) instanceof SqlNodeList values) {
        return values.size();
      } else if (call.getOperator().getName().equals("BETWEEN ASYMMETRIC")
          && column.type().isInteger()
          && call.operand(1) instanceof SqlNumericLiteral low
          && call.operand(2) instanceof SqlNumericLiteral high) {
        double values =
            high.getValueAs(BigDecimal.class).doubleValue()
                - low.getValueAs(BigDecimal.class).doubleValue()
                + 1;
        return values <= MOST_IN_RANGE ? (int) values : 0;
      }
      return 0;
    }
  }
}
