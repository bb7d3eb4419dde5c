package dev.partita.store.embedded;

import com.google.common.collect.Sets;
import dev.partita.store.embedded.storage.Disk;
import dev.partita.store.embedded.storage.LocalDisk;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** A disk on the heap that knows what was synced, and can fail or lose its power at any call. */
final class FakeDisk implements Disk {
  private static final int SECTOR = 512;

  /** What a call that is made to fail throws. */
  enum Failure {
    IO,
    UNCHECKED,
    ERROR
  }

  private static final class File {
    byte[] bytes = {};
    byte[] synced = {};

    /** The sectors that a sync would write. As on Linux, one that fails forgets them. */
    BitSet dirty = new BitSet();

    void change(int from, int to) {
      dirty.set(from / SECTOR, (to + SECTOR - 1) / SECTOR);
    }

    /** What is on disk at this length once the dirty sectors that pass {@code which} are. */
    byte[] written(int length, IntPredicate which) {
      byte[] result = Arrays.copyOf(synced, length);
      int end = Math.min(length, bytes.length);
      dirty.stream()
          .filter(which)
          .map(sector -> sector * SECTOR)
          .filter(at -> at < end)
          .forEach(at -> System.arraycopy(bytes, at, result, at, Math.min(SECTOR, end - at)));
      return result;
    }

    File copy() {
      File copy = new File();
      copy.bytes = bytes.clone();
      copy.synced = synced;
      copy.dirty.or(dirty);
      return copy;
    }
  }

  private final Map<String, File> files = new TreeMap<>();
  private Map<String, File> syncedNames = new TreeMap<>();
  private Predicate<String> failing = call -> false;
  private Failure failure = Failure.IO;
  boolean readOnly;
  private int syncs;
  private int openHandles;

  /**
   * Each later call whose name, such as "sync log-1.partita", passes {@code which} will fail. A
   * write fails half-way.
   */
  synchronized void fail(Predicate<String> which) {
    fail(Failure.IO, which);
  }

  synchronized void fail(Failure how, Predicate<String> which) {
    failure = how;
    failing = which;
  }

  /** Tells {@code observer} the name of each later call, just before it is made. None fails. */
  synchronized void watch(Consumer<String> observer) {
    fail(
        call -> {
          observer.accept(call);
          return false;
        });
  }

  synchronized int syncs() {
    return syncs;
  }

  synchronized int openHandles() {
    return openHandles;
  }

  synchronized long size() {
    return files.values().stream().mapToLong(file -> file.bytes.length).sum();
  }

  /** The disk as a killed process leaves it: what was not synced is still at risk. */
  synchronized FakeDisk afterKill() {
    FakeDisk disk = new FakeDisk();
    Map<File, File> copies = new HashMap<>();
    files.forEach((name, file) -> disk.files.put(name, copies.computeIfAbsent(file, File::copy)));
    syncedNames.forEach(
        (name, file) -> disk.syncedNames.put(name, copies.computeIfAbsent(file, File::copy)));
    return disk;
  }

  /**
   * The disk after a power cut: each name and sector that was not synced may or may not be there.
   */
  synchronized FakeDisk afterPowerCut(Random random) {
    FakeDisk disk = new FakeDisk();
    for (String name : Sets.union(files.keySet(), syncedNames.keySet())) {
      File file = (random.nextBoolean() ? files : syncedNames).get(name);
      if (file != null) {
        int length =
            switch (random.nextInt(3)) {
              case 0 -> file.synced.length;
              case 1 -> file.bytes.length;
              default ->
                  Math.min(file.synced.length, file.bytes.length)
                      + random.nextInt(1 + Math.abs(file.bytes.length - file.synced.length));
            };
        // None, some or all, so that a whole record is as likely to arrive as a torn one.
        int share = random.nextInt(4);
        disk.set(name, file.written(length, sector -> random.nextInt(3) < share));
      }
    }
    return disk;
  }

  static FakeDisk copyOf(Path directory) throws IOException {
    Disk real = LocalDisk.toRead(directory);
    FakeDisk disk = new FakeDisk();
    for (String name : real.list()) {
      disk.set(name, real.read(name));
    }
    return disk;
  }

  synchronized void set(String name, byte[] bytes) {
    File file = new File();
    file.bytes = bytes;
    file.synced = bytes.clone();
    files.put(name, file);
    syncedNames.put(name, file);
  }

  private void call(String name) throws IOException {
    if (failing.test(name)) {
      String message = "made to fail: " + name;
      switch (failure) {
        case IO -> throw new IOException(message);
        case UNCHECKED -> throw new IllegalStateException(message);
        case ERROR -> throw new OutOfMemoryError(message);
      }
    }
  }

  private Closeable handle() {
    openHandles++;
    return () -> {
      synchronized (this) {
        openHandles--;
      }
    };
  }

  @Override
  public synchronized List<String> list() {
    return List.copyOf(files.keySet());
  }

  @Override
  public boolean isReadOnly() {
    return readOnly;
  }

  @Override
  public synchronized Lock lock() {
    Closeable handle = handle();
    return new Lock() {
      @Override
      public boolean isHeld() {
        return true;
      }

      @Override
      public void close() throws IOException {
        handle.close();
      }
    };
  }

  @Override
  public synchronized byte[] read(String name) throws IOException {
    if (!files.containsKey(name)) {
      throw new FileNotFoundException(name);
    }
    return files.get(name).bytes.clone();
  }

  /** Releasing wipes the bytes, so that a reader who still uses them is caught. */
  @Override
  public synchronized Mapping map(String name) throws IOException {
    call("map " + name);
    byte[] bytes = read(name);
    Closeable handle = handle();
    return new Mapping(
        ByteBuffer.wrap(bytes),
        () -> {
          Arrays.fill(bytes, (byte) 0xEE);
          handle.close();
        });
  }

  @Override
  public synchronized Writable open(String name) throws IOException {
    call("open " + name);
    File file = files.computeIfAbsent(name, absent -> new File());
    Closeable handle = handle();
    return new Writable() {
      @Override
      public void write(long position, byte[] bytes, int length) throws IOException {
        whileWriting.run();
        synchronized (FakeDisk.this) {
          int done = length / 2;
          try {
            call((position + length > file.bytes.length ? "grow " : "write ") + name);
            done = length;
          } finally {
            int at = (int) position;
            file.change(Math.min(at, file.bytes.length), at + done);
            if (at + done > file.bytes.length) {
              file.bytes = Arrays.copyOf(file.bytes, at + done);
            }
            System.arraycopy(bytes, 0, file.bytes, at, done);
          }
        }
      }

      @Override
      public void truncate(long length) throws IOException {
        synchronized (FakeDisk.this) {
          call("truncate " + name);
          file.bytes = Arrays.copyOf(file.bytes, (int) length);
        }
      }

      @Override
      public void sync() throws IOException {
        byte[] reached;
        synchronized (FakeDisk.this) {
          try {
            call("sync " + name);
          } catch (Throwable e) {
            file.dirty.clear();
            throw e;
          }
          syncs++;
          reached = file.written(file.bytes.length, sector -> true);
          file.dirty.clear();
        }
        whileSyncing.run();
        synchronized (FakeDisk.this) {
          file.synced = reached;
        }
      }

      @Override
      public void close() throws IOException {
        handle.close();
      }
    };
  }

  /** Runs in the middle of every sync of a file, with the disk free for other calls. */
  volatile Runnable whileSyncing = () -> {};

  /** The same, for every write. */
  volatile Runnable whileWriting = () -> {};

  @Override
  public synchronized void rename(String from, String to) throws IOException {
    call("rename " + from);
    files.put(to, files.remove(from));
  }

  @Override
  public synchronized void delete(String name) throws IOException {
    call("delete " + name);
    files.remove(name);
  }

  @Override
  public synchronized void syncNames() throws IOException {
    call("sync names");
    syncedNames = new TreeMap<>(files);
  }
}
