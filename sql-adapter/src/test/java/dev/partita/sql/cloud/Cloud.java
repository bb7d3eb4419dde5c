package dev.partita.sql.cloud;

import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.ForwardingStore;
import dev.partita.store.ReadView;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.ExpressionRules;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableStats;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A store that does all that the interface lets a service do, over an embedded one: it has no
 * snapshots, may take part of a batch, and refuses a filter that DynamoDB would.
 */
final class Cloud extends ForwardingStore {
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
    super(inner);
    this.inner = inner;
  }

  @Override
  public Capacity alter(CatalogChange change, RequestOptions options) {
    return store.alter(change, options);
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
    Condition filter = request.selection().filter();
    assertThat(ExpressionRules.fits(limits(), filter, List.of())).isTrue();
    if (request instanceof Read.Query) {
      assertThat(filter.toString()).doesNotContain("path=p]", "path=k]", "path=p,", "path=k,");
    }
    return inner.read(request, options);
  }

  @Override
  public WriteResult write(WriteRequest request, RequestOptions options) {
    beforeWrite.accept(request);
    synchronized (writes) {
      writes.add(request);
    }
    if (request instanceof WriteRequest.Batch batch && batch.writes().size() > batchRoom) {
      List<Write> all = batch.writes();
      WriteResult some = inner.write(new WriteRequest.Batch(all.subList(0, batchRoom)), DEFAULTS);
      return new WriteResult.Applied(null, all.subList(batchRoom, all.size()), some.used());
    }
    WriteResult result = inner.write(request, DEFAULTS);
    // An insert that meets an item learns only that there is one.
    if (request instanceof WriteRequest.Single single
        && single.write() instanceof Write.Put
        && !single.needsItem()
        && result instanceof WriteResult.Rejected rejected
        && rejected.found() != null) {
      KeySchema key = catalog().tables().get(single.write().table()).key();
      return new WriteResult.Rejected(0, rejected.found().select(key::has), result.used());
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
