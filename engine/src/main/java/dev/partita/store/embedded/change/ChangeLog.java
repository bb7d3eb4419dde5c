package dev.partita.store.embedded.change;

import dev.partita.store.embedded.storage.Commit;
import dev.partita.store.embedded.storage.Contents;
import dev.partita.store.embedded.storage.KeySpace;
import dev.partita.store.embedded.storage.PartitionOrder;
import dev.partita.store.item.Bool;
import dev.partita.store.item.Item;
import dev.partita.store.item.Num;
import dev.partita.store.item.Value;
import dev.partita.store.simulation.StreamRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A table's stream. */
public record ChangeLog(KeySpace space) {
  private static final long KEPT_MILLIS = TimeUnit.HOURS.toMillis(24);
  private static final int PAGE_CHANGES = 1000;
  private static final long PAGE_BYTES = 1024 * 1024;
  private static final String[] FIELDS = {"at", "old", "new", "expired"};

  public static ChangeLog in(int space) {
    return new ChangeLog(new KeySpace(space, PartitionOrder.RANGE));
  }

  /** Records a write, unless it changed nothing. */
  public void append(
      Commit<?> commit, long now, @Nullable Item before, @Nullable Item after, boolean expired) {
    if (!Objects.equals(before, after)) {
      @Nullable Value[] values = {
        Num.of(now), RecordFields.of(before), RecordFields.of(after), Bool.of(expired)
      };
      new StoredQueue(space).append(commit, Item.wrap(FIELDS, values));
    }
  }

  public void trim(Commit<?> commit, long now) {
    StoredQueue log = new StoredQueue(space);
    for (StoredQueue.Entry first = log.after(commit.contents(), 0);
        first != null && isOld(first, now);
        first = log.after(commit.contents(), 0)) {
      log.removeFirst(commit, first);
    }
  }

  public long last(Contents contents) {
    return new StoredQueue(space).last(contents);
  }

  public List<StreamRecord> page(Contents contents, long afterSeq, long now) {
    StoredQueue log = new StoredQueue(space);
    List<StreamRecord> changes = new ArrayList<>();
    long bytes = 0;
    for (StoredQueue.Entry entry = log.after(contents, afterSeq);
        entry != null && changes.size() < PAGE_CHANGES && bytes < PAGE_BYTES;
        entry = log.after(contents, entry.number())) {
      Item record = entry.item();
      if (!isOld(entry, now)) {
        bytes += record.size();
        changes.add(
            new StreamRecord(
                entry.number(),
                Instant.ofEpochMilli(RecordFields.number(record, "at")),
                RecordFields.item(record, "old"),
                RecordFields.item(record, "new"),
                record.get("expired") == Bool.TRUE));
      }
    }
    return changes;
  }

  private static boolean isOld(StoredQueue.Entry entry, long now) {
    return now - RecordFields.number(entry.item(), "at") > KEPT_MILLIS;
  }
}
