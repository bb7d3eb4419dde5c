package dev.partita.sql.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.partita.sql.Deadline;
import dev.partita.sql.catalog.CatalogBrowsing;
import dev.partita.sql.catalog.Declaration;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.forecast.sampling.StatisticsCollector;
import dev.partita.sql.txn.Transaction;
import dev.partita.store.Simulation;
import dev.partita.store.limit.Ability;
import dev.partita.store.pace.PacedStore;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One of a session's databases: its own, one that is attached, or that of its temporary tables. */
final class SessionDatabase {
  final String name;
  final Database database;
  final PacedStore store;
  final boolean readOnly;
  final boolean simulated;

  /** What each sequence last gave this session. */
  final Map<String, Long> currentValues = new ConcurrentHashMap<>();

  /** The session's own database, whose log has all that the session consumes. */
  private final Database billed;

  private final NetworkTimeouts timeouts;
  private final int position;
  private volatile @Nullable Namespace namespace;
  private volatile int samplesSeen;

  /** The definitions that the transaction is known to suit. */
  private @Nullable Namespace checked;

  SessionDatabase(Attachment attachment, int position, Database billed, NetworkTimeouts timeouts) {
    this.timeouts = timeouts;
    this.position = position;
    this.name = attachment.name();
    this.database = attachment.database();
    this.store = new PacedStore(attachment.store());
    this.readOnly = attachment.readOnly();
    this.simulated = store.simulation().isPresent();
    this.billed = billed;
    if (!name.equals(Schema.TEMPORARY)) {
      billed.log().reach(name, this::forForecast);
    }
  }

  /** The same instance until a definition or a sample changes. */
  Namespace namespace() {
    Catalog catalog = store.catalog(timeouts.ambient);
    Namespace known = namespace;
    int samples = database.samples().version();
    if (known == null || !known.isOf(catalog) || samples != samplesSeen) {
      database.samples().keepFor(catalog);
      known =
          new Namespace(
              name,
              catalog,
              simulated,
              !store.limits().can(Ability.CROSS_PARTITION),
              this::describe,
              this::sampled,
              sequence -> store.sequences().find(sequence, timeouts.ambient) != null);
      namespace = known;
      samplesSeen = samples;
    }
    return known;
  }

  /** Its part of one of the session's schemas. */
  Namespace in(Schema schema) {
    return schema.namespaces().get(position);
  }

  /** A sample is a statement of its own, so that no other's cost depends on who came first. */
  private Declaration sampled(TableDef table) {
    String label = "SAMPLE " + Names.label(name, table.name());
    return database
        .samples()
        .of(table, store, timeouts.ambient, meter -> billed.count(label, label, meter))
        .declare(table);
  }

  private void describe(String table) {
    store.remoteCatalog().ifPresent(remote -> remote.describe(table, timeouts.ambient));
  }

  /** Forgets how its tables have been used, which advice and the report rest on. */
  void resetUsage() {
    database.workload().reset();
    Simulation simulation = store.simulation().orElse(null);
    if (simulation != null) {
      for (String table : store.catalog(timeouts.ambient).tables().keySet()) {
        CatalogBrowsing.attempt(
            () -> {
              simulation.resetUsage(table);
              return true;
            });
      }
    }
  }

  /** A cloud store is not asked for its tables, as that takes requests. */
  private StatisticsCollector.Source forForecast() {
    return new StatisticsCollector.Source(
        name,
        store,
        simulated && !database.isShutDown()
            ? CatalogBrowsing.attempt(this::tables).orElse(List.of())
            : List.of());
  }

  private List<Table> tables() {
    Namespace current = namespace();
    return current.tableNames().stream()
        .map(name -> (Table) requireNonNull(current.find(name)))
        .toList();
  }

  /** Asks what other processes have defined. */
  void refresh(Deadline deadline) {
    store
        .remoteCatalog()
        .ifPresent(remote -> remote.refresh(timeouts.ambient.withWaitPolicy(deadline)));
  }

  /** Once this fails it keeps failing, so that no part of the transaction can be committed. */
  void checkTables(Transaction transaction, Namespace now) {
    if (!now.equals(checked)) {
      transaction.checkTables(requireNonNullElse(checked, now), now);
      checked = now;
    }
  }
}
