package dev.partita.store.embedded.storage;

import dev.partita.store.item.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The runs beneath a write buffer, the newest first. Its files stay open while anyone holds it. */
final class SortedRuns implements AutoCloseable {
  static final SortedRuns NONE = new SortedRuns(List.of());

  final List<SortedRun> list;
  final long weight;
  final TombstoneRanges tombstones = new TombstoneRanges();

  private final AtomicInteger holders = new AtomicInteger(1);

  private SortedRuns(List<SortedRun> list) {
    this.list = list;
    long sum = 0;
    for (SortedRun run : list) {
      sum += run.weight;
      run.files.forEach(SortedFile::retain);
    }
    weight = sum;
  }

  /** These runs, held once by the caller. */
  static SortedRuns of(List<SortedRun> runs) {
    return runs.isEmpty() ? NONE : new SortedRuns(List.copyOf(runs));
  }

  /** New runs, with {@code merged} in place of the neighbours {@code old}, or else in front. */
  SortedRuns replace(List<SortedRun> old, SortedRuns merged) {
    List<SortedRun> changed = new ArrayList<>(list);
    int at = old.isEmpty() ? 0 : changed.indexOf(old.get(0));
    changed.subList(at, at + old.size()).clear();
    changed.addAll(at, merged.list);
    return of(changed);
  }

  boolean isEmpty() {
    return list.isEmpty();
  }

  List<SortedFile> files() {
    return list.stream().flatMap(run -> run.files.stream()).toList();
  }

  /** Holds these runs once more, unless the last holder has already let go. */
  boolean retain() {
    return isEmpty() || holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  /** Never throws, since it follows commits that are made. */
  @Override
  public void close() {
    if (!isEmpty() && holders.decrementAndGet() == 0) {
      try {
        files().forEach(SortedFile::release);
      } catch (RuntimeException | Error e) {
        FileStore.logQuietly("Could not free a run", e);
      }
    }
  }

  @Nullable Item get(byte[] key) {
    long hash = BloomFilter.hashOfKey(key);
    for (SortedRun run : list) {
      SortedFile file = run.fileFor(key, hash);
      if (file != null) {
        Block block = file.blockFor(key);
        int at = block.search(key);
        if (at >= 0) {
          return block.item(at);
        }
      }
    }
    return null;
  }

  boolean mayHold(byte[] key) {
    if (isEmpty()) {
      return false;
    }
    long hash = BloomFilter.hashOfKey(key);
    return list.stream().anyMatch(run -> run.fileFor(key, hash) != null);
  }
}
