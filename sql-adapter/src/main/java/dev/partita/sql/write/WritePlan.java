package dev.partita.sql.write;

import com.google.common.collect.ImmutableList;
import dev.partita.sql.Outcome;
import dev.partita.sql.ResultColumn;
import dev.partita.sql.access.LockItems;
import dev.partita.sql.access.TableRead;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.Executable;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.Subplan;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.PathRef;
import dev.partita.sql.parse.Statement;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.Transaction;
import dev.partita.sql.txn.TransactionLimit;
import dev.partita.sql.txn.WriteSet;
import dev.partita.store.item.Key;
import dev.partita.store.limit.ItemRules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A planned INSERT, UPSERT, UPDATE, DELETE or MERGE. */
public final class WritePlan implements Executable {
  private final Table table;
  private final RowChanges changes;
  private final @Nullable RowExpressions returning;
  private final String verb;
  private final List<Operator> roots;
  private final List<TableRead> scans;
  private final boolean blindPut;

  /**
   * Whether it reads a global index beside its own rows, where no condition would catch a stale
   * entry.
   */
  private final boolean cannotRecheck;

  /** Whether a query of it could meet what it has written, were that written at once. */
  private final boolean rereads;

  /** Whether RETURNING cannot fail, so that it may be evaluated after the write. */
  private final boolean returnsPlainly;

  public WritePlan(Statement.Change statement, Binder binder) {
    Statement.Target target = statement.target();
    this.table = binder.lookups().table(target.name());
    if (!(statement instanceof Statement.Delete)) {
      table.checkSettled();
    }
    RowChanges plain;
    if (statement instanceof Statement.Insert insert) {
      this.verb = insert.upsert() ? "UPSERT" : "INSERT";
      plain = Upserts.bind(insert, new RowConstraints(table, binder), binder);
    } else if (statement instanceof Statement.Update update) {
      this.verb = "UPDATE";
      plain = Updates.bind(update, update.assignments(), table, binder);
    } else if (statement instanceof Statement.Delete delete) {
      this.verb = "DELETE";
      plain = Updates.bind(delete, null, table, binder);
    } else {
      this.verb = "MERGE";
      plain = Merges.bind((Statement.Merge) statement, new RowConstraints(table, binder), binder);
    }
    this.changes =
        readsItself(statement, plain, table) ? new SelfReadingChanges(table, plain) : plain;
    this.returning =
        statement.returning().isEmpty() || plain.returning() != null
            ? plain.returning()
            : RowExpressions.bind(
                binder, statement.with(), target, statement.returning(), Map.of());
    List<Expr> returned = returning == null ? List.of() : returning.outputs();
    this.returnsPlainly =
        returned.stream()
            .flatMap(Expr::parts)
            .allMatch(
                part ->
                    part instanceof ColumnRef
                        || part instanceof PathRef
                        || part instanceof Constant);
    this.roots =
        ImmutableList.<Operator>builder()
            .addAll(changes.inputs())
            .addAll(Subplan.in(changes.expressions()))
            .addAll(Subplan.in(returned))
            .build();
    this.scans = TableRead.scans(roots);
    List<TableRead> reads = TableRead.in(roots);
    this.cannotRecheck =
        reads.size() > 1
            && !(statement instanceof Statement.Insert)
            && reads.stream()
                .map(read -> read.path().index())
                .anyMatch(index -> index != null && index.isGlobal());
    this.rereads =
        rereads(
            statement, reads.stream().filter(read -> read.path().table().equals(table)).toList());
    this.blindPut = changes.isBlindPut() && returning == null;
  }

  /** An update may move an entry ahead of the reader of an index, but not an item of a table. */
  private static boolean rereads(Statement.Change statement, List<TableRead> own) {
    return (statement instanceof Statement.Search && own.size() == 1)
        ? statement instanceof Statement.Update && own.get(0).path().index() != null
        : !own.isEmpty();
  }

  /**
   * Whether it may overwrite a row that one of its queries reads, besides the read that finds its
   * rows.
   */
  private static boolean readsItself(Statement.Change statement, RowChanges changes, Table table) {
    if (statement instanceof Statement.Insert insert
        && !insert.upsert()
        && insert.onConflict() == null) {
      return false;
    }
    List<Operator> queries =
        Stream.concat(changes.inputs().stream(), Subplan.in(changes.expressions()).stream())
            .toList();
    long reads =
        TableRead.in(queries).stream().filter(read -> read.path().table().equals(table)).count();
    return reads > (statement instanceof Statement.Insert ? 0 : 1);
  }

  @Override
  public @Nullable List<ResultColumn> columns() {
    return returning == null ? null : returning.columns();
  }

  @Override
  public String heading() {
    return verb + " " + table.label() + "; " + changes.describe();
  }

  @Override
  public List<Operator> roots() {
    return roots;
  }

  @Override
  public boolean writes() {
    return true;
  }

  @Override
  public Outcome execute(Supplier<QueryExecution> runs) {
    QueryExecution run = cannotRecheck ? runs.get().caughtUp() : runs.get();
    for (TableRead scan : scans) {
      scan.announce(run, false);
    }
    Transaction transaction = run.context().transaction();
    WriteResults results =
        transaction == null
            ? new Autocommit(table, changes, this::results, rereads).run(run, runs, returnsPlainly)
            : buffer(run, transaction);
    return results.outcome(run.context().meter());
  }

  private WriteResults results(QueryExecution run) {
    return new WriteResults(table, returning, run.context().execution().keys());
  }

  private WriteResults buffer(QueryExecution run, Transaction transaction) {
    WriteResults results = results(run);
    TransactionLimit limit = TransactionLimit.of(run.context().settings(), run.limits());
    transaction.startLocking(table, run.context().locks(table));
    List<RowChange> all = new ArrayList<>();
    Set<Key> keys = new HashSet<>();

    changes
        .changes(run)
        .forEachRemaining(
            change -> {
              run.tick();
              // The first is spared the counting, as most statements have no other.
              if (!all.isEmpty()) {
                run.once(all, run::reserve).add(HeapSize.ofChange(change.result()));
              }
              all.add(change);
              keys.add(change.key());
              Transaction.checkSize(limit, keys.size(), 0);
              results.add(run, change.result());
            });
    transaction.locks().lock(all, false);
    WriteSet writes = transaction.writes();
    int mark = writes.mark();
    transaction.statement(
        limit,
        () -> {
          new WriteSetBuilder(run, table, writes).addVerified(all);
          LockItems.add(run, writes, mark);
        });
    return results;
  }

  /** Whether it is one unconditional put, which may share a request with others. */
  public boolean isBlindPut() {
    return blindPut;
  }

  /** Adds this statement's put to a batch, which will give its outcome to {@code done}. */
  public void addTo(PutBatch batch, QueryExecution run, Consumer<Outcome> done) {
    WriteResults results = results(run);
    RowChange put = changes.changes(run).next();
    ItemRules.check(run.limits(), table.def(), put.result());
    results.add(run, put.result());
    batch.add(put, () -> done.accept(results.outcome(run.context().meter())));
  }
}
