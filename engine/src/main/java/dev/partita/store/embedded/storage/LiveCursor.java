package dev.partita.store.embedded.storage;

import dev.partita.store.item.Item;

/**
 * The live entries of a buffer over runs. Tombstones stay until a merge, and a queue would step
 * over all of them for each item that it takes, so long stretches are noted in {@link
 * TombstoneRanges} and jumped from then on.
 */
final class LiveCursor extends EntryCursor {
  /** A jump costs about as much as this many steps. */
  private static final int STRIDE = 16;

  private final Contents contents;
  private final KeySpan span;
  private final boolean descending;
  private EntryCursor entries;

  LiveCursor(Contents contents, KeySpan span, boolean descending) {
    this.contents = contents;
    this.span = span;
    this.descending = descending;
    entries = open(span);
  }

  @Override
  public boolean next() {
    return entries.next() && (!entries.isDeleted() || passDeleted());
  }

  private boolean passDeleted() {
    byte[] first = entries.key();
    int steps = 0;
    boolean more;
    do {
      if (++steps % STRIDE == 0) {
        jump();
      }
      more = entries.next();
    } while (more && entries.isDeleted());
    if (steps >= 2 * STRIDE && contents.committed) {
      KeySpan passed =
          descending
              ? new KeySpan(more ? KeySpan.next(entries.key()) : span.from, KeySpan.next(first))
              : new KeySpan(first, more ? entries.key() : span.to);
      contents.runs.tombstones.add(passed, contents.sequence);
    }
    return more;
  }

  /**
   * Within a range of tombstones, goes on from its end, or from the first item that was put there
   * since.
   */
  private void jump() {
    byte[] here = entries.key();
    KeySpan range = contents.runs.tombstones.around(here, contents.sequence);
    if (range == null) {
      return;
    }
    EntryCursor added =
        contents.buffer.read(
            descending ? range.before(here) : range.after(here), descending, false);
    entries =
        open(
            descending
                ? new KeySpan(span.from, added.next() ? KeySpan.next(added.key()) : range.from)
                : new KeySpan(added.next() ? added.key() : range.to, span.to));
  }

  private EntryCursor open(KeySpan rest) {
    return new MergedCursor(contents.buffer, contents.runs.list, rest, descending, true);
  }

  @Override
  public byte[] key() {
    return entries.key();
  }

  @Override
  public Item item() {
    return entries.item();
  }

  @Override
  public int itemSize() {
    return entries.itemSize();
  }

  @Override
  boolean isDeleted() {
    return false;
  }
}
