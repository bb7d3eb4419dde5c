package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.PK_SK;
import static dev.partita.store.Fixtures.assign;
import static dev.partita.store.Fixtures.delete;
import static dev.partita.store.Fixtures.get;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.items;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.local;
import static dev.partita.store.Fixtures.map;
import static dev.partita.store.Fixtures.number;
import static dev.partita.store.Fixtures.pages;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.scan;
import static dev.partita.store.Fixtures.send;
import static dev.partita.store.Fixtures.set;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.Fixtures.text;
import static dev.partita.store.Fixtures.update;
import static dev.partita.store.Fixtures.withTable;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static dev.partita.store.embedded.Databases.NO_SYNC;
import static dev.partita.store.embedded.Databases.SYNC;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.partita.store.Fixtures;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.embedded.storage.LocalDisk;
import dev.partita.store.embedded.storage.PartitionOrder;
import dev.partita.store.embedded.storage.StorageSettings;
import dev.partita.store.item.Binary;
import dev.partita.store.item.Bool;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.Null;
import dev.partita.store.item.Num;
import dev.partita.store.item.Path;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Selection;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TableStats;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Gives the store and a {@link TreeMap} the same random writes, and compares every kind of read.
 */
class ModelTest {
  private static final IndexDef ADDED =
      new IndexDef(
          "h", IndexDef.Kind.GLOBAL, new KeySchema(text("g"), number("sk")), List.of(), null);
  private static final TableDef TABLE = table(PK_SK, local("l", List.of("n")), global("g", null));

  private final NavigableMap<Key, Item> model = new TreeMap<>();
  private Random random;
  private Store store;

  @ParameterizedTest(name = "seed {0}, {1} order, buffer of {2} bytes")
  @CsvSource({"1,HASH,1000000000", "2,HASH,16000", "3,RANGE,16000", "4,HASH,200000"})
  void inMemory(long seed, PartitionOrder order, long bufferBytes) {
    random = new Random(seed);
    StorageSettings settings = new StorageSettings(order, bufferBytes, 8192);
    try (EmbeddedDatabase db = EmbeddedDatabase.inMemory(settings, DatabaseOptions.DEFAULTS)) {
      store = withTable(db.connect(SYNC), TABLE);
      run(3000);
    }
  }

  @ParameterizedTest(name = "seed {0}, {1} order, buffer of {2} bytes")
  @CsvSource({"5,HASH,16000", "6,RANGE,60000", "7,HASH,1000000000"})
  void onDiskAcrossReopens(
      long seed, PartitionOrder order, long bufferBytes, @TempDir java.nio.file.Path dir) {
    random = new Random(seed);
    for (int round = 0; round < 6; round++) {
      StorageSettings settings = new StorageSettings(order, bufferBytes, 32 * 1024);
      try (EmbeddedDatabase db =
          EmbeddedDatabase.open(LocalDisk.at(dir), settings, DatabaseOptions.DEFAULTS)) {
        store = round == 0 ? withTable(db.connect(NO_SYNC), TABLE) : db.connect(NO_SYNC);
        compareEverything();
        run(250);
        if (order == PartitionOrder.RANGE) {
          assertThat(scan(store, null)).isEqualTo(List.copyOf(model.values()));
        }
      }
    }
  }

  private void run(int steps) {
    for (int step = 1; step <= steps; step++) {
      change();
      Key key = anyKey();
      assertThat(String.valueOf(get(store, key))).isEqualTo(String.valueOf(model.get(key)));
      compareQuery();
      if (step % 125 == 0) {
        compareEverything();
      }
    }
  }

  private void change() {
    int choice = random.nextInt(1000);
    if (choice < 2) {
      store.alter(new CatalogChange.Truncate("t", false), DEFAULTS);
      model.clear();
    } else if (choice < 12) {
      boolean present = store.catalog().tables().get("t").index("h").isPresent();
      store.alter(
          present
              ? new CatalogChange.DropIndex("t", "h")
              : new CatalogChange.CreateIndex("t", ADDED),
          DEFAULTS);
    } else if (choice < 40) {
      bulk(random.nextBoolean());
    } else if (choice < 200) {
      List<Key> keys =
          Stream.generate(this::anyKey).distinct().limit(1 + random.nextInt(8)).toList();
      store.write(
          Fixtures.transaction(keys.stream().map(key -> anyWrite(model, key)).toList()), DEFAULTS);
    } else {
      send(store, anyWrite(model, anyKey()));
    }
  }

  private void bulk(boolean doomed) {
    NavigableMap<Key, Item> target = doomed ? new TreeMap<>(model) : model;
    List<Write> writes = new ArrayList<>();
    for (int left = random.nextInt(200); left > 0; left--) {
      writes.add(anyWrite(target, anyKey()));
    }
    if (doomed) {
      writes.add(new Write.Check("t", anyKey(), new Condition.Exists(Path.of("never"))));
    }
    assertThat(store.write(new WriteRequest.Bulk(writes.iterator(), true, null), DEFAULTS))
        .isInstanceOf(doomed ? WriteResult.Rejected.class : WriteResult.Applied.class);
  }

  private Write anyWrite(Map<Key, Item> target, Key key) {
    int choice = random.nextInt(10);
    if (choice < 3) {
      target.remove(key);
      return delete(key);
    }
    if (choice < 5) {
      String name = random.nextBoolean() ? "g" : "l";
      Text value = new Text(anyName());
      target.put(key, target.getOrDefault(key, PK_SK.toItem(key)).with(name, value));
      return update(key, assign(name, value));
    }
    Item item =
        PK_SK
            .toItem(key)
            .with("g", random.nextBoolean() ? new Text(anyName()) : null)
            .with("l", random.nextBoolean() ? new Text(anyName()) : null)
            .with("n", anyValue(2))
            .with(
                "v", new Text("é".repeat(random.nextInt(random.nextInt(300) == 0 ? 60_000 : 40))));
    target.put(key, item);
    return put(item);
  }

  private Value anyValue(int depth) {
    return switch (random.nextInt(depth > 0 ? 9 : 7)) {
      case 0 -> Null.NULL;
      case 1 -> Bool.of(random.nextBoolean());
      case 2 -> Num.of(random.nextLong());
      case 3 ->
          Num.of(new BigDecimal(new BigInteger(100, random).negate(), random.nextInt(120) - 60));
      case 4 -> Binary.of(new BigInteger(40, random).toByteArray());
      case 5 -> set("a", anyName());
      case 6 -> new Text("");
      case 7 -> new ListValue(List.of(anyValue(depth - 1), anyValue(depth - 1)));
      default -> map("z", anyValue(depth - 1), "a", anyValue(depth - 1), "m", 1.5);
    };
  }

  private String anyName() {
    return List.of("p", "p\0", "pp", "q", "\uFFFF", "\uD83D\uDE00").get(random.nextInt(6));
  }

  private Key anyKey() {
    return key(anyName(), random.nextInt(160) - 80);
  }

  private void compareQuery() {
    String index = Arrays.asList(null, null, "l", "g").get(random.nextInt(4));
    IndexDef def = index == null ? null : TABLE.index(index).orElseThrow();
    KeySchema key = def == null ? PK_SK : def.key();
    Text partition = new Text(anyName());
    KeyRange range = key.sort() == null ? KeyRange.ALL : anyRange(key.sort().kind());
    boolean descending = random.nextBoolean();
    boolean whole = random.nextBoolean();
    int limit = 1 + random.nextInt(60);
    List<Item> expected =
        model.values().stream()
            .filter(item -> key.find(item) != null && key.of(item).partition().equals(partition))
            .filter(item -> key.sort() == null || range.contains(key.of(item).sort()))
            .sorted(Comparator.comparing(key::of))
            .map(item -> def == null || whole ? item : def.entry(PK_SK, item))
            .toList();
    List<Page> pages =
        pages(
            store,
            after ->
                new Read.Query(
                    "t",
                    index,
                    partition,
                    range,
                    descending,
                    whole,
                    limit,
                    after,
                    Consistency.EVENTUAL,
                    Selection.ALL));
    assertThat(items(pages)).isEqualTo(descending ? Lists.reverse(expected) : expected);
  }

  private KeyRange anyRange(Scalar.Kind kind) {
    Supplier<Scalar> bound =
        () ->
            random.nextInt(3) == 0
                ? null
                : kind == Scalar.Kind.NUMBER ? anyKey().sort() : new Text(anyName());
    Scalar low = bound.get();
    Scalar high = bound.get();
    return new KeyRange(
        low, low != null && random.nextBoolean(), high, high != null && random.nextBoolean());
  }

  private void compareEverything() {
    TableStats stats = store.stats("t", RequestOptions.DEFAULTS);
    compare(null, List.copyOf(model.values()), stats.size());
    for (IndexDef index : store.catalog().tables().get("t").indexes()) {
      List<Item> entries =
          model.values().stream()
              .map(item -> index.entry(PK_SK, item))
              .filter(Objects::nonNull)
              .toList();
      compare(index.name(), entries, stats.indexes().get(index.name()));
    }
  }

  private void compare(String index, List<Item> expected, TableStats.Size size) {
    List<Item> found =
        items(pages(store, after -> new Read.Scan("t", index, 37, after, Consistency.EVENTUAL)));
    assertThat(found).isEqualTo(scan(store, index));
    assertThat(found.stream().sorted(Comparator.comparing(PK_SK::of)).toList()).isEqualTo(expected);
    assertThat(size)
        .isEqualTo(
            new TableStats.Size(expected.size(), expected.stream().mapToLong(Item::size).sum()));
  }
}
