package dev.partita.store.request;

import dev.partita.store.capacity.Consistency;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Scalar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request for one page. */
public sealed interface Read {
  int NO_LIMIT = Integer.MAX_VALUE;

  String table();

  /** The index that is read in place of the table, if any. */
  default @Nullable String index() {
    return null;
  }

  Consistency consistency();

  Selection selection();

  /** The kinds, for a switch that must name them all. */
  enum Kind {
    GET,
    BATCH_GET,
    QUERY,
    SCAN
  }

  Kind kind();

  /** One item. */
  record Get(String table, Key key, Consistency consistency, Selection selection) implements Read {
    public Get(String table, Key key, Consistency consistency) {
      this(table, key, consistency, Selection.ALL);
    }

    @Override
    public Kind kind() {
      return Kind.GET;
    }
  }

  /** Distinct keys. Their items come in the same order, and misses are left out. */
  record BatchGet(String table, List<Key> keys, Consistency consistency, Selection selection)
      implements Read {
    @Override
    public Kind kind() {
      return Kind.BATCH_GET;
    }
  }

  /**
   * Items or index entries under one partition key, in sort key order.
   *
   * @param wholeItems on a local index, fetch each entry's item from the table, at a price
   * @param limit the most items to read
   * @param after the last page's {@link Page#resumeAfter}
   */
  record Query(
      String table,
      @Nullable String index,
      Scalar partition,
      KeyRange range,
      boolean descending,
      boolean wholeItems,
      int limit,
      @Nullable Item after,
      Consistency consistency,
      Selection selection)
      implements Read {
    /** Of a table's whole items, ascending. */
    public Query(
        String table,
        Scalar partition,
        KeyRange range,
        int limit,
        @Nullable Item after,
        Consistency consistency) {
      this(table, null, partition, range, false, false, limit, after, consistency, Selection.ALL);
    }

    @Override
    public Kind kind() {
      return Kind.QUERY;
    }
  }

  /**
   * Every item or index entry, in an order that is the store's own and stable.
   *
   * @param wholeItems as in a {@link Query}; only the embedded store takes it
   */
  record Scan(
      String table,
      @Nullable String index,
      int limit,
      @Nullable Item after,
      Consistency consistency,
      Selection selection,
      Segment segment,
      boolean wholeItems)
      implements Read {
    public Scan(
        String table,
        @Nullable String index,
        int limit,
        @Nullable Item after,
        Consistency consistency,
        Selection selection,
        Segment segment) {
      this(table, index, limit, after, consistency, selection, segment, false);
    }

    public Scan(
        String table,
        @Nullable String index,
        int limit,
        @Nullable Item after,
        Consistency consistency) {
      this(table, index, limit, after, consistency, Selection.ALL, Segment.WHOLE);
    }

    @Override
    public Kind kind() {
      return Kind.SCAN;
    }
  }

  /** One of {@code count} disjoint parts of a scan, counted from zero. */
  record Segment(int number, int count) {
    public static final Segment WHOLE = new Segment(0, 1);
  }
}
