package dev.partita.junit;

import dev.partita.sql.cost.Cost;
import dev.partita.sql.cost.CostMeter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hears of every statement in a database, and works out what each consumed during a block. */
final class CostRecorder {
  /**
   * A query goes on consuming while its rows are read, perhaps in a later block. Only its result
   * keeps its meter alive, so a test that runs a million statements does not keep them here.
   */
  private final Map<CostMeter, String> running = new WeakHashMap<>();

  private final List<Recording> recordings = new ArrayList<>();

  synchronized void add(String sql, CostMeter meter) {
    running.put(meter, sql);
    recordings.forEach(recording -> recording.entries.add(new Entry(sql, meter, null)));
  }

  synchronized Recording open() {
    Recording recording = new Recording();
    running.forEach((meter, sql) -> recording.entries.add(new Entry(sql, meter, meter.cost())));
    recordings.add(recording);
    return recording;
  }

  /** {@code before} is what the statement had consumed when the block began, if it is older. */
  private record Entry(String sql, CostMeter meter, @Nullable Cost before) {
    Stream<Bill.Charge> line() {
      Cost now = meter.cost();
      if (before == null) {
        return Stream.of(new Bill.Charge(sql, now));
      }
      return now.requests() == before.requests()
          ? Stream.empty()
          : Stream.of(
              new Bill.Charge(
                  sql,
                  new Cost(
                      now.access(),
                      now.indexName(),
                      now.readUnits() - before.readUnits(),
                      now.writeUnits() - before.writeUnits(),
                      now.itemsRead() - before.itemsRead(),
                      now.itemsReturned() - before.itemsReturned(),
                      now.bytesRead() - before.bytesRead(),
                      now.requests() - before.requests())));
    }
  }

  /** The statements of one block. */
  final class Recording implements AutoCloseable {
    private final List<Entry> entries = new ArrayList<>();

    List<Bill.Charge> lines() {
      synchronized (CostRecorder.this) {
        return entries.stream().flatMap(Entry::line).toList();
      }
    }

    @Override
    public void close() {
      synchronized (CostRecorder.this) {
        recordings.remove(this);
      }
    }
  }
}
