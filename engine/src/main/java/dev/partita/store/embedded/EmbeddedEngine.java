package dev.partita.store.embedded;

import dev.partita.store.RequestOptions;
import dev.partita.store.Staleness;
import dev.partita.store.WaitPolicy;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.embedded.storage.Commit;
import dev.partita.store.embedded.storage.KeySpace;
import dev.partita.store.embedded.storage.Snapshot;
import dev.partita.store.embedded.storage.Storage;
import dev.partita.store.embedded.traffic.AdmissionControl;
import dev.partita.store.embedded.traffic.ItemRates;
import dev.partita.store.embedded.traffic.ThroughputRules;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Read;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the connections of one database share. It has no thread: whoever uses the database does the
 * work that has fallen due, though a reader leaves it if a writer is busy.
 */
final class EmbeddedEngine {
  /** How often the system clock brings a sweep. A manual one brings it whenever it moves. */
  private static final long SWEEP_MILLIS = 1000;

  private static final Instant END_OF_TIME =
      LocalDate.of(9999, 12, 31).atStartOfDay().toInstant(ZoneOffset.UTC);

  final Limits limits;
  final InstantSource clock;
  final Storage<StoredCatalog> storage;
  final IdempotencyTokens tokens;
  volatile ThroughputRules reads;
  volatile ThroughputRules writes;
  volatile Replication replication;
  final SequenceCounters sequences;
  final ReadViews views = new ReadViews();

  /** Null on disk, where items soon leave the heap. */
  final @Nullable ValueDictionary dictionary;

  private final Runnable checkOpen;
  private final Lag lag;
  private final long seed;
  private volatile SplittableRandom replicaDraws;
  private final SnapshotHistory past;
  private volatile long sweptAt;

  /** The spaces of indexes whose filling has failed, until a commit has removed them. */
  private final Set<KeySpace> abandoned = ConcurrentHashMap.newKeySet();

  EmbeddedEngine(DatabaseOptions options, Storage<StoredCatalog> storage) {
    this.limits = options.limits();
    this.clock = options.clock();
    this.storage = storage;
    this.checkOpen = storage::state;
    this.dictionary =
        storage.isInMemory() ? new ValueDictionary(Runtime.getRuntime().maxMemory()) : null;
    this.lag = options.lag();
    this.tokens = new IdempotencyTokens(limits, clock);
    this.seed = options.seed();
    startModels();
    this.past = new SnapshotHistory(lag.replica().plus(lag.index()).toMillis());

    try (Snapshot<StoredCatalog> stored = storage.snapshot()) {
      this.sequences = new SequenceCounters(CatalogRecords.sequences(stored.contents()));
    }
  }

  /** Starts the models of throughput and of replicas from the present. */
  private void startModels() {
    long opened = clock.millis();
    ItemRates rates = limits.isAzure() ? new ItemRates(limits) : null;
    this.reads = ThroughputRules.of(false, limits, lag.adaptiveCapacity(), opened, rates);
    this.writes = ThroughputRules.of(true, limits, lag.adaptiveCapacity(), opened, rates);
    this.replication = new Replication(lag.region().toMillis());
    this.replicaDraws = new SplittableRandom(seed);
  }

  /** Forgets all that has happened in time, and puts a manual clock back to {@code millis}. */
  void restart(long millis) {
    if (clock instanceof ManualClock manual) {
      manual.set(millis);
    }
    startModels();
    past.clear();
    sweptAt = 0;
  }

  AdmissionControl gate(RequestOptions options) {
    return new AdmissionControl(options, clock, clock instanceof ManualClock, checkOpen);
  }

  /**
   * Commits what {@code work} changes, or nothing if it throws or discards. Behind another writer,
   * it gives up when the gate's patience does.
   */
  <R> R commit(boolean sync, AdmissionControl gate, Function<CommitWriter, R> work) {
    return storage.write(sync, gate::checkWaitPolicy, commit -> run(commit, gate, work));
  }

  private <R> R run(
      Commit<StoredCatalog> commit, WaitPolicy waitPolicy, Function<CommitWriter, R> work) {
    CommitWriter writing = new CommitWriter(this, commit, waitPolicy, clock.millis());
    if (past.isKept() && !storage.isInSteps()) {
      past.beforeCommit(storage, writing.now);
    }
    if (!abandoned.isEmpty() && !storage.isInSteps()) {
      abandoned.removeIf(space -> !IndexBackfill.abandon(commit, space::equals));
    }
    if (sequences.hasUnsaved() && !storage.isInSteps()) {
      sequences.confirm(commit.contents());
    }
    R result = work.apply(writing);
    writing.finish();
    if (sequences.hasUnsaved() && commit.isChanged()) {
      sequences.save(commit);
    }
    if (past.isKept()) {
      past.wrote(commit.heapBytesPut());
    }
    views.committed(commit.heapBytesPut(), writing.now);
    return result;
  }

  /** Does the service's own work, unless that would mean waiting. A failure leaves it for later. */
  void commitIfIdle(Consumer<CommitWriter> work) {
    try {
      storage.writeIfIdle(
          commit ->
              run(
                  commit,
                  WaitPolicy.ENDLESS,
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
  void abandon(List<KeySpace> indexes) {
    abandoned.addAll(indexes);
    commitIfIdle(writing -> {});
  }

  void catchUpToRead() {
    if (isDue()) {
      commitIfIdle(this::catchUp);
    }
  }

  void catchUpToWrite(boolean sync, AdmissionControl gate) {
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

  private boolean catchUp(CommitWriter writing) {
    replication.deliverDue(writing);
    if (Math.abs(writing.now - sweptAt) >= SWEEP_MILLIS) {
      sweptAt = writing.now;
      for (StoredTable table : writing.commit.state().allCopies()) {
        sweep(writing, table);
      }
      writing.commit.state().closedStreams().forEach(stream -> sweep(writing, stream));
    }
    return true;
  }

  private void sweep(CommitWriter writing, StoredTable table) {
    if (table.expiries() != null) {
      table
          .expiries()
          .forEachDue(
              writing.commit,
              writing.now - lag.expiry().toMillis(),
              key -> writing.put(table, key, null, CommitWriter.Cause.EXPIRY));
    }
    if (table.stream() != null) {
      table.stream().trim(writing.commit, writing.now);
      table.stream().rollOver(writing.commit, writing.now);
    }
  }

  private static void sweep(CommitWriter writing, ClosedStream stream) {
    if (stream.isOld(writing.now)) {
      CatalogRecords.dropStream(writing.commit, stream);
    } else {
      stream.logs().forEach(log -> log.trim(writing.commit, writing.now));
    }
  }

  void advanceClock(Duration by, boolean sync, AdmissionControl gate) {
    if (!(clock instanceof ManualClock manual)) {
      throw ErrorCode.BAD_VALUE.error(
          "This database follows the system's clock. Open it with clock=manual to move time.");
    }
    storage.write(
        sync,
        gate::checkWaitPolicy,
        commit -> {
          if (by.isNegative() || by.compareTo(Duration.between(clock.instant(), END_OF_TIME)) > 0) {
            throw ErrorCode.BAD_VALUE.error(
                "The clock moves only forward, and not past the year 9999. Give zero or more seconds.");
          }
          long time = clock.millis() + by.toMillis();
          CatalogRecords.saveManualTime(commit, time);
          manual.advanceTo(time);
          sweptAt = 0;
          return run(commit, gate, this::catchUp);
        });
  }

  /** By how many milliseconds a read of {@code table} trails the last commit. */
  long lagOf(StoredTable table, Read request, Staleness staleness) {
    if (!past.isKept()
        || request.consistency() != Consistency.EVENTUAL
        || staleness == Staleness.NONE
        || storage.isWriting()) {
      return 0;
    }
    String index = request.index();
    boolean global = index != null && table.index(index).def().isGlobal();
    boolean slow = staleness == Staleness.ANY && !lag.replica().isZero() && drawsSlowReplica();
    return (global ? lag.index().toMillis() : 0) + (slow ? lag.replica().toMillis() : 0);
  }

  /** Of a partition's three replicas, two have each write when it returns. The third is slow. */
  private synchronized boolean drawsSlowReplica() {
    return replicaDraws.nextInt(3) == 0;
  }

  /** What a read that trails so far sees in place of the last commit, if anything. Close it. */
  @SuppressWarnings("ReferenceEquality") // An equal definition may be that of a rebuilt index.
  @Nullable Snapshot<StoredCatalog> trailing(StoredTable table, long behind, long now) {
    // A change of definition returns only once every replica has it, and all that came before.
    return past.asOf(
        now,
        behind,
        old ->
            old.tables().containsKey(table.name())
                && old.copies(table.name()).stream().anyMatch(copy -> copy.def() == table.def()));
  }

  /** Spares the sequences a gap. If it fails their blocks stay reserved, as after a crash. */
  private void releaseSequenceBlocks() {
    try {
      if (sequences.releaseBlocks()) {
        commitIfIdle(writing -> sequences.save(writing.commit));
      }
    } catch (PartitaException e) {
      if (e.code() != ErrorCode.CLOSED) {
        throw e;
      }
    }
  }

  void close() {
    try {
      try {
        releaseSequenceBlocks();
      } finally {
        storage.close();
      }
    } finally {
      past.clear();
      views.closeAll();
    }
  }
}
