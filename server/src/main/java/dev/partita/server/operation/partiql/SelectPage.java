package dev.partita.server.operation.partiql;

import static dev.partita.server.protocol.ServiceException.validation;

import com.google.common.primitives.Ints;
import dev.partita.server.call.ServiceCall;
import dev.partita.server.partiql.KeyBranches;
import dev.partita.server.partiql.KeyBranches.PartitionRange;
import dev.partita.server.partiql.KeyEquality;
import dev.partita.server.partiql.PartiqlStatement;
import dev.partita.server.partiql.PartiqlStatement.OrderKey;
import dev.partita.server.protocol.Output;
import dev.partita.server.protocol.ServiceException;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.expression.Conditions;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Path;
import dev.partita.store.item.Scalar;
import dev.partita.store.limit.Limit;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Selection;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of ExecuteStatement's SELECT: of a scan, or of its gets and queries in turn. */
final class SelectPage {
  private final ServiceCall call;
  private final StatementRequest request;
  private final PartiqlStatement.Select select;
  private final TableDef table;
  private final @Nullable IndexDef index;
  private final KeySchema key;
  private final List<Item> items = new ArrayList<>();

  SelectPage(ServiceCall call, StatementRequest request) {
    this.call = call;
    this.request = request;
    this.select = (PartiqlStatement.Select) request.statement();
    this.table = request.table();
    this.index = request.index();
    this.key = index == null ? table.key() : index.key();
  }

  Output read() {
    List<PartitionRange> queries = KeyBranches.of(key, select.where());
    if (index != null) {
      checkIndex(index, queries);
    }
    checkOrder(queries);
    NextToken from = NextToken.of(request.input());
    int limit = Ints.saturatedCast(request.input().number("Limit", Read.NO_LIMIT));
    NextToken next = queries == null ? scan(from, limit) : query(ordered(queries), from, limit);
    return new Output()
        .put("Items", items)
        .put("NextToken", next == null ? null : next.text(request.input()));
  }

  private void checkIndex(IndexDef read, @Nullable List<PartitionRange> queries) {
    List<String> unselectable = unprojected(select.columns().values());
    List<String> untestable = unprojected(Conditions.paths(select.where()));
    // Elsewhere, an attribute that the index lacks is merely missing.
    boolean keyed =
        queries != null
            && (partitionCount(queries) == 1
                || Conditions.conjuncts(select.where()).stream()
                    .anyMatch(part -> !KeyEquality.valuesOf(key.partition(), part).isEmpty()));
    if (read.isGlobal() && request.consistency() == Consistency.STRONG) {
      throw validation("Strongly consistent read is not supported on Global Secondary Indexes");
    } else if (read.isGlobal() && !unselectable.isEmpty()) {
      throw ServiceException.invalidParameter(
          "Global secondary index " + read.name() + " does not project " + unselectable);
    } else if (keyed && !untestable.isEmpty()) {
      throw ServiceException.invalidParameter(
          "Secondary index %s does not project one or more filter attributes: %s"
              .formatted(read.name(), untestable));
    }
  }

  private List<String> unprojected(Collection<Path> paths) {
    return paths.stream()
        .map(Path::attribute)
        .filter(name -> index != null && !index.projects(table.key(), name))
        .distinct()
        .toList();
  }

  private static long partitionCount(List<PartitionRange> queries) {
    return queries.stream().map(PartitionRange::partition).distinct().count();
  }

  private void checkOrder(@Nullable List<PartitionRange> queries) {
    if (select.order().isEmpty()) {
      return;
    } else if (select.where().equals(Condition.ALWAYS)) {
      throw validation("Must have WHERE clause in the statement when using ORDER BY clause.");
    } else if (queries == null) {
      throw validation(
          "Must have at least one non-optional hash key condition in WHERE clause when using ORDER BY clause.");
    }
    for (OrderKey each : select.order()) {
      if (!key.has(each.attribute())) {
        throw validation(
            "Variable reference %s in ORDER BY clause must be part of the primary key"
                .formatted(each.attribute()));
      }
    }
    if (partitionCount(queries) > 1
        && !select.order().get(0).attribute().equals(key.partition().name())) {
      throw validation(
          "Must have hash key in ORDER BY clause when more than one hash key condition specified in WHERE clause.");
    }
  }

  private boolean descends(KeySchema.@Nullable Attribute attribute) {
    return select.order().stream()
        .filter(each -> attribute != null && each.attribute().equals(attribute.name()))
        .findFirst()
        .map(OrderKey::descending)
        .orElse(false);
  }

  private List<PartitionRange> ordered(List<PartitionRange> queries) {
    if (select.order().isEmpty()) {
      return queries;
    }
    Comparator<PartitionRange> partitions = Comparator.comparing(PartitionRange::partition);
    Comparator<PartitionRange> ranges = (a, b) -> a.range().compareLow(b.range());
    return queries.stream()
        .sorted(
            (descends(key.partition()) ? partitions.reversed() : partitions)
                .thenComparing(descends(key.sort()) ? ranges.reversed() : ranges))
        .toList();
  }

  private @Nullable NextToken scan(NextToken from, int limit) {
    Item last =
        take(new Read.Scan(
                table.name(),
                select.source().index(),
                limit,
                from.after(),
                request.consistency(),
                new Selection(select.where(), null),
                Read.Segment.WHOLE,
                fetches()))
            .resumeAfter();
    return last == null ? null : new NextToken(0, last);
  }

  /** The limit and the size of a page count what all of its queries read. */
  private @Nullable NextToken query(List<PartitionRange> queries, NextToken from, int limit) {
    Selection filter = new Selection(withoutKeys(select.where()), null);
    int itemsLeft = limit;
    long bytesLeft = call.limits().get(Limit.PAGE_BYTES);
    for (int i = from.query(); i < queries.size(); i++) {
      if (itemsLeft <= 0 || bytesLeft <= 0) {
        return new NextToken(i, null);
      }
      PartitionRange query = queries.get(i);
      Page page = take(read(query, i == from.query() ? from.after() : null, itemsLeft, filter));
      Item last = page.resumeAfter();
      if (last != null && !endsAt(query.range(), last)) {
        return new NextToken(i, last);
      }
      itemsLeft -= page.itemsRead();
      bytesLeft -= page.bytesRead();
    }
    return null;
  }

  /** As much of a condition as a query may take for its filter. */
  private Condition withoutKeys(Condition where) {
    return new Condition.All(
        Conditions.conjuncts(where).stream()
            .filter(
                part ->
                    Conditions.paths(part).stream().noneMatch(path -> key.has(path.attribute())))
            .toList());
  }

  private Read read(PartitionRange query, @Nullable Item after, int limit, Selection filter) {
    Scalar sort = query.range().point();
    return index == null && (key.sort() == null || sort != null)
        ? new Read.Get(table.name(), new Key(query.partition(), sort), request.consistency())
        : new Read.Query(
            table.name(),
            select.source().index(),
            query.partition(),
            query.range(),
            descends(key.sort()),
            fetches(),
            limit,
            after,
            request.consistency(),
            filter);
  }

  /** Whether nothing can follow this key in the range. An index may repeat a key. */
  private boolean endsAt(KeyRange range, Item last) {
    Scalar bound = descends(key.sort()) ? range.low() : range.high();
    return index == null && bound != null && bound.equals(key.of(last).sort());
  }

  /** A local index fetches from its table what is selected and not projected. */
  private boolean fetches() {
    return !unprojected(select.columns().values()).isEmpty();
  }

  private Page take(Read read) {
    Page page = call.read(read);
    page.items().stream().filter(select.where()::holds).map(request::shown).forEach(items::add);
    return page;
  }
}
