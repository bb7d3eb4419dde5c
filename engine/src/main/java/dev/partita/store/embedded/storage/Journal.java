package dev.partita.store.embedded.storage;

import com.google.common.collect.Lists;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Makes commits durable, in the log and the manifest. Only {@link #sync} may be called without
 * {@link Storage}'s lock. Once a failure leaves it unsure what is on disk, it takes no more writes.
 * That goes for any {@link Throwable}: running out of heap in a write is as bad as a failing disk.
 */
final class Journal {
  private final Disk disk;
  private final FileStore fileStore;
  private final Disk.Lock directoryLock;

  /** The commits that pile up during one sync share the next. */
  private final GroupCommit groupCommit = new GroupCommit();

  /** Held for a sync, so that the log is not replaced or closed beneath it. */
  private final ReentrantLock syncing = new ReentrantLock();

  private Manifest manifest;
  private RedoLog log;
  private volatile long written;
  private volatile long durable;
  private volatile @Nullable Throwable failure;

  Journal(
      Disk disk,
      FileStore fileStore,
      Disk.Lock directoryLock,
      Manifest manifest,
      RedoLog log,
      long sequence) {
    this.disk = disk;
    this.fileStore = fileStore;
    this.directoryLock = directoryLock;
    this.manifest = manifest;
    this.log = log;
    written = sequence;
    durable = sequence;
  }

  int logLength() {
    return log.length();
  }

  boolean isHealthy() {
    return failure == null;
  }

  void checkHealthy() {
    Throwable cause = failure;
    if (cause != null) {
      throw fail(cause);
    }
  }

  /**
   * Hands a commit to the operating system, where it outlives this process. One that {@code
   * awaitsSync} is left for that sync to write, with the others that share it.
   */
  void append(RedoRecord redo, Snapshot<?> result, boolean awaitsSync) {
    ByteWriter record;
    try {
      record = log.prepare(redo, result);
    } catch (IOException e) {
      throw fileStore.failure(e);
    }
    try {
      log.append(record);
      if (!awaitsSync) {
        log.flush();
      }
    } catch (Throwable e) {
      throw fail(e);
    }
    written = result.sequence();
  }

  /** Returns once the commit numbered {@code sequence} would outlive a power cut. */
  void sync(long sequence) {
    while (durable < sequence) {
      checkHealthy();
      try {
        groupCommit.share(() -> syncUnlessDurable(sequence));
      } catch (Throwable e) {
        // The commit is in the log, so its caller must not be told that it simply failed.
        throw fail(e);
      }
    }
  }

  private void syncUnlessDurable(long sequence) {
    syncing.lock();
    try {
      if (durable < sequence && isHealthy()) {
        long reached = written;
        log.sync();
        durable = reached;
      }
    } catch (Throwable e) {
      // Noted before the next sync may begin, which could succeed without writing what this lost.
      failure = e;
    } finally {
      syncing.unlock();
    }
  }

  /** Publishes a commit whose runs hold everything, and starts a new log after it. */
  void checkpoint(SortedRuns old, Snapshot<?> result) {
    long number = fileStore.newNumber();
    RedoLog retired = log;
    String retiredName = FileNames.log(retired.number);
    RedoLog fresh = null;
    syncing.lock();
    try {
      checkHealthy();
      fresh = RedoLog.open(disk, fileStore, number, 0, new byte[0]);
      switchManifest(old, result.contents().runs, fresh, result.sequence(), result.liveWeight());
      log = fresh;
      written = result.sequence();
      durable = result.sequence();
    } catch (IOException e) {
      throw fileStore.failure(e);
    } finally {
      syncing.unlock();
      if (fresh != null && log.number != number) {
        FileStore.release(fresh);
      }
      if (log.number != number && isHealthy()) {
        fileStore.discard(FileNames.log(number));
      }
    }
    FileStore.release(retired);
    fileStore.discard(retiredName);
  }

  /** Publishes runs that hold what {@code old} held. The log goes on. */
  void replaceRuns(SortedRuns old, SortedRuns runs) {
    // A merge leaves out dropped tables, so their drops must be durable before it is.
    sync(written);
    checkHealthy();
    try {
      switchManifest(old, runs, log, manifest.sequence(), manifest.liveWeight());
    } catch (IOException e) {
      throw fileStore.failure(e);
    }
  }

  /** Records the log's length, so that no later loss of its tail can pass for a torn write. */
  void seal(SortedRuns runs) {
    if (isHealthy() && !directoryLock.isHeld()) {
      // The manifest is out of reach, but the log went with a directory that was moved.
      sync(written);
    } else if (isHealthy() && log.length() > manifest.logBytes()) {
      FileStore.release(log::trim);
      replaceRuns(runs, runs);
    }
  }

  void close() {
    syncing.lock();
    try {
      FileStore.release(log);
    } finally {
      syncing.unlock();
    }
  }

  /** If it throws and the journal stays healthy, the old manifest is surely still in force. */
  private void switchManifest(
      SortedRuns old, SortedRuns runs, RedoLog next, long sequence, long liveWeight)
      throws IOException {
    List<List<SortedFile.Summary>> summaries =
        runs.list.stream()
            .map(run -> Lists.transform(run.files, file -> file.summary))
            .map(List::copyOf)
            .toList();
    Manifest changed =
        new Manifest(
            manifest.order(),
            manifest.salt(),
            fileStore.newNumber(),
            next.number,
            next.length(),
            sequence,
            liveWeight,
            summaries);
    FileStore.write(disk, FileNames.NEW_MANIFEST, changed.encode());
    disk.syncNames();
    Set<SortedFile> files = new HashSet<>(runs.files());
    files.forEach(file -> file.listed = true);
    try {
      disk.rename(FileNames.NEW_MANIFEST, FileNames.MANIFEST);
      disk.syncNames();
      manifest = changed;
      old.files().forEach(file -> file.listed = files.contains(file));
    } catch (Throwable e) {
      throw fail(e);
    }
  }

  private PartitaException fail(Throwable cause) {
    // First, since making the message may run out of heap.
    failure = cause;
    return ErrorCode.IO.error(
        "A write to the database in "
            + disk
            + " failed ("
            + (cause instanceof IOException ? cause.getMessage() : cause)
            + "), so it takes no more. Remove the cause, close every connection and open it again;"
            + " a write that was under way may or may not have been kept.",
        cause);
  }
}
