package dev.partita.sql.write;

import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.TransactionLimit;
import dev.partita.sql.txn.WriteLimitCheck;
import dev.partita.sql.txn.WriteSet;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sends a NON_ATOMIC statement's changes of key, in an order in which a failure loses no row. */
record KeyMoves(QueryExecution run, Table table, RowSender sender, WriteLimitCheck excess) {
  void send(RowChanges changes, WriteResults results) {
    List<RowChange> drawn = new ArrayList<>();
    Map<Key, Key> sources = new HashMap<>();
    Reservation memory = run.reserve();
    for (Iterator<RowChange> each = changes.changes(run); each.hasNext(); ) {
      RowChange change = results.basing(each.next());
      run.tick();
      results.add(run, change.result());
      drawn.add(change);
      if (change.moves()) {
        sources.put(table.key().of(change.result()), change.key());
      }
      if (!memory.tryAdd(HeapSize.ofChange(change.result()))) {
        throw WriteSetBuilder.tooManyMoves(table, drawn.size());
      }
    }
    WriteSet set = new WriteSet();
    new WriteSetBuilder(run, table, set).add(drawn);
    Map<Key, RowChange> left = new LinkedHashMap<>();
    for (RowChange change : set.changes()) {
      excess.checkWidth(change);
      left.put(change.key(), change);
    }
    Set<Key> vacated = Set.copyOf(sources.values());
    List<List<RowChange>> chains = new ArrayList<>();
    for (RowChange change : set.changes()) {
      if (!vacated.contains(change.key())) {
        chains.add(chain(change.key(), sources, left));
      }
    }
    // Rows that exchange keys have no safe order, so each such ring is a transaction.
    List<List<RowChange>> rings = new ArrayList<>();
    while (!left.isEmpty()) {
      List<RowChange> ring = chain(left.keySet().iterator().next(), sources, left);
      checkRing(ring);
      rings.add(ring);
    }
    rings.forEach(ring -> sender.sendTogether(ring, ring.size()));
    for (List<RowChange> chain : chains) {
      for (RowChange change : chain) {
        boolean leftBehind = change.after() == null && vacated.contains(change.key());
        sender.sendTogether(List.of(change), leftBehind ? 0 : 1);
      }
    }
  }

  /**
   * Takes the write to a key, then that to the key which its row came from, and so on. In that
   * order no row is overwritten before it is safe under its new key.
   */
  private static List<RowChange> chain(Key end, Map<Key, Key> sources, Map<Key, RowChange> left) {
    List<RowChange> chain = new ArrayList<>();
    for (Key key = end; key != null && left.containsKey(key); key = sources.get(key)) {
      chain.add(left.remove(key));
    }
    return chain;
  }

  private void checkRing(List<RowChange> ring) {
    TransactionLimit limit = TransactionLimit.of(run.limits());
    String remedy = "Move them to unused keys first.";
    ring.forEach(
        change ->
            limit.checkTogether(
                ring.get(0), change, "Rows that exchange keys need a transaction. " + remedy));
    if (!limit.holds(ring)) {
      throw ErrorCode.LIMIT.error(
          "%d rows of table %s exchange keys, which is safe only in a transaction, and pass %s. %s"
              .formatted(ring.size(), table.name(), limit.passedBy(ring.size()), remedy));
    }
  }
}
