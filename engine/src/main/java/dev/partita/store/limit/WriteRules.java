package dev.partita.store.limit;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.error.StoreRule;
import dev.partita.store.expression.Conditions;
import dev.partita.store.expression.Edits;
import dev.partita.store.item.Key;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What a write may ask for, as far as that can be told without the item that it meets. */
public final class WriteRules {
  private WriteRules() {}

  /** Checks one write, and returns the key that it addresses. */
  public static Key check(Limits limits, TableDef table, Write write) {
    ExpressionRules.check(limits, table.name(), write.condition(), editsOf(write));
    return checkLegacy(limits, table, write);
  }

  private static List<Edit> editsOf(Write write) {
    return write instanceof Write.Update update ? update.edits() : List.of();
  }

  /** The same without the limits on expressions. */
  public static Key checkLegacy(Limits limits, TableDef table, Write write) {
    Conditions.check(write.condition());
    Edits.check(table.key(), editsOf(write));
    if (write instanceof Write.Put put) {
      ItemRules.check(limits, table, put.item());
      return table.key().of(put.item());
    }
    Key key = write.key(table.key());
    ItemRules.checkKey(limits, table, key);
    return key;
  }

  /** Checks a request to a store that makes no bulk writes. */
  public static void check(Limits limits, Function<String, TableDef> tables, WriteRequest request) {
    switch (request.kind()) {
      case SINGLE -> {
        WriteRequest.Single single = (WriteRequest.Single) request;
        check(single);
        check(limits, tables.apply(single.write().table()), single.write());
      }
      case BATCH -> checkBatch(limits, tables, (WriteRequest.Batch) request);
      case TRANSACTION -> checkTransaction(limits, tables, (WriteRequest.Transaction) request);
      case BULK -> throw noBulkWrites();
    }
  }

  public static PartitaException noBulkWrites() {
    return ErrorCode.LIMIT.error(
        "A cloud store cannot apply so many writes atomically. Split them.");
  }

  public static void check(WriteRequest.Single single) {
    if (single.write() instanceof Write.Check) {
      throw checkSentAlone();
    }
  }

  public static PartitaException checkSentAlone() {
    return ErrorCode.BAD_VALUE.error(
        "A condition check cannot be sent alone. Send it in a transaction.");
  }

  /** Checks a batch and its writes, and returns their keys. */
  public static List<Key> checkBatch(
      Limits limits, Function<String, TableDef> tables, WriteRequest.Batch batch) {
    List<Key> keys =
        checkEach(limits, tables, "A batch write", Limit.BATCH_WRITE_ITEMS, batch.writes());
    long bytes = 0;
    for (Write write : batch.writes()) {
      if (!fitsBatch(write)) {
        throw ErrorCode.BAD_VALUE.error(
            "A batch write holds only unconditional puts and deletes."
                + " Send other writes singly or in a transaction.");
      }
      bytes += write instanceof Write.Put put ? put.item().size() : 0;
    }
    checkBytes(limits, "A batch write", Limit.BATCH_BYTES, bytes);
    return keys;
  }

  /** Checks a transaction and its writes, and returns their keys. */
  public static List<Key> checkTransaction(
      Limits limits, Function<String, TableDef> tables, WriteRequest.Transaction transaction) {
    String token = transaction.token();
    long longest = limits.get(Limit.TOKEN_CHARACTERS);
    if (token != null && limits.isAzure()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "Azure Table Storage cannot tell a transaction that is sent again. Leave out the token.");
    } else if (token != null && (token.isEmpty() || token.length() > longest)) {
      throw ErrorCode.BAD_VALUE.error(
          "A transaction's token must have 1 to " + longest + " characters. Use a UUID.");
    }
    List<Key> keys =
        checkEach(limits, tables, "A transaction", Limit.TRANSACTION_ITEMS, transaction.writes());
    if (!limits.can(Ability.CROSS_PARTITION)) {
      EntityRules.checkGroup(transaction.writes(), keys);
    }
    long bytes = 0;
    for (Write write : transaction.writes()) {
      bytes += TransactionSize.of(limits, tables.apply(write.table()).key(), write);
    }
    checkTransactionBytes(limits, bytes);
    return keys;
  }

  /**
   * Throws if a write transaction's request, or the items that a read transaction gets, is too
   * large.
   */
  public static void checkTransactionBytes(Limits limits, long bytes) {
    try {
      checkBytes(limits, "A transaction", Limit.TRANSACTION_BYTES, bytes);
    } catch (PartitaException e) {
      throw e.breaking(StoreRule.TRANSACTION_SIZE);
    }
  }

  /** Whether {@code write} is of the kind that a batch may hold. */
  public static boolean fitsBatch(Write write) {
    return (write instanceof Write.Put || write instanceof Write.Delete)
        && write.condition() instanceof Condition.All all
        && all.conditions().isEmpty();
  }

  static void checkCount(String request, int count, long most) {
    if (count == 0) {
      throw ErrorCode.BAD_VALUE.error(request + " cannot be empty. Give it an item.");
    }
    if (count > most) {
      throw ErrorCode.LIMIT.error(
          request + " holds at most " + most + " items, and this one has " + count + ". Split it.");
    }
  }

  public static PartitaException repeatedKey(String request, TableDef table, Key key) {
    return ErrorCode.BAD_VALUE
        .error(
            "%s names the item %s of table %s twice. Name it once."
                .formatted(request, table.key().describe(key), table.name()))
        .breaking(StoreRule.REPEATED_KEY);
  }

  private static List<Key> checkEach(
      Limits limits,
      Function<String, TableDef> tables,
      String request,
      Limit limit,
      List<Write> writes) {
    checkCount(request, writes.size(), limits.get(limit));
    List<Key> keys = new ArrayList<>(writes.size());
    Set<Map.Entry<String, Key>> seen = new HashSet<>();
    for (Write write : writes) {
      TableDef table = tables.apply(write.table());
      Key key;
      try {
        key = check(limits, table, write);
      } catch (PartitaException e) {
        throw e.inAction(keys.size());
      }
      if (!seen.add(Map.entry(table.name(), key))) {
        throw repeatedKey(request, table, key);
      }
      keys.add(key);
    }
    return keys;
  }

  private static void checkBytes(Limits limits, String request, Limit limit, long bytes) {
    if (bytes > limits.get(limit)) {
      throw ErrorCode.LIMIT.error(
          "%s holds at most %s, and this one has %s bytes. Split it."
              .formatted(request, limits.describeBytes(limit), bytes));
    }
  }
}
