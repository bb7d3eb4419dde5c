package dev.partita.store.embedded;

import dev.partita.store.capacity.Capacity;
import dev.partita.store.capacity.Prices;
import dev.partita.store.embedded.storage.KeySpace;
import dev.partita.store.expression.Edits;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteResult;
import org.jspecify.annotations.Nullable;

/** One write and the item that it meets. */
final class ItemWrite {
  private final CommitWriter writing;
  private final StoredTable table;
  private final Write write;
  private final Key key;
  private final byte[] storedKey;
  private final @Nullable Item before;
  private @Nullable Item after;

  /** Takes a write that has passed {@link WriteRules}, and the key that they found. */
  ItemWrite(CommitWriter writing, StoredTable table, Write write, Key key) {
    this.writing = writing;
    this.table = table;
    this.write = write;
    this.key = key;
    this.storedKey = table.items().key(key);
    this.before = writing.commit.contents().get(storedKey);
    this.after = before;
  }

  boolean conditionHolds() {
    return write.condition().holds(before);
  }

  WriteResult.Rejected rejected(Capacity used) {
    return new WriteResult.Rejected(write, before, used);
  }

  /**
   * Bills this write as not made, and returns the units. No index is touched, so none is billed.
   */
  double billNotMade(boolean transactional) {
    Item wanted = write instanceof Write.Put put && conditionHolds() ? put.item() : null;
    double units = Prices.write(before, wanted, transactional);
    writing.bill.add(table.shards(), KeySpace.hashOf(storedKey), key.partition(), units, 0);
    return units;
  }

  /** Makes the write, and returns its write units, those of other regions included. */
  double apply(boolean transactional) {
    if (write instanceof Write.Check) {
      return billNotMade(transactional);
    }
    if (write instanceof Write.Update update) {
      after = Edits.apply(update.edits(), before == null ? table.def().key().toItem(key) : before);
      ItemRules.check(writing.limits, table.def(), after);
    } else {
      after = write instanceof Write.Put put ? put.item() : null;
    }
    double units = Prices.write(before, after, transactional);
    double indexUnits =
        writing.replace(table, key, storedKey, before, after, units, CommitWriter.Cause.REQUEST);
    int others = table.def().features().regions().size() - 1;
    if (others <= 0) {
      return units + indexUnits;
    }
    writing.service.replication.send(writing, table, key, after);
    return units + indexUnits + others * (Prices.write(before, after, false) + indexUnits);
  }

  /** What the answer to a single write carries. */
  @Nullable Item returned() {
    return write instanceof Write.Update ? after : write instanceof Write.Delete ? before : null;
  }

  double unitsIfRepeated() {
    return Prices.repeat(before, after);
  }
}
