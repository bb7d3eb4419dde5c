package dev.partita.sql.write.planning;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.access.GetPath;
import dev.partita.sql.access.TableRead;
import dev.partita.sql.ast.SqlNodes;
import dev.partita.sql.ast.Statement;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.bounds.KeySet;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.Cursor;
import dev.partita.sql.exec.OffsetLimit;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.txn.RowChange;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.request.Write;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * UPDATE, or with no assignments DELETE.
 *
 * @param joined whether other tables take part, so that a row may be found twice
 */
record Updates(
    TargetRows found,
    @Nullable Assignments assignments,
    WriteDependencies basis,
    boolean joined,
    @Nullable DirectWrite shortcut)
    implements WriteOperator {
  static Updates bind(
      Statement.Search statement,
      @Nullable List<Statement.Assignment> written,
      Table table,
      Binder binder) {
    Statement.Target target = statement.target();
    SqlNode others = statement.from();
    if (others != null && statement.limit() != null) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "LIMIT cannot be used with FROM or USING. Put the other tables in a subquery, as in WHERE EXISTS (...).");
    }
    ExpressionCollector wanted = new ExpressionCollector(binder);
    Supplier<Assignments> set =
        written == null
            ? null
            : Assignments.want(written, target, new RowConstraints(table, binder), wanted);
    SqlNode own = RowExpressions.from(target);
    TargetRows found =
        TargetRows.bind(
            binder,
            wanted,
            own,
            others == null ? own : SqlNodes.join(others, JoinType.COMMA, own, null),
            statement.where(),
            statement.limit(),
            statement.with(),
            returning(statement));
    Assignments assignments = set == null ? null : set.get();
    return new Updates(
        found,
        assignments,
        assignments == null ? found.basis() : found.basis().and(assignments),
        others != null,
        found.returning() == null ? DirectWrite.of(found, assignments) : null);
  }

  /** The items of a RETURNING that can name other tables. In {@code *} the target comes first. */
  private static List<SqlNode> returning(Statement.Search statement) {
    if (statement.from() == null) {
      return List.of();
    }
    SqlNode own = SqlNodes.star(statement.target().alias());
    return statement.returning().stream()
        .flatMap(
            item ->
                item instanceof SqlIdentifier star && star.isStar() && star.names.size() == 1
                    ? Stream.of(own, SqlNodes.withoutTarget(star))
                    : Stream.of(item))
        .toList();
  }

  @Override
  public Iterator<RowChange> changes(QueryExecution run) {
    return rows(run).map(() -> change(run));
  }

  @Override
  public Iterator<RedoableChange> redoableChanges(QueryExecution run) {
    return redoableChanges(run, item -> true);
  }

  @Override
  public Iterator<RedoableChange> redoableChanges(QueryExecution run, Predicate<Item> wanted) {
    return rows(run)
        .where(() -> wanted.test(requireNonNull(found.item(run))))
        .map(
            () ->
                new RedoableChange(
                    change(run),
                    found.recheck().redo(run, () -> found.item(run) == null ? null : change(run))));
  }

  private Cursor rows(QueryExecution run) {
    Cursor rows = found.plan().open(run, Operator.ALL_ROWS);
    if (!joined) {
      return rows;
    }
    KeySet seen = new KeySet(run.reserve());
    return rows.where(() -> seen.add(basis.table().key().of(requireNonNull(found.item(run)))));
  }

  private RowChange change(QueryExecution run) {
    Item before = requireNonNull(found.item(run));
    return basis.edit(run, before, assignments);
  }

  @Override
  public @Nullable Write direct(QueryExecution run) {
    return shortcut == null ? null : shortcut.write(run);
  }

  @Override
  public @Nullable RowExpressions returning() {
    return found.returning();
  }

  @Override
  public boolean movesKeys() {
    return assignments != null && assignments.setsKey();
  }

  @Override
  public boolean mayInsert() {
    return false;
  }

  @Override
  public boolean mayDelete() {
    return assignments == null;
  }

  @Override
  public boolean maySet(String attribute) {
    return assignments != null && assignments.maySet(attribute);
  }

  @Override
  public boolean redoesRowsSingly() {
    // A joined RETURNING is evaluated while the reading is on its row.
    return !movesKeys()
        && returning() == null
        // Another row should take the place of one that no longer matches.
        && !(found.plan() instanceof OffsetLimit)
        && !(found.plan() instanceof TableRead read && read.path() instanceof GetPath);
  }

  @Override
  public String describe(boolean mayGoDirect) {
    return mayGoDirect && shortcut != null
        ? "one conditional write, with no read outside a transaction"
        : "reads the rows first";
  }

  @Override
  public List<String> assigned() {
    return assignments == null
        ? List.of()
        : assignments.entries().stream().map(entry -> entry.column().name()).distinct().toList();
  }

  @Override
  public List<Operator> inputs() {
    return List.of(found.plan());
  }

  @Override
  public List<Expr> expressions() {
    return assignments == null ? List.of() : assignments.expressions();
  }
}
