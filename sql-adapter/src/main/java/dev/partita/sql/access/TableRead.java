package dev.partita.sql.access;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.advice.ReadMonitor;
import dev.partita.sql.advice.WatchedRead;
import dev.partita.sql.bounds.KeySet;
import dev.partita.sql.exec.Cursor;
import dev.partita.sql.exec.Filter;
import dev.partita.sql.exec.OffsetLimit;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.Projection;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.RunObserver;
import dev.partita.sql.exec.ScanGuard;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.exec.Subplan;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.Logic;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Selection;
import dev.partita.store.table.IndexDef;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table or an index.
 *
 * @param gates conditions that do not depend on the rows; when one fails, nothing is read
 * @param filter what is left to test of each row
 * @param notes what else EXPLAIN says of it
 * @param suspect what the advisor is told of it, or null when it cannot be wasteful
 * @param selector says what a service need not send
 */
public record TableRead(
    AccessPath path,
    RowDecoder decoder,
    Pushdown pushdown,
    List<Expr> gates,
    List<Expr> filter,
    String notes,
    @Nullable Supplier<WatchedRead> suspect,
    Function<QueryExecution, Selection> selector,
    RowFilter rowFilter)
    implements Operator {
  public TableRead(
      AccessPath path,
      RowDecoder decoder,
      Pushdown pushdown,
      List<Expr> gates,
      List<Expr> filter,
      String notes,
      @Nullable Supplier<WatchedRead> suspect,
      Function<QueryExecution, Selection> selector) {
    this(
        path,
        decoder,
        pushdown,
        gates,
        filter,
        notes,
        suspect,
        selector,
        new RowFilter(decoder, pushdown.loose(), filter));
  }

  @Override
  public Cursor open(QueryExecution run, long demand) {
    if (run.slots[decoder.itemSlot()] instanceof LookupCache.Entry<?> prefetched) {
      // It answers this opening alone. Another plan of the same subquery has the same slots.
      run.slots[decoder.itemSlot()] = null;
      if (!prefetched.isForgotten()) {
        boolean tested = !filter.isEmpty() || !pushdown.loose().isEmpty();
        return prefetched.value() instanceof Item item
                && admits(run, item, tested, null, ReadSet.of(run, decoder))
            ? Cursor.loaded()
            : Cursor.EMPTY;
      }
    }
    if (!run.admits(path, gates)) {
      return Cursor.EMPTY;
    }
    boolean exact = filter.isEmpty();
    for (int i = 0; i < pushdown.loose().size(); i++) {
      exact &= pushdown.loose().get(i).isExact(run);
    }
    ResumePosition position = run.kept(decoder);
    long wanted = exact ? demand : ALL_ROWS;
    Selection selection = selection(run);
    boolean bounded = path instanceof ScanPath scan && scan.isBounded(wanted);
    ReadMonitor watch = bounded ? null : watch(run);
    Iterator<Item> items =
        watch == null
            ? path.items(run, wanted, position, selection)
            : watch.over(
                () -> path.items(run, wanted, position, selection),
                !selection.equals(Selection.ALL));
    boolean tested = !exact;
    ReadSet readSet = ReadSet.of(run, decoder);
    // Between two requests a row may move ahead in an index, where it would be met again.
    KeySet returned =
        path.index() == null || run.readsOneMoment(path.table())
            ? null
            : new KeySet(run.reserve(this));
    return () -> {
      while (items.hasNext()) {
        Item item = items.next();
        if (admits(run, item, tested, watch, readSet)
            && (returned == null || returned.add(path.table().storedKey().of(item)))) {
          return true;
        }
      }
      return false;
    };
  }

  /** Puts an item in the slots, and says whether it is a row. */
  private boolean admits(
      QueryExecution run,
      Item item,
      boolean tested,
      @Nullable ReadMonitor watch,
      @Nullable ReadSet readSet) {
    run.tick();
    int held = tested ? rowFilter.test(run, item) : filter.size();
    boolean passed = held == filter.size();
    RunObserver observer = run.observer();
    if (!tested) {
      decoder.load(run, item);
    } else if (observer != null && held >= 0) {
      observer.tested(this, held);
    }
    if (watch != null && passed) {
      watch.kept();
    } else if (watch != null) {
      watch.discarded(positions -> rowFilter.passesOthers(run, item, held, positions));
    }
    if (path instanceof ConstraintPath constraint && !constraint.covers()) {
      return passed; // What counts as read is the row, which is fetched next.
    }
    if (passed && readSet != null) {
      readSet.add(decoder, path.index(), item);
    }
    if (passed && !(path instanceof GetPath)) {
      run.checkAtCommit(path.table(), path.index(), item);
    }
    return passed;
  }

  Selection selection(QueryExecution run) {
    Limits limits = run.limits(path.table());
    boolean scans = path instanceof ScanPath;
    boolean offered =
        limits.can(Ability.SELECTIONS)
            ? (!scans || run.guard().canCountByCapacity())
            : (scans && limits.can(Ability.UNREPORTED_FILTERS) && run.guard().isAllowing());
    // A write that is based on its own reading of an item must know all of it. So must an
    // uncommitted edit, which may make a row pass the filter.
    boolean selects =
        offered
            && !run.checksReads()
            && ReadSet.of(run, decoder) == null
            && !run.pendingIn(path.table()).hasEdits();
    return selects ? run.once(selector, () -> selector.apply(run)) : Selection.ALL;
  }

  /** The same read, with {@code awaited} for the advisor to hear of too. */
  public TableRead alsoSuspecting(WatchedRead awaited) {
    if (suspect == null) {
      return this;
    }
    WatchedRead both = new WatchedRead(suspect.get().pattern(), suspect.get().indexable(), awaited);
    return with(gates, () -> both);
  }

  private TableRead with(List<Expr> gates, @Nullable Supplier<WatchedRead> suspect) {
    return new TableRead(
        path, decoder, pushdown, gates, filter, notes, suspect, selector, rowFilter);
  }

  private @Nullable ReadMonitor watch(QueryExecution run) {
    return watch(run, suspect == null ? null : suspect.get());
  }

  private static @Nullable ReadMonitor watch(QueryExecution run, @Nullable WatchedRead read) {
    StatementContext context = run.context();
    return read == null || !context.execution().isWorkload()
        ? null
        : run.once(
            read,
            () ->
                context
                    .workload(read.pattern().table())
                    .watch(
                        read,
                        context.execution().shape(),
                        context.meter(),
                        context.settings().scanBudget()));
  }

  public boolean isOpen(Frame frame) {
    return Logic.allHold(gates, frame);
  }

  /** Whether a plan is one get of at most one row, which sees one moment without a snapshot. */
  public static boolean isOneGet(List<Operator> roots) {
    return isOneRead(roots, path -> path instanceof GetPath get && get.isSingle());
  }

  /** Whether a plan passes on the rows of one query of a table, and holds none of them itself. */
  public static boolean isOneQuery(List<Operator> roots) {
    return isOneRead(roots, path -> path instanceof QueryPath && path.index() == null);
  }

  private static boolean isOneRead(List<Operator> roots, Predicate<AccessPath> kind) {
    return roots.size() == 1 && roots.get(0).all().allMatch(each -> isPartOfOneRead(each, kind));
  }

  private static boolean isPartOfOneRead(Operator operator, Predicate<AccessPath> kind) {
    return Subplan.in(operator.expressions()).isEmpty()
        && (operator instanceof TableRead read
            ? kind.test(read.path())
            : operator instanceof Projection
                || operator instanceof Filter
                || operator instanceof OffsetLimit);
  }

  /**
   * The read whose items a plan passes on in their order, if it is one of the table itself, in
   * which no row can move. Otherwise null.
   */
  public static @Nullable TableRead streamedBy(Operator plan) {
    if (plan instanceof TableRead read) {
      boolean merged = read.path instanceof QueryPath query && query.merged();
      return merged || read.path.index() != null ? null : read;
    }
    return plan instanceof Projection || plan instanceof Filter
        ? streamedBy(plan.inputs().get(0))
        : null;
  }

  /** Every read at or beneath these operators. */
  public static List<TableRead> in(List<Operator> roots) {
    return roots.stream()
        .flatMap(Operator::all)
        .filter(TableRead.class::isInstance)
        .map(TableRead.class::cast)
        .toList();
  }

  /**
   * The unkeyed reads at or beneath these operators, to be announced. Each has for its gates all
   * those on its way that the arguments alone decide.
   */
  public static List<TableRead> scans(List<Operator> roots) {
    List<TableRead> scans = new ArrayList<>();
    roots.forEach(root -> addScans(root, List.of(), scans));
    return scans;
  }

  private static void addScans(Operator operator, List<Expr> above, List<TableRead> scans) {
    List<Expr> gates = new ArrayList<>(above);
    operator.gates().stream()
        .filter(gate -> gate.slots().isEmpty() && Subplan.in(List.of(gate)).isEmpty())
        .forEach(gates::add);
    if (operator instanceof TableRead read && read.path instanceof ScanPath) {
      scans.add(read.with(gates, read.suspect));
    }
    operator.children().forEach(child -> addScans(child, gates, scans));
  }

  /**
   * Tells the guard and the advisor of each scan, unless the arguments alone show that it will read
   * nothing. The advisor hears of them all, though the first is refused.
   */
  public static void announce(List<TableRead> scans, QueryExecution run, boolean callerLimited) {
    PartitaException first = null;
    for (TableRead read : scans) {
      if (read.path instanceof ScanPath scan
          && ScanGuard.isUnbounded(scan, callerLimited)
          && read.isOpen(run)) {
        ReadMonitor watch = read.watch(run);
        ReadMonitor awaited = watch(run, requireNonNull(read.suspect).get().awaited());
        if (awaited != null) {
          awaited.planned();
        }
        try {
          run.guard().starting(scan, false);
          if (watch != null) {
            watch.planned();
          }
        } catch (PartitaException refusal) {
          if (watch != null) {
            watch.refused(refusal);
          }
          first = first == null ? refusal : first;
        }
      }
    }
    if (first != null) {
      throw first;
    }
  }

  /** Makes this run's read start after {@code token}. */
  public ResumePosition resume(QueryExecution run, @Nullable String token) {
    ResumePosition position = new ResumePosition(path, token);
    // A keyed read from its start has nothing to learn from it, nor to tell it.
    return token == null && !(path instanceof ScanPath)
        ? position
        : run.once(decoder, () -> position);
  }

  @Override
  public String describe() {
    IndexDef index = path.index();
    List<Expr> written = gates.stream().filter(gate -> !(gate instanceof Satisfiable)).toList();
    return path.access()
        + " "
        + path.table().label()
        + (index == null ? "" : "." + index.name())
        + clause("key", pushdown.taken())
        + clause("only if", written)
        + clause("filter", filter)
        + notes;
  }

  private static String clause(String label, List<Expr> conditions) {
    return conditions.isEmpty() ? "" : "; " + label + ": " + Logic.and(conditions);
  }

  @Override
  public List<Expr> expressions() {
    return Stream.of(pushdown.taken(), gates, filter).flatMap(List::stream).distinct().toList();
  }
}
