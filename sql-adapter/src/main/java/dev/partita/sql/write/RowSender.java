package dev.partita.sql.write;

import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.TransactionLimit;
import dev.partita.sql.txn.WriteRequests;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Key;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Sends changes as batches and single conditional writes, each final once it is made, and knows how
 * far it has got.
 */
public final class RowSender {
  private final StatementContext context;
  private final PutBatch batch;
  private final TransactionLimit limit;

  /** Neighbours that wait to go together, where a transaction is billed as one write. */
  private final Map<Key, Waiting> group = new LinkedHashMap<>();

  private long groupBytes;
  private long written;
  private int inDoubt;
  private boolean reworking;

  private record Waiting(RedoableChange step, Consumer<RowChange> done) {}

  public RowSender(StatementContext context) {
    this.context = context;
    this.limit = TransactionLimit.of(context.store().limits());
    this.batch =
        new PutBatch(context.store(), context.options(), context.meter(), context.deadline());
  }

  /** Makes the change, now or with its batch. {@code done} is told of the one that took effect. */
  public void send(RedoableChange step, Consumer<RowChange> done) {
    Consumer<RowChange> counted = done.andThen(change -> written++);
    RowChange change = step.change();
    if (!group.isEmpty() && !joinsGroup(change)) {
      sendGroup();
    }
    if (change.mode() == RowChange.Mode.BLIND) {
      context.deadline().check();
      batch.add(change, () -> counted.accept(step.change()));
      return;
    } else if (batch.holds(change)) {
      batch.flush();
    }
    if (context.store().limits().isAzure()) {
      group.put(change.key(), new Waiting(step, counted));
      groupBytes += change.bytes(limit.limits());
    } else {
      sendAlone(step, counted);
    }
  }

  private boolean joinsGroup(RowChange change) {
    return change.mode() != RowChange.Mode.BLIND
        && limit.mayJoin(group.values().iterator().next().step.change(), change)
        && !group.containsKey(change.key())
        && limit.holds(group.size() + 1L, 2 * (groupBytes + change.bytes(limit.limits())));
  }

  /** Where the store will not take them together, each is sent alone. */
  private void sendGroup() {
    List<Waiting> all = List.copyOf(group.values());
    group.clear();
    groupBytes = 0;
    if (all.size() > 1 && isTaken(all.stream().map(each -> each.step.change()).toList())) {
      all.forEach(each -> each.done.accept(each.step.change()));
    } else {
      all.forEach(each -> sendAlone(each.step, each.done));
    }
  }

  private boolean isTaken(List<RowChange> changes) {
    try {
      return write(changes) instanceof WriteResult.Applied;
    } catch (PartitaException e) {
      if (e.code() != ErrorCode.LIMIT) {
        throw e;
      }
      return false;
    }
  }

  private void sendAlone(RedoableChange step, Consumer<RowChange> counted) {
    RowChange change = step.change();
    ConflictRetries retries = new ConflictRetries(context);
    reworking = step.redo() != null;
    while (write(new WriteRequest.Single(WriteRequests.of(change), step.redo() != null), 1)
        instanceof WriteResult.Rejected rejected) {
      if (step.redo() == null || !retries.again()) {
        throw failure(change);
      }
      change = step.redo().on(rejected.found());
      if (change == null) {
        return;
      }
    }
    counted.accept(change);
  }

  /** Makes all the changes or none, which complete so many {@code rows}. */
  void sendTogether(List<RowChange> changes, int rows) {
    if (write(changes) instanceof WriteResult.Rejected rejected) {
      Key key = rejected.write().key(changes.get(0).table().storedKey());
      throw failure(
          changes.stream().filter(each -> each.key().equals(key)).findFirst().orElseThrow());
    }
    written += rows;
  }

  private WriteResult write(List<RowChange> changes) {
    return write(WriteRequests.atomic(changes, context.store().limits()), changes.size());
  }

  private WriteResult write(WriteRequest request, int items) {
    context.deadline().check();
    try {
      return context.write(request);
    } catch (PartitaException e) {
      inDoubt = e.code() == ErrorCode.OUTCOME_UNKNOWN ? items : 0;
      throw e;
    }
  }

  private static PartitaException failure(RowChange rejected) {
    return rejected.mode() == RowChange.Mode.INSERT
        ? WriteSetBuilder.duplicate(rejected.table(), rejected.key())
        : ErrorCode.CONFLICT.error(
            "Row %s of table %s was changed by another connection during this statement."
                .formatted(rejected.key(), rejected.table().name()));
  }

  /** Sends what is waiting for its batch. */
  public void flush() {
    sendGroup();
    batch.flush();
  }

  /** Whether a conflict has had its retries already, on the row alone. */
  boolean hasRetried() {
    return reworking;
  }

  /** Whether it is certain that nothing has been written. */
  boolean isClean() {
    return written == 0 && inDoubt + batch.inDoubt() == 0;
  }

  /** A sentence on what has been written, to follow a failure. */
  public String progress() {
    int doubtful = inDoubt + batch.inDoubt();
    return isClean()
        ? "No row was written."
        : "%s written and not undone%s."
            .formatted(
                written == 1 ? "1 row was" : written + " rows were",
                doubtful == 0 ? "" : ", and up to " + doubtful + " more may have been");
  }
}
