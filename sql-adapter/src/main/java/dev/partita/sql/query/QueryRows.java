package dev.partita.sql.query;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.Deadline;
import dev.partita.sql.Execution;
import dev.partita.sql.ResultColumn;
import dev.partita.sql.Rows;
import dev.partita.sql.access.ResumePosition;
import dev.partita.sql.access.TableRead;
import dev.partita.sql.bounds.MemoryContext;
import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.bounds.RowBuffer;
import dev.partita.sql.exec.Cursor;
import dev.partita.sql.exec.Failures;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.txn.Transaction;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a running query. */
final class QueryRows implements Rows {
  private final QueryExecution run;
  private final List<ResultColumn> columns;
  private final OutputSlots outputs;
  private final @Nullable TableRead resumable;
  private final @Nullable ResumePosition position;

  private Cursor cursor = Cursor.EMPTY;
  private long remaining;

  /** Whether the rows ran out, rather than reaching a limit. */
  private boolean exhausted;

  /** The rows that were read ahead of the one in the run's slots, each followed by its mark. */
  private Iterator<@Nullable Object[]> ahead = Collections.emptyIterator();

  /** What counts those. They go with a statement that fails, and outlive one that succeeds. */
  private @Nullable Reservation aheadReservation;

  private @Nullable MemoryContext aheadMemory;

  /** Whether the run's slots hold a row that the caller has yet to reach. */
  private boolean waiting;

  /** The caller's row if it was read ahead, or null if it is in the run's slots. */
  private @Nullable Object @Nullable [] copied;

  /** That row's place, if the query can be resumed. */
  private @Nullable Object mark;

  QueryRows(
      QueryExecution run,
      List<ResultColumn> columns,
      OutputSlots outputs,
      @Nullable TableRead resumable,
      long limit) {
    this.run = run;
    this.columns = columns;
    this.outputs = outputs;
    Execution execution = run.context().execution();
    this.remaining = execution.maxRows() > 0 ? Math.min(limit, execution.maxRows()) : limit;
    // The store's tokens know nothing of rows that are not yet in it.
    Transaction transaction = run.context().transaction();
    this.resumable =
        resumable != null
                && transaction != null
                && transaction.writes().touches(resumable.path().table())
            ? null
            : resumable;
    if (execution.continuation() != null && this.resumable == null) {
      throw Rows.notResumable();
    }
    this.position =
        this.resumable == null ? null : this.resumable.resume(run, execution.continuation());
    if (position != null) {
      position.checkWithinKeys(run);
    }
  }

  /** Reads the first row, and then as many as it takes for the scan guard to have its say. */
  void start(Cursor opened, boolean toTheEnd) {
    cursor = opened;
    waiting = pull();
    if (waiting && (toTheEnd || run.isGuardUndecided())) {
      aheadReservation = run.reserve();
      RowBuffer rows = new RowBuffer(aheadReservation);
      for (; waiting && (toTheEnd || run.isGuardUndecided()); waiting = pull()) {
        @Nullable Object[] row = Arrays.copyOf(outputs.copy(run), columns.size() + 1);
        row[columns.size()] = markOfSlots();
        rows.add(row);
      }
      ahead = rows.drain();
    }
  }

  /** Takes over the rows that were read ahead, once their statement can no longer fail. */
  void keepRowsReadAhead() {
    if (aheadReservation != null) {
      aheadMemory = aheadReservation.detach();
    }
  }

  /** Whether it may still have to read or hold anything. */
  boolean isUnfinished() {
    return remaining > 0;
  }

  @Override
  public void close() {
    run.context().close();
    if (aheadMemory != null) {
      aheadMemory.close();
    }
  }

  /** Lets go of what its operators hold, since the caller may keep the result for long. */
  private void dropCursor() {
    cursor = Cursor.EMPTY;
    run.forget();
  }

  /** Puts the next row in the run's slots, if there is one. */
  private boolean pull() {
    if (remaining == 0) {
      return false;
    } else if (!cursor.next()) {
      exhausted = true;
      remaining = 0;
      dropCursor();
      return false;
    }
    remaining--;
    outputs.fill(run);
    if (remaining == 0) {
      dropCursor();
    }
    return true;
  }

  private @Nullable Object markOfSlots() {
    return (resumable == null || position == null)
        ? null
        : position.mark((Item) requireNonNull(run.slots[resumable.decoder().itemSlot()]));
  }

  @Override
  public List<ResultColumn> columns() {
    return columns;
  }

  @Override
  public boolean next() {
    if (ahead.hasNext()) {
      copied = ahead.next();
      mark = copied[columns.size()];
    } else if (waiting || (remaining > 0 && resumeInTurn())) {
      waiting = false;
      copied = null;
      mark = markOfSlots();
    } else {
      if (aheadMemory != null) {
        aheadMemory.close();
      }
      run.context().meter().flush();
      return false;
    }
    run.context().meter().returned(1);
    return true;
  }

  private boolean resumeInTurn() {
    if (run.context().transaction() == null) {
      return resume();
    }
    synchronized (run.context().databases().sessionLock()) {
      return resume();
    }
  }

  private boolean resume() {
    Deadline deadline = run.context().deadline();
    deadline.resume();
    try {
      deadline.check();
      boolean found = pull();
      if (!isUnfinished()) {
        close();
      }
      return found;
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      // A cursor that failed must not go on, and must not look as if it had ended.
      PartitaException failure = Failures.of(e);
      close();
      dropCursor();
      cursor =
          () -> {
            throw failure;
          };
      throw failure;
    } finally {
      deadline.pause();
    }
  }

  @Override
  public @Nullable Object get(int column) {
    return copied == null ? outputs.get(run, column) : copied[column];
  }

  @Override
  public @Nullable String continuation() {
    if (position == null) {
      throw Rows.notResumable();
    }
    return exhausted && !ahead.hasNext() ? null : position.token(mark);
  }
}
