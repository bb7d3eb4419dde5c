package dev.partita.sql.plan;

import com.google.common.collect.Sets;
import dev.partita.sql.advice.Cure;
import dev.partita.sql.advice.ReadPattern;
import dev.partita.sql.advice.WatchedRead;
import dev.partita.sql.catalog.KeyLayout;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Like;
import dev.partita.sql.expr.PathRef;
import dev.partita.store.table.IndexDef;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes to the advisor the reads of one table that may be wasteful.
 *
 * @param obstacle why this statement may not use a global index, or null
 * @param needsHint whether that is only that it lacks ALLOW_STALE
 */
record WatchedReads(Node.Source source, @Nullable String obstacle, boolean needsHint) {
  WatchedRead scan(@Nullable IndexDef index, List<Expr> filter, ScanAdvice advice) {
    ScanAdvice.Diagnosis diagnosis = advice.diagnose();
    return wide(
        index, true, filter, advice.need().probes(), diagnosis.explanation(), diagnosis.design());
  }

  /**
   * An index that adds a sort key to the same partition key reads less. That is sure only if the
   * read has no sort key bounds to lose, nor an order that lets it stop early. LIKE may have no
   * prefix to seek.
   */
  WatchedRead filter(
      AccessCandidate read,
      Requirements need,
      List<Expr> filter,
      List<PassedOverIndex> passedOver) {
    KeyLayout now = source.table().key(read.index());
    boolean stopsEarly = need.wantsFirstRows() && !need.order().isEmpty() && read.order() != null;
    List<Expr> seekable = filter.stream().filter(each -> !(each instanceof Like)).toList();
    IndexDesigner.Design design =
        source.index() != null
                || read.pushdown().boundsSort()
                || stopsEarly
                || now.partitionColumns().size() > 1
                || !passedOver.isEmpty()
            ? null
            : new IndexDesigner(
                    source, ConditionSplit.concat(read.pushdown().taken(), seekable), need)
                .forFilter(now.names().get(0), now.names());
    String explanation =
        !passedOver.isEmpty()
            ? passedOver.stream().map(PassedOverIndex::sentence).collect(Collectors.joining(" "))
            : design == null
                ? "No index is sure to help. Make what it tests part of the sort key."
                : "";
    return wide(read.index(), false, filter, List.of(), explanation, design);
  }

  WatchedRead fetch(IndexDef index, Set<Integer> needed) {
    Set<Integer> lacking = Sets.intersection(AccessCandidate.unprojected(source, index), needed);
    List<String> missing = names(lacking);
    boolean whole = lacking.contains(source.item().slot()) || missing.contains(Table.EXTRA);
    return new WatchedRead(
        new ReadPattern.Fetching(source.table(), index, whole ? null : missing, obstacle),
        new int[0]);
  }

  private WatchedRead wide(
      @Nullable IndexDef index,
      boolean scan,
      List<Expr> filter,
      List<Expr> probes,
      String explanation,
      IndexDesigner.@Nullable Design design) {
    Cure cure =
        design == null
            ? Cure.without(explanation)
            : new Cure(
                explanation,
                design.index(),
                obstacle == null ? null : "But " + obstacle,
                needsHint,
                null);
    return new WatchedRead(
        new ReadPattern.Wide(
            source.table(),
            index,
            scan,
            tested(ConditionSplit.concat(filter, probes)),
            design == null ? List.of() : design.key(),
            cure),
        IntStream.range(0, filter.size())
            .filter(i -> design != null && design.taken().contains(filter.get(i)))
            .toArray());
  }

  /** The columns that some conditions read. For {@code _extra.tier}, that is the attribute tier. */
  private List<String> tested(List<Expr> conditions) {
    List<String> columns = names(Expr.slotsOf(conditions));
    List<String> attributes =
        conditions.stream()
            .flatMap(Expr::parts)
            .map(this::attributeOfExtra)
            .filter(Objects::nonNull)
            .toList();
    return attributes.isEmpty()
        ? columns
        : Stream.concat(
                columns.stream().filter(name -> !name.equals(Table.EXTRA)), attributes.stream())
            .distinct()
            .toList();
  }

  private @Nullable String attributeOfExtra(Expr expression) {
    return expression instanceof PathRef path
            && path.parent() instanceof ColumnRef column
            && names(Set.of(column.slot())).contains(Table.EXTRA)
            && path.step() instanceof Constant step
            && step.value() instanceof String name
        ? name
        : null;
  }

  private List<String> names(Set<Integer> slots) {
    return IntStream.range(0, source.shown().size())
        .filter(i -> slots.contains(source.shown().get(i).slot()))
        .mapToObj(i -> source.table().columns().get(i).name())
        .toList();
  }
}
