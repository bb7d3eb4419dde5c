package dev.partita.sql.plan;

import dev.partita.sql.access.AccessPath;
import dev.partita.sql.access.ColumnTest;
import dev.partita.sql.access.GetPath;
import dev.partita.sql.access.KeyColumns;
import dev.partita.sql.access.Pushdown;
import dev.partita.sql.catalog.KeyLayout;
import dev.partita.sql.exec.InQuery;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.SortKey;
import dev.partita.store.table.IndexDef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A key that a table might be read by: its own, or an index's.
 *
 * @param named how many of its columns the statement ties to values
 * @param covers whether it holds every column that is needed
 * @param isKeyed whether it reads a part of the table that the statement names, and so is no scan
 * @param order how to read it to get the order that was asked for, or null when that takes a sort
 */
record AccessCandidate(
    @Nullable IndexDef index,
    Pushdown pushdown,
    int named,
    boolean wholeKey,
    boolean covers,
    boolean isKeyed,
    @Nullable Reading order) {
  /** The narrowest first: whole keys, then the most columns with values, then a range. */
  static final Comparator<AccessCandidate> BEST =
      Comparator.comparing((AccessCandidate candidate) -> !candidate.wholeKey)
          .thenComparing(candidate -> -candidate.named)
          .thenComparing(candidate -> !candidate.endsInRange())
          .thenComparing(candidate -> candidate.order == null)
          .thenComparing(candidate -> !candidate.covers)
          .thenComparing(
              candidate -> candidate.index == null ? 0 : candidate.index.isGlobal() ? 2 : 1);

  /** A way through a key's ranges. */
  record Reading(boolean descending, boolean merged) {
    static final Reading ANY = new Reading(false, false);
  }

  static AccessCandidate of(
      Node.Source source, @Nullable IndexDef index, KeyMatcher matcher, Requirements need) {
    KeyLayout key = source.table().key(index);
    Pushdown pushdown = matcher.pushdown();
    boolean wholeKey = index == null && pushdown.namedColumns() == key.names().size();
    boolean covers =
        index == null
            || Collections.disjoint(
                unprojected(source, index), need.alsoReading(matcher.needed()).slots());
    Reading order =
        reading(
            matcher.order(need.order()),
            matcher.columns(),
            matcher.conditions(),
            wholeKey,
            index == null);
    // To read all of an index's only partition is to scan, unless a LIMIT ends it.
    boolean whole = matcher.hasOnePartition();
    boolean ends =
        whole
            && need.wantsFirstRows()
            && (!need.order().isEmpty() || pushdown.boundsSort())
            && order != null
            && pushdown.leftover().isEmpty()
            && pushdown.loose().stream().allMatch(matcher.openRanges()::isExact)
            && !matcher.openRanges().isNull(need.fetch());
    return new AccessCandidate(
        index,
        pushdown,
        pushdown.namedColumns() - (whole ? key.partitionColumns().size() : 0),
        wholeKey,
        covers,
        pushdown.namesPartitions() && (!whole || ends || matcher.narrowsPartition()),
        order);
  }

  /** The slots that an entry of the index cannot fill. */
  static Set<Integer> unprojected(Node.Source source, IndexDef index) {
    Set<Integer> slots = new HashSet<>();
    if (index.included() != null && source.index() == null) {
      slots.add(source.item().slot());
      for (int i = 0; i < source.shown().size(); i++) {
        if (!source.table().projects(index, source.table().columns().get(i).name())) {
          slots.add(source.shown().get(i).slot());
        }
      }
    }
    return slots;
  }

  /** Of the conditions that a key leaves, those that read none of the {@code missing} slots. */
  static List<Expr> entryFilter(Pushdown pushdown, Set<Integer> missing) {
    return pushdown.leftover().stream()
        .filter(each -> !each.reads(missing))
        .map(each -> pushdown.taken().contains(each) ? each : InQuery.asFilter(each))
        .toList();
  }

  static @Nullable Reading reading(
      List<SortKey> order,
      KeyColumns key,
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
    List<Integer> natural = varying(key.columns(), fixed);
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
    if (Collections.indexOfSubList(natural, slots) == 0) {
      return new Reading(descending, false);
    }
    return !wholeKey && Collections.indexOfSubList(varying(key.sortColumns(), fixed), slots) == 0
        ? new Reading(descending, true)
        : null;
  }

  /** The slots of the columns that can differ from row to row. */
  private static List<Integer> varying(List<@Nullable ColumnRef> columns, Set<Integer> fixed) {
    return columns.stream()
        .filter(Objects::nonNull)
        .map(ColumnRef::slot)
        .filter(slot -> !fixed.contains(slot))
        .toList();
  }

  /** Whether a range follows the columns that have values. */
  boolean endsInRange() {
    return pushdown.term().bounds(pushdown.namedColumns());
  }

  /** Its place among all kinds of keyed access, from 1 for one item. */
  int rank(AccessPath path) {
    if (wholeKey) {
      return ((GetPath) path).isSingle() ? 1 : 2;
    }
    return (pushdown.boundsSort() && named > 0 ? 3 : 5) + (index == null ? 0 : 1);
  }
}
