package dev.partita.sql.query;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.partita.sql.Outcome;
import dev.partita.sql.ResultColumn;
import dev.partita.sql.access.IndexFetch;
import dev.partita.sql.access.QueryPath;
import dev.partita.sql.access.TableRead;
import dev.partita.sql.ast.Statement;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.bind.BoundQuery;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.Executable;
import dev.partita.sql.exec.Filter;
import dev.partita.sql.exec.OffsetLimit;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.Projection;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.ScanGuard;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.exec.Subplan;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.function.SequenceFunctions;
import dev.partita.sql.plan.Node;
import dev.partita.sql.txn.LockManager;
import dev.partita.sql.txn.Transaction;
import dev.partita.sql.write.sink.BufferedSink;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** A planned query. */
public final class QueryPlan implements Executable {
  private final Operator root;
  private final OutputSlots outputs;
  private final List<Expr> expressions;
  private final List<ResultColumn> columns;
  private final List<Operator> roots;
  private final List<TableRead> scans;
  private final List<Node.Source> locked;
  private final Statement.OnLocked onLocked;
  private final @Nullable TableRead resumable;

  /** Whether it is one get of at most one row, and so needs no snapshot and ends at once. */
  private final boolean oneGet;

  private final boolean oneQuery;

  /** Whether it may change a sequence, and so runs to its end even if nobody reads its rows. */
  private final boolean usesSequences;

  public QueryPlan(Statement.Query query, Binder binder) {
    List<String> unmet = new ArrayList<>(Objects.requireNonNullElse(query.locked(), List.of()));
    BoundQuery bound =
        binder.query(
            query.query(),
            table -> {
              unmet.removeIf(name -> name.equalsIgnoreCase(SqlValidatorUtil.alias(table)));
              return query.locks(table);
            },
            Map.of());
    if (!unmet.isEmpty()) {
      throw ErrorCode.NO_SUCH_TABLE.error(
          "FOR UPDATE OF names "
              + unmet.get(0)
              + ", which is not in FROM. Name a table by its alias, if it has one.");
    }
    this.locked = bound.written();
    if (query.forUpdate() && (locked.isEmpty() || !reachable(bound.node()).containsAll(locked))) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "FOR UPDATE needs rows of tables, not of a CTE, an aggregate, DISTINCT or a set operation. Lock the rows in a query of their own.");
    }
    this.outputs = OutputSlots.of(bound.outputs(), binder);
    this.expressions = bound.outputs();
    this.columns = bound.columns();
    Operator plan =
        binder
            .planner()
            .plan(
                bound.node(),
                Stream.concat(bound.outputs().stream(), locked.stream().map(Node.Source::item))
                    .toList(),
                ScanGuard.Bound.CALLER);
    this.onLocked = query.onLocked();
    this.root = onLocked == Statement.OnLocked.SKIP ? SkipLocked.beneathLimit(plan, locked) : plan;
    this.roots =
        ImmutableList.<Operator>builder().add(root).addAll(Subplan.in(bound.outputs())).build();
    this.usesSequences =
        Stream.concat(
                bound.outputs().stream(),
                roots.stream().flatMap(Operator::all).flatMap(each -> each.expressions().stream()))
            .anyMatch(SequenceFunctions::areUsedIn);
    this.scans = TableRead.scans(roots);
    this.resumable = resumable(root);
    this.oneGet = TableRead.isOneGet(roots);
    this.oneQuery = TableRead.isOneQuery(roots);
  }

  private static List<Node> reachable(Node node) {
    if (node instanceof Node.Group
        || node instanceof Node.SetOperation
        || node instanceof Node.RecursiveCte) {
      return List.of();
    }
    return node instanceof Node.Source
        ? List.of(node)
        : node.inputs().stream().flatMap(input -> reachable(input).stream()).toList();
  }

  /** The read whose items become the rows one for one, in its order; or null. */
  private static @Nullable TableRead resumable(Operator operator) {
    if (operator instanceof TableRead read) {
      return read.path() instanceof QueryPath query && query.merged() ? null : read;
    }
    boolean streams =
        operator instanceof Projection
            || (operator instanceof Filter
                && operator.all().noneMatch(OffsetLimit.class::isInstance))
            || operator instanceof IndexFetch
            || (operator instanceof OffsetLimit slice && slice.offset().equals(Constant.NULL));
    return streams ? resumable(operator.inputs().get(0)) : null;
  }

  /** After how many rows a LIMIT ends a query that can be resumed. */
  private static long limit(Operator operator, QueryExecution run) {
    if (operator instanceof OffsetLimit slice) {
      return Math.min(
          OffsetLimit.end(slice.offset(), slice.fetch(), run), limit(slice.input(), run));
    }
    return operator.inputs().isEmpty() ? Operator.ALL_ROWS : limit(operator.inputs().get(0), run);
  }

  @Override
  public List<ResultColumn> columns() {
    return columns;
  }

  @Override
  public @Nullable String heading() {
    return null;
  }

  @Override
  public List<Operator> roots() {
    return roots;
  }

  @Override
  public List<Expr> expressions() {
    return expressions;
  }

  @Override
  public boolean writes() {
    return false;
  }

  @Override
  public List<Table> lockedTables() {
    return Lists.transform(locked, Node.Source::table);
  }

  @Override
  public Outcome execute(Supplier<QueryExecution> runs) {
    QueryExecution run = runs.get();
    StatementContext context = run.context();
    if (oneGet) {
      run.expectOneRead();
    }
    long maxRows = context.execution().maxRows();
    TableRead.announce(scans, run, maxRows > 0);
    QueryRows rows =
        new QueryRows(
            run,
            columns,
            outputs,
            resumable,
            resumable == null ? Operator.ALL_ROWS : limit(root, run));
    long demand = maxRows > 0 ? maxRows : Operator.ALL_ROWS;
    Transaction transaction = context.transaction();
    if (!locked.isEmpty() && transaction != null) {
      readAndLock(run, transaction, rows, demand);
    } else if (onLocked == Statement.OnLocked.FAIL) {
      rows.start(root.open(run, demand).each(() -> checkFree(run)), true);
    } else {
      rows.start(root.open(run, demand), usesSequences);
    }
    rows.keepRowsReadAhead();
    if (oneQuery && run.hasRangeEnded() && rows.isUnfinished()) {
      context.scope().handOnWithoutSnapshots();
    } else if (!oneGet && rows.isUnfinished()) {
      context.scope().handTo(rows);
    }
    return Outcome.of(rows);
  }

  private void readAndLock(
      QueryExecution run, Transaction transaction, QueryRows rows, long demand) {
    BufferedSink sink = new BufferedSink(run, transaction, locked.get(0).table());
    sink.lock(
        () -> rows.start(root.open(run, demand).each(() -> forEachLocked(run, sink::hold)), true),
        onLocked == Statement.OnLocked.FAIL);
  }

  /** In autocommit a statement takes no lock, but NOWAIT still tells of one. */
  private void checkFree(QueryExecution run) {
    forEachLocked(
        run,
        (table, item) -> {
          LockManager manager = run.context().locks(table);
          if (manager != null && manager.isLocked(table, table.storedKey().of(item))) {
            throw LockManager.notAvailable(table, table.storedKey().of(item));
          }
        });
  }

  private void forEachLocked(QueryExecution run, BiConsumer<Table, Item> action) {
    for (Node.Source source : locked) {
      if (run.slots[source.item().slot()] instanceof Item item) {
        action.accept(source.table(), item);
      }
    }
  }
}
