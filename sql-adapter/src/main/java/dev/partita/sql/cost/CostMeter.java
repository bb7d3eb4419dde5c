package dev.partita.sql.cost;

import com.google.common.collect.ImmutableList;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.request.Page;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds up what one statement consumes. Written by one thread at a time. */
public final class CostMeter {
  private @Nullable Access access;
  private @Nullable String indexName;
  private double readUnits;
  private double writeUnits;
  private long itemsRead;
  private long itemsReturned;
  private long bytesRead;
  private long requests;
  private List<Warning> warnings = List.of();

  /** Where the same amounts are summed with those of other runs. */
  private StatementTotals.@Nullable Part totals;

  private Cost flushed = Cost.NONE;

  /**
   * Counts this as one more call in {@code sums}. What it consumes later reaches them on a flush.
   */
  public void countIn(StatementTotals sums) {
    StatementTotals.Part part = sums.partOfThread();
    handIn(part, 1);
    totals = part;
  }

  public void flush() {
    StatementTotals.Part part = totals;
    if (part != null
        && (requests != flushed.requests() || itemsReturned != flushed.itemsReturned())) {
      handIn(part, 0);
    }
  }

  private void handIn(StatementTotals.Part part, int calls) {
    synchronized (part) {
      Cost now = cost();
      part.calls += calls;
      part.consumed.add(now, flushed);
      flushed = now;
    }
  }

  /** Adds what another statement consumed between {@code before} and {@code now}. */
  void add(Cost now, Cost before) {
    reached(now.access(), now.indexName());
    readUnits += now.readUnits() - before.readUnits();
    writeUnits += now.writeUnits() - before.writeUnits();
    itemsRead += now.itemsRead() - before.itemsRead();
    itemsReturned += now.itemsReturned() - before.itemsReturned();
    bytesRead += now.bytesRead() - before.bytesRead();
    requests += now.requests() - before.requests();
  }

  private void reached(@Nullable Access how, @Nullable String index) {
    if (how != null && (access == null || how.compareTo(access) > 0)) {
      access = how;
      indexName = index;
    }
  }

  public void read(Access how, @Nullable String index, Page page) {
    reached(how, index);
    itemsRead += page.itemsRead();
    bytesRead += page.bytesRead();

    used(page.used());
  }

  public void used(Capacity capacity) {
    readUnits += capacity.readUnits();
    writeUnits += capacity.writeUnits();
    requests += capacity.requests();
  }

  public void returned(long rows) {
    itemsReturned += rows;
  }

  public boolean hasWarned(Warning.Kind kind) {
    return !warnings.isEmpty() && warnings.stream().anyMatch(warning -> warning.kind() == kind);
  }

  public void warn(Warning.Kind kind, String message) {
    if (!hasWarned(kind)) {
      warnings =
          ImmutableList.<Warning>builder().addAll(warnings).add(new Warning(kind, message)).build();
    }
  }

  public List<Warning> warnings() {
    return warnings;
  }

  public double readUnits() {
    return readUnits;
  }

  public Cost cost() {
    return new Cost(
        access, indexName, readUnits, writeUnits, itemsRead, itemsReturned, bytesRead, requests);
  }
}
