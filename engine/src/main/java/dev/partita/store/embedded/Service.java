package dev.partita.store.embedded;

import dev.partita.store.Patience;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.embedded.replica.Past;
import dev.partita.store.embedded.replica.Replicas;
import dev.partita.store.embedded.storage.Commit;
import dev.partita.store.embedded.storage.Snapshot;
import dev.partita.store.embedded.storage.Space;
import dev.partita.store.embedded.storage.Storage;
import dev.partita.store.embedded.traffic.Allowance;
import dev.partita.store.embedded.traffic.Gate;
import dev.partita.store.embedded.traffic.ItemRates;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Read;
import dev.partita.store.simulation.Staleness;
import dev.partita.store.simulation.Throttle;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the connections of one database share. It has no thread: whoever uses the database does the
 * work that has fallen due, though a reader leaves it if a writer is busy.
 */
final class Service {
  /** How often the system clock brings a sweep. A manual one brings it whenever it moves. */
  private static final long SWEEP_MILLIS = 1000;

  private static final Instant END_OF_TIME =
      LocalDate.of(9999, 12, 31).atStartOfDay().toInstant(ZoneOffset.UTC);

  final Limits limits;
  final InstantSource clock;
  final Storage<Schema> storage;
  final Tokens tokens;
  final Allowance reads;
  final Allowance writes;
  final Replication replication;
  final ReadViews views = new ReadViews();

  private final Lag lag;
  private final Replicas replicas;
  private final Past<Schema> past;
  private volatile long sweptAt;

  /** The spaces of indexes whose filling has failed, until a commit has removed them. */
  private final Set<Space> abandoned = ConcurrentHashMap.newKeySet();

  Service(DatabaseOptions options, Storage<Schema> storage) {
    this.limits = options.limits();
    this.clock = options.clock();
    this.storage = storage;
    this.lag = options.lag();
    this.tokens = new Tokens(limits, clock);
    long opened = clock.millis();
    ItemRates rates = limits.isAzure() ? new ItemRates(limits) : null;
    this.reads = Allowance.of(false, limits, lag.adaptiveCapacity(), opened, rates);
    this.writes = Allowance.of(true, limits, lag.adaptiveCapacity(), opened, rates);
    this.replication = new Replication(lag.region().toMillis());
    this.replicas = new Replicas(options.seed());
    this.past = new Past<>(lag.replica().plus(lag.index()).toMillis());
  }

  Gate gate(Throttle throttle, Patience patience) {
    Patience whileOpen =
        skipped -> {
          storage.state();
          patience.check(skipped);
        };
    return new Gate(throttle, whileOpen, clock, clock instanceof ManualClock);
  }

  /**
   * Commits what {@code work} changes, or nothing if it throws or discards. Behind another writer,
   * it gives up when the gate's patience does.
   */
  <R> R commit(boolean sync, Gate gate, Function<Writing, R> work) {
    return storage.write(sync, gate::checkPatience, commit -> run(commit, gate.patience(), work));
  }

  private <R> R run(Commit<Schema> commit, Patience patience, Function<Writing, R> work) {
    Writing writing = new Writing(this, commit, patience, clock.millis());
    if (past.isKept() && !storage.isInSteps()) {
      past.beforeCommit(storage, writing.now);
    }
    if (!abandoned.isEmpty() && !storage.isInSteps()) {
      abandoned.removeIf(space -> !Backfill.abandon(commit, space::equals));
    }
    R result = work.apply(writing);
    writing.finish();
    if (past.isKept()) {
      past.wrote(commit.heapBytesPut());
    }
    views.committed(commit.heapBytesPut(), writing.now);
    return result;
  }

  /** Does the service's own work, unless that would mean waiting. A failure leaves it for later. */
  void commitIfIdle(Consumer<Writing> work) {
    try {
      storage.writeIfIdle(
          commit ->
              run(
                  commit,
                  Patience.ENDLESS,
                  writing -> {
                    work.accept(writing);
                    return true;
                  }));
    } catch (PartitaException e) {
      // A full or broken disk must not stop reads.
      if (e.code() != ErrorCode.IO) {
        throw e;
      }
    }
  }

  /** Removes unfinished indexes: now, or with the next commit if the disk is full or busy. */
  void abandon(List<Space> indexes) {
    abandoned.addAll(indexes);
    commitIfIdle(writing -> {});
  }

  void catchUpToRead() {
    if (isDue()) {
      commitIfIdle(this::catchUp);
    }
  }

  void catchUpToWrite(boolean sync, Gate gate) {
    if (isDue()) {
      commit(sync, gate, this::catchUp);
    }
  }

  private boolean isDue() {
    if (!storage.state().hasFeatures()) {
      return false;
    }
    long now = clock.millis();
    return Math.abs(now - sweptAt) >= SWEEP_MILLIS || replication.isDue(now);
  }

  private boolean catchUp(Writing writing) {
    replication.deliverDue(writing);
    if (Math.abs(writing.now - sweptAt) >= SWEEP_MILLIS) {
      sweptAt = writing.now;
      for (Table table : writing.commit.state().allCopies()) {
        sweep(writing, table);
      }
    }
    return true;
  }

  private void sweep(Writing writing, Table table) {
    if (table.expiries() != null) {
      table
          .expiries()
          .forEachDue(
              writing.commit,
              writing.now - lag.expiry().toMillis(),
              key -> writing.put(table, key, null, Writing.Cause.EXPIRY));
    }
    if (table.stream() != null) {
      table.stream().trim(writing.commit, writing.now);
    }
  }

  void advanceClock(Duration by, boolean sync, Gate gate) {
    if (!(clock instanceof ManualClock manual)) {
      throw ErrorCode.BAD_VALUE.error(
          "This database follows the system's clock. Open it with clock=manual to move time.");
    }
    storage.write(
        sync,
        gate::checkPatience,
        commit -> {
          if (by.isNegative() || by.compareTo(Duration.between(clock.instant(), END_OF_TIME)) > 0) {
            throw ErrorCode.BAD_VALUE.error(
                "The clock moves only forward, and not past the year 9999. Give zero or more seconds.");
          }
          long time = clock.millis() + by.toMillis();
          CatalogRecords.saveManualTime(commit, time);
          manual.advanceTo(time);
          sweptAt = 0;
          return run(commit, gate.patience(), this::catchUp);
        });
  }

  /** By how many milliseconds a read of {@code table} trails the last commit. */
  long lagOf(Table table, Read request, Staleness staleness) {
    if (!past.isKept()
        || request.consistency() != Consistency.EVENTUAL
        || staleness == Staleness.NONE
        || storage.isWriting()) {
      return 0;
    }
    String index = request.index();
    boolean global = index != null && table.index(index).def().isGlobal();
    boolean slow = staleness == Staleness.ANY && !lag.replica().isZero() && replicas.nextIsSlow();
    return (global ? lag.index().toMillis() : 0) + (slow ? lag.replica().toMillis() : 0);
  }

  /** What a read that trails so far sees in place of the last commit, if anything. Close it. */
  @SuppressWarnings("ReferenceEquality") // An equal definition may be that of a rebuilt index.
  @Nullable Snapshot<Schema> trailing(Table table, long behind, long now) {
    // A change of definition returns only once every replica has it, and all that came before.
    return past.asOf(
        now,
        behind,
        old ->
            old.tables().containsKey(table.name())
                && old.copies(table.name()).stream().anyMatch(copy -> copy.def() == table.def()));
  }

  void close() {
    try {
      storage.close();
    } finally {
      past.clear();
      views.closeAll();
    }
  }
}
