package dev.partita.store.embedded;

import static dev.partita.store.embedded.change.RecordFields.number;
import static dev.partita.store.embedded.change.RecordFields.text;
import static java.util.Objects.requireNonNull;

import dev.partita.store.embedded.change.ChangeLog;
import dev.partita.store.embedded.change.TtlIndex;
import dev.partita.store.embedded.partition.PartitionMap;
import dev.partita.store.embedded.storage.KeySpace;
import dev.partita.store.embedded.storage.PartitionOrder;
import dev.partita.store.embedded.traffic.PartitionedCapacity;
import dev.partita.store.embedded.traffic.TrafficStats;
import dev.partita.store.item.Bool;
import dev.partita.store.item.Item;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Num;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.table.AttributeType;
import dev.partita.store.table.CloudState;
import dev.partita.store.table.Features;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TableProperties;
import dev.partita.store.table.Throughput;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A table's copies as an item. Its fields are named, so a later version can add to them. */
final class TableCodec {
  private TableCodec() {}

  static Item encode(List<StoredTable> copies) {
    return Item.of(
        Map.of("copies", new ListValue(copies.stream().map(TableCodec::encode).toList())));
  }

  private static Value encode(StoredTable table) {
    TableDef def = table.def();
    Map<String, Value> fields =
        shared(def.name(), def.key(), def.throughput(), table.items(), table.shards());
    fields.put("declaration", new Text(def.declaration()));
    fields.put("types", AttributeType.write(def.types()));
    fields.put("properties", table.properties().write());
    if (def.cloud().creator() == CloudState.Creator.OTHER) {
      fields.put("foreign", Bool.TRUE);
    }
    fields.put("region", new Text(table.region()));
    if (table.collections() != null) {
      fields.put("collections", Num.of(table.collections().id()));
    }
    if (table.stream() != null) {
      fields.put("stream", Num.of(table.stream().space().id()));
    }
    if (table.expiries() != null) {
      fields.put("expiries", Num.of(table.expiries().space().id()));
      fields.put("ttl", new Text(table.expiries().attribute()));
    }
    fields.put("indexes", new ListValue(table.indexes().stream().map(TableCodec::encode).toList()));
    return new MapValue(fields);
  }

  private static Value encode(StoredTable.Index index) {
    IndexDef def = index.def();
    Map<String, Value> fields =
        shared(def.name(), def.key(), def.throughput(), index.entries(), index.shards());
    fields.put("kind", new Text(def.kind().name()));
    fields.put("filling", Bool.of(index.filling()));
    if (def.included() != null) {
      fields.put("included", new ListValue(def.included().stream().<Value>map(Text::new).toList()));
    }
    return new MapValue(fields);
  }

  private static Map<String, Value> shared(
      String name,
      KeySchema key,
      @Nullable Throughput throughput,
      KeySpace space,
      @Nullable PartitionedCapacity shards) {
    Map<String, Value> fields = new LinkedHashMap<>();
    fields.put("name", new Text(name));
    fields.put("space", Num.of(space.id()));
    if (shards != null) {
      fields.put("partitions", shards.layout().encode());
    }
    key.writeTo(fields);
    if (throughput != null) {
      fields.put("readUnits", Num.of(throughput.readUnits()));
      fields.put("writeUnits", Num.of(throughput.writeUnits()));
    }
    return fields;
  }

  /** The copies, whose capacity accrues from {@code now}. */
  static List<StoredTable> decode(Item item, PartitionOrder order, long now) {
    List<Item> copies = records(item, "copies");
    List<String> regions =
        copies.stream().map(copy -> text(copy, "region")).filter(name -> !name.isEmpty()).toList();
    AtomicLong identity = new AtomicLong();
    return copies.stream().map(copy -> decodeCopy(copy, regions, identity, order, now)).toList();
  }

  private static StoredTable decodeCopy(
      Item fields, List<String> regions, AtomicLong identity, PartitionOrder order, long now) {
    String name = text(fields, "name");
    List<StoredTable.Index> indexes =
        records(fields, "indexes").stream()
            .map(index -> decodeIndex(name, index, order, now))
            .toList();
    Value kept = fields.get("properties");
    TableProperties properties =
        kept == null
            ? TableProperties.initial(number(fields, "space"), 0)
            : TableProperties.read(kept);
    boolean stream = fields.get("stream") != null;
    String ttl = fields.get("ttl") != null ? text(fields, "ttl") : null;
    return new StoredTable(
            new TableDef(
                name,
                KeySchema.readFrom(fields.toMap()),
                indexes.stream().map(StoredTable.Index::def).toList(),
                throughput(fields),
                text(fields, "declaration"),
                new Features(stream, ttl, regions),
                AttributeType.read(fields.get("types")),
                fields.get("foreign") != null ? CloudState.FOREIGN : CloudState.OWN),
            text(fields, "region"),
            new KeySpace((int) number(fields, "space"), order),
            shards(name, null, fields, now),
            fields.get("collections") != null
                ? new KeySpace((int) number(fields, "collections"), order)
                : null,
            indexes,
            stream ? ChangeLog.in((int) number(fields, "stream")) : null,
            ttl == null ? null : TtlIndex.in((int) number(fields, "expiries"), ttl),
            identity,
            properties)
        .with(properties);
  }

  private static StoredTable.Index decodeIndex(
      String table, Item fields, PartitionOrder order, long now) {
    IndexDef def =
        new IndexDef(
            text(fields, "name"),
            IndexDef.Kind.valueOf(text(fields, "kind")),
            KeySchema.readFrom(fields.toMap()),
            fields.get("included") != null
                ? list(fields, "included").stream().map(name -> ((Text) name).value()).toList()
                : null,
            throughput(fields));
    return new StoredTable.Index(
        def,
        new KeySpace((int) number(fields, "space"), order),
        def.isGlobal() ? shards(table, def.name(), fields, now) : null,
        fields.get("filling") == Bool.TRUE);
  }

  private static PartitionedCapacity shards(
      String table, @Nullable String index, Item fields, long now) {
    return new PartitionedCapacity(
        table,
        index,
        throughput(fields),
        PartitionMap.decode(list(fields, "partitions")),
        new TrafficStats(now));
  }

  private static @Nullable Throughput throughput(Item fields) {
    return fields.get("readUnits") != null
        ? new Throughput(number(fields, "readUnits"), number(fields, "writeUnits"))
        : null;
  }

  private static List<Value> list(Item fields, String name) {
    return ((ListValue) requireNonNull(fields.get(name))).elements();
  }

  private static List<Item> records(Item fields, String name) {
    return list(fields, name).stream().map(value -> Item.of(((MapValue) value).entries())).toList();
  }
}
