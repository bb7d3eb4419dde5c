package dev.partita.store.pace;

import com.google.common.collect.Iterators;
import dev.partita.store.ForwardingStore;
import dev.partita.store.ReadView;
import dev.partita.store.RemoteCatalog;
import dev.partita.store.RequestOptions;
import dev.partita.store.Simulation;
import dev.partita.store.Store;
import dev.partita.store.WaitPolicy;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.capacity.Prices;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.limit.Ability;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.CatalogChange;
import java.time.Duration;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A store whose reads and writes wait for a connection's {@code readRate} and {@code writeRate}.
 * With neither, it only passes each call on.
 */
public final class PacedStore extends ForwardingStore {
  /** A page is billed at once, so it is cut to about this long at the rate. */
  private static final double SECONDS_A_PAGE = 0.25;

  /** Each page is billed rounded up, so it must be worth that. */
  private static final double LEAST_PAGE_UNITS = 8;

  /** How often a request goes through all of a service's retries: for about a minute in all. */
  private static final int THROTTLED_ROUNDS = 8;

  private final Pacer.Timer timer;
  private volatile @Nullable Pacer reads;
  private volatile @Nullable Pacer writes;
  private double readRate = Double.POSITIVE_INFINITY;
  private double writeRate = Double.POSITIVE_INFINITY;

  /** What the latest requests showed, as a guess at the next. */
  private final Map<String, Double> itemsAUnit = new ConcurrentHashMap<>();

  private volatile double unitsAWrite = 1;
  private volatile boolean writesRead;

  public PacedStore(Store store) {
    this(store, Pacer.Timer.SYSTEM);
  }

  PacedStore(Store store, Pacer.Timer timer) {
    super(store);
    this.timer = timer;
  }

  /** In units a second, and infinite for no limit. A rate that stays keeps what it is owed. */
  public void setRates(double read, double write) {
    if (read != readRate) {
      readRate = read;
      reads = Double.isInfinite(read) ? null : new Pacer(read, timer);
    }
    if (write != writeRate) {
      writeRate = write;
      writes = Double.isInfinite(write) ? null : new Pacer(write, timer);
    }
  }

  @Override
  public Page read(Read request, RequestOptions options) {
    Pacer pacer = reads;
    return pacer == null ? store.read(request, options) : read(pacer, request, options);
  }

  private Page read(Pacer pacer, Read request, RequestOptions options) {
    boolean pages = request instanceof Read.Query || request instanceof Read.Scan;
    // Where a unit is a request, smaller pages would only cost more.
    boolean cuts = pages && limits().can(Ability.CAPACITY_UNITS);
    double estimate = cuts ? Math.max(LEAST_PAGE_UNITS, pacer.rate() * SECONDS_A_PAGE) : 1;
    Read sent =
        cuts
            ? limited(request, (int) (estimate * itemsAUnit.getOrDefault(request.table(), 1.0)))
            : request;
    pacer.acquire(estimate, options.waitPolicy());
    Page page = send(pacer, estimate, options, paced -> store.read(sent, paced));
    double units = page.used().readUnits();
    pacer.charge(units - estimate);
    if (cuts && page.resumeAfter() != null && units > 0) {
      itemsAUnit.put(request.table(), page.itemsRead() / units);
    }
    if (!page.unprocessed().isEmpty()) {
      pacer.throttled();
    }
    return page;
  }

  private static Read limited(Read request, int items) {
    int most = Math.max(1, items);
    if (request instanceof Read.Query query) {
      return new Read.Query(
          query.table(),
          query.index(),
          query.partition(),
          query.range(),
          query.descending(),
          query.wholeItems(),
          Math.min(query.limit(), most),
          query.after(),
          query.consistency(),
          query.selection());
    }
    Read.Scan scan = (Read.Scan) request;
    return new Read.Scan(
        scan.table(),
        scan.index(),
        Math.min(scan.limit(), most),
        scan.after(),
        scan.consistency(),
        scan.selection(),
        scan.segment(),
        scan.wholeItems());
  }

  @Override
  public WriteResult write(WriteRequest request, RequestOptions options) {
    return reads == null && writes == null
        ? store.write(request, options)
        : admit(request, options).get();
  }

  @Override
  public Supplier<WriteResult> admit(WriteRequest request, RequestOptions options) {
    Pacer reading = reads;
    if (reading != null && writesRead) {
      reading.acquire(0, options.waitPolicy());
    }
    Pacer pacer = writes;
    if (pacer == null) {
      return () -> chargingReads(store.write(request, options));
    } else if (request instanceof WriteRequest.Bulk bulk) {
      return () -> writeBulk(bulk, pacer, options);
    }
    int count =
        request instanceof WriteRequest.Batch batch
            ? batch.writes().size()
            : request instanceof WriteRequest.Transaction together ? together.writes().size() : 1;
    double estimate = count * unitsAWrite;
    pacer.acquire(estimate, options.waitPolicy());
    return () -> {
      WriteResult result = send(pacer, estimate, options, paced -> store.write(request, paced));
      pacer.charge(result.used().writeUnits() - estimate);
      if (result instanceof WriteResult.Applied applied && !applied.unprocessed().isEmpty()) {
        pacer.throttled();
      } else {
        unitsAWrite = result.used().writeUnits() / Math.max(1, count);
      }
      return chargingReads(result);
    };
  }

  /** It is one request of any size, so each write waits as it is drawn. */
  private WriteResult writeBulk(WriteRequest.Bulk bulk, Pacer pacer, RequestOptions options) {
    double[] taken = {0};
    Iterator<Write> drawn =
        Iterators.transform(
            bulk.writes(),
            write -> {
              double estimate =
                  Prices.write(
                      write.seen(),
                      write instanceof Write.Put put ? put.item() : null,
                      bulk.transactional());
              pacer.acquire(estimate, options.waitPolicy());
              taken[0] += estimate;
              return write;
            });
    WriteResult result =
        store.write(new WriteRequest.Bulk(drawn, bulk.transactional(), bulk.alongside()), options);
    pacer.charge(result.used().writeUnits() - taken[0]);
    return result;
  }

  /** A store may read an item in order to write it. */
  private WriteResult chargingReads(WriteResult result) {
    Pacer pacer = reads;
    if (pacer != null) {
      pacer.charge(result.used().readUnits());
      writesRead = result.used().readUnits() > 0;
    }
    return result;
  }

  /** Sends a request that has taken {@code estimate}, and gives that back if it fails. */
  private <T> T send(
      Pacer pacer, double estimate, RequestOptions options, Function<RequestOptions, T> request) {
    RequestOptions paced = options.withWaitPolicy(new Feedback(options.waitPolicy(), pacer));
    for (int round = 1; ; round++) {
      pacer.sent(estimate);
      try {
        return request.apply(paced);
      } catch (PartitaException e) {
        // A model throttles only because throttle=fail asks it to.
        if (e.code() != ErrorCode.THROTTLED
            || round == THROTTLED_ROUNDS
            || simulation().isPresent()) {
          pacer.charge(-estimate);
          throw e;
        }
        pacer.throttled();
      } finally {
        pacer.answered(estimate);
      }
    }
  }

  /** Hears from the store while it carries out a call. */
  private final class Feedback implements WaitPolicy {
    private final WaitPolicy waitPolicy;
    private final @Nullable Pacer slowed;

    Feedback(WaitPolicy waitPolicy, @Nullable Pacer slowed) {
      this.waitPolicy = waitPolicy;
      this.slowed = slowed;
    }

    @Override
    public void check(Duration skipped) {
      waitPolicy.check(skipped);
    }

    @Override
    public void throttled() {
      if (slowed != null) {
        slowed.throttled();
      }
    }

    @Override
    public void consumed(Capacity used) {
      pay(reads, used.readUnits());
      pay(writes, used.writeUnits());
    }

    private void pay(@Nullable Pacer pacer, double units) {
      if (pacer != null) {
        pacer.charge(units);
        pacer.acquire(0, waitPolicy);
      }
    }
  }

  @Override
  public Capacity alter(CatalogChange change, RequestOptions options) {
    return store.alter(
        change,
        reads == null && writes == null
            ? options
            : options.withWaitPolicy(new Feedback(options.waitPolicy(), writes)));
  }

  @Override
  public @Nullable ReadView openView() {
    return store.openView();
  }

  @Override
  public <T> T atomically(RequestOptions options, Supplier<T> work) {
    return store.atomically(options, work);
  }

  @Override
  public Optional<Simulation> simulation() {
    return store.simulation();
  }

  @Override
  public Optional<RemoteCatalog> remoteCatalog() {
    return store.remoteCatalog();
  }
}
