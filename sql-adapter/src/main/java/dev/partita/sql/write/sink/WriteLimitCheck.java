package dev.partita.sql.write.sink;

import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.cost.Warning;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.setting.ScanPolicy;
import dev.partita.sql.txn.ConditionalWrites;
import dev.partita.sql.txn.LockVersions;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.TransactionLimit;
import dev.partita.sql.txn.WriteSet;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds one statement to the limits of a transaction and of an expression. It refuses what the
 * service would not take, or warns where the store can make it anyway.
 */
final class WriteLimitCheck {
  private static final String SPLIT = "Split it, or put /*+ NON_ATOMIC */ after its first keyword.";

  private static final String GUARDS_COUNT =
      " The items that keep UNIQUEs and foreign keys count too.";

  private final StatementContext context;
  private final Limits limits;
  private final TransactionLimit limit;

  private @Nullable RowChange earliest;
  private long items;
  private long bytes;
  private boolean hasGuards;

  WriteLimitCheck(StatementContext context, Limits limits) {
    this.context = context;
    this.limits = limits;
    this.limit = TransactionLimit.of(context.settings(), limits);
  }

  /** Counts one more change of a statement that is a transaction by itself. */
  void addToStatement(RowChange change) {
    if (!limit.holds(items, bytes) || change.table().isTemporary()) {
      return;
    }
    earliest = earliest == null ? change : earliest;
    checkTogether(earliest, change, SPLIT);
    items++;
    hasGuards |= hasGuards(change);
    bytes += change.bytes(limits);
    if (!limit.holds(items, bytes)) {
      warnOrRefuse(
          "This statement writes more to table %s than %s."
                  .formatted(earliest.table().name(), limit.passedBy(items))
              + (hasGuards ? GUARDS_COUNT : ""),
          SPLIT);
    }
  }

  /** Checks an open transaction, to which a statement has added all that follows {@code mark}. */
  void checkTransaction(WriteSet writes, int mark) {
    long byteCount = limit.bytesOf(writes);
    hasGuards =
        !limit.holds(writes.size(), byteCount)
            && writes.changes().stream().anyMatch(WriteLimitCheck::hasGuards);
    checkTransactionSize(writes.size(), byteCount);
    if (limit.onePartition()) {
      for (RowChange change : writes.since(mark)) {
        checkTogether(
            writes.since(0).get(0),
            change,
            "It was undone, and the transaction is still open. Commit between partitions, or give rows that change together one partition key.");
      }
    }
    for (RowChange change : writes.since(mark)) {
      if (!LockVersions.fitsEasily(change)) {
        RowChange fenced = LockVersions.fenced(change, limits);
        checkWidth(fenced);
        LockVersions.checkRoom(fenced, limits);
      }
    }
  }

  /** Fails if an open transaction cannot hold so much. */
  void checkTransactionSize(long itemCount, long byteCount) {
    if (!limit.holds(itemCount, byteCount)) {
      throw ErrorCode.LIMIT.error(
          "This statement would pass %s. It was undone, and the transaction is still open. Commit more often%s.%s"
              .formatted(
                  limit.passedBy(itemCount),
                  limit.onePartition()
                      ? ""
                      : ", or to load an embedded database SET maxTransactionItems = 0",
                  hasGuards ? GUARDS_COUNT : ""));
    }
  }

  private static boolean hasGuards(RowChange change) {
    return !change.table().guards().isEmpty() || GuardTable.isOne(change.table().name());
  }

  /** Fails unless rows that exchange keys fit in one of the store's own transactions. */
  void checkRing(List<RowChange> ring) {
    TransactionLimit store = TransactionLimit.of(limits);
    RowChange first = ring.get(0);
    String remedy = "Move them to unused keys first.";
    for (RowChange change : ring) {
      checkTogether(first, change, "Rows that exchange keys need a transaction. " + remedy);
    }
    if (!store.holds(ring)) {
      throw ErrorCode.LIMIT.error(
          "%d rows of table %s exchange keys, which is safe only in a transaction, and pass %s. %s"
              .formatted(ring.size(), first.table().name(), store.passedBy(ring.size()), remedy));
    }
  }

  void checkInseparable(List<RowChange> changes, int rows) {
    TransactionLimit store = TransactionLimit.of(limits);
    for (RowChange change : changes) {
      checkWidth(change);
      checkTogether(changes.get(0), change, "A constraint needs both to change at once.");
    }
    if (!store.holds(changes)) {
      warnOrRefuse(
          "The constraints of table %s hold only if %d rows change at once, and with their guard items those pass %s."
              .formatted(changes.get(0).table().name(), rows, store.passedBy(changes.size())),
          "Change them in smaller steps, by way of NULL or of unused values.");
    }
  }

  private void checkTogether(RowChange first, RowChange other, String remedy) {
    if (!limit.mayJoin(first, other)) {
      throw ErrorCode.LIMIT.error(
          "On Azure a transaction stays within one partition of one table, and this statement would join partition %s of table %s to partition %s of table %s. %s"
              .formatted(
                  other.table().key().describePartition(other.key().partition()),
                  other.table(),
                  first.table().key().describePartition(first.key().partition()),
                  first.table(),
                  remedy));
    }
  }

  /** Notes a change that depends on more attributes than one write can test, if it does. */
  void checkWidth(RowChange change) {
    if (ConditionalWrites.isTooWide(change, limits) && !change.table().isTemporary()) {
      warnOrRefuse(
          "The write to row %s of table %s depends on %d attributes, which do not fit in the %s and %d operators of a condition or an update."
              .formatted(
                  change.describeKey(),
                  change.table().name(),
                  change.basis().size(),
                  limits.describeBytes(Limit.EXPRESSION_BYTES),
                  limits.get(Limit.EXPRESSION_OPERATORS)),
          "Name fewer columns, or keep the rare ones in one JSON column.");
    }
  }

  private void warnOrRefuse(String problem, String remedy) {
    if (!limits.can(Ability.BULK_WRITES) || context.settings().scanPolicy() == ScanPolicy.STRICT) {
      throw ErrorCode.LIMIT.error(problem + " " + remedy);
    }
    context
        .meter()
        .warn(
            Warning.Kind.PAST_TRANSACTION_LIMIT,
            problem
                + " The embedded store applies it atomically, but the service would not. "
                + remedy);
  }
}
