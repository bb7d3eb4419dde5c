package dev.partita.sql.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.ReadView;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.ExpressionRules;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableStats;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A store that does all that the interface lets a service do, over an embedded one: it has no bulk
 * writes, leaves out whatever a selection allows, and scans in segments.
 */
final class Cloud implements ForwardingStore {
  final Store inner;
  final List<Read> reads = Collections.synchronizedList(new ArrayList<>());
  final List<WriteRequest> writes = new ArrayList<>();

  /** Called before each request, to interfere or to fail. */
  volatile Consumer<Read> beforeRead = request -> {};

  volatile Consumer<WriteRequest> beforeWrite = request -> {};
  volatile UnaryOperator<TableStats> sizes = stats -> stats;

  /** How much of a batch it takes at once. */
  int batchRoom = Integer.MAX_VALUE;

  Cloud(Store inner) {
    this.inner = inner;
  }

  @Override
  public Store store() {
    return inner;
  }

  @Override
  public TableStats stats(String table, RequestOptions options) {
    assertThat(limits().can(Ability.SIZES)).isTrue();
    return sizes.apply(inner.stats(table, options));
  }

  /** A service has no snapshots. */
  @Override
  public @Nullable ReadView openView() {
    return null;
  }

  @Override
  public Page read(Read request, RequestOptions options) {
    beforeRead.accept(request);
    reads.add(request);
    Page page =
        (request instanceof Read.Scan scan && scan.segment().count() > 1)
            ? segment(scan)
            : inner.read(request);
    Condition filter = request.selection().filter();
    Set<String> wanted = request.selection().attributes();
    assertThat(ExpressionRules.fits(limits(), filter, List.of())).isTrue();
    if (request instanceof Read.Query) {
      assertThat(filter.toString()).doesNotContain("path=p]", "path=k]", "path=p,", "path=k,");
    }
    List<Item> items =
        page.items().stream()
            .filter(item -> filter.holds(item))
            .map(item -> wanted == null ? item : item.select(wanted::contains))
            .toList();
    return new Page(
        items,
        page.resumeAfter(),
        page.unprocessed(),
        page.itemsRead(),
        page.bytesRead(),
        page.used());
  }

  /** One page of the whole scan, as if the other segments' items were not there. */
  private Page segment(Read.Scan scan) {
    Page page =
        inner.read(
            new Read.Scan(
                scan.table(), scan.index(), scan.limit(), scan.after(), scan.consistency()));
    List<Item> own =
        page.items().stream()
            .filter(
                item ->
                    Math.floorMod(item.get("id").hashCode(), scan.segment().count())
                        == scan.segment().number())
            .toList();
    return new Page(
        own, page.resumeAfter(), List.of(), own.stream().mapToLong(Item::size).sum(), page.used());
  }

  @Override
  public WriteResult write(WriteRequest request, RequestOptions options) {
    beforeWrite.accept(request);
    synchronized (writes) {
      writes.add(request);
    }
    if (request instanceof WriteRequest.Batch batch && batch.writes().size() > batchRoom) {
      List<Write> all = batch.writes();
      WriteResult some = inner.write(new WriteRequest.Batch(all.subList(0, batchRoom)));
      return new WriteResult.Applied(null, all.subList(batchRoom, all.size()), some.used());
    }
    WriteResult result = inner.write(request);
    // An insert that meets an item learns only that there is one.
    if (request instanceof WriteRequest.Single single
        && single.write() instanceof Write.Put
        && !single.needsItem()
        && result instanceof WriteResult.Rejected rejected
        && rejected.found() != null) {
      KeySchema key = catalog().tables().get(single.write().table()).key();
      return new WriteResult.Rejected(
          single.write(), rejected.found().select(key::has), result.used());
    }
    return result;
  }

  /** Runs {@code action} before the write that follows so many more. */
  void after(int requests, Runnable action) {
    AtomicInteger left = new AtomicInteger(requests);
    beforeWrite =
        request -> {
          if (left.getAndDecrement() == 0) {
            action.run();
          }
        };
  }

  void failAfter(int requests, ErrorCode code) {
    after(
        requests,
        () -> {
          throw code.error("The line went dead.");
        });
  }
}
