package dev.partita.sql.bind;

import com.google.common.collect.Iterables;
import dev.partita.sql.access.BoundFormula;
import dev.partita.sql.ast.SqlNodes;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.catalog.RowFormula;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.parse.Parser;
import dev.partita.sql.plan.Determinism;
import dev.partita.sql.plan.Node;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;

/** Binds the expression of a generated column or an index, in a schema of nothing but its table. */
public final class FormulaBinder implements RowFormula.Compiler {
  /** Hides the table's name, which may change while the expression's text stays. */
  private static final String ALIAS = "the row";

  /** Named in {@code META-INF/services}. */
  public FormulaBinder() {}

  @Override
  public RowFormula compile(String table, List<Column> columns, String sql) {
    SqlNode node = Parser.expression(sql);
    String name = QualifiedName.of(table).name();
    Binder binder = new Binder(Schema.ofColumns(name, columns));
    if (SqlUtil.containsCall(node, call -> call.getKind() == SqlKind.SELECT)) {
      throw refusal(sql, "has a subquery");
    }
    BoundQuery bound =
        binder.query(
            SqlNodes.select(List.of(node), SqlNodes.as(SqlNodes.name(List.of(name)), ALIAS), null),
            from -> true,
            Map.of());
    Expr expression = Binder.rowwise(bound).get(0);
    Node.Source source = bound.written().get(0);
    String obstacle =
        Expr.slotsOf(source.shown()).containsAll(expression.slots())
            ? Determinism.obstacle(expression)
            : "does not give one value";
    if (obstacle != null) {
      throw refusal(sql, obstacle);
    }
    Map<Integer, String> read = new HashMap<>();
    for (ColumnRef each : Iterables.filter(expression.parts().toList(), ColumnRef.class)) {
      Column column = source.declared(each);
      if (column.role() == Column.Role.EXTRA || column.isSampled()) {
        throw refusal(sql, "reads an attribute that is no declared column");
      }
      read.put(each.slot(), column.name());
    }
    return new BoundFormula(expression, read, source.decoder(read.keySet()), binder.slotCount());
  }

  private static PartitaException refusal(String sql, String obstacle) {
    return ErrorCode.BAD_DEFINITION.error(
        "The expression %s %s. An index or a generated column is stored with each row, so write one that depends only on that row's columns."
            .formatted(sql, obstacle));
  }
}
