package dev.partita.sql.access;

import com.google.common.collect.Iterators;
import com.google.common.primitives.Ints;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.cost.Access;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.ScanGuard;
import dev.partita.store.item.Item;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Selection;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.TableStats;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every item of a table or an index, under the scan guard. */
public record ScanPath(
    Table table,
    @Nullable IndexDef index,
    Access access,
    ScanGuard.Bound bound,
    Function<Limits, String> advice)
    implements AccessPath, ScanGuard.Scan {
  /** Of a whole table. {@code reason} is what the scan guard says if it refuses. */
  public ScanPath(Table table, String reason) {
    this(table, null, Access.SCAN, ScanGuard.Bound.NONE, limits -> reason);
  }

  @Override
  public String remedy(Limits limits) {
    return advice.apply(limits);
  }

  @Override
  public Iterator<Item> items(
      QueryExecution run, long demand, @Nullable ResumePosition position, Selection selection) {
    boolean bounded = isBounded(demand);
    run.guard().starting(this, bounded);
    UncommittedOverlay overlay = UncommittedOverlay.of(run, this, null);
    List<Item> fetched = overlay.fetched(run);
    Item after = ResumePosition.after(position);
    boolean free =
        !bounded
            && run.guard().isAllowing()
            && Double.isInfinite(run.context().settings().maxReadUnits());
    List<SegmentedScan.Place> places = position == null ? List.of() : position.places();
    if (places.isEmpty() && free && after == null) {
      places = Collections.nCopies(segmentCount(run), SegmentedScan.Place.START);
    }
    Iterator<Item> stored;
    if (places.size() > 1) {
      int limit = bounded ? Ints.saturatedCast(demand) : Read.NO_LIMIT;
      SegmentedScan segments =
          new SegmentedScan(
              (segment, from) -> request(run, limit, from, selection, segment),
              requests -> read(run, requests, bounded),
              places,
              free ? SegmentedScan.MOST : 1);
      if (position != null) {
        position.follow(segments);
      }
      stored = overlay.isEmpty() ? segments : Iterators.filter(segments, overlay::shows);
    } else {
      PageIterator.Source source =
          (limit, from) ->
              read(run, List.of(request(run, limit, from, selection, Read.Segment.WHOLE)), bounded)
                  .get(0);
      stored =
          new PageIterator(
              source, overlay::shows, bounded ? demand : Operator.ALL_ROWS, after, null);
    }
    return overlay.isEmpty()
        ? stored
        : Iterators.concat(overlay.edited(stored), overlay.added(false), fetched.iterator());
  }

  private int segmentCount(QueryExecution run) {
    Limits limits = run.limits(table);
    TableStats.Size size = limits.can(Ability.SEGMENTS) ? run.guard().size(this) : null;
    return size == null ? 0 : SegmentedScan.countFor(size.bytes(), limits);
  }

  private Read.Scan request(
      QueryExecution run,
      int limit,
      @Nullable Item after,
      Selection selection,
      Read.Segment segment) {
    return new Read.Scan(
        table.name(),
        index == null ? null : index.name(),
        limit,
        after,
        run.context().consistency(index),
        selection,
        segment);
  }

  private List<Page> read(QueryExecution run, List<Read.Scan> requests, boolean bounded) {
    List<Page> pages = run.readAll(this, table, requests, access, index);
    for (int i = 0; i < pages.size(); i++) {
      // Segments that are guarded are read in turn.
      Read.Segment segment = requests.get(i).segment();
      Page page = pages.get(i);
      boolean last = page.resumeAfter() == null && segment.number() == segment.count() - 1;
      run.guard().charge(this, bounded, page.bytesRead(), last);
    }
    return pages;
  }

  boolean isBounded(long demand) {
    return bound != ScanGuard.Bound.NONE && demand != Operator.ALL_ROWS;
  }
}
