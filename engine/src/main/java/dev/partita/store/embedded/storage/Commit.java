package dev.partita.store.embedded.storage;

import dev.partita.store.item.Item;
import dev.partita.store.table.TableStats;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Changes that take effect together. Only the thread that is writing may use it. A small commit
 * becomes one record of the log. One that outgrows memory is staged as sorted files, which nothing
 * refers to until a switch of the manifest publishes them all.
 */
public final class Commit<S> {
  private static final int BATCH_BYTES = 256 * 1024;

  private final Storage<S> storage;
  private final Snapshot<S> base;
  private final List<SizeDelta> sizeDeltas = new ArrayList<>(2);
  private Contents contents;
  private S state;
  private long liveWeight;
  private long heapBytesPut;
  private boolean changed;

  /** Null when there is no log, or once this commit is staged. */
  private @Nullable RedoRecord redo;

  private boolean staged;

  /** Whether this commit has made runs of its own, which it holds. */
  private boolean holdsRuns;

  Commit(Storage<S> storage, Snapshot<S> base, boolean logged) {
    this.storage = storage;
    this.base = base;
    contents = base.contents();
    state = base.state();
    liveWeight = base.liveWeight();
    redo = logged ? new RedoRecord() : null;
  }

  /** Everything, with the changes so far. It, and its cursors, last only until the next change. */
  public Contents contents() {
    return contents;
  }

  public S state() {
    return state;
  }

  /** Sets the state that goes with the changes. It is not stored, and must follow from them. */
  public void setState(S newState) {
    state = newState;
  }

  /** Stores an item, or deletes when it is null, and returns what was there. */
  public @Nullable Item set(byte[] key, @Nullable Item item) {
    Item old = contents.get(key);
    if (!Objects.equals(old, item)) {
      replace(key, old, item);
    }
    return old;
  }

  /** Stores an item, or deletes when it is null, for a caller who knows what is there. */
  public void replace(byte[] key, @Nullable Item old, @Nullable Item item) {
    if (old == null && item == null) {
      return;
    }
    sizeDelta(KeySpace.idOf(key)).count(old, item);
    put(key, old, item);
    StorageSettings settings = storage.settings;
    if (outgrowsLog()) {
      stage();
    }
    long heap = contents.buffer.heapBytes();
    long ownHeap = holdsRuns ? heap : heap - base.contents().buffer.heapBytes();
    if (heap > settings.bufferBytes() && ownHeap > settings.bufferBytes() / 2) {
      writeOut();
    }
  }

  /**
   * Hands over each item in {@code span}. The action may change it, and anything outside the span.
   */
  public void forEach(KeySpan span, Consumer<Item> action) {
    KeySpan rest = span;
    for (boolean more = true; more; ) {
      List<Item> batch = new ArrayList<>();
      EntryCursor cursor = contents.read(rest, false);
      long room = BATCH_BYTES;
      while (room > 0 && cursor.next()) {
        Item item = cursor.item();
        batch.add(item);
        room -= item.heapBytes();
      }
      more = room <= 0;
      rest = more ? rest.after(cursor.key()) : rest;
      batch.forEach(action);
    }
  }

  /** The size of a space, with the changes so far. */
  public TableStats.Size size(int space) {
    return SizeDelta.size(sizeDelta(space).addTo(contents.get(SizeDelta.key(space))));
  }

  /** Roughly the heap that the changes take, or that a snapshot from before them keeps. */
  public long heapBytesPut() {
    return heapBytesPut;
  }

  /** Removes a whole space, whose id must never be used again. */
  public void drop(int space) {
    saveSizes();
    Item total = contents.get(SizeDelta.key(space));
    if (total == null) {
      return;
    }
    TableStats.Size size = SizeDelta.size(total);
    liveWeight -= size.items() * SortedRun.weigh(0) + size.bytes();
    put(SizeDelta.key(space), total, null);
    contents = contents.without(space);
    if (redo != null) {
      redo.drop(space);
    }
  }

  /** Makes this commit change nothing. No change may follow. */
  public void discard() {
    changed = false;
  }

  /** Waits until readers see every earlier commit, for a caller who reads beside this one. */
  public void showEarlierCommits() {
    storage.showHead();
  }

  /** Asks that the buffer be written out, even if nothing else changes. */
  Commit<S> flush() {
    changed = true;
    stage();
    return this;
  }

  public boolean isChanged() {
    return changed;
  }

  /** What to append to the log, if there is one, when this commit is not staged. */
  @Nullable RedoRecord redo() {
    return redo;
  }

  boolean isStaged() {
    return staged;
  }

  /** The contents to publish. If this commit is then staged, its buffer is empty. */
  Snapshot<S> finish(boolean logIsFull) {
    settle(logIsFull);
    long sequence = base.sequence() + 1;
    return new Snapshot<>(sequence, liveWeight, contents.committedAs(sequence), state);
  }

  /** The changes so far, for a step to read or build on. */
  Snapshot<S> uncommitted() {
    saveSizes();
    return new Snapshot<>(base.sequence(), liveWeight, contents, state);
  }

  /** Takes over the changes of a commit that was built on {@link #uncommitted}. */
  void absorb(Commit<S> step) {
    step.settle(false);
    if (step.holdsRuns) {
      step.contents.runs.retain();
      release();
      holdsRuns = true;
    }
    contents = step.contents;
    state = step.state;
    liveWeight = step.liveWeight;
    changed = true;
    if (redo != null && step.redo != null) {
      redo.append(step.redo);
    }
    if (step.staged || outgrowsLog()) {
      stage();
    }
  }

  private boolean outgrowsLog() {
    return redo != null && redo.size() > storage.settings.fileBytes();
  }

  private void settle(boolean logIsFull) {
    saveSizes();
    if (staged || logIsFull || contents.buffer.heapBytes() > storage.settings.bufferBytes()) {
      writeOut();
    }
  }

  /** Lets go of its runs. Any that were not published are deleted. */
  void release() {
    if (holdsRuns) {
      contents.runs.close();
    }
  }

  private void put(byte[] key, @Nullable Item old, @Nullable Item item) {
    changed = true;
    liveWeight +=
        (item == null ? 0 : SortedRun.weigh(item.size()))
            - (old == null ? 0 : SortedRun.weigh(old.size()));
    heapBytesPut += (old == null ? 0 : old.heapBytes()) + (item == null ? 0 : item.heapBytes());
    contents = contents.with(key, item);
    if (redo != null) {
      redo.put(key, item);
    }
  }

  private SizeDelta sizeDelta(int space) {
    for (SizeDelta sizeDelta : sizeDeltas) {
      if (sizeDelta.space == space) {
        return sizeDelta;
      }
    }
    SizeDelta sizeDelta = new SizeDelta(space);
    sizeDeltas.add(sizeDelta);
    return sizeDelta;
  }

  private void saveSizes() {
    for (SizeDelta sizeDelta : sizeDeltas) {
      if (!sizeDelta.isZero()) {
        byte[] key = SizeDelta.key(sizeDelta.space);
        Item total = contents.get(key);
        put(key, total, sizeDelta.addTo(total));
      }
    }
    sizeDeltas.clear();
  }

  private void stage() {
    staged = true;
    redo = null;
  }

  private void writeOut() {
    stage();
    saveSizes();
    Contents written = new Contents(WriteBuffer.EMPTY, storage.compactor().writeOut(contents));
    release();
    contents = written;
    holdsRuns = true;
  }
}
