package dev.partita.store.azure;

import com.azure.core.http.rest.PagedResponse;
import com.azure.data.tables.TableAsyncClient;
import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.TableEntity;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.partita.store.WaitPolicy;
import dev.partita.store.azure.AzureRetrier.Effect;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.entity.Entity;
import dev.partita.store.entity.plan.DescendingQuery;
import dev.partita.store.entity.plan.EntityOperations;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.limit.EntityRules;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.remote.KeyOrder;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/** Reads one table. */
record AzureReads(
    AzureRetrier calls, TableAsyncClient client, TableDef table, WaitPolicy waitPolicy) {
  /** The service has no batch get, so point reads go out side by side. */
  private static final int GETS_AT_ONCE = 8;

  /**
   * Carries the service's continuation in a page's resume key. A user's token keeps only the key,
   * and resumes by a filter on it.
   */
  private static final String CONTINUATION = "";

  /** Azure compares keys by their UTF-16 units, as {@link String} does. */
  private record Address(String partitionKey, String rowKey) {
    static final Comparator<Address> ORDER =
        Comparator.comparing(Address::partitionKey).thenComparing(Address::rowKey);

    @Override
    public String toString() {
      return new Key(new Text(partitionKey), new Text(rowKey)).toString();
    }
  }

  /** Whether a page's resume key goes on by the service's own continuation. */
  static boolean hasToken(Item resumeAfter) {
    return resumeAfter.get(CONTINUATION) instanceof ListValue;
  }

  Page read(Read request) {
    EntityRules.check(request);
    return switch (request.kind()) {
      case GET -> gets(List.of(((Read.Get) request).key()));
      case BATCH_GET -> gets(((Read.BatchGet) request).keys());
      case QUERY -> query((Read.Query) request);
      case SCAN -> scan((Read.Scan) request);
    };
  }

  /** Fails unless the table is there, and may be read. */
  void probe() {
    var unused = fetch("", 1, null);
  }

  private Page query(Read.Query query) {
    Function<Read.Query, Page> ascending =
        part -> page(ODataFilters.of(table, part), part.range(), part.limit(), part.after());
    return DescendingQuery.read(
        table, query, table.isVerbatim() ? new CodePointOrder(table, ascending)::page : ascending);
  }

  private Page scan(Read.Scan scan) {
    return page(ODataFilters.of(table, scan), KeyRange.ALL, scan.limit(), scan.after());
  }

  Page gets(List<Key> keys) {
    List<Item> items = new ArrayList<>();
    for (List<Key> some : Lists.partition(keys, GETS_AT_ONCE)) {
      calls
          .send(
              deed(),
              Effect.READ,
              waitPolicy,
              () -> Flux.fromIterable(some).flatMapSequential(this::get).collectList())
          .forEach(found -> items.add(EntityVersion.item(table, found)));
    }
    long bytes = Page.bytesOf(items);
    return new Page(
        items, null, List.of(), bytes, Capacity.readRequests(table.name(), keys.size(), bytes));
  }

  private Flux<TableEntity> get(Key key) {
    Entity address = Entity.of(table, key);
    if (!ODataFilters.fitsInPath(address.partitionKey(), address.rowKey())) {
      return client
          .listEntities(new ListEntitiesOptions().setFilter(ODataFilters.of(address)))
          .take(1);
    }
    return client
        .getEntity(address.partitionKey(), address.rowKey())
        .flux()
        .onErrorComplete(
            failure ->
                failure instanceof ServiceError refusal
                    && refusal.found() == EntityOperations.Found.NOTHING);
  }

  /**
   * The next page that has items. The service may answer with empty ones first, and each is billed.
   */
  private Page page(String ownFilter, KeyRange range, int limit, @Nullable Item after) {
    String filter = ownFilter;
    String token = null;
    if (after != null && after.get(CONTINUATION) instanceof ListValue continuation) {
      // A token holds only with the filter that it came from.
      filter = ((Text) continuation.elements().get(0)).value();
      token = ((Text) continuation.elements().get(1)).value();
    }
    List<Item> read;
    long requests = 0;
    do {
      PagedResponse<TableEntity> answer = fetch(filter, limit, token);
      requests++;
      token = answer.getContinuationToken();
      read = answer.getValue().stream().map(entity -> EntityVersion.item(table, entity)).toList();
    } while (read.isEmpty() && token != null);
    checkOrder(after, read);
    Item resumeAfter =
        token == null
            ? null
            : read.get(read.size() - 1)
                .select(table.key()::has)
                .with(CONTINUATION, new ListValue(List.of(new Text(filter), new Text(token))));
    List<Item> items = read.stream().filter(item -> isIn(range, item)).toList();
    long bytes = Page.bytesOf(read);
    return new Page(
        items,
        resumeAfter,
        List.of(),
        read.size(),
        bytes,
        Capacity.readRequests(table.name(), requests, bytes));
  }

  private void checkOrder(@Nullable Item after, List<Item> read) {
    KeyOrder.check(
        table.name(),
        Stream.concat(
                Stream.ofNullable(after).map(key -> ODataFilters.address(table, key)),
                read.stream().map(item -> EntityVersion.of(item).entity()))
            .map(entity -> new Address(entity.partitionKey(), entity.rowKey()))
            .toList(),
        Address.ORDER);
  }

  private boolean isIn(KeyRange range, Item item) {
    Scalar sort = table.key().of(item).sort();
    return sort == null || range.contains(sort);
  }

  private PagedResponse<TableEntity> fetch(String filter, int limit, @Nullable String token) {
    ListEntitiesOptions options =
        new ListEntitiesOptions()
            .setFilter(Strings.emptyToNull(filter))
            .setTop((int) Math.min(limit, Limits.AZURE.get(Limit.PAGE_ITEMS)));
    return calls.send(
        deed(),
        Effect.READ,
        waitPolicy,
        () -> AzureRetrier.onePage(client.listEntities(options), token));
  }

  private String deed() {
    return "read table " + table.name();
  }
}
