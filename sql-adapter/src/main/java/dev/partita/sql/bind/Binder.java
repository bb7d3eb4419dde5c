package dev.partita.sql.bind;

import com.google.common.collect.Lists;
import dev.partita.sql.ResultColumn;
import dev.partita.sql.ast.Literals;
import dev.partita.sql.ast.SqlNodes;
import dev.partita.sql.bounds.PlanningLimits;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.View;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.parse.ScriptPosition;
import dev.partita.sql.plan.Node;
import dev.partita.sql.plan.Planner;
import dev.partita.sql.setting.ReadMode;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.table.IndexDef;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Binds the queries and expressions of one statement, which all share one frame. */
public final class Binder {
  private static final int EXPRESSIONS_AT_ONCE = 200;

  private final CatalogLookups lookups;
  private final Parameters parameters;
  private final Planner planner;
  private final ScriptPosition origin;
  private int slotCount;

  public Binder(
      Schema schema, List<Parameters.Argument> arguments, Planner planner, ScriptPosition origin) {
    this.lookups = new CatalogLookups(schema);
    this.parameters = new Parameters(arguments);
    this.planner = planner;
    this.origin = origin;
  }

  /** For stored text, such as a DEFAULT or a view, which has no arguments. */
  public Binder(Schema schema) {
    this(schema, new Planner(ReadMode.AUTO, true));
  }

  public Binder(Schema schema, Planner planner) {
    this(schema, List.of(), planner, ScriptPosition.START);
  }

  public CatalogLookups lookups() {
    return lookups;
  }

  public Parameters parameters() {
    return parameters;
  }

  public Planner planner() {
    return planner;
  }

  /** How many slots have been given out. */
  public int slotCount() {
    return slotCount;
  }

  /** A column in a new slot. */
  public ColumnRef column(String name, SqlType type) {
    return new ColumnRef(slotCount++, type, name, true, null);
  }

  /** {@code prefix} goes before its name in EXPLAIN. */
  ColumnRef column(String schema, String table, String prefix, Column column) {
    return new ColumnRef(
        slotCount++,
        column.valueType(),
        prefix + column.name(),
        column.nullable(),
        new ResultColumn.Origin(schema, table, column));
  }

  /** New slots for the columns of a table. */
  public Node.Source source(Table table, @Nullable IndexDef index) {
    return source(table, index, "");
  }

  Node.Source source(Table table, @Nullable IndexDef index, String prefix) {
    return new Node.Source(
        table,
        index,
        table.columns().stream()
            .map(
                each ->
                    column(
                        table.qualifiedName().schema(), table.qualifiedName().name(), prefix, each))
            .toList(),
        column(table.name(), SqlType.ANY));
  }

  public BoundQuery view(View view) {
    return query(SqlNodes.allOf(SqlNodes.name(view.path()), null));
  }

  public BoundQuery query(SqlNode query) {
    return query(query, table -> false, Map.of());
  }

  /**
   * Binds a query.
   *
   * @param writes picks the items of its FROM whose rows will be changed or locked
   * @param given columns from outside it, by their lower-case qualifier
   */
  public BoundQuery query(
      SqlNode query, Predicate<SqlNode> writes, Map<String, List<ColumnRef>> given) {
    return PlanningLimits.run(() -> bind(query, writes, given));
  }

  private BoundQuery bind(
      SqlNode query, Predicate<SqlNode> writes, Map<String, List<ColumnRef>> given) {
    RewriteContext rewriting = new RewriteContext(lookups, parameters, origin, given);
    RewrittenQuery rewritten = rewriting.queries.query(query, NameScope.EMPTY, writes);
    RelRoot root = QueryValidator.algebra(rewritten.node(), rewriting);
    AlgebraTranslator translator = new AlgebraTranslator(this, rewriting.leaves, rewriting.cteUses);
    AlgebraTranslator.Rows rows = translator.translate(root.rel);
    parameters.trace(rows.node());
    List<Expr> outputs = root.fields.leftList().stream().map(rows.columns()::get).toList();
    return new BoundQuery(rows.node(), outputs, rewritten.labels(), translator.written());
  }

  /**
   * A literal or a {@code ?} that will be cast to {@code type}, or null for any other expression.
   */
  public @Nullable Expr plainValue(SqlNode node, SqlType type) {
    if (node instanceof SqlDynamicParam parameter) {
      return parameters.untyped(parameter.getIndex(), type);
    }
    return node instanceof SqlLiteral literal ? Constant.of(Literals.value(literal)) : null;
  }

  /** Expressions that read no row. */
  public List<Expr> values(List<SqlNode> nodes) {
    return values(null, nodes);
  }

  /** The same, where their subqueries may use the queries of a WITH. */
  public List<Expr> values(@Nullable SqlNodeList with, List<SqlNode> nodes) {
    return Lists.partition(nodes, EXPRESSIONS_AT_ONCE).stream()
        .flatMap(
            some -> rowwise(query(SqlNodes.with(with, SqlNodes.select(some, null, null)))).stream())
        .toList();
  }

  /** The outputs of a query that must do nothing to its rows but evaluate them. */
  public static List<Expr> rowwise(BoundQuery bound) {
    for (Node node = bound.node(); node instanceof Node.Unary unary; node = unary.input()) {
      if (node instanceof Node.Group || node instanceof Node.Over) {
        throw ErrorCode.BAD_GROUPING.error(
            "Aggregates and window functions cannot be used here. Put them in a subquery.");
      }
    }
    return bound.outputs();
  }
}
