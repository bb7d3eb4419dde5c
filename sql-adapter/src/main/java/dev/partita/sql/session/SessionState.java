package dev.partita.sql.session;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.Deadline;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.ast.Statement;
import dev.partita.sql.catalog.Relation;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.cost.CostMeter;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.setting.Setting;
import dev.partita.sql.setting.Settings;
import dev.partita.sql.txn.Transaction;
import dev.partita.sql.txn.TransactionReads;
import dev.partita.sql.write.CheckedCommit;
import dev.partita.sql.write.sink.BufferedSink;
import dev.partita.store.RemoteCatalog;
import dev.partita.store.RequestOptions;
import dev.partita.store.Staleness;
import dev.partita.store.Store;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** What statements can change about a session: its settings and its transaction. */
final class SessionState {
  private final SessionDatabases databases;
  private final Settings initial;

  /** Held for each call on the session, so that they run one at a time. */
  final Object lock = new Object();

  final Transaction transaction = new Transaction();

  volatile Settings settings;
  volatile boolean autoCommit = true;

  /** Between BEGIN and its end. */
  private volatile boolean begun;

  volatile boolean readOnly;

  SessionState(SessionDatabases databases, Settings settings) {
    this.databases = databases;
    this.initial = adopted(settings.withZoneFixed(), ErrorCode.CANNOT_OPEN);
    this.settings = paced(initial);
  }

  /** The open transaction, or null in autocommit. */
  @Nullable Transaction open() {
    return autoCommit && !begun ? null : transaction;
  }

  /**
   * How one statement's requests are made. What is read in order to write must not come from a slow
   * replica, whatever it is billed as.
   */
  RequestOptions options(boolean toWrite, Deadline deadline) {
    Staleness staleness = toWrite ? Staleness.GLOBAL_INDEXES : Staleness.ANY;
    return new RequestOptions(
        deadline, databases.timeouts, settings.throttle(), staleness, null, null);
  }

  Transaction requireOpen() {
    if (open() == null) {
      throw ErrorCode.BAD_SAVEPOINT.error(
          "Savepoints need a transaction. Turn autocommit off, or run BEGIN first.");
    }
    return transaction;
  }

  void checkWritable(SessionDatabase target) {
    if (target.readOnly) {
      throw ErrorCode.READ_ONLY.error(
          "The database %s is read-only. Attach it without readOnly=true to write."
              .formatted(target.name));
    } else if (settings.readOnly() || readOnly) {
      throw ErrorCode.READ_ONLY.error(
          settings.readOnly()
              ? "This connection is read-only. Connect without readOnly=true to write."
              : "This connection is read-only. Call setReadOnly(false) to write.");
    }
  }

  /** The commit writes the lock version of each row that the transaction holds. */
  void checkLockable(Table table) {
    try {
      checkWritable(databases.named(table.schema()));
    } catch (PartitaException refused) {
      throw refused.at("FOR UPDATE and FOR SHARE write to the rows that they lock");
    }
  }

  /** Keeps changes of definition out while a statement writes. */
  void startWriting(SessionDatabase target, Deadline deadline) {
    target.database.lock().startWriting(writesAlone(target), deadline);
  }

  void stopWriting(SessionDatabase target) {
    target.database.lock().stopWriting(writesAlone(target));
  }

  /** A statement in autocommit has no commit to check its reads, so it keeps other writers out. */
  private boolean writesAlone(SessionDatabase target) {
    return transaction.reads().isKept() && open() == null && target.simulated;
  }

  /** Called before each statement of the open transaction, which fails if its tables are gone. */
  void checkTables(Schema schema) {
    for (SessionDatabase each : databases.all()) {
      each.checkTables(transaction, each.in(schema));
    }
  }

  /** Ends the transaction, whether or not it can be written. */
  void commit(CostMeter meter, Deadline deadline) {
    begun = false;
    try {
      flush(meter, deadline);
    } finally {
      endTemporaries();
    }
  }

  void rollback() {
    begun = false;
    transaction.end(false);
    endTemporaries();
  }

  private void flush(CostMeter meter, Deadline deadline) {
    Capacity before = meter.capacity();
    try {
      if (!transaction.reads().isEmpty()) {
        commitChecked(meter, deadline);
      } else if (transaction.writes().size() > 0) {
        SessionDatabase target = databases.named(transaction.writes().schema());
        target.database.lock().startWriting(deadline);
        try {
          target.checkTables(transaction, target.namespace());
          BufferedSink.commit(
              transaction.writes(),
              UnaryOperator.identity(),
              target.store,
              options(true, deadline),
              meter);
        } finally {
          target.database.lock().stopWriting();
        }
      }
      transaction.undo().clear();
    } finally {
      transaction.ledger().committed(transaction.writes(), meter, before);
      // A commit that failed may have been applied all the same.
      transaction.end(true);
    }
  }

  private void commitChecked(CostMeter meter, Deadline deadline) {
    TransactionReads reads = transaction.reads();
    SessionDatabase target = databases.named(reads.tables().iterator().next().schema());
    CheckedCommit commit =
        new CheckedCommit(reads, target.store, options(true, deadline), settings, meter);
    if (transaction.writes().size() == 0) {
      commit.checkTables(target.namespace());
      commit.verify();
      return;
    }
    boolean alone = commit.needsExclusion();
    target.database.lock().startWriting(alone, deadline);
    try {
      target.checkTables(transaction, target.namespace());
      commit.checkTables(target.namespace());
      commit.write(transaction.writes());
    } finally {
      target.database.lock().stopWriting(alone);
    }
  }

  /** Commits the open transaction, and changes a definition of {@code target}. */
  void define(SessionDatabase target, Definition definition, StatementContext context) {
    checkWritable(target);
    if (target.name.equals(Schema.TEMPORARY)) {
      defineTemporary(target, definition, context);
      return;
    } else if (definition instanceof Definition.DropAll && !target.simulated) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "DROP ALL OBJECTS is for the embedded store. Here it would drop every table in the account, whoever made it. Name the tables in DROP TABLE.");
    }
    flush(context.meter(), context.deadline());
    Supplier<Schema> schema = () -> databases.schema().defining(target.name);
    databases.own().database.log().redefined();
    // Listing all tables before each new one would make creating many quadratic. The service itself
    // refuses a name that is taken.
    if (definition instanceof Definition.CreateTable create
        && isNewName(create.name(), schema.get())) {
      Schema known = databases.schema();
      try {
        target.database.define(definition, context, schema);
        return;
      } catch (PartitaException e) {
        if (!databases.mayBeOutdated(known, e, context.deadline())) {
          throw e;
        }
      }
    } else {
      // What changes or destroys a table must see it as other programs have left it.
      if (!(definition instanceof Definition.CreateTable
          || definition instanceof Definition.CreateView)) {
        target.store.remoteCatalog().ifPresent(RemoteCatalog::invalidateDescriptions);
      }
      target.refresh(context.deadline());
    }
    target.database.define(definition, context, schema);
  }

  private static boolean isNewName(List<String> name, Schema schema) {
    String holder = name.size() > 1 ? name.get(0) : schema.searched().get(0);
    return schema.exactSchema(holder) != null
        && schema.home().exactName(schema.storedName(holder, Util.last(name))) == null;
  }

  /**
   * The database that a definition changes. That of the temporary tables is opened for the first.
   */
  SessionDatabase definedBy(Definition definition) {
    List<String> name =
        definition instanceof Definition.CreateTemporary create
            ? create.table().name()
            : definition instanceof Definition.CreateTable create ? create.name() : List.of();
    boolean named = name.size() == 2 && name.get(0).equalsIgnoreCase(Schema.TEMPORARY);
    if (!named && !(definition instanceof Definition.CreateTemporary)) {
      return databases.definedBy(definition);
    }
    Relation taken = name.size() > 1 ? databases.schema().find(name) : null;
    if (taken != null && !taken.schema().equals(Schema.TEMPORARY)) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "%s already exists. To hide it behind a temporary table, leave the schema out of the name."
              .formatted(taken.label()));
    }
    databases.openTemporary(this::open);
    return databases.named(Schema.TEMPORARY);
  }

  /** No other connection sees it, so the open transaction goes on. */
  private void defineTemporary(
      SessionDatabase target, Definition definition, StatementContext context) {
    Supplier<Schema> schema = () -> databases.schema().defining(target.name);
    if (definition instanceof Definition.CreateTemporary create) {
      String name = schema.get().newName(create.table().name());
      boolean isNew = target.namespace().exactName(name) == null;
      target.database.define(create.table(), context, schema);
      if (isNew) {
        databases.openTemporary(this::open).setOnCommit(name, create.onCommit());
      }
    } else {
      target.database.define(definition, context, schema);
    }
  }

  /** Does what temporary tables ask for ON COMMIT. In autocommit that follows each statement. */
  void endTemporaries() {
    TemporaryStore temporary = databases.temporary();
    if (temporary != null) {
      temporary.endTransaction();
    }
  }

  /** Runs a statement that needs no plan, defines nothing and gives no rows. */
  void run(Statement statement, StatementContext context) {
    if (statement instanceof Statement.SetOption set) {
      if (set.name() == null || Statement.SetSearchPath.isCalled(set.name())) {
        databases.setSearchPath(null, context.deadline());
      }
      if (!Statement.SetSearchPath.isCalled(set.name())) {
        set(set);
      }
    } else if (statement instanceof Statement.SetSearchPath set && set.mustExist()) {
      databases.setCurrent(requireNonNull(set.schemas()).get(0), context.deadline());
    } else if (statement instanceof Statement.SetSearchPath set) {
      databases.setSearchPath(set.schemas(), context.deadline());
    } else if (statement instanceof Statement.Begin begin) {
      if (begin.level() != null) {
        transaction.isolate(begin.level());
      }
      begun = true;
    } else if (statement instanceof Statement.SetIsolation set && set.forSession()) {
      transaction.isolateLater(set.level());
    } else if (statement instanceof Statement.SetIsolation set) {
      transaction.isolate(set.level());
    } else if (statement instanceof Statement.Rollback rollback && rollback.savepoint() != null) {
      requireOpen().rollbackTo(transaction.named(rollback.savepoint()));
    } else if (statement instanceof Statement.Savepoint savepoint) {
      requireOpen().savepoint(savepoint.name());
    } else if (statement instanceof Statement.Release release) {
      requireOpen().release(transaction.named(release.name()));
    } else if (statement instanceof Statement.Shutdown) {
      checkWritable(databases.own());
      databases.own().database.shutDown();
    } else if (statement instanceof Statement.Commit) {
      commit(context.meter(), context.deadline());
    } else {
      rollback();
    }
  }

  private void set(Statement.SetOption set) {
    if (set.name() == null) {
      settings = paced(initial);
      return;
    }
    Setting setting = Setting.named(set.name());
    if (!setting.isChangeable()) {
      throw ErrorCode.BAD_VALUE.error(
          "%s is fixed when a %s opens. Give it in the URL."
              .formatted(setting.key(), setting.isDatabaseWide() ? "database" : "connection"));
    }
    String value = Objects.requireNonNullElse(set.value(), initial.get(setting));
    settings = paced(adopted(settings.with(setting, value), ErrorCode.BAD_VALUE));
  }

  /** Has the stores keep to the rates of these settings. Temporary tables are free. */
  private Settings paced(Settings chosen) {
    databases.all().stream()
        .filter(target -> !target.name.equals(Schema.TEMPORARY))
        .forEach(target -> target.store.setRates(chosen.readRate(), chosen.writeRate()));
    return chosen;
  }

  private Settings adopted(Settings wanted, ErrorCode refusal) {
    return wanted
        .checkedFor(databases.own().store, refusal)
        .withSetupApplied(
            databases.all().stream()
                .filter(target -> !target.name.equals(Schema.TEMPORARY))
                .<Store>map(target -> target.store)
                .toList());
  }
}
