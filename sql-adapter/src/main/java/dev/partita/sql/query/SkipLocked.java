package dev.partita.sql.query;

import com.google.common.math.LongMath;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.Cursor;
import dev.partita.sql.exec.OffsetLimit;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.Projection;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.Sort;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.plan.Node;
import dev.partita.sql.txn.LockManager;
import dev.partita.sql.txn.Transaction;
import dev.partita.store.item.Item;
import java.util.List;

/**
 * FOR UPDATE SKIP LOCKED: passes over the rows that other transactions hold, and locks the rest as
 * they pass. It stands beneath the LIMIT, so that a worker gets the first rows that are free.
 */
record SkipLocked(Operator input, List<Node.Source> locked) implements Operator.Unary {
  /** Puts it into a plan. A sort beneath it must then keep more rows than the LIMIT takes. */
  static Operator beneathLimit(Operator plan, List<Node.Source> locked) {
    if (plan instanceof Projection compute) {
      return new Projection(beneathLimit(compute.input(), locked), compute.bindings());
    } else if (!(plan instanceof OffsetLimit)) {
      return new SkipLocked(plan, locked);
    }
    OffsetLimit slice = (OffsetLimit) plan;
    Operator rows =
        slice.input() instanceof Sort sort
            ? new Sort(sort.input(), sort.keys(), sort.slots(), Constant.NULL, Constant.NULL)
            : slice.input();
    return new OffsetLimit(new SkipLocked(rows, locked), slice.offset(), slice.fetch());
  }

  @Override
  public Cursor open(QueryExecution run, long demand) {
    LockManager manager = run.context().locks(locked.get(0).table());
    return manager == null
        ? input.open(run, demand)
        : input
            .open(run, LongMath.saturatedAdd(demand, manager.size()))
            .where(() -> locked.stream().allMatch(source -> takes(run, manager, source)));
  }

  private static boolean takes(QueryExecution run, LockManager manager, Node.Source source) {
    if (!(run.slots[source.item().slot()] instanceof Item item)) {
      return true;
    }
    Table table = source.table();
    Transaction transaction = run.context().transaction();
    return transaction == null
        ? !manager.isLocked(table, table.storedKey().of(item))
        : transaction.locks().tryLock(table, table.storedKey().of(item));
  }

  @Override
  public String describe() {
    return "SKIP LOCKED";
  }
}
