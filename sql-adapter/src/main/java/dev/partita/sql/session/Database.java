package dev.partita.sql.session;

import dev.partita.sql.Deadline;
import dev.partita.sql.advice.Workload;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.cost.CostMeter;
import dev.partita.sql.ddl.DdlExecutor;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.forecast.Expectations;
import dev.partita.sql.setting.Settings;
import dev.partita.sql.sys.StatementLog;
import dev.partita.sql.txn.LockManager;
import dev.partita.sql.txn.ReferentialIntegrity;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.item.Item;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What the users of one database share besides its store: SQL sessions, and any other front end.
 */
public final class Database {
  private final Runnable onShutdown;
  final Supplier<ScratchStore> scratch;
  private final StatementLog log = new StatementLog();
  private final Workload workload = new Workload();

  private final DefinitionLock lock = new DefinitionLock();

  private final LockManager rowLocks = new LockManager();
  private final ReferentialIntegrity integrity = new ReferentialIntegrity();
  private final SampleCache samples = new SampleCache();
  private final DatabaseSnapshots snapshots = new DatabaseSnapshots(this);
  private volatile String location =
      "memory " + Long.toHexString(ThreadLocalRandom.current().nextLong());
  private volatile boolean shutDown;
  private volatile Runnable beforeShutdown = () -> {};
  private volatile BiConsumer<String, CostMeter> observer = (sql, meter) -> {};

  /**
   * {@code onShutdown} runs once, for the first SHUTDOWN; every session is closed from then on.
   * {@code scratch} is asked once by each session that has temporary tables.
   */
  public Database(Runnable onShutdown, Supplier<ScratchStore> scratch) {
    this.scratch = scratch;
    this.onShutdown = onShutdown;
  }

  /** Opens a session that reaches the database through {@code store}, with others as schemas. */
  public Session connect(Store store, Settings settings, List<Attachment> attached) {
    Attachment own = new Attachment(Schema.NAME, this, store, false);
    return new Session(
        new SessionDatabases(Stream.concat(Stream.of(own), attached.stream()).toList()), settings);
  }

  /** {@code last} runs at SHUTDOWN, while sessions can still be opened. */
  public void beforeShutdown(Runnable last) {
    this.beforeShutdown = last;
  }

  /** See {@link StatementLog#expectByFile}. */
  public void expectByFile(Expectations stated, boolean shared) {
    log.expectByFile(stated, shared);
  }

  /** Shows {@code observer} each statement that any session runs, with what it consumes. */
  public void observe(BiConsumer<String, CostMeter> observer) {
    this.observer = observer;
  }

  /**
   * Enters a statement or a request in {@code sys.statements}, among the calls of {@code label}.
   */
  public void count(String sql, String label, CostMeter meter) {
    meter.countIn(log.of(label));
    observer.accept(sql, meter);
  }

  /**
   * Notes that the definitions may have changed since {@code before}, other than by a statement.
   */
  public void redefined(Catalog before, Store store, RequestOptions options) {
    log.redefined();
    // A statement may have dropped a table that is made again here.
    samples.keepFor(before);
    samples.keepFor(store.catalog(options));
    workload.redefined(before, store, options);
  }

  /** Has SQL list the attributes of an item that was stored in a table with no declaration. */
  public void stored(TableDef table, Item item) {
    samples.widen(table, item);
  }

  public DatabaseSnapshots snapshots() {
    return snapshots;
  }

  /** Says where a database is that outlasts this process, in words with no secret in them. */
  public void setLocation(String location) {
    this.location = location;
  }

  String location() {
    return location;
  }

  SampleCache samples() {
    return samples;
  }

  /** How its tables and indexes are read, which {@code sys.advice} rests on. */
  public Workload workload() {
    return workload;
  }

  public StatementLog log() {
    return log;
  }

  /** Whoever writes or changes a definition holds it meanwhile. */
  public DefinitionLock lock() {
    return lock;
  }

  ReferentialIntegrity integrity() {
    return integrity;
  }

  public LockManager rowLocks() {
    return rowLocks;
  }

  /** {@code schema} is asked once nothing else can change it, and has this database as its home. */
  void define(Definition definition, StatementContext context, Supplier<Schema> schema) {
    if (definition instanceof Definition.CreateIndex create
        && !create.unique()
        && new DdlExecutor(context, schema.get()).needsTuples(create)) {
      // Writes that are under way end first, and the later ones keep the index's tuples.
      alone(
          context.deadline(),
          () -> {
            new DdlExecutor(context, schema.get()).announce(create);
            return true;
          });
    }
    // An index is filled while others write.
    boolean alone = !(definition instanceof Definition.CreateIndex index && !index.unique());
    lock.startDefining(alone, context.deadline());
    try {
      Store store = context.store();
      Catalog before = store.catalog(context.options());
      DdlExecutor definer = new DdlExecutor(context, schema.get());
      try {
        if (alone) {
          store.atomically(
              context.options(),
              () -> {
                definer.run(definition);
                return true;
              });
        } else {
          definer.run(definition);
        }
      } finally {
        workload.redefined(before, store, context.options());
      }
    } finally {
      lock.stopDefining();
    }
  }

  /** Runs {@code work} while nothing else writes or changes a definition. */
  <T> T alone(Deadline deadline, Supplier<T> work) {
    lock.startDefining(true, deadline);
    try {
      return work.get();
    } finally {
      lock.stopDefining();
    }
  }

  synchronized void shutDown() {
    if (!shutDown) {
      beforeShutdown.run();
      shutDown = true;
      onShutdown.run();
    }
  }

  boolean isShutDown() {
    return shutDown;
  }
}
