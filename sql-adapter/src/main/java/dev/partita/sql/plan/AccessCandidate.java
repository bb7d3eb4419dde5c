package dev.partita.sql.plan;

import dev.partita.sql.access.AccessPath;
import dev.partita.sql.access.ColumnTest;
import dev.partita.sql.access.GetPath;
import dev.partita.sql.access.Pushdown;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.SortKey;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A key that a table might be read by: its own, or an index's.
 *
 * @param covers whether it holds every column that is needed
 * @param order how to read it to get the order that was asked for, or null when that takes a sort
 */
record AccessCandidate(
    @Nullable IndexDef index,
    Pushdown pushdown,
    boolean wholeKey,
    boolean covers,
    @Nullable Reading order) {
  static final Comparator<AccessCandidate> BEST =
      Comparator.comparingInt(AccessCandidate::narrowness)
          .thenComparing(candidate -> candidate.order == null)
          .thenComparing(candidate -> !candidate.covers)
          .thenComparing(
              candidate -> candidate.index == null ? 0 : candidate.index.isGlobal() ? 2 : 1);

  /** A way through a key's ranges. */
  record Reading(boolean descending, boolean merged) {
    static final Reading ANY = new Reading(false, false);
  }

  static AccessCandidate of(
      Node.Source source, @Nullable IndexDef index, List<Expr> conditions, Requirements need) {
    KeySchema key = index == null ? source.table().key() : index.key();
    KeySchema.Attribute sort = key.sort();
    Pushdown.KeyColumns columns =
        new Pushdown.KeyColumns(
            source.column(key.partition().name()),
            sort == null ? null : source.column(sort.name()),
            source.produces());
    Pushdown pushdown = Pushdown.of(conditions, columns);
    boolean wholeKey =
        index == null
            && pushdown.term().namesValues(true)
            && (sort == null || pushdown.term().namesValues(false));
    boolean covers =
        index == null
            || Collections.disjoint(
                unprojected(source, index), need.alsoReading(conditions).slots());
    return new AccessCandidate(
        index,
        pushdown,
        wholeKey,
        covers,
        reading(need.order(), columns, conditions, wholeKey, index == null));
  }

  /** The slots that an entry of the index cannot fill. */
  static Set<Integer> unprojected(Node.Source source, IndexDef index) {
    Set<Integer> slots = new HashSet<>();
    if (index.included() != null && source.index() == null) {
      slots.add(source.item().slot());
      for (int i = 0; i < source.shown().size(); i++) {
        if (!index.projects(source.table().key(), source.table().columns().get(i).name())) {
          slots.add(source.shown().get(i).slot());
        }
      }
    }
    return slots;
  }

  private static @Nullable Reading reading(
      List<SortKey> order,
      Pushdown.KeyColumns key,
      List<Expr> conditions,
      boolean wholeKey,
      boolean unique) {
    Set<Integer> fixed = new HashSet<>();
    for (Expr condition : conditions) {
      ColumnTest test = ColumnTest.of(condition, key.row());
      if (test != null && test.form() == ColumnTest.Form.ONE_VALUE) {
        fixed.add(test.column().slot());
      }
    }
    List<Integer> natural =
        Stream.of(key.partition(), key.sort())
            .filter(Objects::nonNull)
            .map(ColumnRef::slot)
            .filter(slot -> !fixed.contains(slot))
            .toList();
    // Once the order has named all of a primary key, the rest of it decides nothing.
    List<SortKey> wanted = new ArrayList<>();
    Set<Integer> decided = new HashSet<>(fixed);
    for (SortKey each : order) {
      if (unique && decided.containsAll(natural)) {
        break;
      } else if (!(each.value() instanceof ColumnRef column) || decided.add(column.slot())) {
        wanted.add(each);
      }
    }
    if (wanted.isEmpty()) {
      return Reading.ANY;
    }
    boolean descending = wanted.get(0).direction().descending();
    if (wanted.stream().anyMatch(each -> each.direction().descending() != descending)) {
      return null;
    }
    List<Integer> slots =
        wanted.stream()
            .map(each -> each.value() instanceof ColumnRef column ? column.slot() : -1)
            .toList();
    if (slots.size() <= natural.size() && slots.equals(natural.subList(0, slots.size()))) {
      return new Reading(descending, false);
    }
    return !wholeKey && natural.size() == 2 && slots.equals(natural.subList(1, 2))
        ? new Reading(descending, true)
        : null;
  }

  boolean isKeyed() {
    return pushdown.term().namesValues(true);
  }

  /** Whole keys, then ranges, then whole partitions. */
  private int narrowness() {
    return wholeKey
        ? 0
        : pushdown.term().namesValues(false) ? 1 : pushdown.term().boundsSort() ? 2 : 3;
  }

  /** Its place among all kinds of keyed access, from 1 for one item. */
  int rank(AccessPath path) {
    if (wholeKey) {
      return ((GetPath) path).isSingle() ? 1 : 2;
    }
    return (pushdown.term().boundsSort() ? 3 : 5) + (index == null ? 0 : 1);
  }
}
