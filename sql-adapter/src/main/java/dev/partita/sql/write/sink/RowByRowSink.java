package dev.partita.sql.write.sink;

import dev.partita.sql.checkpoint.RowLog;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.txn.Purpose;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.RowId;
import dev.partita.sql.txn.TransactionLimit;
import dev.partita.sql.write.mutation.Mutation;
import dev.partita.sql.write.mutation.RowExpander;
import dev.partita.sql.write.planning.RedoableChange;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Key;
import dev.partita.store.limit.Ability;
import dev.partita.store.request.WriteResult;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends mutations as batches and single conditional writes, each final once it is made, and knows
 * how far it has got.
 */
public final class RowByRowSink {
  private final StatementContext context;
  private final PutBatch batch;
  private final TransactionLimit limit;
  private final WriteLimitCheck limitCheck;

  /** Neighbours that wait to go together, where a transaction is billed as one write. */
  private final Map<Key, Waiting> group = new LinkedHashMap<>();

  private long groupBytes;

  /** Null where each request waits for the one before. */
  private final @Nullable InFlightWrites inFlight;

  private boolean stopped;
  private long written;
  private int inDoubt;
  private boolean reworking;

  private record Waiting(
      Mutation mutation, RedoableChange.@Nullable Redo redo, Consumer<RowChange> done, RowLog log) {
    RowChange first() {
      return mutation.items().get(0);
    }
  }

  public RowByRowSink(StatementContext context) {
    this(context, null);
  }

  /**
   * One that sends rows to a service side by side, if a {@code writeRate} bounds them. After a
   * failure the caller must {@link #stop} it.
   */
  public static RowByRowSink parallel(StatementContext context) {
    return new RowByRowSink(
        context,
        context.pacesWrites() && context.store().remoteCatalog().isPresent()
            ? new InFlightWrites()
            : null);
  }

  private RowByRowSink(StatementContext context, @Nullable InFlightWrites inFlight) {
    this.inFlight = inFlight;
    this.context = context;
    this.limit = TransactionLimit.of(context.store().limits());
    this.limitCheck = new WriteLimitCheck(context, limit.limits());
    this.batch =
        new PutBatch(context.store(), context.options(), context.meter(), context.deadline());
  }

  /**
   * Fails if the store would not take the mutation, so that a caller can know before it sends any.
   */
  public Mutation checked(Mutation mutation) {
    mutation.items().forEach(limitCheck::checkWidth);
    return mutation;
  }

  /**
   * Makes the mutation, now or with its batch.
   *
   * @param redo works the row out again after a conflict, or is null to fail then
   */
  public void send(Mutation mutation, RedoableChange.@Nullable Redo redo) {
    send(mutation, redo, made -> {}, RowLog.NONE);
  }

  /**
   * The same, telling {@code done} the change that took effect, and a job's checkpoint its fate.
   */
  public void send(
      Mutation mutation, RedoableChange.@Nullable Redo redo, Consumer<RowChange> done, RowLog log) {
    Consumer<RowChange> counted = change -> count(1);
    Waiting next = new Waiting(mutation, redo, counted.andThen(done), log);
    RowChange first = next.first();
    boolean oneItem = mutation.items().size() == 1;
    if (!group.isEmpty() && !(oneItem && joinsGroup(first))) {
      sendGroup();
    }
    if (inFlight != null && (!oneItem || inFlight.holds(first))) {
      awaitAnswers();
    }
    if (oneItem && first.mode() == RowChange.Mode.BLIND) {
      context.deadline().check();
      ChangeRequest.checkPlanned(context, first);
      batch.add(mutation, () -> next.done.accept(mutation.row()), log);
      return;
    } else if (mutation.items().stream().anyMatch(batch::holds)) {
      batch.flush();
    }
    if (oneItem && limit.limits().can(Ability.FREE_GROUPING)) {
      group.put(first.key(), next);
      groupBytes += first.bytes(limit.limits());
    } else {
      sendAlone(next);
    }
  }

  /** Makes all the mutations of a statement that may change keys. */
  public void sendKeyMoves(Iterator<Mutation> mutations) {
    new KeyMoves(this, limitCheck).send(WriteSetBuilder.collect(context, mutations));
  }

  private boolean joinsGroup(RowChange change) {
    return change.mode() != RowChange.Mode.BLIND
        && limit.mayJoin(group.values().iterator().next().first(), change)
        && !group.containsKey(change.key())
        && limit.holds(group.size() + 1L, 2 * (groupBytes + change.bytes(limit.limits())));
  }

  /** Where the store will not take them together, each is sent alone. */
  private void sendGroup() {
    List<Waiting> all = List.copyOf(group.values());
    group.clear();
    groupBytes = 0;
    if (all.size() > 1 && isTaken(all)) {
      all.forEach(each -> each.done.accept(each.mutation.row()));
    } else {
      all.forEach(this::sendAlone);
    }
  }

  private boolean isTaken(List<Waiting> all) {
    LoggedRows logged = new LoggedRows();
    all.forEach(each -> logged.add(each.mutation.row(), each.log));
    try {
      return write(all.stream().map(Waiting::first).toList(), false, logged) == null;
    } catch (PartitaException e) {
      if (e.code() != ErrorCode.LIMIT) {
        throw e;
      }
      return false;
    }
  }

  private void sendAlone(Waiting waiting) {
    reworking = waiting.redo != null;
    if (inFlight == null || waiting.mutation.items().size() > 1) {
      complete(waiting, write(waiting.mutation, waiting));
      return;
    }
    inFlight.makeRoom();
    ChangeRequest request =
        ChangeRequest.atomic(waiting.mutation.items(), limit.limits(), waiting.redo != null);
    Supplier<WriteResult> admitted = request.admit(context);
    LoggedRows logged = new LoggedRows().add(waiting.mutation.row(), waiting.log);
    inFlight.send(
        RowId.of(waiting.first()),
        () -> logged.around(admitted),
        answer -> complete(waiting, rejection(request, answer, 1)));
  }

  /** Sees a row through, whose first write has had its answer. */
  private void complete(Waiting waiting, @Nullable Rejection first) {
    Mutation mutation = waiting.mutation;
    RedoableChange.Redo redo = waiting.redo;
    ConflictRetries retries = new ConflictRetries(context);
    for (Rejection rejection = first; rejection != null; rejection = write(mutation, waiting)) {
      // A row can be worked out again only from its own item.
      if (stopped
          || redo == null
          || !rejection.change().isFor(mutation.row())
          || !retries.again()) {
        throw failure(rejection.change());
      }
      RowChange again = redo.on(rejection.found());
      if (again == null) {
        return;
      }
      mutation = checked(RowExpander.expand(context, again));
    }
    waiting.done.accept(mutation.row());
  }

  private void count(int rows) {
    written += rows;
    context.meter().setRowsWritten(written);
  }

  /** Makes all the changes or none, which complete so many {@code rows}. */
  void sendTogether(List<RowChange> changes, int rows) {
    Rejection rejection = tryTogether(changes, rows);
    if (rejection != null) {
      throw failure(rejection.change());
    }
  }

  /** The same, leaving a rejection to the caller. */
  public @Nullable Rejection tryTogether(List<RowChange> changes, int rows) {
    return tryTogether(changes, rows, false, new LoggedRows());
  }

  /** The same, for rows of a job that may keep a checkpoint. */
  public @Nullable Rejection tryTogether(
      List<RowChange> changes, int rows, boolean needsItem, LoggedRows logged) {
    awaitAnswers();
    Rejection rejection = write(changes, needsItem, logged);
    count(rejection == null ? rows : 0);
    return rejection;
  }

  /** Fails if changes that a constraint binds together do not fit in one transaction. */
  public void checkInseparable(List<RowChange> changes, int rows) {
    limitCheck.checkInseparable(changes, rows);
  }

  private @Nullable Rejection write(Mutation mutation, Waiting of) {
    return write(mutation.items(), of.redo != null, new LoggedRows().add(mutation.row(), of.log));
  }

  private @Nullable Rejection write(List<RowChange> changes, boolean needsItem, LoggedRows logged) {
    ChangeRequest request = ChangeRequest.atomic(changes, limit.limits(), needsItem);
    Supplier<WriteResult> admitted = request.admit(context);
    return rejection(request, () -> logged.around(admitted), changes.size());
  }

  private @Nullable Rejection rejection(
      ChangeRequest request, Supplier<WriteResult> answer, int items) {
    try {
      return request.rejection(context.metered(answer.get()));
    } catch (PartitaException e) {
      inDoubt += e.code() == ErrorCode.OUTCOME_UNKNOWN ? items : 0;
      throw e;
    }
  }

  /** What a rejection means that will not be tried again. */
  public static PartitaException failure(RowChange rejected) {
    rejected.failIfConstraint();
    if (rejected.purpose() instanceof Purpose.OfConstraint kept) {
      return ErrorCode.CONFLICT.error(
          "Other connections kept changing %s during this statement.".formatted(kept));
    }
    return ErrorCode.CONFLICT.error(
        "Row %s of table %s was changed by another connection during this statement."
            .formatted(rejected.describeKey(), rejected.table().name()));
  }

  /** Sends what is waiting for its batch, and waits for every answer. */
  public void flush() {
    sendGroup();
    batch.flush();
    awaitAnswers();
  }

  private void awaitAnswers() {
    while (inFlight != null && !inFlight.isEmpty()) {
      inFlight.handleNext();
    }
  }

  /** After a failure, waits for the rows that are in flight, so that its counts are final. */
  public void stop() {
    stopped = true;
    while (inFlight != null && !inFlight.isEmpty()) {
      try {
        inFlight.handleNext();
      } catch (RuntimeException another) {
        // The first failure is the one to report. This row has been counted, if it is in doubt.
      }
    }
  }

  /** Whether a conflict has had its retries already, on the row alone. */
  public boolean hasRetried() {
    return reworking;
  }

  /** Whether it is certain that nothing has been written. */
  public boolean isClean() {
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
