package dev.partita.store.embedded.storage;

import dev.partita.store.item.Item;
import dev.partita.store.item.Num;
import dev.partita.store.item.Value;
import dev.partita.store.table.TableStats;
import org.jspecify.annotations.Nullable;

/**
 * How one commit changes the size of one space. The totals are entries of space 0, so they are
 * committed with what they count. A space that was dropped has none.
 */
final class SizeDelta {
  static final int SPACE = 0;

  private static final String[] FIELDS = {"items", "bytes"};

  final int space;
  private long items;
  private long bytes;

  SizeDelta(int space) {
    this.space = space;
  }

  static byte[] key(int space) {
    return new ByteWriter(KeySpace.HEAD_BYTES).putInt(SPACE).putInt(space).array();
  }

  static TableStats.Size size(@Nullable Item total) {
    return total != null
            && total.valueAt(0) instanceof Num items
            && total.valueAt(1) instanceof Num bytes
        ? new TableStats.Size(items.longValue(), bytes.longValue())
        : new TableStats.Size(0, 0);
  }

  void count(@Nullable Item old, @Nullable Item item) {
    items += (item == null ? 0 : 1) - (old == null ? 0 : 1);
    bytes += (item == null ? 0 : item.size()) - (old == null ? 0 : old.size());
  }

  boolean isZero() {
    return items == 0 && bytes == 0;
  }

  Item addTo(@Nullable Item total) {
    TableStats.Size old = size(total);
    return Item.wrap(
        FIELDS, new Value[] {Num.of(old.items() + items), Num.of(old.bytes() + bytes)});
  }
}
