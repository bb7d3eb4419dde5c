package dev.partita.sql.exec;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.Futures;
import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.cost.Access;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.expr.SequenceAccess;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.TableWrites;
import dev.partita.sql.txn.TransactionLimit;
import dev.partita.sql.txn.TransactionReads;
import dev.partita.sql.txn.WriteSet;
import dev.partita.store.ReadView;
import dev.partita.store.RequestOptions;
import dev.partita.store.Simulation;
import dev.partita.store.Staleness;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Value;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.table.IndexDef;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One run of a plan. A write that meets a conflict starts another. */
public final class QueryExecution extends Frame {
  private static final int ROW_BYTES = 64;
  private static final int VALUE_BYTES = 16;
  private static final int BYTES_BETWEEN_CHECKS = 32 * 1024;

  /** A few values smaller than this are no burden, so they are not counted. */
  private static final int LARGE_VALUE_BYTES = 64 * 1024;

  private final StatementContext context;
  private final WriteSet.@Nullable AsOf pending;
  private final @Nullable TransactionReads reads;
  private final @Nullable RunObserver observer;
  private @Nullable ScanGuard guard;
  private boolean snapshotWanted;
  private boolean rangeEnded;

  /**
   * About how many bytes of rows and values it has read or made since it last looked for a cancel.
   */
  private long handled;

  private @Nullable IdentityHashMap<Object, Reservation> reservations;
  private boolean hasMadeLargeValue;

  public QueryExecution(StatementContext context, int slotCount, @Nullable Object[] arguments) {
    super(slotCount, arguments);
    this.context = context;
    this.observer = context.scope().observer();
    this.pending = context.transaction() == null ? null : context.transaction().writes().asOfNow();
    this.reads = context.transaction() == null ? null : context.transaction().reads();
    this.snapshotWanted = context.settings().statementSnapshot();
  }

  public StatementContext context() {
    return context;
  }

  /** Null unless this run is sampled for the forecast. */
  public @Nullable RunObserver observer() {
    return observer;
  }

  /** Whether a step's gates hold, so that it may read. */
  public boolean admits(Object step, List<Expr> gates) {
    boolean admitted = Logic.allHold(gates, this);
    if (observer != null) {
      observer.opened(step, admitted);
    }
    return admitted;
  }

  /** Whether the current row passes a step's condition. */
  public boolean passes(Object step, Expr condition) {
    return observer == null
        ? condition.test(this)
        : observer.allHold(step, Logic.conjuncts(condition), this);
  }

  /** The rows of a step that no table's size decides, for the forecast to take as it saw them. */
  Cursor counted(Object step, Cursor rows) {
    return observer == null ? rows : observer.counted(step, rows);
  }

  /**
   * The transaction's writes to a table's item before this run began, or null if there are none.
   */
  public @Nullable RowChange pending(Table table, Key key) {
    return pending == null ? null : pending.written(table, key);
  }

  /** The same for the whole table. */
  public TableWrites pendingIn(Table table) {
    return pending == null ? TableWrites.NONE : pending.in(table);
  }

  /** Whether its transaction's commit will check the rows that it reads. */
  public boolean checksReads() {
    return reads != null && reads.isKept();
  }

  /** Has the commit check a row that a query or a scan gave, unless it is the transaction's own. */
  public void checkAtCommit(Table table, @Nullable IndexDef index, Item item) {
    if (checksReads()
        && !table.isTemporary()
        && pending(table, table.storedKey().of(item)) == null) {
      requireNonNull(reads).add(table, index, item);
      checkReadRoom();
    }
  }

  /** Fails if the commit could not hold the checks of what has been read. */
  public void checkReadRoom() {
    if (checksReads() && !requireNonNull(reads).isEmpty()) {
      Limits limits = limits(reads.tables().iterator().next());
      reads.checkRoom(
          requireNonNull(context.transaction()).writes(),
          TransactionLimit.of(context.settings(), limits));
    }
  }

  /** Says that the run makes at most one request, which sees one moment without a snapshot. */
  public void expectOneRead() {
    snapshotWanted = false;
  }

  /** Says that a query of a single range has fetched its last page. */
  public void rangeEnded() {
    rangeEnded = true;
  }

  public boolean hasRangeEnded() {
    return rangeEnded;
  }

  /** Whether all its reads of the table see the same commits. */
  public boolean readsOneMoment(Table table) {
    return view(table) != null;
  }

  private @Nullable ReadView view(Table table) {
    return snapshotWanted ? context.scope().view(table.schema(), context.store(table)) : null;
  }

  @Override
  protected Instant instant() {
    return context.store().simulation().map(Simulation::now).orElseGet(super::instant);
  }

  /** A fresh run like this one, whose global indexes have caught up if the store can do that. */
  public QueryExecution caughtUp() {
    RequestOptions current = context.options().withStaleness(Staleness.NONE);
    return new QueryExecution(context.on(context.store(), current), slots.length, arguments);
  }

  @Override
  public ZoneId zone() {
    return context.settings().timeZone();
  }

  @Override
  public boolean isWrite() {
    return context.writes();
  }

  @Override
  public String currentSchema() {
    return requireNonNullElse(context.databases().planned().currentSchema(), Schema.NAME);
  }

  @Override
  public String schemaOfSequence(String name) {
    return context.databases().planned().schemaOfSequence(name);
  }

  @Override
  public SequenceAccess sequences(String schema) {
    return context.databases().sequences(schema);
  }

  /** Those of the store that the statement writes. */
  public Limits limits() {
    return context.store().limits();
  }

  public Limits limits(Table table) {
    return context.store(table).limits();
  }

  public ScanGuard guard() {
    if (guard == null) {
      guard = new ScanGuard(context);
    }
    return guard;
  }

  public boolean isGuardUndecided() {
    return guard != null && guard.isUndecided();
  }

  /**
   * Starts to count what {@code owner}, a part of the plan, holds. What it held before is released,
   * since an operator that is opened again, as for each outer row, has dropped its last cursor.
   */
  public Reservation reserve(Object owner) {
    release(owner);
    Reservation fresh = reserve();
    fresh.onSpill(bytes -> spilled(owner, bytes));
    reservations = reservations == null ? new IdentityHashMap<>(4) : reservations;
    reservations.put(owner, fresh);
    return fresh;
  }

  /** The same for something that is made once in a run. The statement's end releases it. */
  public Reservation reserve() {
    return context.reserve();
  }

  private void spilled(Object owner, long bytes) {
    handle(bytes);
    PlanProfile profile = context.scope().profile();
    if (profile != null) {
      profile.addSpilled(owner, bytes);
    }
  }

  private void release(Object owner) {
    Reservation held = reservations == null ? null : reservations.remove(owner);
    if (held != null) {
      held.release();
    }
  }

  @Override
  public void forget() {
    super.forget();
    reservations = null;
  }

  /** Called for each row by every operator that makes rows, so that a cancel is seen soon. */
  public void tick() {
    handle(ROW_BYTES + (long) VALUE_BYTES * slots.length);
  }

  @Override
  public void made(Expr maker, @Nullable Object value) {
    long bytes = 0;
    if (value instanceof String text) {
      bytes = text.length();
    } else if (value instanceof Value stored) {
      bytes = stored.size();
    } else if (value instanceof List<?> array) {
      bytes = (long) VALUE_BYTES * array.size();
    }
    handle(bytes);
    if (hasMadeLargeValue) {
      // The value takes the place of its maker's last, and of those that it was made from.
      release(maker);
      maker.operands().forEach(this::release);
    }
    if (bytes >= LARGE_VALUE_BYTES) {
      hasMadeLargeValue = true;
      reserve(maker).add(value instanceof String ? HeapSize.of(value) : bytes);
    }
  }

  @Override
  public void checkDeadline() {
    context.deadline().check();
  }

  private void handle(long bytes) {
    handled += bytes;
    if (handled > BYTES_BETWEEN_CHECKS) {
      check();
    }
  }

  private void check() {
    handled = 0;
    context.deadline().check();
    if (snapshotWanted) {
      context.scope().keepAlive();
    }
  }

  /** The same order, for a sort that can be cancelled. */
  <T> Comparator<T> ticking(Comparator<T> order) {
    return (a, b) -> {
      tick();
      return order.compare(a, b);
    };
  }

  /**
   * Reads one page for {@code reader}, a part of the plan. Every read passes through here, to be
   * metered.
   */
  public Page read(
      Object reader, Table table, Read request, Access access, @Nullable IndexDef index) {
    admit(table, request);
    Page page = fetch(table, request, options(table));
    meter(reader, table, request, access, index, page);
    return page;
  }

  /** Reads several pages side by side. Those that arrive are metered even if another fails. */
  public List<Page> readAll(
      Object reader,
      Table table,
      List<? extends Read> requests,
      Access access,
      @Nullable IndexDef index) {
    if (requests.size() == 1) {
      return List.of(read(reader, table, requests.get(0), access, index));
    }
    admit(table, requests.get(0));
    List<Page> pages = new ArrayList<>();
    PartitaException failure = null;
    RequestOptions options = options(table);
    List<Future<Page>> answers =
        ParallelReads.read(requests, request -> fetch(table, request, options));
    for (int i = 0; i < answers.size(); i++) {
      try {
        Page page = requireNonNull(Futures.getDone(answers.get(i)));
        meter(reader, table, requests.get(i), access, index, page);
        pages.add(page);
      } catch (ExecutionException e) {
        failure = failure == null ? Failures.of(e) : failure;
      }
    }
    if (failure != null) {
      throw failure;
    }
    return pages;
  }

  private void admit(Table table, Read request) {
    check();
    if (reads != null && !table.isTemporary()) {
      reads.admit(table, request, context.store(table));
    }
  }

  private RequestOptions options(Table table) {
    ReadView view = view(table);
    return view == null ? context.options(table) : context.options(table).withView(view);
  }

  private Page fetch(Table table, Read request, RequestOptions options) {
    Page page = context.store(table).read(request, options);
    context.databases().checkUnaltered(table.schema(), request, options.view());
    return page;
  }

  private void meter(
      Object reader,
      Table table,
      Read request,
      Access access,
      @Nullable IndexDef index,
      Page page) {
    context.workload(table).read(request, index);
    context.meter().read(access, index == null ? null : index.name(), page);
    if (observer != null) {
      observer.read(reader, table, request, page);
    }
    PlanProfile profile = context.scope().profile();
    if (profile != null) {
      profile.add(reader, access, page);
    }
    if (checksReads() && !table.isTemporary()) {
      requireNonNull(reads).add(table, request, page);
      checkReadRoom();
    }
    double most = context.settings().maxReadUnits();
    if (context.meter().readUnits() > most) {
      throw ErrorCode.READ_UNITS.error(
          "Reading table %s took this statement to %s read units, past maxReadUnits = %s. Narrow its keys, add a LIMIT, or raise maxReadUnits."
              .formatted(table, Amounts.units(context.meter().readUnits()), Amounts.units(most)));
    }
  }
}
