package dev.partita.sql.ddl;

import dev.partita.sql.bind.BareUnit;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.parse.Parser;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.jspecify.annotations.Nullable;

/** Finds where an expression names a column, and puts another name there. */
final class ColumnRenamer extends SqlBasicVisitor<@Nullable Void> {
  private final Table table;
  private final Column column;
  private final List<SqlParserPos> places = new ArrayList<>();

  private ColumnRenamer(Table table, Column column) {
    this.table = table;
    this.column = column;
  }

  static String in(String sql, Table table, Column column, String newName) {
    ColumnRenamer renaming = new ColumnRenamer(table, column);
    Parser.expression(sql).accept(renaming);
    NavigableMap<Integer, Integer> spans = new TreeMap<>();
    for (SqlParserPos place : renaming.places) {
      spans.put(
          SqlParserUtil.lineColToIndex(sql, place.getLineNum(), place.getColumnNum()),
          SqlParserUtil.lineColToIndex(sql, place.getEndLineNum(), place.getEndColumnNum()) + 1);
    }
    StringBuilder text = new StringBuilder(sql);
    spans.descendingMap().forEach((start, end) -> text.replace(start, end, Parser.quote(newName)));
    return text.toString();
  }

  @Override
  public @Nullable Void visit(SqlCall call) {
    BareUnit unit = BareUnit.of(call);
    if (unit == null || unit.yieldsTo(column.type())) {
      return super.visit(call);
    }
    call.getOperandList().stream().skip(1).forEach(operand -> operand.accept(this));
    return null;
  }

  @Override
  public @Nullable Void visit(SqlIdentifier name) {
    List<String> parts = name.names;
    int at =
        parts.size() > 1
                && parts.get(0).equalsIgnoreCase(table.name())
                && table.qualifies(parts.get(0), parts.get(1))
            ? 1
            : 0;
    if (column.equals(table.findColumn(parts.get(at)))) {
      places.add(name.getComponentParserPosition(at));
    }
    return null;
  }
}
