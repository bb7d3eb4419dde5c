package dev.partita.store.embedded;

import static java.util.Objects.requireNonNull;

import dev.partita.store.embedded.change.ChangeLog;
import dev.partita.store.embedded.change.RecordFields;
import dev.partita.store.embedded.storage.PartitionOrder;
import dev.partita.store.item.Item;
import dev.partita.store.item.Num;
import java.util.List;

/**
 * A stream that was turned off, or whose table was dropped. Its consumers have a day to finish it.
 *
 * @param copies the table as it then was. Of its spaces, only the streams' are kept for this
 * @param closed in epoch milliseconds
 */
record ClosedStream(List<StoredTable> copies, long closed) {
  /** One for each region. */
  List<ChangeLog> logs() {
    return copies.stream().map(copy -> requireNonNull(copy.stream())).toList();
  }

  int id() {
    return logs().get(0).space().id();
  }

  boolean isOld(long now) {
    return now - closed > ChangeLog.KEPT_MILLIS;
  }

  Item toItem() {
    return TableCodec.encode(copies).with("closed", Num.of(closed));
  }

  static ClosedStream of(Item record, PartitionOrder order, long now) {
    return new ClosedStream(
        TableCodec.decode(record, order, now), RecordFields.number(record, "closed"));
  }
}
