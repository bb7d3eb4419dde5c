package dev.partita.store.embedded.change;

import static java.util.Objects.requireNonNull;

import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Num;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import org.jspecify.annotations.Nullable;

/** Reads and makes the fields of the embedded store's own records. */
public final class RecordFields {
  private RecordFields() {}

  public static long number(Item record, String name) {
    return ((Num) requireNonNull(record.get(name))).longValue();
  }

  public static String text(Item record, String name) {
    return ((Text) requireNonNull(record.get(name))).value();
  }

  static @Nullable Item item(Item record, String name) {
    return record.get(name) instanceof MapValue map ? Item.of(map.entries()) : null;
  }

  static @Nullable Value of(@Nullable Item item) {
    return item == null ? null : new MapValue(item.toMap());
  }

  static Key key(Item record) {
    return new Key((Scalar) requireNonNull(record.get("partition")), (Scalar) record.get("sort"));
  }
}
