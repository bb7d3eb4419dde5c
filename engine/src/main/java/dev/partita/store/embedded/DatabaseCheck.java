package dev.partita.store.embedded;

import dev.partita.store.embedded.storage.Contents;
import dev.partita.store.embedded.storage.Disk;
import dev.partita.store.embedded.storage.EntryCursor;
import dev.partita.store.embedded.storage.FileCheck;
import dev.partita.store.embedded.storage.KeySpace;
import dev.partita.store.embedded.storage.LocalDisk;
import dev.partita.store.embedded.storage.PartitionOrder;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.limit.Limits;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableStats;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/** Checks a closed database: its checksums, and each table against its count and its indexes. */
public final class DatabaseCheck {
  /** How much was checked. */
  public record Extent(int files, int tables, int indexes, long items) {
    public String describe() {
      return "files: %d, tables: %d, indexes: %d, items: %d"
          .formatted(files, tables, indexes, items);
    }
  }

  private final Consumer<String> faults;
  private int tables;
  private int indexes;
  private long items;

  private DatabaseCheck(Consumer<String> faults) {
    this.faults = faults;
  }

  /** Gives {@code faults} a line for each fault, and changes nothing. */
  public static Extent run(Path directory, Consumer<String> faults) {
    return run(LocalDisk.toRead(directory), faults);
  }

  static Extent run(Disk disk, Consumer<String> faults) {
    DatabaseCheck check = new DatabaseCheck(faults);
    int files = FileCheck.run(disk, faults, check::tables);
    return new Extent(files, check.tables, check.indexes, check.items);
  }

  private void tables(Contents contents, PartitionOrder order) {
    for (StoredTable table : CatalogRecords.load(contents, order, 0).allCopies()) {
      String name = table.name() + (table.region().isEmpty() ? "" : " in " + table.region());
      Part rows = new Part(contents, table, "Table " + name, faults);
      tables++;
      if (!rows.isReadable(() -> items += rows.checkItems())) {
        continue;
      }
      // An index that a crash left unfinished is removed by the next open.
      for (StoredTable.Index index : table.indexes()) {
        if (!index.filling()) {
          Part entries =
              new Part(contents, table, "Index " + index.def().name() + " of " + name, faults);
          indexes += entries.isReadable(() -> entries.checkIndex(index)) ? 1 : 0;
        }
      }
    }
  }

  /** A table's items, or one of its indexes. */
  private record Part(Contents contents, StoredTable table, String name, Consumer<String> faults) {
    boolean isReadable(Runnable check) {
      try {
        check.run();
        return true;
      } catch (PartitaException e) {
        faults.accept(name + " cannot be read whole. " + FileCheck.damage(e));
        return false;
      }
    }

    long checkItems() {
      KeySchema key = table.def().key();
      report(
          "has items under the wrong key",
          table.items(),
          (stored, item) ->
              key.find(item) != null && Arrays.equals(stored, table.items().key(key.of(item))));
      return checkCount(table.items());
    }

    void checkIndex(StoredTable.Index index) {
      KeySchema key = table.def().key();
      report(
          "has no entry, or a wrong one, for items of its table",
          table.items(),
          (stored, item) -> {
            Item entry = ItemRules.storedEntry(Limits.DYNAMODB, table.def(), index.def(), item);
            Key own = key.find(item);
            return entry == null
                || own == null
                || entry.equals(contents.get(index.keyOf(entry, own)));
          });
      report(
          "has entries that match no item of its table",
          index.entries(),
          (stored, entry) -> {
            Key own = key.find(entry);
            Item item = own == null ? null : contents.get(table.items().key(own));
            return item != null
                && index.def().key().find(item) != null
                && Arrays.equals(stored, index.keyOf(item, key.of(entry)));
          });
      checkCount(index.entries());
    }

    /** One line for all the entries of {@code space} that are not sound, if there are any. */
    private void report(String fault, KeySpace space, BiPredicate<byte[], Item> sound) {
      long count = 0;
      Key first = null;
      for (EntryCursor cursor = contents.read(space.all(), false); cursor.next(); ) {
        Item item = cursor.item();
        if (!sound.test(cursor.key(), item) && count++ == 0) {
          first = table.def().key().find(item);
        }
      }
      if (count > 0) {
        faults.accept("%s %s: %d, the first with the key %s.".formatted(name, fault, count, first));
      }
    }

    private long checkCount(KeySpace space) {
      TableStats.Size found = contents.count(space.all());
      TableStats.Size kept = contents.size(space.id());
      if (!found.equals(kept)) {
        faults.accept(
            "%s holds %d items of %d bytes, and its statistics say %d of %d."
                .formatted(name, found.items(), found.bytes(), kept.items(), kept.bytes()));
      }
      return found.items();
    }
  }
}
