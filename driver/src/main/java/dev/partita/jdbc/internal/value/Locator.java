package dev.partita.jdbc.internal.value;

import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.store.error.ErrorCode;
import java.sql.SQLException;

/** What LOBs and arrays share: positions that count from 1, and being freed. */
public abstract class Locator {
  private boolean freed;

  protected Locator() {}

  public void free() {
    freed = true;
  }

  protected final void checkNotFreed() throws SQLException {
    if (freed) {
      throw SqlErrors.wrongState("The value has been freed. Get it from the result again.");
    }
  }

  /** The offset of a position, which may be just past the end. */
  protected final int offset(long position, int size) throws SQLException {
    checkNotFreed();
    if (position < 1 || position > size + 1L) {
      throw SqlErrors.of(
          ErrorCode.BAD_VALUE,
          "Position %s is outside the value. Give one from 1 to %s."
              .formatted(position, size + 1L));
    }
    return (int) position - 1;
  }

  /** Where a part that starts at {@code offset} ends, at most at the end of the value. */
  protected static int end(int offset, long length, int size) throws SQLException {
    SqlErrors.checkNotNegative("The length", length);
    return offset + (int) Math.min(length, size - offset);
  }

  /** As {@link #end}, for a part that must be there in full. */
  static int exactEnd(int offset, long length, int size) throws SQLException {
    if (offset < 0 || length < 0 || length > size - offset) {
      throw SqlErrors.of(
          ErrorCode.BAD_VALUE,
          "A part of length %s at offset %s is not within a value of length %s."
              .formatted(length, offset, size));
    }
    return offset + (int) length;
  }
}
