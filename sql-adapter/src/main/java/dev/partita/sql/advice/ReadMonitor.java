package dev.partita.sql.advice;

import com.google.common.collect.AbstractIterator;
import dev.partita.sql.cost.Cost;
import dev.partita.sql.cost.CostMeter;
import dev.partita.sql.expr.Frame;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows one run of a suspect read. It counts apart, so that other threads are seldom met. */
public final class ReadMonitor {
  /** A caller may stop at any row. The first rows are handed in singly, and the rest in lots. */
  private static final int LOT = 64;

  private final WatchedRead suspect;
  private final AtomicReference<ReadStatistics> total;
  private final CostMeter meter;
  private long keptInAll;
  private long runs = 1;
  private double units;
  private long items;
  private long kept;
  private long bytes;
  private long neededBytes;

  /** Zero unless the items are counted by the page. */
  private long meanSize;

  ReadMonitor(WatchedRead suspect, AtomicReference<ReadStatistics> total, CostMeter meter) {
    this.suspect = suspect;
    this.total = total;
    this.meter = meter;
  }

  /**
   * The same items, with the price of drawing them noted.
   *
   * @param selected whether the service leaves items or attributes out of its pages
   */
  public Iterator<Item> over(Supplier<Iterator<Item>> open, boolean selected) {
    if (selected) {
      return over(() -> counted(open), false);
    }
    return new AbstractIterator<>() {
      private final Iterator<Item> source = opened(open);

      @Override
      protected @Nullable Item computeNext() {
        double before = meter.readUnits();
        Item next;
        try {
          next = source.hasNext() ? source.next() : null;
        } catch (PartitaException e) {
          units += meter.readUnits() - before;
          throw failed(e);
        }
        units += meter.readUnits() - before;
        if (next == null) {
          handIn(1, 0);
          return endOfData();
        }
        return next;
      }
    };
  }

  /** Takes the items and bytes from the meter, and gives each item that arrives the mean size. */
  private Iterator<Item> counted(Supplier<Iterator<Item>> open) {
    Iterator<Item> source = counting(open);
    return new AbstractIterator<>() {
      @Override
      protected @Nullable Item computeNext() {
        return counting(source::hasNext) ? source.next() : endOfData();
      }
    };
  }

  private <T> T counting(Supplier<T> read) {
    Cost before = meter.cost();
    try {
      return read.get();
    } finally {
      Cost after = meter.cost();
      long count = after.itemsRead() - before.itemsRead();
      if (count > 0) {
        items += count;
        bytes += after.bytesRead() - before.bytesRead();
        meanSize = Math.max(1, (after.bytesRead() - before.bytesRead()) / count);
      }
    }
  }

  private Iterator<Item> opened(Supplier<Iterator<Item>> open) {
    double before = meter.readUnits();
    try {
      Iterator<Item> source = open.get();
      units += meter.readUnits() - before;
      return source;
    } catch (PartitaException e) {
      throw failed(e);
    }
  }

  /** Notes an item whose columns are in {@code row}, and whether the filter passed it. */
  public void saw(Frame row, Item item, boolean passed) {
    long size = meanSize > 0 ? meanSize : item.size();
    if (meanSize == 0) {
      items++;
      bytes += size;
    }
    neededBytes += passed || suspect.stillRead().test(row) ? size : 0;
    if (passed) {
      kept++;
      if (++keptInAll < LOT || kept == LOT || units > 0) {
        handIn(0, 0);
      }
    }
  }

  /** Notes that the read ended in {@code failure}, and returns it. */
  public PartitaException failed(PartitaException failure) {
    boolean refused =
        failure.code() == ErrorCode.SCAN_REFUSED || failure.code() == ErrorCode.READ_UNITS;
    handIn(0, refused ? 1 : 0);
    return failure;
  }

  private void handIn(int finished, int refusals) {
    total.accumulateAndGet(
        new ReadStatistics(runs, finished, refusals, units, items, kept, bytes, neededBytes),
        ReadStatistics::plus);
    units = 0;
    runs = items = kept = bytes = neededBytes = 0;
  }
}
