package dev.partita.store.limit;

import com.google.common.collect.Sets;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.error.StoreRule;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.request.Read;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a read may ask for. */
public final class ReadRules {
  public static final int MOST_SEGMENTS = 1_000_000;

  private ReadRules() {}

  public static void check(Limits limits, TableDef table, Read read) {
    String name = read.index();
    IndexDef index = name == null ? null : table.requireIndex(name);
    switch (read.kind()) {
      case GET -> ItemRules.checkKey(limits, table, ((Read.Get) read).key());
      case BATCH_GET -> check(limits, table, (Read.BatchGet) read);
      case QUERY -> check(limits, table, index, (Read.Query) read);
      case SCAN -> check(limits, table, index, (Read.Scan) read);
    }
  }

  private static void check(Limits limits, TableDef table, Read.BatchGet batch) {
    boolean transaction = batch.consistency() == Consistency.TRANSACTIONAL;
    String request = transaction ? "A read transaction" : "A batch get";
    Limit limit = transaction ? Limit.TRANSACTION_ITEMS : Limit.BATCH_GET_KEYS;
    WriteRules.checkCount(request, batch.keys().size(), limits.get(limit));
    Set<Key> seen = Sets.newHashSetWithExpectedSize(batch.keys().size());
    for (Key key : batch.keys()) {
      ItemRules.checkKey(limits, table, key);
      if (!seen.add(key)) {
        throw WriteRules.repeatedKey(request, table, key);
      }
    }
  }

  private static void check(
      Limits limits, TableDef table, @Nullable IndexDef index, Read.Query query) {
    checkPage(limits, table, index, query.consistency(), query.limit(), query.after());
    KeySchema key = index == null ? table.key() : index.key();
    if (index != null && key.isMultiAttribute()) {
      MultiAttributeRules.checkPartition(limits, table, index, query.partition());
    } else {
      ItemRules.checkKeyValue(limits, table, index, true, query.partition());
    }
    checkBound(table, index, key, query.range().low());
    checkBound(table, index, key, query.range().high());
    Item after = query.after();
    if (after != null && !key.of(after).partition().equals(query.partition())) {
      throw badContinuation(table, index).breaking(StoreRule.START_KEY_PARTITION);
    }
    checkFetch(table, index, query.wholeItems());
  }

  private static void checkFetch(TableDef table, @Nullable IndexDef index, boolean wholeItems) {
    if (wholeItems && index != null && index.isGlobal() && index.included() != null) {
      throw ErrorCode.BAD_VALUE
          .error(
              "The global "
                  + ItemRules.owner(table, index)
                  + " cannot return attributes that it does not project. Get them from the table.")
          .breaking(StoreRule.UNPROJECTED_READ, index.name());
    }
  }

  private static void check(
      Limits limits, TableDef table, @Nullable IndexDef index, Read.Scan scan) {
    checkPage(limits, table, index, scan.consistency(), scan.limit(), scan.after());
    checkFetch(table, index, scan.wholeItems());
    Read.Segment segment = scan.segment();
    checkSegment(segment);
    if (segment.count() > 1 && limits.isAzure()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "Azure Table Storage cannot scan table %s in segments. Scan it whole."
              .formatted(table.name()));
    }
  }

  public static void checkSegment(Read.Segment segment) {
    if (segment.number() < 0
        || segment.number() >= segment.count()
        || segment.count() > MOST_SEGMENTS) {
      throw ErrorCode.BAD_VALUE
          .error(
              "There is no segment %d of %d. Divide a scan into 1 to %d segments, and count them from zero."
                  .formatted(segment.number(), segment.count(), MOST_SEGMENTS))
          .breaking(StoreRule.NO_SUCH_SEGMENT, segment.number(), segment.count());
    }
  }

  private static void checkPage(
      Limits limits,
      TableDef table,
      @Nullable IndexDef index,
      Consistency consistency,
      int limit,
      @Nullable Item after) {
    if (consistency == Consistency.TRANSACTIONAL) {
      throw ErrorCode.BAD_VALUE.error(
          "A read transaction holds only gets, so it cannot query or scan "
              + ItemRules.owner(table, index)
              + ". Name whole keys.");
    }
    if (consistency == Consistency.STRONG && index != null && index.isGlobal()) {
      throw ErrorCode.BAD_VALUE
          .error(
              "The global "
                  + ItemRules.owner(table, index)
                  + " cannot be read strongly. Read it with eventual consistency, or read the table.")
          .breaking(StoreRule.STRONG_GLOBAL_READ);
    }
    if (limit < 1) {
      throw ErrorCode.BAD_VALUE.error("A page's limit must be at least 1, not " + limit + ".");
    }
    if (after != null) {
      if (!holdsKey(after, table.key()) || (index != null && !holdsKey(after, index.key()))) {
        throw badContinuation(table, index).breaking(StoreRule.START_KEY_SCHEMA);
      }
      ItemRules.checkKeyAttributes(limits, table, null, after);
      ItemRules.checkKeyAttributes(limits, table, index, after);
    }
  }

  private static boolean holdsKey(Item item, KeySchema schema) {
    Key key = schema.find(item);
    return key != null && schema.fits(key);
  }

  private static void checkBound(
      TableDef table, @Nullable IndexDef index, KeySchema key, @Nullable Scalar bound) {
    if (bound == null) {
      return;
    }
    KeySchema.Attribute sort = key.sort();
    // The bound of several attributes is a tuple.
    if (sort == null
        || bound.kind() != (key.sortAttributes().size() > 1 ? Scalar.Kind.STRING : sort.kind())) {
      throw ErrorCode.BAD_VALUE
          .error(
              "The bound %s fits no sort key of %s. Bound a query only by values of its sort key's type."
                  .formatted(bound, ItemRules.owner(table, index)))
          .breaking(StoreRule.BOUND_TYPE);
    }
    if (bound instanceof Text text) {
      // Refuses text that has no UTF-8 form, and so no place in the order.
      Text.sizeOf(text.value());
    }
  }

  public static PartitaException badContinuation(TableDef table, @Nullable IndexDef index) {
    return ErrorCode.BAD_VALUE.error(
        "The continuation key is not from this read of "
            + ItemRules.owner(table, index)
            + ". Pass the one that its last page returned.");
  }
}
