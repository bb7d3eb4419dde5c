package dev.partita.sql.write;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.cost.CostMeter;
import dev.partita.sql.setting.Settings;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.TransactionLimit;
import dev.partita.sql.txn.TransactionReads;
import dev.partita.sql.txn.TransactionReads.SeenRange;
import dev.partita.sql.txn.TransactionReads.SeenRow;
import dev.partita.sql.txn.WriteSet;
import dev.partita.sql.write.sink.BufferedSink;
import dev.partita.store.ReadView;
import dev.partita.store.RequestOptions;
import dev.partita.store.Staleness;
import dev.partita.store.Store;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.limit.TableRules;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Selection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The commit of a transaction that must find its reads unchanged. Beside writes, a row is checked
 * by a condition in their request. With no writes it is read again, which is cheaper and needs no
 * leave to write. A range is always read again, which only the embedded store can do as part of a
 * commit.
 */
public record CheckedCommit(
    TransactionReads reads,
    Store store,
    RequestOptions options,
    Settings settings,
    CostMeter meter) {
  /** Whether {@link #write} is atomic only if this process's other writers are kept out. */
  public boolean needsExclusion() {
    return store.simulation().isPresent()
        && (!reads.ranges().isEmpty() || store.limits().can(Ability.ETAGS));
  }

  /** Fails if a table that was read has since been dropped, or defined otherwise. */
  public void checkTables(Namespace now) {
    for (Table table : reads.tables()) {
      if (!table.name().equals(TableRules.CATALOG_TABLE)
          && !GuardTable.isOne(table.name())
          && !(now.find(table.name()) instanceof Table same
              && same.key().equals(table.key())
              && same.def().indexes().containsAll(table.def().indexes()))) {
        throw conflict("the definition of table " + table);
      }
    }
  }

  /** Commits a transaction that has written nothing. */
  public void verify() {
    try (ReadView view = store.openView()) {
      RequestOptions moment = view == null ? options : options.withView(view);
      checkRanges(moment);
      Multimaps.index(reads.rows(), SeenRow::table)
          .asMap()
          .forEach((table, rows) -> readAgain(table, rows, moment));
    }
  }

  /** Commits the writes, or nothing. */
  public void write(WriteSet writes) {
    Supplier<Boolean> commit =
        () -> {
          checkRanges(options);
          BufferedSink.commit(writes, this::withChecks, store, options, meter);
          return true;
        };
    if (reads.ranges().isEmpty()) {
      var unused = commit.get();
    } else {
      store.atomically(options, commit);
    }
  }

  private void checkRanges(RequestOptions moment) {
    for (SeenRange range : reads.ranges()) {
      Page page = store.read(range.request(), moment.withStaleness(Staleness.NONE));
      meter.used(page.used());
      if (!range.matches(page)) {
        throw conflict("a range of table " + range.table());
      }
    }
  }

  private void readAgain(Table table, Collection<SeenRow> rows, RequestOptions moment) {
    Limits limits = store.limits();
    boolean together = rows.size() > 1 && limits.can(Ability.CROSS_PARTITION);
    // An embedded database may have lifted the limit on bytes, so a request takes what surely fits.
    long most =
        !together
            ? 1
            : store.simulation().isPresent() && !fitOneRequest(rows)
                ? limits.get(Limit.TRANSACTION_BYTES) / limits.get(Limit.ITEM_BYTES)
                : limits.get(Limit.TRANSACTION_ITEMS);
    for (List<SeenRow> some : Iterables.partition(rows, (int) most)) {
      List<Key> keys = Lists.transform(some, SeenRow::key);
      Page page =
          store.read(
              together
                  ? new Read.BatchGet(table.name(), keys, Consistency.TRANSACTIONAL, Selection.ALL)
                  : new Read.Get(table.name(), keys.get(0), Consistency.STRONG),
              moment);
      meter.used(page.used());
      Map<Key, Item> found = Maps.uniqueIndex(page.items(), table.storedKey()::of);
      some.forEach(row -> require(row, found.get(row.key())));
    }
  }

  private boolean fitOneRequest(Collection<SeenRow> rows) {
    return rows.stream().map(SeenRow::item).filter(Objects::nonNull).mapToLong(Item::size).sum()
        <= store.limits().get(Limit.TRANSACTION_BYTES);
  }

  /** The changes, each depending on what was read of its row, and a check of every other row. */
  private List<RowChange> withChecks(List<RowChange> changes) {
    Set<SeenRow> unwritten = Sets.newIdentityHashSet();
    unwritten.addAll(reads.rows());
    List<RowChange> all = new ArrayList<>();
    for (RowChange change : changes) {
      SeenRow row = reads.row(change.table(), change.key());
      if (row != null && change.mode() == RowChange.Mode.CHECK) {
        // It has seen no more than that the row is there, so the row's own check takes it in.
        require(row, Objects.requireNonNullElse(row.item(), change.result()));
        unwritten.remove(row);
        all.add(row.check().then(change));
        continue;
      } else if (row != null) {
        require(row, change.before());
        unwritten.remove(row);
      }
      all.add(row == null ? change : change.basedOn(row.attributes()));
    }
    TransactionLimit limit = TransactionLimit.of(settings, store.limits());
    for (SeenRow row : Iterables.filter(reads.rows(), unwritten::contains)) {
      require(row, row.item());
      checkJoins(row, all.get(0), limit);
      all.add(row.check());
    }
    if (!limit.holds(all)) {
      throw ErrorCode.LIMIT.error(
          "With its checks of the rows that were read, this %s transaction passes %s, so none of it was written. Read less, or use READ COMMITTED."
              .formatted(reads.level(), limit.passedBy(all.size())));
    }
    return all;
  }

  private void checkJoins(SeenRow row, RowChange written, TransactionLimit limit) {
    if (!limit.mayJoin(written, row.check())) {
      throw ErrorCode.LIMIT.error(
          "On Azure a transaction stays within one partition of one table, and this %s one has read %s outside the partition that it writes. None of it was written. Use READ COMMITTED."
              .formatted(reads.level(), row));
    } else if (row.item() == null
        && store.limits().can(Ability.ETAGS)
        && store.simulation().isEmpty()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "Azure cannot check at a commit that %s is still missing, so none of this SERIALIZABLE transaction was written. Use REPEATABLE READ."
              .formatted(row));
    }
  }

  private void require(SeenRow row, @Nullable Item now) {
    if (!row.matches(now)) {
      throw conflict(row.toString());
    }
  }

  private PartitaException conflict(String what) {
    return ErrorCode.CONFLICT.error(
        "Another connection has changed %s since this %s transaction read it, so none of it was written. Run it again."
            .formatted(what, reads.level()));
  }
}
