package dev.partita.sql.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import dev.partita.sql.access.AccessPath;
import dev.partita.sql.access.ColumnTest;
import dev.partita.sql.access.GetPath;
import dev.partita.sql.access.IndexFetch;
import dev.partita.sql.access.IntegerRange;
import dev.partita.sql.access.Pushdown;
import dev.partita.sql.access.QueryPath;
import dev.partita.sql.access.Reuse;
import dev.partita.sql.access.RowDecoder;
import dev.partita.sql.access.Satisfiable;
import dev.partita.sql.access.ScanPath;
import dev.partita.sql.access.TableRead;
import dev.partita.sql.advice.WatchedRead;
import dev.partita.sql.catalog.KeyLayout;
import dev.partita.sql.cost.Access;
import dev.partita.sql.exec.InQuery;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.ScanGuard.Bound;
import dev.partita.sql.exec.Subplan;
import dev.partita.sql.exec.Subquery;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.IsNull;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.parse.Parser;
import dev.partita.sql.setting.ReadMode;
import dev.partita.sql.type.Attributes;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.limit.Ability;
import dev.partita.store.table.IndexDef;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses how to read one table, by its keys and indexes and never by its size. */
final class AccessChooser {
  static final AccessScore ONE_ITEM = new AccessScore(0, 1);

  /** Of two scans, the one with a filter should lead a join, since fewer lookups follow it. */
  private static final int UNFILTERED_RANK = 7;

  /** A small range is billed for every value, so a join prefers any other keys to it. */
  private static final int SMALL_RANGE_RANK = 100;

  private final ReadMode consistency;
  private final boolean allowStale;
  private final WholeReads wholeReads;
  private final ArgumentFacts facts;
  private final OpenRanges openRanges;

  AccessChooser(
      ReadMode consistency, boolean allowStale, WholeReads wholeReads, ArgumentFacts facts) {
    this.wholeReads = wholeReads;
    this.facts = facts;
    this.openRanges = new OpenRanges(facts);
    this.consistency = consistency;
    this.allowStale = allowStale || consistency == ReadMode.EVENTUAL;
  }

  PlannedNode choose(Node.Source source, Requirements need) {
    Set<Integer> row = source.produces();
    ConditionSplit split =
        ConditionSplit.of(
            need.filters().stream()
                .map(filter -> simplified(filter, source))
                .filter(filter -> !filter.equals(Constant.TRUE))
                .toList(),
            filter -> filter.reads(row));

    List<Expr> conditions = split.pushed();
    Optional<AccessCandidate> best = Optional.empty();
    for (List<Expr> form : forms(source, split.pushed())) {
      best = best(source, form, need);
      ConstraintAccess constraint = ConstraintAccess.best(source, form, facts).orElse(null);
      if (constraint != null
          && (best.isEmpty() || constraint.beats(best.get(), need, consistency))) {
        return constraint.plan(
            need, ConditionSplit.concat(split.kept(), contradictions(constraint.leftover(), row)));
      }
      if (best.isPresent()) {
        conditions = form;
        break;
      }
    }
    List<Expr> gates =
        ConditionSplit.concat(
            split.kept(),
            contradictions(best.map(each -> each.pushdown().leftover()).orElse(conditions), row));
    return best.isPresent()
        ? keyed(source, need, best.get(), conditions, gates)
        : withoutPartition(source, need, conditions, gates);
  }

  private PlannedNode withoutPartition(
      Node.Source source, Requirements need, List<Expr> conditions, List<Expr> gates) {
    return PartitionRangeAccess.of(source, conditions, openRanges::isSeekable)
        .map(range -> range.plan(need, conditions, gates))
        .orElseGet(() -> scan(source, need, conditions, gates));
  }

  /**
   * The conditions in each form that a key may take, the best first. A subquery that scans is the
   * last resort.
   */
  private Iterable<List<Expr>> forms(Node.Source source, List<Expr> conditions) {
    List<Expr> probing = conditions.stream().map(InQuery::asFilter).toList();
    List<Expr> asKeys = probing.stream().map(Subquery::asKeys).toList();
    List<List<Expr>> forms = Stream.of(probing, asKeys).distinct().toList();
    return Iterables.concat(
        forms,
        SmallRanges.forms(source, probing, facts),
        forms.contains(conditions) ? List.of() : List.of(conditions));
  }

  private Optional<AccessCandidate> best(
      Node.Source source, List<Expr> conditions, Requirements need) {
    IndexDef named = source.index();
    if (named != null && staleness(named) != null) {
      throw ErrorCode.BAD_VALUE.error(
          "Index " + named.name() + " cannot be read here: " + staleness(named));
    }
    return Stream.concat(
            Stream.of(own(source, conditions, need)),
            indexes(source, conditions, need, matcher -> true))
        .filter(AccessCandidate::isKeyed)
        .min(AccessCandidate.BEST);
  }

  /** The key of the table, or of the index that FROM names. */
  private AccessCandidate own(Node.Source source, List<Expr> conditions, Requirements need) {
    return AccessCandidate.of(
        source, source.index(), new KeyMatcher(source, source.index(), conditions, facts), need);
  }

  /** The indexes that may stand in for the table. */
  private Stream<AccessCandidate> indexes(
      Node.Source source, List<Expr> conditions, Requirements need, Predicate<KeyMatcher> which) {
    return source.table().def().indexes().stream()
        .filter(index -> source.index() == null && staleness(index) == null)
        .flatMap(
            index ->
                Stream.of(new KeyMatcher(source, index, conditions, facts))
                    .filter(matcher -> matcher.objection() == null && which.test(matcher))
                    .map(matcher -> AccessCandidate.of(source, index, matcher, need)));
  }

  /** A key that is always there needs no test for it. Any other column may hold a stored NULL. */
  private static Expr simplified(Expr filter, Node.Source source) {
    boolean settled =
        filter instanceof IsNull test
            && test.operand() instanceof ColumnRef column
            && source.shown().stream()
                .anyMatch(
                    own ->
                        own.slot() == column.slot()
                            && !own.nullable()
                            && source.table().isInAnyKey(source.declared(own).name()));
    return settled ? Constant.of(((IsNull) filter).negated()) : filter;
  }

  private static List<Expr> contradictions(List<Expr> conditions, Set<Integer> row) {
    Map<Integer, List<ColumnTest>> byColumn =
        conditions.stream()
            .filter(condition -> Subplan.in(List.of(condition)).isEmpty())
            .map(condition -> ColumnTest.of(condition, row))
            .filter(Objects::nonNull)
            .collect(Collectors.groupingBy(test -> test.column().slot()));
    return byColumn.values().stream().<Expr>map(Satisfiable::new).toList();
  }

  /**
   * The indexes that would be better than the {@code chosen} key, were it not for some objection. A
   * scan has no such key, and also hears of those on a column that it tests.
   */
  private List<PassedOverIndex> passedOver(
      Node.Source source,
      List<Expr> conditions,
      Requirements need,
      @Nullable AccessCandidate chosen) {
    if (source.index() != null || (chosen != null && chosen.pushdown().leftover().isEmpty())) {
      return List.of();
    }
    List<PassedOverIndex> passed =
        new ArrayList<>(
            chosen == null ? ConstraintAccess.passedOver(source, conditions, facts) : List.of());
    for (IndexDef index : source.table().def().indexes()) {
      KeyMatcher matcher = new KeyMatcher(source, index, conditions, facts);
      AccessCandidate candidate = AccessCandidate.of(source, index, matcher, need);
      String loss = matcher.objection();
      String reason =
          loss == null
              ? staleness(index)
              : "%s If only its rows are wanted, read FROM %s.%s."
                  .formatted(
                      loss,
                      Parser.quoteQualified(source.table().qualifiedName()),
                      Parser.quote(index.name()));
      KeyLayout key = source.table().key(index);
      if (!candidate.isKeyed()) {
        if (chosen == null) {
          PassedOverIndex.unkeyed(source, index, conditions, need).ifPresent(passed::add);
        }
      } else if (chosen == null
          || (reason != null
              && candidate.pushdown().leftover().size() < chosen.pushdown().leftover().size())) {
        // A partial index may lack rows that are wanted, and then another is called for.
        passed.add(
            new PassedOverIndex(
                index.name(),
                reason != null ? reason : PassedOverIndex.JOINED,
                loss == null || key.filter() == null));
      }
    }
    return passed;
  }

  private @Nullable String staleness(IndexDef index) {
    return index.isGlobal() ? againstGlobal() : null;
  }

  private @Nullable String againstGlobal() {
    if (consistency == ReadMode.STRONG) {
      return "a global index has no strong read, and consistency is strong. Set consistency to auto.";
    } else if (!allowStale) {
      return "a global index may trail its table, so a write uses one only with "
          + ScanAdvice.ALLOW_STALE
          + ".";
    }
    return null;
  }

  private PlannedNode keyed(
      Node.Source source,
      Requirements need,
      AccessCandidate key,
      List<Expr> conditions,
      List<Expr> gates) {
    IndexDef index = key.index();
    Pushdown pushdown = key.pushdown();
    AccessCandidate.Reading reading =
        Objects.requireNonNullElse(key.order(), AccessCandidate.Reading.ANY);
    boolean fetches = index != null && index.isGlobal() && !key.covers();
    boolean wholeItems = !key.covers() && !fetches;
    AccessPath path =
        key.wholeKey()
            ? new GetPath(source.table(), pushdown, need.reuse(), reading.descending())
            : new QueryPath(
                source.table(),
                index,
                pushdown,
                reading.descending(),
                reading.merged(),
                wholeItems,
                need.reuse() != Reuse.ONCE);
    Set<Integer> missing =
        fetches ? AccessCandidate.unprojected(source, requireNonNull(index)) : Set.of();
    List<Expr> filter = AccessCandidate.entryFilter(pushdown, missing);
    Set<Integer> read =
        need.alsoReading(filter)
            .alsoReading(pushdown.loose().stream().map(ColumnTest::condition).toList())
            .slots();
    List<PassedOverIndex> passedOver =
        key.wholeKey() ? List.of() : passedOver(source, conditions, need, key);
    String notes =
        (need.order().isEmpty() || key.order() == null
                ? ""
                : "; in order: " + Expr.list(need.order()))
            + (wholeItems ? "; fetches from the table" : "")
            + passedOver.stream().map(PassedOverIndex::note).collect(Collectors.joining());
    Supplier<WatchedRead> suspect = null;
    if (index != null && !key.covers()) {
      suspect =
          Suppliers.memoize(
              () -> suspects(source).fetch(index, need.alsoReading(conditions).slots()));
    } else if (!key.wholeKey() && !filter.isEmpty()) {
      suspect = Suppliers.memoize(() -> suspects(source).filter(key, need, filter, passedOver));
    }
    TableRead tableRead =
        new TableRead(
            path,
            RowDecoder.of(
                source.table(),
                source.shown(),
                read,
                key.wholeKey() ? Set.of() : rangedSortColumns(pushdown),
                source.item().slot()),
            pushdown,
            gates,
            filter,
            notes,
            suspect,
            new SelectionPlanner(source, path, filter, read));
    Operator operator =
        fetches
            ? new IndexFetch(
                tableRead,
                source.decoder(need.alsoReading(conditions).slots()),
                Logic.and(conditions),
                filter.size() < pushdown.leftover().size(),
                need.reuse() != Reuse.ONCE)
            : tableRead;
    int rank =
        key.rank(path)
            + (conditions.stream().anyMatch(IntegerRange.class::isInstance) ? SMALL_RANGE_RANK : 0);
    return new PlannedNode(operator, new AccessScore(0, rank), key.order() != null, tableRead);
  }

  /** The slots of the sort columns that the store compares, but for those that any value fits. */
  private static Set<Integer> rangedSortColumns(Pushdown pushdown) {
    return pushdown.key().sortColumns().stream()
        .filter(Objects::nonNull)
        .filter(column -> !Attributes.takesAnyOfItsKind(column.type()))
        .map(ColumnRef::slot)
        .filter(Expr.slotsOf(pushdown.taken())::contains)
        .collect(Collectors.toSet());
  }

  private PlannedNode scan(
      Node.Source source, Requirements need, List<Expr> conditions, List<Expr> gates) {
    // A sparse index that holds every row and column that is wanted is less to scan.
    Optional<AccessCandidate> sparse =
        indexes(source, conditions, need.alsoReading(conditions), KeyMatcher::isAskedForAsSparse)
            .filter(AccessCandidate::covers)
            .findFirst();
    AccessCandidate own = own(source, conditions, need);
    List<Expr> wished = ConditionSplit.concat(conditions, need.probes());
    List<Expr> seekable = wished.stream().filter(openRanges::isSeekable).toList();
    IndexDef index = sparse.isPresent() ? sparse.get().index() : source.index();
    ScanAdvice advice =
        new ScanAdvice(
            source,
            seekable,
            seekable.size() < wished.size(),
            seekable.stream().filter(openRanges::startsAtNothing).toList(),
            !need.order().isEmpty() && openRanges.isNull(need.fetch())
                ? need.fetching(Constant.NULL)
                : need,
            passedOver(source, seekable, need, null),
            againstGlobal(),
            needsHint());
    ScanPath path =
        new ScanPath(
            source.table(),
            index,
            sparse.isEmpty() && own.pushdown().boundsSort() ? Access.FAN_OUT : Access.SCAN,
            conditions.isEmpty() ? need.bound() : Bound.NONE,
            limits -> advice.text(limits.can(Ability.INDEXES)));
    List<Expr> filter =
        wholeReads.withSets(need, conditions).stream().map(InQuery::asFilter).toList();
    Set<Integer> slots = need.alsoReading(filter).slots();
    TableRead read =
        new TableRead(
            path,
            source.decoder(slots),
            Pushdown.NONE,
            gates,
            filter,
            advice.notes(),
            Suppliers.memoize(() -> suspects(source).scan(index, filter, advice)),
            new SelectionPlanner(source, path, filter, slots));
    return new PlannedNode(
        read, new AccessScore(1, conditions.isEmpty() ? UNFILTERED_RANK : 0), false, read);
  }

  private WatchedReads suspects(Node.Source source) {
    return new WatchedReads(source, againstGlobal(), needsHint());
  }

  private boolean needsHint() {
    return !allowStale && consistency != ReadMode.STRONG;
  }
}
