package dev.partita.sql.exec;

import com.google.common.collect.Sets;
import dev.partita.sql.Deadline;
import dev.partita.sql.Execution;
import dev.partita.sql.advice.Workload;
import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.cost.CostMeter;
import dev.partita.sql.parse.Hint;
import dev.partita.sql.setting.ReadMode;
import dev.partita.sql.setting.Setting;
import dev.partita.sql.setting.Settings;
import dev.partita.sql.txn.LockManager;
import dev.partita.sql.txn.Transaction;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.IndexDef;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a statement runs with.
 *
 * @param store that of the database which it writes or defines; reads ask {@link #store(Table)}
 * @param options go with each of its requests
 * @param writes whether it changes or locks rows
 * @param transaction the open transaction, or null in autocommit
 */
public record StatementContext(
    Store store,
    RequestOptions options,
    Settings settings,
    boolean writes,
    Set<Hint> hints,
    Execution execution,
    @Nullable Transaction transaction,
    SystemRead.Source system,
    DatabaseAccess databases,
    Deadline deadline,
    StatementScope scope)
    implements AutoCloseable {
  /** The store that holds a table. */
  public Store store(Table table) {
    Store other = databases.other(table.schema());
    return other == null ? store : other;
  }

  /** How to read from the store that holds a table. */
  public RequestOptions options(Table table) {
    return databases.other(table.schema()) == null ? options : databases.options();
  }

  public Workload workload(Table table) {
    return databases.workload(table.schema());
  }

  /** The row locks of a table's database, or null with {@code locks=false}. */
  public @Nullable LockManager locks(Table table) {
    return settings.locks() ? databases.locks(table.schema()) : null;
  }

  /** The consistency for reading a table or one of its indexes. */
  public Consistency consistency(@Nullable IndexDef index) {
    boolean eventual =
        settings.consistency() == ReadMode.EVENTUAL || (index != null && index.isGlobal());
    return eventual ? Consistency.EVENTUAL : Consistency.STRONG;
  }

  /** Whether a write of many rows must apply all or none. */
  public boolean isAtomic() {
    return !settings.nonAtomic() && !hints.contains(Hint.NON_ATOMIC);
  }

  /** Whether it has a {@code writeRate}. */
  public boolean pacesWrites() {
    return Double.isFinite(settings.writeRate());
  }

  /** This context, as if the statement had the hint ALLOW_SCAN. */
  public StatementContext allowingScans() {
    return with(store, options, settings, Sets.union(hints, Set.of(Hint.ALLOW_SCAN)), transaction);
  }

  /**
   * This context, for reading what a constraint depends on: strongly, whatever the session says,
   * and as it is stored. The write's own conditions check such reads, so no transaction need.
   */
  public StatementContext forConstraints() {
    Settings strong =
        settings.consistency() == ReadMode.EVENTUAL
            ? settings.with(Setting.CONSISTENCY, "strong")
            : settings;
    return with(store, options, strong, Set.of(Hint.ALLOW_SCAN), null);
  }

  /** This context, on another store or with other options. */
  public StatementContext on(Store other, RequestOptions otherOptions) {
    return with(other, otherOptions, settings, hints, transaction);
  }

  private StatementContext with(
      Store store,
      RequestOptions options,
      Settings settings,
      Set<Hint> hints,
      @Nullable Transaction transaction) {
    return new StatementContext(
        store,
        options,
        settings,
        writes,
        hints,
        execution,
        transaction,
        system,
        databases,
        deadline,
        scope);
  }

  /** Sends a write to {@link #store()}, and meters it. */
  public WriteResult write(WriteRequest request) {
    return metered(store.write(request, options));
  }

  /** Meters a write that was sent to {@link #store()}. */
  public WriteResult metered(WriteResult result) {
    meter().used(result.used());
    RunObserver observer = scope.observer();
    if (observer != null) {
      observer.wrote(result.used());
    }
    return result;
  }

  /** Changes a definition in {@link #store()}, and meters that. */
  public void alter(CatalogChange change) {
    meter().used(store.alter(change, options));
  }

  /** Returns once every other process knows of the definitions so far. */
  public void awaitOtherProcesses() {
    store.remoteCatalog().ifPresent(remote -> remote.awaitPropagation(options));
  }

  /** The next identity of a table in {@link #store()}. */
  public long nextIdentity(String table) {
    return store.nextIdentity(table, options);
  }

  /** Starts to count memory, for a statement that has no {@link QueryExecution} at hand. */
  public Reservation reserve() {
    return scope.memory().newReservation();
  }

  public CostMeter meter() {
    return execution.meter();
  }

  /** Ends the statement. */
  @Override
  public void close() {
    scope.close();
  }
}
