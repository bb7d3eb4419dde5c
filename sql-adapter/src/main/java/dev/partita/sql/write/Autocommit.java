package dev.partita.sql.write;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.access.KeyReads;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Key;
import dev.partita.store.limit.Ability;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import java.time.DateTimeException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one statement as its own transaction, again if another connection gets in its way. */
final class Autocommit {
  /** After so many conflicts, a store that can keeps other writers out, so that it ends. */
  private static final int OPTIMISTIC_ATTEMPTS = 4;

  private final Table table;
  private final RowChanges changes;
  private final Function<QueryExecution, WriteResults> newResults;
  private final boolean rereads;
  private @Nullable Key collided;
  private boolean several;

  /** {@code rereads} says whether the statement's queries could meet its own writes. */
  Autocommit(
      Table table,
      RowChanges changes,
      Function<QueryExecution, WriteResults> newResults,
      boolean rereads) {
    this.rereads = rereads;
    this.table = table;
    this.changes = changes;
    this.newResults = newResults;
  }

  WriteResults run(QueryExecution first, Supplier<QueryExecution> runs, boolean mayGoDirect) {
    QueryExecution run = first;
    WriteResults results = newResults.apply(run);
    if (mayGoDirect && direct(run, results)) {
      return results;
    }
    ConflictRetries retries = new ConflictRetries(run.context());
    RetainedChanges found = new RetainedChanges(changes);
    while (!attempt(run, results, found, retries.rejections())) {
      if (!retries.again()) {
        throw ErrorCode.CONFLICT.error(
            "Rows of table %s changed under this statement %d times, so none was written. Run it again."
                .formatted(table.name(), ConflictRetries.MOST_ATTEMPTS));
      }
      // What was read from a lagging index would be rejected again.
      run = runs.get().caughtUp();
      results = newResults.apply(run);
    }
    return results;
  }

  /** False when it met a conflict, and wrote nothing. */
  private boolean attempt(
      QueryExecution run, WriteResults results, RetainedChanges found, int rejections) {
    boolean bulk = run.limits().can(Ability.BULK_WRITES);
    if (!bulk && !run.context().isAtomic()) {
      return new NonAtomicWriter(run, table, changes, results).run(rereads);
    }
    AtomicAttempt attempt = new AtomicAttempt(run, table, changes, results);
    WriteRequest request =
        bulk && rejections >= OPTIMISTIC_ATTEMPTS
            ? attempt.exclusive(several)
            : attempt.optimistic(found);
    if (request == null || !(send(run, request) instanceof WriteResult.Rejected rejected)) {
      return true;
    }
    failIfDuplicate(rejected.write());
    found.rework(run, table, rejected);
    several |= !(request instanceof WriteRequest.Single);
    return false;
  }

  /** True when it is done. Otherwise the rows are read, and SQL has the last word on any error. */
  private boolean direct(QueryExecution run, WriteResults results) {
    Write write;
    try {
      write = changes.direct(run);
    } catch (PartitaException | ArithmeticException | DateTimeException badValue) {
      // That is an error only if a row matches.
      return false;
    }
    if (write == null) {
      return false;
    }
    WriteResult result;
    try {
      result =
          send(
              run,
              new WriteRequest.Single(write, write instanceof Write.Put || results.showsItems()));
    } catch (PartitaException e) {
      if (e.code() == ErrorCode.BAD_VALUE || e.code() == ErrorCode.OUT_OF_RANGE) {
        return false;
      }
      throw e;
    }
    if (result instanceof WriteResult.Rejected rejected) {
      KeyReads.know(run, table, write.key(table.storedKey()), rejected.found());
      return false;
    }
    results.add(
        run,
        write instanceof Write.Put put
            ? put.item()
            : requireNonNull(((WriteResult.Applied) result).item()));
    return true;
  }

  private static WriteResult send(QueryExecution run, WriteRequest request) {
    run.context().deadline().check();
    return run.context().write(request);
  }

  private void failIfDuplicate(Write rejected) {
    if (rejected instanceof Write.Put put && put.condition() instanceof Condition.Not) {
      Key key = table.key().of(put.item());
      if (changes.collision() == RowChanges.Collision.DUPLICATE
          || (changes.collision() == RowChanges.Collision.EITHER && key.equals(collided))) {
        throw WriteSetBuilder.duplicate(table, key);
      }
      collided = key;
    }
  }
}
