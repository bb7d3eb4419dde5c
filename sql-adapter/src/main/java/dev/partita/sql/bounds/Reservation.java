package dev.partita.sql.bounds;

import com.google.common.collect.Sets;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The bytes that one part of a statement holds, such as a sort's rows. */
public final class Reservation {
  /**
   * From this size on, a value that many rows share, as a join's rows do, is counted once. For a
   * smaller one, remembering it would cost too much of what it saves.
   */
  private static final int LARGE_BYTES = 128;

  private static final int REMEMBERED_BYTES = 16;

  /** A row's sort keys come first, and are mostly the very objects that its columns hold. */
  private static final int LEADING_KEYS = 4;

  private MemoryContext context;
  private long bytes;
  private @Nullable Set<Object> counted;

  Reservation(MemoryContext context) {
    this.context = context;
  }

  public long bytes() {
    return bytes;
  }

  /** Counts more bytes, or fewer if negative. Fails with 54000 if the budget has no room. */
  public void add(long more) {
    if (more < 0) {
      remove(-more);
    } else if (more > 0) {
      context.grow(more);
      bytes += more;
    }
  }

  /** For a cache or a read-ahead: false, and nothing is counted, when memory is getting short. */
  public boolean tryAdd(long more) {
    boolean granted = context.tryGrow(more);
    bytes += granted ? more : 0;
    return granted;
  }

  /** Counts a row, and {@code overhead} for its place in a collection. */
  public void addRow(@Nullable Object[] row, long overhead) {
    long size = overhead + HeapSize.ofReferences(row.length);
    for (int i = 0; i < row.length; i++) {
      size += repeatsKey(row, i) ? 0 : sizeUnlessCounted(row[i]);
    }
    add(size);
  }

  /** The same for one value. */
  public void addValue(@Nullable Object value, long overhead) {
    add(overhead + sizeUnlessCounted(value));
  }

  private static boolean repeatsKey(@Nullable Object[] row, int at) {
    for (int i = 0; i < Math.min(at, LEADING_KEYS); i++) {
      if (row[i] == row[at]) {
        return true;
      }
    }
    return false;
  }

  private long sizeUnlessCounted(@Nullable Object value) {
    long size = HeapSize.of(value);
    if (value == null || size < LARGE_BYTES) {
      return size;
    }
    counted = counted == null ? Sets.newIdentityHashSet() : counted;
    return counted.add(value) ? size + REMEMBERED_BYTES : 0;
  }

  public void remove(long fewer) {
    long freed = Math.min(fewer, bytes);
    // It must not keep alive what its owner has let go of.
    counted = null;
    bytes -= freed;
    context.shrink(freed);
  }

  /** Says that one of {@code count} things of about the same size has been let go of. */
  public void removeOneOf(long count) {
    remove(bytes / count);
  }

  public void release() {
    remove(bytes);
  }

  /** Keeps the bytes counted after their statement has ended, until the result is closed. */
  public MemoryContext detach() {
    context = context.split(bytes);
    return context;
  }
}
