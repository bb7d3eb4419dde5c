package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.send;
import static dev.partita.store.Fixtures.sized;
import static dev.partita.store.Fixtures.text;
import static dev.partita.store.Fixtures.withTable;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.partita.store.Fixtures;
import dev.partita.store.NetworkTimeout;
import dev.partita.store.RequestOptions;
import dev.partita.store.Simulation;
import dev.partita.store.Staleness;
import dev.partita.store.Store;
import dev.partita.store.Throttle;
import dev.partita.store.WaitPolicy;
import dev.partita.store.embedded.storage.Disk;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.request.WriteResult;
import dev.partita.store.simulation.PartitionStats;
import dev.partita.store.simulation.StreamRecord;
import dev.partita.store.simulation.Usage;
import dev.partita.store.table.Features;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.Throughput;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** A database on a manual clock, with one table {@code t}, as one connection sees it. */
record Lab(EmbeddedDatabase database, Store store) implements AutoCloseable {
  static DatabaseOptions manual() {
    return Databases.withClock(new ManualClock());
  }

  static Lag lag(int replica, int index, int region, int expiry, int adaptive) {
    return new Lag(
        Duration.ofSeconds(replica),
        Duration.ofSeconds(index),
        Duration.ofSeconds(region),
        Duration.ofSeconds(expiry),
        Duration.ofSeconds(adaptive));
  }

  static TableDef provisioned(long reads, long writes, IndexDef... indexes) {
    return new TableDef("t", PK, List.of(indexes), new Throughput(reads, writes), "");
  }

  /** A global index {@code g} with capacities of its own. */
  static IndexDef provisionedIndex(long reads, long writes) {
    return new IndexDef(
        "g",
        IndexDef.Kind.GLOBAL,
        new KeySchema(text("g"), null),
        null,
        new Throughput(reads, writes));
  }

  static Lab of(TableDef table) {
    return of(manual(), table);
  }

  static Lab of(DatabaseOptions options, TableDef table) {
    return on(EmbeddedDatabase.inMemory(options)).create(table);
  }

  static Lab on(Disk disk, DatabaseOptions options) {
    return on(EmbeddedDatabase.open(disk, Databases.TINY, options));
  }

  static Lab on(EmbeddedDatabase database) {
    return new Lab(database, database.connect(Databases.SYNC));
  }

  Lab create(TableDef table) {
    withTable(store, table);
    return this;
  }

  Lab in(String region) {
    return new Lab(database, database.connect(new StoreOptions(true, region)));
  }

  Lab throttled(Throttle throttle, WaitPolicy waitPolicy) {
    return new Lab(
        database,
        new StoreWithOptions(
            store,
            new RequestOptions(
                waitPolicy, NetworkTimeout.NONE, throttle, Staleness.ANY, null, null)));
  }

  Store reading(Staleness staleness) {
    return new StoreWithOptions(store, DEFAULTS.withStaleness(staleness));
  }

  Lab failing() {
    return throttled(Throttle.FAIL, WaitPolicy.ENDLESS);
  }

  Simulation simulation() {
    return store.simulation().orElseThrow();
  }

  void advance(long seconds) {
    simulation()
        .advanceClock(
            Duration.ofSeconds(seconds),
            store instanceof StoreWithOptions with ? with.fixed() : DEFAULTS);
  }

  void alter(Features features) {
    store.alter(Fixtures.updateTable("t", null, "", features), DEFAULTS);
  }

  WriteResult write(Item item) {
    return send(store, put(item));
  }

  /** Spends so many write units on one key. */
  void spend(String key, int units) {
    for (int left = units; left > 0; left -= 100) {
      write(sized(1024 * Math.min(100, left), "pk", key));
    }
  }

  /** How many times {@code request} succeeds before it is throttled, up to {@code most}. */
  static int untilThrottled(int most, IntConsumer request) {
    for (int i = 0; i < most; i++) {
      try {
        request.accept(i);
      } catch (PartitaException e) {
        assertThat(e.code()).isEqualTo(ErrorCode.THROTTLED);
        return i;
      }
    }
    return most;
  }

  List<PartitionStats> partitions() {
    return simulation().partitions("t");
  }

  Usage usage() {
    return partitions().stream().map(PartitionStats::usage).reduce(Usage.NONE, Usage::plus);
  }

  List<StreamRecord> changes() {
    List<StreamRecord> all = new ArrayList<>();
    for (List<StreamRecord> page = simulation().changes("t", 0, 1000);
        !page.isEmpty();
        page = simulation().changes("t", Iterables.getLast(page).seq(), 1000)) {
      all.addAll(page);
    }
    return all;
  }

  @Override
  public void close() {
    database.close();
  }
}
