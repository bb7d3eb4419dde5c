package dev.partita.store.request;

import dev.partita.store.table.CatalogChange;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes sent together. */
public sealed interface WriteRequest {
  /** The kinds, for a switch that must name them all. */
  enum Kind {
    SINGLE,
    BATCH,
    TRANSACTION,
    BULK
  }

  Kind kind();

  /** The writes that are known before it is sent: all of them, or none of a {@link Bulk}. */
  default List<Write> knownWrites() {
    return switch (kind()) {
      case SINGLE -> List.of(((Single) this).write());
      case BATCH -> ((Batch) this).writes();
      case TRANSACTION -> ((Transaction) this).writes();
      case BULK -> List.of();
    };
  }

  /**
   * One put, update or delete.
   *
   * @param needsItem false lets the answer give an item's key in place of the item, where that
   *     spares a read
   * @param legacy whether it came in the service's parameters from before expressions, and so is
   *     free of their limits
   */
  record Single(Write write, boolean needsItem, boolean legacy) implements WriteRequest {
    public Single(Write write, boolean needsItem) {
      this(write, needsItem, false);
    }

    @Override
    public Kind kind() {
      return Kind.SINGLE;
    }
  }

  /** Unconditional puts and deletes of distinct keys, each atomic only by itself. */
  record Batch(List<Write> writes) implements WriteRequest {
    @Override
    public Kind kind() {
      return Kind.BATCH;
    }
  }

  /**
   * Writes to distinct keys, all or none.
   *
   * @param token makes it safe to send again: for a while, a repeat succeeds and changes nothing
   */
  record Transaction(List<Write> writes, @Nullable String token) implements WriteRequest {
    @Override
    public Kind kind() {
      return Kind.TRANSACTION;
    }
  }

  /**
   * Any number of writes, all or none, for stores whose limits allow it. They need not fit in
   * memory, and each sees the ones before it. Nothing else commits while {@code writes} is drawn,
   * so it may read the store and will see it as it was; if it throws, nothing is written.
   *
   * @param transactional whether to price them as transactions or as single writes
   * @param alongside a new declaration that takes effect with the writes
   */
  record Bulk(
      Iterator<Write> writes, boolean transactional, CatalogChange.@Nullable UpdateTable alongside)
      implements WriteRequest {
    @Override
    public Kind kind() {
      return Kind.BULK;
    }
  }
}
