package dev.partita.store;

import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Num;
import dev.partita.store.item.Path;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Selection;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.Features;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.Throughput;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.assertj.core.api.recursive.comparison.RecursiveComparisonConfiguration;

/** Short ways to write items, tables and requests. Every table is called {@code t}. */
public final class Fixtures {
  public static final KeySchema PK = new KeySchema(text("pk"), null);
  public static final KeySchema PK_SK = new KeySchema(text("pk"), number("sk"));

  private Fixtures() {}

  /** Compares capacities by their units and requests, whatever their lines. */
  public static final RecursiveComparisonConfiguration BY_TOTALS =
      RecursiveComparisonConfiguration.builder()
          .withEqualsForType(
              (a, b) ->
                  a.readUnits() == b.readUnits()
                      && a.writeUnits() == b.writeUnits()
                      && a.requests() == b.requests(),
              Capacity.class)
          .withEqualsForType(Item::equals, Item.class)
          .build();

  /** A capacity to compare {@link #BY_TOTALS}. */
  public static Capacity totals(double readUnits, double writeUnits, long requests) {
    return new Capacity.Builder()
        .add("t", null, Capacity.Kind.READ, readUnits, 0)
        .add("t", null, Capacity.Kind.WRITE, writeUnits, 0)
        .build(requests);
  }

  public static KeySchema.Attribute text(String name) {
    return new KeySchema.Attribute(name, Scalar.Kind.STRING);
  }

  public static KeySchema.Attribute number(String name) {
    return new KeySchema.Attribute(name, Scalar.Kind.NUMBER);
  }

  public static TableDef table(KeySchema key, IndexDef... indexes) {
    return new TableDef("t", key, List.of(indexes), null, "");
  }

  /** A global index on one text attribute, named after it. */
  public static IndexDef global(String attribute, List<String> included) {
    return new IndexDef(
        attribute, IndexDef.Kind.GLOBAL, new KeySchema(text(attribute), null), included, null);
  }

  /** A local index sorted by one text attribute, named after it. */
  public static IndexDef local(String attribute, List<String> included) {
    return new IndexDef(
        attribute, IndexDef.Kind.LOCAL, new KeySchema(text("pk"), text(attribute)), included, null);
  }

  public static Value value(Object plain) {
    if (plain instanceof Value value) {
      return value;
    }
    if (plain instanceof List<?> list) {
      return new ListValue(list.stream().map(Fixtures::value).toList());
    }
    return plain instanceof String text ? new Text(text) : Num.of(new BigDecimal(plain.toString()));
  }

  public static SetValue set(Object... members) {
    return new SetValue(Stream.of(members).map(member -> (Scalar) value(member)).toList());
  }

  public static MapValue map(Object... namesAndValues) {
    Map<String, Value> entries = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      entries.put((String) namesAndValues[i], value(namesAndValues[i + 1]));
    }
    return new MapValue(entries);
  }

  public static Item item(Object... namesAndValues) {
    return Item.of(map(namesAndValues).entries());
  }

  /** An item that an attribute {@code v} pads to exactly {@code bytes}. */
  public static Item sized(int bytes, Object... namesAndValues) {
    Item item = item(namesAndValues);
    return item.with("v", new Text("x".repeat(bytes - item.size() - 1)));
  }

  public static Key key(String partition) {
    return new Key(new Text(partition), null);
  }

  public static Key key(String partition, long sort) {
    return new Key(new Text(partition), Num.of(sort));
  }

  public static Operand literal(Object plain) {
    return new Operand.Literal(value(plain));
  }

  public static Edit assign(String attribute, Object plain) {
    return new Edit.Assign(Path.of(attribute), literal(plain));
  }

  public static Write put(Item item) {
    return new Write.Put("t", item, Condition.ALWAYS);
  }

  public static Write delete(Key key) {
    return new Write.Delete("t", key, Condition.ALWAYS);
  }

  public static Write update(Key key, Edit... edits) {
    return new Write.Update("t", key, List.of(edits), Condition.ALWAYS);
  }

  public static WriteRequest.Single single(Write write) {
    return new WriteRequest.Single(write, true);
  }

  public static WriteRequest.Transaction transaction(List<Write> writes) {
    return new WriteRequest.Transaction(writes, null);
  }

  public static Read.BatchGet batchGet(String table, List<Key> keys, Consistency consistency) {
    return new Read.BatchGet(table, keys, consistency, Selection.ALL);
  }

  public static CatalogChange.UpdateTable updateTable(
      String table, Throughput throughput, String declaration) {
    return updateTable(table, throughput, declaration, null);
  }

  /** Replaces any declaration, and keeps the features if they are null. */
  public static CatalogChange.UpdateTable updateTable(
      String table, Throughput throughput, String declaration, Features features) {
    return new CatalogChange.UpdateTable(
        table, false, throughput, null, declaration, features, null);
  }

  public static WriteResult send(Store store, Write write) {
    return store.write(single(write), DEFAULTS);
  }

  public static WriteResult load(Store store, Stream<Item> items) {
    return store.write(
        new WriteRequest.Bulk(items.map(Fixtures::put).iterator(), false, null), DEFAULTS);
  }

  public static Item get(Store store, Key key) {
    return Iterables.getOnlyElement(
        store.read(new Read.Get("t", key, Consistency.STRONG), DEFAULTS).items(), null);
  }

  /** Everything under one partition key, in ascending order. */
  public static Read.Query query(String index, String partition, Consistency consistency) {
    return new Read.Query(
        "t",
        index,
        new Text(partition),
        KeyRange.ALL,
        false,
        false,
        Read.NO_LIMIT,
        null,
        consistency,
        Selection.ALL);
  }

  /** Each page of a read that {@code request} continues from a key. */
  public static List<Page> pages(Store store, Function<Item, Read> request) {
    List<Page> pages = new ArrayList<>();
    Item after = null;
    do {
      pages.add(store.read(request.apply(after), DEFAULTS));
      after = Iterables.getLast(pages).resumeAfter();
    } while (after != null);
    return pages;
  }

  public static List<Item> items(List<Page> pages) {
    return pages.stream().flatMap(page -> page.items().stream()).toList();
  }

  public static List<Item> scan(Store store, String index) {
    return items(
        pages(
            store, after -> new Read.Scan("t", index, Read.NO_LIMIT, after, Consistency.EVENTUAL)));
  }

  public static Store withTable(Store store, TableDef table) {
    store.alter(new CatalogChange.CreateTable(table), DEFAULTS);
    return store;
  }

  public static void assertFails(ThrowingCallable call, ErrorCode code, String... inMessage) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            PartitaException.class, e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code))
        .hasMessageContainingAll(inMessage.length == 0 ? new String[] {""} : inMessage);
  }
}
