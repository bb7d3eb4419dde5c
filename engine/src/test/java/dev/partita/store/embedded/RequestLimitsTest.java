package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.PK_SK;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.assign;
import static dev.partita.store.Fixtures.delete;
import static dev.partita.store.Fixtures.get;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.literal;
import static dev.partita.store.Fixtures.load;
import static dev.partita.store.Fixtures.local;
import static dev.partita.store.Fixtures.map;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.query;
import static dev.partita.store.Fixtures.scan;
import static dev.partita.store.Fixtures.send;
import static dev.partita.store.Fixtures.sized;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.Fixtures.update;
import static dev.partita.store.Fixtures.value;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static dev.partita.store.capacity.Consistency.EVENTUAL;
import static dev.partita.store.capacity.Consistency.STRONG;
import static dev.partita.store.capacity.Consistency.TRANSACTIONAL;
import static dev.partita.store.embedded.Databases.memory;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.partita.store.Fixtures;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Null;
import dev.partita.store.item.Num;
import dev.partita.store.item.Path;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.limit.ExpressionRules;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Comparison;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Selection;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TableStats;
import dev.partita.store.table.Throughput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each limit on items and requests, at its value and just past it. */
class RequestLimitsTest {
  private static final int ITEM = 400 * 1024;
  private static final int MB = 1024 * 1024;

  private Store store = memory(table(PK));

  private void assertLimit(int most, IntConsumer attempt, String... inMessage) {
    attempt.accept(most);
    TableStats before = store.stats("t", RequestOptions.DEFAULTS);
    assertFails(() -> attempt.accept(most + 1), ErrorCode.LIMIT, inMessage);
    assertThat(store.stats("t", RequestOptions.DEFAULTS)).isEqualTo(before);
  }

  private static List<Key> keys(int count) {
    return IntStream.range(0, count).mapToObj(i -> key("k" + i)).toList();
  }

  private static List<Write> puts(int count) {
    return keys(count).stream().map(key -> put(PK.toItem(key))).toList();
  }

  /** Items under {@link #keys}, as large as may be, whose sizes add up to {@code bytes}. */
  private static List<Item> itemsOf(int bytes) {
    return IntStream.range(0, (bytes + ITEM - 1) / ITEM)
        .mapToObj(i -> sized(Math.min(ITEM, bytes - i * ITEM), "pk", "k" + i))
        .toList();
  }

  @Test
  void itemSize() {
    assertLimit(
        ITEM, bytes -> send(store, put(sized(bytes, "pk", "a"))), "table t", "409601", "400 KB");
    assertFails(() -> send(store, update(key("a"), assign("more", 1))), ErrorCode.LIMIT, "400 KB");
  }

  @Test
  void anItemSharesItsLimitWithItsLocalEntries() {
    store = memory(table(PK_SK, local("l", null), global("g", null)));
    assertLimit(
        ITEM / 2,
        bytes -> send(store, put(sized(bytes, "pk", "a", "sk", 1, "l", "x", "g", "x"))),
        "local");
  }

  @Test
  void keyLengths() {
    store = memory(table(PK_SK, local("l", null), global("g", null)));
    assertLimit(
        2048, bytes -> send(store, put(item("pk", "x".repeat(bytes), "sk", 1))), "pk", "2048");
    assertLimit(
        2048,
        bytes -> send(store, put(item("pk", "a", "sk", 1, "g", "x".repeat(bytes)))),
        "index g",
        "2048");
    assertLimit(
        1024,
        bytes -> send(store, put(item("pk", "a", "sk", 1, "l", "x".repeat(bytes)))),
        "index l",
        "1024");
    assertLimit(2048, bytes -> get(store, key("x".repeat(bytes), 1)), "2048");
    assertLimit(
        2048, bytes -> store.read(query("g", "x".repeat(bytes), EVENTUAL), DEFAULTS), "2048");
    assertThat(
            IntStream.of(0, 1, 1024, 1025)
                .mapToObj(
                    bytes ->
                        ItemRules.canBeKey(
                            store.limits(),
                            store.catalog().tables().get("t"),
                            new Text("x".repeat(bytes)),
                            false)))
        .containsExactly(false, true, true, false);
  }

  @Test
  void emptyMissingAndMistypedKeys() {
    store = memory(table(PK_SK, global("g", null)));
    assertFails(
        () -> send(store, put(item("pk", "", "sk", 1))), ErrorCode.BAD_VALUE, "pk", "empty");
    assertFails(() -> send(store, put(item("pk", "a"))), ErrorCode.BAD_VALUE, "sk", "missing");
    assertFails(
        () -> send(store, put(item("pk", "a", "sk", "1"))), ErrorCode.BAD_VALUE, "sk", "type");
    assertFails(
        () -> send(store, put(item("pk", "a", "sk", 1, "g", ""))),
        ErrorCode.BAD_VALUE,
        "key g",
        "empty");
    assertFails(
        () -> send(store, update(key("a", 1), assign("g", Null.NULL))),
        ErrorCode.BAD_VALUE,
        "key g",
        "type");
    assertFails(() -> get(store, key("", 1)), ErrorCode.BAD_VALUE, "pk");
    assertFails(() -> get(store, key("a")), ErrorCode.BAD_VALUE, "sk");
    assertFails(() -> store.read(query(null, "", STRONG), DEFAULTS), ErrorCode.BAD_VALUE, "pk");
    assertThat(scan(store, null)).isEmpty();
  }

  @Test
  void nesting() {
    assertLimit(
        31,
        containers -> {
          Value value = Num.of(1);
          for (int i = 0; i < containers; i++) {
            value = i % 2 == 0 ? map("k", value) : value(List.of(value));
          }
          send(store, put(item("pk", "a", "doc", value)));
        },
        "doc",
        "32");
  }

  @Test
  void attributeNames() {
    assertLimit(65_535, bytes -> send(store, put(item("pk", "a", "n".repeat(bytes), 1))), "65535");
    assertLimit(
        65_535,
        bytes -> {
          MapValue map = new MapValue(Map.of("n".repeat(bytes), new Text("")));
          send(store, put(item("pk", "a", "list", new ListValue(List.of(map)))));
        },
        "map's key");
    assertFails(() -> send(store, put(item("pk", "a", "", 1))), ErrorCode.BAD_VALUE, "empty name");
  }

  @Test
  void anItemCollectionIsBoundedOnlyUnderALocalIndex() {
    Limits limits = Limits.EMBEDDED.with(Limit.ITEM_COLLECTION_BYTES, 3072);
    store = memory(limits, table(PK_SK, local("l", null)));
    load(
        store,
        Stream.of(sized(1024, "pk", "a", "sk", 1, "l", "x"), sized(3000, "pk", "b", "sk", 1)));
    assertLimit(1024, bytes -> send(store, put(sized(bytes, "pk", "a", "sk", 2))), "'a'", "3 KB");
    send(store, delete(key("a", 1)));
    assertLimit(3072, bytes -> send(store, put(sized(bytes, "pk", "a", "sk", 2))));
    assertThat(send(memory(limits, table(PK_SK)), put(sized(5000, "pk", "a", "sk", 1))))
        .isInstanceOf(WriteResult.Applied.class);
    assertThat(Limits.EMBEDDED.describeBytes(Limit.ITEM_COLLECTION_BYTES)).isEqualTo("10 GB");
  }

  @Test
  void expressionLength() {
    // "attribute_exists(#0[0][0]…)" takes 20 bytes and 3 a step; the last step's digits add more.
    IntFunction<Condition> ofLength =
        bytes -> {
          List<Path.Step> steps =
              new ArrayList<>(Collections.nCopies((bytes - 20) / 3 - 1, new Path.Element(0)));
          steps.add(new Path.Element(List.of(1, 10, 100).get((bytes - 20) % 3)));
          return new Condition.Exists(new Path("l", steps));
        };
    assertLimit(
        4096, bytes -> send(store, new Write.Delete("t", key("a"), ofLength.apply(bytes))), "4 KB");
    // "SET #0=:0,#1=:1,…" takes 3 bytes, 6 for each of the first 36 edits, and 8 for each later
    // one.
    assertLimit(520, count -> send(store, edits(count, i -> literal(i))), "4 KB");
  }

  @Test
  void anExpressionTooDeepToWalkDoesNotFit() {
    AtomicInteger levelsEntered = new AtomicInteger();
    Condition deep = Condition.ALWAYS;
    for (int i = 0; i < 200_000; i++) {
      deep =
          new Condition.All(
              Lists.transform(
                  List.of(deep),
                  part -> {
                    levelsEntered.incrementAndGet();
                    return part;
                  }));
    }
    assertThat(ExpressionRules.fits(store.limits(), deep, List.of())).isFalse();
    // Each level takes two of the 4,096 bytes. Twice as many overflow the stack of a cold JVM.
    assertThat(levelsEntered).hasValue(2049);
  }

  @Test
  void operatorsAndValuesInAnExpression() {
    assertLimit(
        300,
        count -> send(store, edits(count, i -> new Operand.Plus(literal(i), literal(1)))),
        "300");
    // attribute_not_exists is one function, and each OR another operator.
    Condition absent = new Condition.Not(new Condition.Exists(Path.of("a")));
    Condition equal =
        new Condition.Compare(new Operand.At(Path.of("a")), Comparison.EQ, literal(1));
    assertLimit(
        149,
        count ->
            send(
                store,
                new Write.Delete(
                    "t",
                    key("a"),
                    new Condition.Not(
                        new Condition.All(
                            List.of(
                                absent, new Condition.Any(Collections.nCopies(count, equal))))))),
        "300");
    // The placeholders #0 and :0 and the name v take 5 bytes.
    assertLimit(
        2 * MB - 5,
        bytes ->
            send(
                store,
                new Write.Delete(
                    "t",
                    key("a"),
                    new Condition.Contains(Path.of("v"), new Text("x".repeat(bytes))))),
        "2 MB");
  }

  private static Write edits(int count, IntFunction<Operand> value) {
    return update(
        key("a"),
        IntStream.range(0, count)
            .mapToObj(i -> new Edit.Assign(Path.of("a" + i), value.apply(i)))
            .toArray(Edit[]::new));
  }

  @Test
  void itemsInABatchOrATransaction() {
    assertLimit(25, count -> store.write(new WriteRequest.Batch(puts(count)), DEFAULTS), "25");
    assertLimit(100, count -> store.write(Fixtures.transaction(puts(count)), DEFAULTS), "100");
    assertLimit(
        100, count -> store.read(Fixtures.batchGet("t", keys(count), STRONG), DEFAULTS), "100");
    assertLimit(
        100,
        count -> store.read(Fixtures.batchGet("t", keys(count), TRANSACTIONAL), DEFAULTS),
        "100");
  }

  @Test
  void bytesInATransaction() {
    assertLimit(
        4 * MB,
        bytes ->
            store.write(
                Fixtures.transaction(Lists.transform(itemsOf(bytes), Fixtures::put)), DEFAULTS),
        "4 MB");
    Read all = Fixtures.batchGet("t", keys(11), TRANSACTIONAL);
    assertThat(store.read(all, DEFAULTS).bytesRead()).isEqualTo(4 * MB);
    load(store, itemsOf(4 * MB + 1).stream());
    assertFails(() -> store.read(all, DEFAULTS), ErrorCode.LIMIT, "4 MB");
  }

  @Test
  void bytesInABatchWrite() {
    store = memory(Limits.EMBEDDED.with(Limit.BATCH_WRITE_ITEMS, 50), table(PK));
    assertLimit(
        16 * MB,
        bytes ->
            store.write(
                new WriteRequest.Batch(Lists.transform(itemsOf(bytes), Fixtures::put)), DEFAULTS),
        "16 MB");
  }

  @ParameterizedTest
  @CsvSource({"0,0", "1,1"})
  void aBatchGetLeavesWhatIsPastSixteenMegabytes(int over, int unprocessed) {
    store = memory(Limits.EMBEDDED.with(Limit.BATCH_GET_PARTITION_BYTES, 99L * MB), table(PK));
    load(store, itemsOf(16 * MB + over).stream());
    Page page = store.read(Fixtures.batchGet("t", keys(41), STRONG), DEFAULTS);
    assertThat(page.unprocessed()).hasSize(unprocessed);
    assertThat(page.items()).hasSize(41 - unprocessed);
  }

  @ParameterizedTest
  @CsvSource({"-1,0,257", "0,1,256"})
  void aBatchGetLeavesWhatIsPastAMegabyteOfOnePartition(int over, int unprocessed, double units) {
    store = memory(new TableDef("t", PK, List.of(), new Throughput(1, 1), ""));
    load(store, itemsOf(MB + over).stream());
    Page page = store.read(Fixtures.batchGet("t", keys(4), STRONG), DEFAULTS);
    assertThat(page.unprocessed()).hasSize(unprocessed);
    assertThat(page.used().readUnits()).isEqualTo(units);
  }

  @Test
  void aPageEndsAtAMegabyteOrItsLimitEvenOnTheLastItem() {
    load(store, itemsOf(MB - 1).stream());
    assertThat(store.read(new Read.Scan("t", null, 4, null, STRONG), DEFAULTS).resumeAfter())
        .isNull();
    assertThat(
            store.read(new Read.Scan("t", null, 3, null, STRONG), DEFAULTS).resumeAfter().toMap())
        .containsOnlyKeys("pk");
    load(store, itemsOf(MB).stream());
    assertThat(store.read(new Read.Scan("t", null, 4, null, STRONG), DEFAULTS).resumeAfter())
        .isNotNull();
  }

  @Test
  void tokenLength() {
    store.write(new WriteRequest.Transaction(puts(1), "x".repeat(36)), DEFAULTS);
    assertFails(
        () -> store.write(new WriteRequest.Transaction(puts(1), "x".repeat(37)), DEFAULTS),
        ErrorCode.BAD_VALUE,
        "36");
    assertFails(
        () -> store.write(new WriteRequest.Transaction(puts(1), ""), DEFAULTS),
        ErrorCode.BAD_VALUE,
        "36");
  }

  @Test
  void malformedWrites() {
    List<Write> twice = List.of(put(item("pk", "a")), delete(key("a")));
    assertFails(
        () -> store.write(new WriteRequest.Batch(twice), DEFAULTS), ErrorCode.BAD_VALUE, "twice");
    assertFails(
        () -> store.write(Fixtures.transaction(twice), DEFAULTS), ErrorCode.BAD_VALUE, "twice");
    assertFails(
        () -> store.write(new WriteRequest.Batch(List.of()), DEFAULTS),
        ErrorCode.BAD_VALUE,
        "empty");
    assertFails(
        () -> store.write(new WriteRequest.Batch(List.of(update(key("a")))), DEFAULTS),
        ErrorCode.BAD_VALUE,
        "unconditional");
    assertFails(
        () ->
            store.write(
                new WriteRequest.Batch(List.of(twice.get(0), put(item("pk", "")))), DEFAULTS),
        ErrorCode.BAD_VALUE,
        "empty");
    assertFails(
        () -> send(store, new Write.Check("t", key("a"), Condition.ALWAYS)),
        ErrorCode.BAD_VALUE,
        "alone");
    assertFails(
        () -> send(store, new Write.Delete("T", key("a"), Condition.ALWAYS)),
        ErrorCode.NO_SUCH_TABLE,
        "T");
    assertFails(
        () -> load(memory(Limits.DYNAMODB, table(PK)), Stream.of()), ErrorCode.LIMIT, "100");
    assertThat(scan(store, null)).isEmpty();
  }

  @Test
  void malformedReads() {
    store = memory(table(PK_SK, global("g", List.of())));
    Text a = new Text("a");
    assertBadRead(Fixtures.batchGet("t", List.of(key("a", 1), key("a", 1)), STRONG), "twice");
    assertBadRead(query("g", "a", STRONG), "strongly");
    assertBadRead(new Read.Scan("t", "g", 1, null, STRONG), "strongly");
    assertBadRead(query(null, "a", TRANSACTIONAL), "only gets");
    assertBadRead(new Read.Scan("t", null, 0, null, STRONG), "at least 1");
    assertBadRead(new Read.Scan("t", "g", 1, item("pk", "a", "sk", 1), EVENTUAL), "continuation");
    assertBadRead(
        new Read.Query(
            "t",
            null,
            a,
            KeyRange.ALL,
            false,
            false,
            1,
            item("pk", "b", "sk", 1),
            STRONG,
            Selection.ALL),
        "continuation");
    assertBadRead(
        new Read.Query(
            "t", null, a, KeyRange.only(a), false, false, 1, null, STRONG, Selection.ALL),
        "sort key");
    assertBadRead(
        new Read.Query("t", "g", a, KeyRange.ALL, false, true, 1, null, EVENTUAL, Selection.ALL),
        "project");
    assertFails(
        () -> store.read(query("none", "a", EVENTUAL), DEFAULTS), ErrorCode.NO_SUCH_TABLE, "none");
  }

  private void assertBadRead(Read request, String reason) {
    assertFails(() -> store.read(request, DEFAULTS), ErrorCode.BAD_VALUE, reason);
  }
}
