package dev.partita.sql.write.sink;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.partita.sql.Deadline;
import dev.partita.sql.checkpoint.RowLog;
import dev.partita.sql.cost.CostMeter;
import dev.partita.sql.txn.ConditionalWrites;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.RowId;
import dev.partita.sql.write.mutation.Mutation;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.limit.Limit;
import dev.partita.store.remote.BatchWrites;
import dev.partita.store.request.Write;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Unconditional puts, sent as many at a time as the store takes: part of {@link RowByRowSink}, and
 * the shortcut for a JDBC batch.
 */
public final class PutBatch {
  private final Store store;
  private final RequestOptions options;
  private final CostMeter meter;
  private final Deadline deadline;
  private final Map<RowId, Write> waiting = new LinkedHashMap<>();
  private final List<Runnable> whenWritten = new ArrayList<>();
  private LoggedRows logged = new LoggedRows();
  private int inDoubt;

  public PutBatch(Store store, RequestOptions options, CostMeter meter, Deadline deadline) {
    this.store = store;
    this.options = options;
    this.meter = meter;
    this.deadline = deadline;
  }

  /** Takes a mutation that is one blind put, and runs {@code written} once that is made. */
  public void add(Mutation mutation, Runnable written) {
    add(mutation, written, RowLog.NONE);
  }

  void add(Mutation mutation, Runnable written, RowLog log) {
    RowChange put = requireNonNull(Iterables.getOnlyElement(mutation.items()));
    if (holds(put) || waiting.size() == store.limits().get(Limit.BATCH_WRITE_ITEMS)) {
      flush();
    }
    waiting.put(RowId.of(put), ConditionalWrites.of(put));
    whenWritten.add(written);
    logged.add(put, log);
  }

  /** Whether a put to the same item is waiting. */
  boolean holds(RowChange change) {
    return waiting.containsKey(RowId.of(change));
  }

  /** How many puts were in a batch that failed, any of which may have been written. */
  int inDoubt() {
    return inDoubt;
  }

  /** Sends what is waiting, and again after a pause what the store leaves unprocessed. */
  public void flush() {
    List<Write> writes = List.copyOf(waiting.values());
    List<Runnable> callbacks = List.copyOf(whenWritten);
    waiting.clear();
    whenWritten.clear();
    LoggedRows rows = logged;
    logged = new LoggedRows();
    rows.sending();
    inDoubt = writes.size();
    BatchWrites.send(writes, request -> store.write(request, options), deadline, meter::used);
    inDoubt = 0;
    rows.written();
    callbacks.forEach(Runnable::run);
  }
}
