package dev.partita.sql.cost;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.request.Page;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds up what one statement consumes. Written by one thread at a time. */
public final class CostMeter {
  private @Nullable Access access;
  private @Nullable String indexName;
  private Capacity used = Capacity.NONE;
  private long itemsRead;
  private long itemsReturned;
  private long bytesRead;
  private volatile long rowsWritten;
  private List<Warning> warnings = List.of();

  /** Where the same amounts are summed with those of other runs. */
  private StatementTotals.@Nullable Part totals;

  /** The totals of its first statement that ran a plan, and the runs that the forecast covers. */
  private @Nullable StatementTotals shape;

  private int runs;

  // What the totals have been given so far.
  private Capacity flushedCapacity = Capacity.NONE;
  private long flushedItemsRead;
  private long flushedItemsReturned;
  private long flushedBytesRead;

  /**
   * Counts this as one more call in {@code sums}. What it consumes later reaches them on a flush.
   */
  public void countIn(StatementTotals sums) {
    StatementTotals.Part part = sums.partOfThread();
    handIn(part, 1);
    totals = part;
  }

  /** Null until a plan has run. All of a batch is then counted under that statement. */
  public @Nullable StatementTotals shape() {
    return shape;
  }

  public void setShape(StatementTotals shape) {
    this.shape = shape;
  }

  /**
   * Counts a run for the forecast, and returns about how many of its shape this thread has made.
   */
  public long countRun() {
    return requireNonNull(shape).partOfThread().forecastRuns + runs++;
  }

  /** Keeps units out of its totals, since they are added to those of other statements. */
  public void passOn(Capacity capacity) {
    flushedCapacity = flushedCapacity.plus(capacity);
  }

  public void flush() {
    StatementTotals.Part part = totals;
    if (part != null
        && (used.requests() != flushedCapacity.requests()
            || itemsReturned != flushedItemsReturned)) {
      handIn(part, 0);
    }
  }

  @SuppressWarnings("ReferenceEquality") // Each request gives it a new one.
  private void handIn(StatementTotals.Part part, int calls) {
    synchronized (part) {
      // Each amount is read once, since another thread may be adding to it.
      Capacity capacity = used;
      long read = itemsRead;
      long returned = itemsReturned;
      long bytes = bytesRead;
      part.calls += calls;
      part.forecastCalls += runs > 0 ? calls : 0;
      part.forecastRuns += runs;
      runs = 0;
      if (capacity != flushedCapacity) {
        part.lines.add(capacity).subtract(flushedCapacity);
        part.requests += capacity.requests() - flushedCapacity.requests();
      }
      part.counts.add(
          access,
          indexName,
          read - flushedItemsRead,
          returned - flushedItemsReturned,
          bytes - flushedBytesRead);
      flushedCapacity = capacity;
      flushedItemsRead = read;
      flushedItemsReturned = returned;
      flushedBytesRead = bytes;
    }
  }

  /** Adds another meter's access and counts, but not its capacity. */
  void addCounts(CostMeter other) {
    add(other.access, other.indexName, other.itemsRead, other.itemsReturned, other.bytesRead);
  }

  private void add(
      @Nullable Access how, @Nullable String index, long read, long returned, long bytes) {
    if (how != null && (access == null || how.compareTo(access) > 0)) {
      access = how;
      indexName = index;
    }
    itemsRead += read;
    itemsReturned += returned;
    bytesRead += bytes;
  }

  public void read(Access how, @Nullable String index, Page page) {
    add(how, index, page.itemsRead(), 0, page.bytesRead());
    used(page.used());
  }

  /** Says how the reads that follow find their rows, which their own requests do not show. */
  public void reached(Access how, String index) {
    add(how, index, 0, 0, 0);
  }

  public void used(Capacity capacity) {
    used = used.plus(capacity);
  }

  public void returned(long rows) {
    itemsReturned += rows;
  }

  /** The rows that a write which is not atomic has made final so far. Any thread may ask. */
  public long rowsWritten() {
    return rowsWritten;
  }

  public void setRowsWritten(long rows) {
    rowsWritten = rows;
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
    return used.readUnits();
  }

  public long itemsRead() {
    return itemsRead;
  }

  public long itemsReturned() {
    return itemsReturned;
  }

  /** Its units by table and index. */
  public Capacity capacity() {
    return used;
  }

  public Cost cost() {
    return new Cost(
        access,
        indexName,
        used.readUnits(),
        used.writeUnits(),
        itemsRead,
        itemsReturned,
        bytesRead,
        used.requests());
  }
}
