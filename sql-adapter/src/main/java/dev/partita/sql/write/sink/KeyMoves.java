package dev.partita.sql.write.sink;

import dev.partita.sql.txn.RowChange;
import dev.partita.sql.write.mutation.Mutation;
import dev.partita.store.item.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sends a NON_ATOMIC statement's changes of key, in an order in which a failure loses no row. */
record KeyMoves(RowByRowSink sink, WriteLimitCheck limit) {
  void send(List<Mutation> mutations) {
    Map<Key, Key> sources = new HashMap<>();
    for (Mutation mutation : mutations) {
      RowChange row = mutation.row();
      if (row.moves()) {
        sources.put(row.table().key().of(row.result()), row.key());
      }
    }
    List<RowChange> changes = WriteSetBuilder.merged(mutations);
    Map<Key, RowChange> left = new LinkedHashMap<>();
    for (RowChange change : changes) {
      limit.checkWidth(change);
      left.put(change.key(), change);
    }
    Set<Key> vacated = Set.copyOf(sources.values());
    List<List<RowChange>> chains = new ArrayList<>();
    for (RowChange change : changes) {
      if (!vacated.contains(change.key())) {
        chains.add(chain(change.key(), sources, left));
      }
    }
    // Rows that exchange keys have no safe order, so each such ring is a transaction.
    List<List<RowChange>> rings = new ArrayList<>();
    while (!left.isEmpty()) {
      List<RowChange> ring = chain(left.keySet().iterator().next(), sources, left);
      limit.checkRing(ring);
      rings.add(ring);
    }
    rings.forEach(ring -> sink.sendTogether(ring, ring.size()));
    for (List<RowChange> chain : chains) {
      for (RowChange change : chain) {
        boolean leftBehind = change.after() == null && vacated.contains(change.key());
        sink.sendTogether(List.of(change), leftBehind ? 0 : 1);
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
}
