package dev.partita.transfer.value;

import dev.partita.sql.type.Documents;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Null;
import dev.partita.store.item.Num;
import dev.partita.store.item.Value;

/** A value in a file. */
public sealed interface FileValue {
  /** A value whose format gives its type. */
  record Typed(SqlType type, Value value) implements FileValue {
    /** With the widest type of its kind. */
    public static Typed of(Value value) {
      return new Typed(value == Null.NULL ? SqlType.NULL : typeOf(value), value);
    }

    private static SqlType typeOf(Value value) {
      return value instanceof Num ? SqlType.NUMBER : SqlType.ofValue(Documents.fromValue(value));
    }
  }

  /**
   * Text from CSV, which is whatever its column makes of it.
   *
   * @param amongSemicolons the separator of countries that write a decimal comma
   */
  record Cell(String text, Quotes quotes, boolean amongSemicolons) implements FileValue {
    /** Whether it means NULL in a column that cannot hold it as text. */
    public boolean isBlank() {
      return text.isBlank() || (quotes != Quotes.CHOSEN && text.equalsIgnoreCase("null"));
    }
  }

  /** What a cell's quotes say about it. */
  enum Quotes {
    NONE,
    /** Other cells go without. */
    CHOSEN,
    /** Nothing: the header and the row have them throughout. */
    EVERYWHERE
  }
}
