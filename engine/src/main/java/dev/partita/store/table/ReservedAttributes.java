package dev.partita.store.table;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;

/** The attributes that Partita keeps in items for itself, and that users neither see nor write. */
public final class ReservedAttributes {
  private ReservedAttributes() {}

  public static boolean includes(String attribute) {
    return attribute.equals(LockVersion.ATTRIBUTE) || TupleAttribute.isOne(attribute);
  }

  /** Refuses to let a user write one, since no read would show the value. */
  public static void checkNotReserved(String attribute) {
    if (includes(attribute)) {
      throw ErrorCode.BAD_VALUE.error(
          "The attribute %s is reserved: it keeps %s. Use another name."
              .formatted(
                  attribute,
                  TupleAttribute.isOne(attribute) ? "the columns of a key" : "row locks"));
    }
  }

  /** The item as users see it. */
  public static Item hidden(Item item) {
    return item.select(name -> !includes(name));
  }
}
