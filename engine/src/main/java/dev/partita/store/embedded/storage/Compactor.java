package dev.partita.store.embedded.storage;

import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Writes buffers out as runs, and chooses and merges runs so that they stay few and mostly live.
 */
final class Compactor {
  private static final int FEWEST_TO_MERGE = 4;

  /** With this many waiting, a writer merges them itself rather than outrun the background. */
  private static final int MOST_WAITING = 10;

  private final FileStore fileStore;
  private final StorageSettings settings;

  /** The neighbouring runs that the background is merging. Changed under the writers' lock. */
  private List<SortedRun> claimed = List.of();

  private volatile boolean cancelled;

  Compactor(FileStore fileStore, StorageSettings settings) {
    this.fileStore = fileStore;
    this.settings = settings;
  }

  /** Whether a third of what the runs hold has been replaced, deleted or dropped. */
  boolean needsFullCompaction(Snapshot<?> snapshot) {
    long live = snapshot.liveWeight();
    return snapshot.contents().runs.weight > live + live / 2 + settings.fileBytes() / 16;
  }

  /**
   * Size-tiered compaction: of runs that weigh 1, 1, 2, 3 and 50, newest first, the first four. It
   * takes them up to the last that is no heavier than the newer ones together, or none if those are
   * few.
   */
  static List<SortedRun> dueForMerge(List<SortedRun> runs) {
    int count = 0;
    long newer = 0;
    for (int i = 0; i < runs.size(); i++) {
      count = runs.get(i).weight <= newer ? i + 1 : count;
      newer += runs.get(i).weight;
    }
    return count >= FEWEST_TO_MERGE ? runs.subList(0, count) : List.of();
  }

  /** Whether there are far more runs than merging leaves, when it is given the time. */
  static boolean areCrowded(List<SortedRun> runs) {
    return runs.size() >= 2 * MOST_WAITING;
  }

  void claim(List<SortedRun> runs) {
    claimed = runs;
  }

  /** Makes the merge under way, and any later one, throw {@link CancellationException}. */
  void cancel() {
    cancelled = true;
  }

  /** Runs that hold all of {@code contents}, its buffer too. The caller must release them. */
  SortedRuns writeOut(Contents contents) {
    List<SortedRun> runs = contents.runs.list;
    int waiting = claimed.isEmpty() ? runs.size() : runs.indexOf(claimed.get(0));
    List<SortedRun> also =
        waiting < MOST_WAITING ? List.of() : dueForMerge(runs.subList(0, waiting));
    try (SortedRuns written = merge(contents, contents.buffer, also)) {
      return contents.runs.replace(also, written);
    }
  }

  /** One run, or none, for {@code buffer} over the newest runs of {@code contents}. */
  SortedRuns merge(Contents contents, WriteBuffer buffer, List<SortedRun> newest) {
    boolean olderRemain = newest.size() < contents.runs.list.size();
    try (SortedRunWriter writer = new SortedRunWriter(fileStore, settings.fileBytes())) {
      EntryCursor cursor = new MergedCursor(buffer, newest, KeySpan.ALL, false, olderRemain);
      int liveSpace = SizeDelta.SPACE;
      while (cursor.next()) {
        if (cancelled) {
          throw new CancellationException();
        }
        int space = KeySpace.idOf(cursor.key());
        if (space == liveSpace || !contents.isDropped(space)) {
          liveSpace = space;
          writer.add(cursor);
        } else {
          KeySpan rest = new KeySpan(KeySpace.all(space).to, KeySpan.ALL.to);
          cursor = new MergedCursor(buffer, newest, rest, false, olderRemain);
        }
      }
      return writer.finish();
    }
  }
}
