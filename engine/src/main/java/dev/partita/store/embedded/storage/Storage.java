package dev.partita.store.embedded.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Orders commits and hands out snapshots. One writer works at a time; readers take no lock.
 *
 * @param <S> what the layer above derives from the contents, and wants to change in step with them
 */
public final class Storage<S> {
  /** How long closing lets a merge run on, so that the space of a last drop is given back. */
  private static final Duration MERGE_GRACE = Duration.ofSeconds(1);

  private static final Duration BETWEEN_CHECKS =
      Duration.ofMillis(WaitPolicy.MILLIS_BETWEEN_CHECKS);

  /** About what it takes to put a thread to sleep and wake it. Most commits are far shorter. */
  private static final long SPIN_NANOS = 20_000;

  /** Replaying a longer log would take an opening more time than all else that it does. */
  private static final int MOST_LOG_BYTES_AT_REST = 64 * 1024;

  final StorageSettings settings;
  private final ReentrantLock lock = new ReentrantLock();

  /** Null in memory. */
  private final Disk.@Nullable Lock directoryLock;

  /** Null in memory, and on a disk that is only read. */
  private final @Nullable Journal journal;

  private final Compactor compactor;
  private final CompactionThread compactionThread =
      new CompactionThread(lock, this::isMergeDue, this::mergeOnce);

  /** What readers get: it trails {@link #head} while commits wait for a sync. Null once closed. */
  private final AtomicReference<@Nullable Snapshot<S>> visible;

  /** The last commit. It holds its runs, which {@link #visible} always shares. */
  private Snapshot<S> head;

  /**
   * The last commit that asked for a sync. Readers see neither it nor a later one until that is
   * done.
   */
  private long syncRequested;

  /** During {@link #inSteps}, the commit that collects this thread's writes. Its reads see them. */
  private @Nullable Commit<S> enclosing;

  /** Whether a step of {@link #enclosing} is being made. */
  private boolean inStep;

  /** How many times it has been {@linkplain #restore restored}. */
  private int restores;

  /** The size of the write buffer as its budget knows it. */
  private long reportedBytes;

  private Storage(
      StorageSettings settings,
      FileStore fileStore,
      Disk.@Nullable Lock directoryLock,
      @Nullable Journal journal,
      Snapshot<S> head) {
    this.directoryLock = directoryLock;
    this.settings = settings;
    this.journal = journal;
    this.compactor = new Compactor(fileStore, settings);
    this.head = head;
    this.visible = new AtomicReference<>(head);
  }

  public static <S> Storage<S> inMemory(StorageSettings settings, S state) {
    Snapshot<S> empty =
        new Snapshot<>(0, 0, new Contents(WriteBuffer.EMPTY, SortedRuns.NONE), state);
    return new Storage<>(settings, new FileStore(null, 0, 1), null, null, empty);
  }

  /** Opens or makes the database on {@code disk}; {@code load} reads the state from it. */
  public static <S> Storage<S> open(
      Disk disk, StorageSettings settings, BiFunction<Contents, PartitionOrder, S> load) {
    Recovery.Opened opened = Recovery.open(disk, settings.order());
    Snapshot<PartitionOrder> found = opened.snapshot();
    try {
      S state = load.apply(found.contents(), found.state());
      Snapshot<S> head =
          new Snapshot<>(found.sequence(), found.liveWeight(), found.contents(), state);
      return new Storage<>(settings, opened.fileStore(), opened.lock(), opened.journal(), head);
    } catch (RuntimeException | Error e) {
      found.close();
      closeFiles(opened.journal(), opened.lock());
      throw e;
    }
  }

  public S state() {
    Commit<S> own = ownEnclosing();
    return own == null ? current().state() : own.state();
  }

  /** The last commit that readers may see. The caller must close it. */
  public Snapshot<S> snapshot() {
    Commit<S> own = ownEnclosing();
    while (true) {
      Snapshot<S> snapshot = own == null ? current() : own.uncommitted();
      if (snapshot.retain()) {
        return snapshot;
      }
    }
  }

  /** Commits what {@code work} changes, or nothing if it throws, and returns its result. */
  public <R> R write(boolean sync, Function<Commit<S>, R> work) {
    return write(sync, () -> {}, work);
  }

  /**
   * {@code whileWaiting} is run now and then while another commit goes on, and throws to give up.
   */
  public <R> R write(boolean sync, Runnable whileWaiting, Function<Commit<S>, R> work) {
    Commit<S> own = ownEnclosing();
    if (own != null && !inStep) {
      return step(own, work);
    }
    R result;
    Snapshot<S> reached;
    long durable;
    boolean hasGrown;
    refuseReentry();
    while (!spinForLock() && !Uninterruptibles.tryLockUninterruptibly(lock, BETWEEN_CHECKS)) {
      whileWaiting.run();
    }
    try {
      result = commit(sync, work);
      reached = head;
      syncRequested = sync ? head.sequence() : syncRequested;
      durable = syncRequested;
      compactionThread.startIfDue();
      hasGrown = reportBuffer();
    } finally {
      lock.unlock();
    }
    show(reached, durable);
    if (hasGrown) {
      settings.budget().enforce();
    }
    return result;
  }

  /** Tells the budget of any change in the buffer's size, and returns whether it has grown. */
  private boolean reportBuffer() {
    long before = reportedBytes;
    long bytes = head.contents().heapBytes() / BufferBudget.STEP_BYTES * BufferBudget.STEP_BYTES;
    if (bytes != before) {
      reportedBytes = bytes;
      settings.budget().report(this, bytes);
    }
    return bytes > before;
  }

  /** Gives the heap of the write buffer back, unless a commit is under way. */
  void writeOutIfIdle() {
    try {
      writeIfIdle(Commit::flush);
    } catch (RuntimeException | Error e) {
      // A full disk, for one. It is not tried again until this database is next written.
      settings.budget().report(this, 0);
      throw e;
    }
  }

  /**
   * Commits the contents of a snapshot in place of all others. Both databases are in memory. {@code
   * state} is given the present state while no other thread writes, and makes the next.
   */
  public void restore(Snapshot<S> saved, UnaryOperator<S> state) {
    refuseReentry();
    lock.lock();
    // New runs over the same files, since runs remember where later commits left only tombstones.
    try (SortedRuns runs = SortedRuns.of(saved.contents().runs.list)) {
      current();
      long sequence = head.sequence() + 1;
      Contents contents = new Contents(saved.contents().buffer, runs).committedAs(sequence);
      switchRuns(
          new Snapshot<>(sequence, saved.liveWeight(), contents, state.apply(head.state())),
          journal -> {});
      restores++;
      compactor.claim(List.of());
    } finally {
      lock.unlock();
    }
  }

  public boolean isInMemory() {
    return directoryLock == null;
  }

  /** Takes the lock if it is free now, or comes free before sleeping for it would pay. */
  private boolean spinForLock() {
    if (lock.tryLock()) {
      return true;
    }
    long start = System.nanoTime();
    while (System.nanoTime() - start < SPIN_NANOS) {
      Thread.onSpinWait();
      if (!lock.isLocked() && lock.tryLock()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Runs {@code work} inside {@code commit}. Each {@link #write} of this thread is meanwhile a step
   * of that commit, which this thread reads at once and the others only with the whole.
   */
  public <R> R inSteps(Commit<S> commit, Supplier<R> work) {
    Commit<S> outer = enclosing;
    boolean wasInStep = inStep;
    enclosing = commit;
    inStep = false;
    try {
      return work.get();
    } finally {
      enclosing = outer;
      inStep = wasInStep;
    }
  }

  /** Whether this thread is within {@link #inSteps}. */
  public boolean isInSteps() {
    return ownEnclosing() != null;
  }

  private @Nullable Commit<S> ownEnclosing() {
    // Every read asks, and there is seldom one, so the lock is looked at last.
    return enclosing != null && isWriting() ? enclosing : null;
  }

  private <R> R step(Commit<S> of, Function<Commit<S>, R> work) {
    Commit<S> step = new Commit<>(this, of.uncommitted(), of.redo() != null);
    inStep = true;
    try {
      R result = work.apply(step);
      if (step.isChanged()) {
        of.absorb(step);
      }
      return result;
    } finally {
      inStep = false;
      step.release();
    }
  }

  /** As {@link #write} with no sync, but does nothing if another commit is under way. */
  public void writeIfIdle(Function<Commit<S>, ?> work) {
    if (isWriting() || !lock.tryLock()) {
      return;
    }
    try {
      // Showing this commit would mean waiting for the sync of any that is not yet shown.
      if (isWritable() && current().sequence() == head.sequence()) {
        commit(false, work);
        showHead();
        compactionThread.startIfDue();
        reportBuffer();
      }
    } finally {
      lock.unlock();
    }
  }

  /** Whether this thread is making a commit. */
  public boolean isWriting() {
    return lock.isHeldByCurrentThread();
  }

  /** The lock is not fair, so a caller that commits in a loop calls this between commits. */
  public void letOthersWrite() {
    if (lock.hasQueuedThreads()) {
      LockSupport.parkNanos(200_000);
    }
  }

  public boolean isWritable() {
    return visible.get() != null && (journal == null || journal.isHealthy());
  }

  /** Whether its directory has been deleted, moved, replaced or taken by another process. */
  public boolean hasLostDirectory() {
    return directoryLock != null && !directoryLock.isHeld();
  }

  /** Waits for a write in progress. A reader in progress keeps its files until it is done. */
  public synchronized void close() {
    refuseReentry();
    try {
      if (journal != null) {
        prepareForOpening(journal);
      }
    } finally {
      shutDown();
    }
  }

  /** Leaves the next opening a short log and few runs. */
  private void prepareForOpening(Journal files) {
    boolean crowded;
    lock.lock();
    try {
      if (isWritable() && files.logLength() > MOST_LOG_BYTES_AT_REST) {
        writeOutForClosing(files);
      }
      crowded = Compactor.areCrowded(head.contents().runs.list);
    } finally {
      lock.unlock();
    }
    // Or a database that is only ever open for a moment would never finish a long merge.
    awaitMerges(crowded ? ChronoUnit.FOREVER.getDuration() : MERGE_GRACE);
  }

  private void writeOutForClosing(Journal files) {
    try {
      commit(false, Commit::flush);
      compactionThread.startIfDue();
    } catch (PartitaException | OutOfMemoryError e) {
      if (!files.isHealthy()) {
        throw e;
      }
      FileStore.logQuietly("Could not write the buffer out, so its log stays", e);
    }
  }

  private void shutDown() {
    lock.lock();
    try {
      if (visible.getAndSet(null) == null) {
        return;
      }
      compactor.cancel();
    } finally {
      lock.unlock();
    }
    compactionThread.await(ChronoUnit.FOREVER.getDuration());
    releaseAll();
  }

  void awaitMerges(Duration atMost) {
    compactionThread.await(atMost);
  }

  private void releaseAll() {
    if (reportedBytes > 0) {
      settings.budget().report(this, 0);
    }
    try (Snapshot<S> last = head) {
      head = new Snapshot<>(0, 0, new Contents(WriteBuffer.EMPTY, SortedRuns.NONE), last.state());
      if (journal != null) {
        journal.seal(last.contents().runs);
      }
    } finally {
      closeFiles(journal, directoryLock);
    }
  }

  private static void closeFiles(@Nullable Journal journal, Disk.@Nullable Lock directoryLock) {
    try {
      if (journal != null) {
        journal.close();
      }
    } finally {
      if (directoryLock != null) {
        FileStore.release(directoryLock);
      }
    }
  }

  Compactor compactor() {
    return compactor;
  }

  /** Lets readers see every commit so far. For the thread that is writing. */
  void showHead() {
    show(head, syncRequested);
  }

  /** Lets readers see {@code snapshot}, once the commits up to {@code durable} are on disk. */
  private void show(Snapshot<S> snapshot, long durable) {
    if (journal != null) {
      journal.sync(durable);
    }
    Snapshot<S> shown;
    do {
      shown = visible.get();
    } while (shown != null
        && shown.sequence() < snapshot.sequence()
        && !visible.compareAndSet(shown, snapshot));
  }

  private Snapshot<S> current() {
    Snapshot<S> snapshot = visible.get();
    if (snapshot == null) {
      throw ErrorCode.CLOSED.error("The database is closed. Connect again.");
    }
    return snapshot;
  }

  private void refuseReentry() {
    if (isWriting()) {
      throw ErrorCode.INTERNAL.error(
          "A bulk write may read its database, but not change or close it.");
    }
  }

  private <R> R commit(boolean sync, Function<Commit<S>, R> work) {
    current();
    if (journal != null) {
      journal.checkHealthy();
    }
    Commit<S> commit = new Commit<>(this, head, journal != null);
    try {
      R result = work.apply(commit);
      if (commit.isChanged()) {
        publish(commit, sync);
      }
      return result;
    } finally {
      commit.release();
    }
  }

  private void publish(Commit<S> commit, boolean sync) {
    Snapshot<S> next = commit.finish(journal != null && journal.logLength() > settings.fileBytes());
    if (commit.isStaged()) {
      switchRuns(next, to -> to.checkpoint(head.contents().runs, next));
      return;
    }
    if (journal != null) {
      journal.append(requireNonNull(commit.redo()), next, sync);
    }
    head = next;
  }

  /**
   * Once {@code record} has put the new runs in the manifest, every commit is durable, so readers
   * move to them at once. Nothing after it allocates: a failure would leave memory behind the disk.
   */
  private void switchRuns(Snapshot<S> next, Consumer<Journal> record) {
    Snapshot<S> old = head;
    next.retain();
    try {
      if (journal != null) {
        record.accept(journal);
      }
    } catch (Throwable e) {
      next.close();
      throw e;
    }
    head = next;
    visible.set(next);
    compactionThread.runsChanged();
    old.close();
  }

  private boolean isMergeDue() {
    SortedRuns runs = head.contents().runs;
    boolean wouldLoadFiles = directoryLock != null && journal == null;
    return !runs.isEmpty()
        && !wouldLoadFiles
        && isWritable()
        && (compactor.needsFullCompaction(head) || !Compactor.dueForMerge(runs.list).isEmpty());
  }

  /** Holds the lock to choose runs and to publish their merge, but not while it merges them. */
  private void mergeOnce() {
    boolean everything = compactor.needsFullCompaction(head);
    if (everything) {
      // What the buffer replaces or deletes can only be left out once the buffer is a run too.
      commit(false, Commit::flush);
      reportBuffer();
    }
    Contents contents = head.contents();
    List<SortedRun> inputs =
        everything ? contents.runs.list : Compactor.dueForMerge(contents.runs.list);
    compactor.claim(inputs);
    contents.runs.retain();
    int restoresBefore = restores;
    try (SortedRuns held = contents.runs;
        SortedRuns merged = mergeUnlocked(contents, held.list.subList(0, inputs.size()))) {
      // A merge leaves out dropped tables, which a restore may have brought back.
      if (restores == restoresBefore) {
        publishMerge(inputs, merged);
      }
    } finally {
      compactor.claim(List.of());
    }
  }

  private void publishMerge(List<SortedRun> inputs, SortedRuns merged) {
    try (SortedRuns runs = head.contents().runs.replace(inputs, merged)) {
      current();
      Contents changed = new Contents(head.contents().buffer, runs).committedAs(head.sequence());
      switchRuns(
          new Snapshot<>(head.sequence(), head.liveWeight(), changed, head.state()),
          to -> to.replaceRuns(head.contents().runs, runs));
    }
  }

  private SortedRuns mergeUnlocked(Contents contents, List<SortedRun> inputs) {
    lock.unlock();
    try {
      return compactor.merge(contents, WriteBuffer.EMPTY, inputs);
    } finally {
      lock.lock();
    }
  }
}
