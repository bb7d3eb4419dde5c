package dev.partita.sql.plan;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.partita.sql.access.Reuse;
import dev.partita.sql.exec.ScanGuard.Bound;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.SortKey;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * What the operators above ask of a node.
 *
 * @param filters conditions that it must apply
 * @param slots the columns that they read
 * @param order an order that would save a sort
 * @param probes conditions applied just above, which a refusal may suggest an index for
 * @param fetch how many of the first rows in that order a LIMIT takes, or NULL for all
 * @param drained whether they take all its rows, however few the caller reads
 */
record Requirements(
    List<Expr> filters,
    Set<Integer> slots,
    List<SortKey> order,
    Bound bound,
    Reuse reuse,
    List<Expr> probes,
    Expr fetch,
    boolean drained) {
  /** In any order, and all of them unless {@code bound} says otherwise. */
  Requirements(List<Expr> filters, Set<Integer> slots, Bound bound, Reuse reuse) {
    this(filters, slots, List.of(), bound, reuse, List.of(), Constant.NULL, bound == Bound.NONE);
  }

  boolean wantsFirstRows() {
    return !fetch.equals(Constant.NULL);
  }

  /** For the input of an operator that takes all of it, and reads {@code read}. */
  Requirements whole(List<Expr> pushed, Set<Integer> read) {
    return new Requirements(
        pushed, read, Bound.NONE, reuse == Reuse.JOINED ? Reuse.REPEATED : reuse);
  }

  Requirements withFilters(List<Expr> changed) {
    return new Requirements(changed, slots, order, bound, reuse, probes, fetch, drained);
  }

  Requirements withOrder(List<SortKey> changed) {
    return new Requirements(filters, slots, changed, bound, reuse, probes, fetch, drained);
  }

  Requirements fetching(Expr rows) {
    return new Requirements(filters, slots, order, bound, reuse, probes, rows, drained);
  }

  Requirements draining(boolean all) {
    return new Requirements(filters, slots, order, bound, reuse, probes, fetch, all);
  }

  Requirements withBound(Bound changed) {
    return new Requirements(filters, slots, order, changed, reuse, probes, fetch, drained);
  }

  Requirements withProbes(List<Expr> changed) {
    return new Requirements(filters, slots, order, bound, reuse, changed, fetch, drained);
  }

  Requirements withReuse(Reuse changed) {
    return new Requirements(filters, slots, order, bound, changed, probes, fetch, drained);
  }

  Requirements alsoReading(Collection<? extends Expr> expressions) {
    return alsoReading(Expr.slotsOf(expressions));
  }

  Requirements alsoReading(Set<Integer> more) {
    return reading(ImmutableSet.<Integer>builder().addAll(slots).addAll(more).build());
  }

  /**
   * The same need, less the slots that a node which fills only {@code produced} cannot help with.
   */
  Requirements within(Set<Integer> produced) {
    return reading(Sets.intersection(produced, slots).immutableCopy());
  }

  private Requirements reading(Set<Integer> changed) {
    return new Requirements(filters, changed, order, bound, reuse, probes, fetch, drained);
  }

  /** The needed slots among {@code produced}, for an operator that holds rows back. */
  int[] saved(Set<Integer> produced) {
    return slots.stream().filter(produced::contains).mapToInt(Integer::intValue).sorted().toArray();
  }
}
