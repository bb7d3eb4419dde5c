package dev.partita.sql.constraint;

import dev.partita.sql.access.ScanPath;
import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.GuardValue;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.Transaction;
import dev.partita.sql.txn.WriteSet;
import dev.partita.sql.write.mutation.Mutation;
import dev.partita.sql.write.mutation.RowExpander;
import dev.partita.sql.write.sink.BufferedSink;
import dev.partita.sql.write.sink.WriteSetBuilder;
import dev.partita.store.item.Item;
import dev.partita.store.request.Selection;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Keeps the UNIQUEs and foreign keys of one database through one attempt at a statement. */
public final class ConstraintEnforcer {
  private final StatementContext context;
  private final Schema schema;
  private final QueryExecution reading;
  private final ForeignKeyLinks links;

  /** The database is the home of {@code schema}. */
  public ConstraintEnforcer(StatementContext context, Schema schema) {
    this(context, schema, Set.of());
  }

  ConstraintEnforcer(StatementContext context, Schema schema, Set<String> emptied) {
    this(
        context,
        schema,
        new ForeignKeyLinks(
            schema.home(), context.databases().integrity(schema.home().name()), emptied));
  }

  private ConstraintEnforcer(StatementContext context, Schema schema, ForeignKeyLinks links) {
    this.context = context;
    this.schema = schema;
    this.links = links;
    this.reading = new QueryExecution(context.forConstraints(), 0, new Object[0]);
  }

  /** For a planned statement that writes {@code table}. */
  public static ConstraintEnforcer of(StatementContext context, Table table) {
    return new ConstraintEnforcer(context, context.databases().planned().in(table.schema()));
  }

  /** The same, but reading no snapshot, for work that must see what it has written itself. */
  ConstraintEnforcer live() {
    ConstraintEnforcer live = new ConstraintEnforcer(context, schema, links);
    live.reading.expectOneRead();
    return live;
  }

  /** Adds a statement's changes, and all that follows from them, to its transaction. */
  public void buffer(Iterator<RowChange> changes, BufferedSink sink, Transaction transaction) {
    PendingItems items = items(transaction.writes());
    ChangedRows rows = withActions(collect(changes), items);
    GuardWriter guards =
        writer(transaction.writes(), items, true, transaction.timing()::isDeferred);
    guards.note(rows);
    sink.write(
        mutations(rows).iterator(),
        () -> {
          transaction.locks().lock(guards.locks(), false);
          guards.write();
        });
  }

  /**
   * All that a statement writes which commits by itself.
   *
   * @param verifies whether to read the guard items, and not take them to be as the rows imply
   */
  public WriteSet writeSet(Iterator<RowChange> changes, boolean verifies) {
    return writeSet(withActions(collect(changes), stored()), verifies);
  }

  WriteSet writeSet(ChangedRows rows, boolean verifies) {
    WriteSet writes = new WriteSet();
    new WriteSetBuilder(writes).addUnverified(mutations(rows));
    GuardWriter guards = writer(writes, items(writes), verifies, constraint -> false);
    guards.note(rows);
    guards.write();
    return writes;
  }

  /**
   * Fails if the rows would violate a constraint or a primary key. Gives the items as they would
   * be.
   */
  PendingItems rehearse(ChangedRows rows) {
    WriteSet writes = new WriteSet();
    new WriteSetBuilder(writes)
        .addVerified(
            reading, mutations(rows).stream().flatMap(each -> each.items().stream()).toList());
    PendingItems items = items(writes);
    GuardWriter guards = writer(writes, items, true, constraint -> false);
    guards.note(rows);
    guards.write();
    return items;
  }

  /** Makes the checks that were left in a write set, for the constraints that are {@code due}. */
  public void settle(WriteSet writes, Predicate<GuardTable> due) {
    GuardWriter guards = verifier(writes);
    new LinkedHashSet<>(writes.deferred())
        .stream().filter(check -> due.test(check.guards())).forEach(guards::note);
    guards.write();
  }

  private List<RowChange> collect(Iterator<RowChange> changes) {
    List<RowChange> all = new ArrayList<>();
    Reservation memory = reading.reserve(this);
    while (changes.hasNext()) {
      RowChange change = changes.next();
      ChangedRows.reserve(memory, HeapSize.ofChange(change.result()), change, all.size());
      all.add(change);
    }
    return all;
  }

  ChangedRows withActions(List<RowChange> changes, PendingItems items) {
    ChangedRows rows = rows();
    rows.addAll(changes, items);
    addActions(rows, items);
    return rows;
  }

  void addActions(ChangedRows rows, PendingItems items) {
    new ReferentialActions(context, schema, links, items, rows).run();
  }

  /** It takes over the memory of the last that this enforcer gave. */
  ChangedRows rows() {
    return new ChangedRows(links, reading.reserve(this));
  }

  private List<Mutation> mutations(ChangedRows rows) {
    List<Mutation> mutations = new ArrayList<>(rows.all().size());
    for (RowChange row : rows.all()) {
      mutations.add(RowExpander.expand(context, row));
    }
    return mutations;
  }

  /** Items as they are stored, none of which has been read yet. */
  PendingItems stored() {
    return items(new WriteSet());
  }

  /** A writer that reads the items, and reports every violation at once. */
  GuardWriter verifier(WriteSet writes) {
    return writer(writes, items(writes), true, constraint -> false);
  }

  PendingItems items(WriteSet writes) {
    return new PendingItems(reading, writes);
  }

  GuardWriter writer(
      WriteSet writes, PendingItems items, boolean verifies, Predicate<GuardTable> deferred) {
    return new GuardWriter(links, writes, items, context.store().limits(), verifies, deferred);
  }

  void requireStoredParent(ForeignKeyLink link, GuardValue value) {
    GuardWriter guards = verifier(new WriteSet());
    guards.noteNeeded(link, value);
    guards.write();
  }

  /** Every item of a table, as it is stored. */
  Iterator<Item> scan(Table table) {
    return new ScanPath(table, "A constraint must see every row.")
        .items(reading, Operator.ALL_ROWS, null, Selection.ALL);
  }

  boolean readsOneMoment(Table table) {
    return reading.readsOneMoment(table);
  }

  ForeignKeyLinks links() {
    return links;
  }

  StatementContext context() {
    return context;
  }
}
