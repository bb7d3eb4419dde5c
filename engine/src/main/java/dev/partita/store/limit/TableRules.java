package dev.partita.store.limit;

import com.google.common.collect.Maps;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.error.StoreRule;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.CloudState;
import dev.partita.store.table.Features;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.Throughput;
import dev.partita.store.table.ThroughputBounds;
import dev.partita.store.table.TupleAttribute;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which tables and indexes may be defined. */
public final class TableRules {
  /** Kept for the cloud stores, and so refused by every store. */
  public static final String CATALOG_TABLE = "partita_catalog";

  private TableRules() {}

  /** Throws unless {@code table} may enter {@code catalog}, in place of any of its name. */
  public static void check(Limits limits, Catalog catalog, TableDef table) {
    checkName(limits, "A table name", table.name());
    // The cloud store itself may make one, through the endpoint.
    if (table.name().equalsIgnoreCase(CATALOG_TABLE)
        && table.cloud().creator() != CloudState.Creator.OTHER) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "In a cloud account, Partita keeps its own definitions in the table partita_catalog. Choose another name.");
    }
    if (limits.isAzure()) {
      EntityRules.check(limits, table);
    }
    checkShape(limits, table);
    checkFeatures(limits, table);
    checkCount(
        StoreRule.QUOTA,
        catalog.tables().size() + (catalog.tables().containsKey(table.name()) ? 0L : 1L),
        limits.get(Limit.TABLES),
        "A database",
        "tables",
        "Drop one, or share one.");
    checkThroughput(limits, table, catalog);
  }

  /** The part of {@link #check} that is about the keys and the indexes. */
  public static void checkShape(Limits limits, TableDef table) {
    Map<String, Scalar.Kind> kinds = new HashMap<>();
    checkKey(limits, table, null, kinds);
    for (IndexDef index : table.indexes()) {
      checkKey(limits, table, index, kinds);
    }
    checkIndexes(limits, table);
  }

  /** Throws unless {@code index} is of the kind that may be added to an existing table. */
  public static void checkAdded(TableDef table, IndexDef index) {
    if (!index.isGlobal()) {
      throw ErrorCode.BAD_DEFINITION.error(
          "The local %s can only be made with its table. Declare it in CREATE TABLE, or make a global index."
              .formatted(ItemRules.owner(table, index)));
    }
  }

  /** Throws unless {@code index} is of the kind that may be dropped. */
  public static void checkDropped(TableDef table, IndexDef index) {
    if (!index.isGlobal()) {
      throw ErrorCode.BAD_DEFINITION.error(
          "The local %s can only be dropped with its table. Copy the items to a table without it."
              .formatted(ItemRules.owner(table, index)));
    }
  }

  /** Throws if a maximum or a warm throughput passes the quota. */
  public static void checkBounds(Limits limits, String table, ThroughputBounds bounds) {
    checkTableUnits(
        limits,
        table,
        Math.max(bounds.maxReads(), bounds.warmReads()),
        Math.max(bounds.maxWrites(), bounds.warmWrites()));
  }

  private static void checkTableUnits(Limits limits, String table, long reads, long writes) {
    String subject = "Table " + table + ", like each of its global indexes,";
    checkUnits(reads, limits.get(Limit.TABLE_READ_UNITS), subject, "read units");
    checkUnits(writes, limits.get(Limit.TABLE_WRITE_UNITS), subject, "write units");
  }

  private static void checkKey(
      Limits limits, TableDef table, @Nullable IndexDef index, Map<String, Scalar.Kind> kinds) {
    KeySchema key = index == null ? table.key() : index.key();
    KeySchema.Attribute sort = key.sort();
    if (key.isMultiAttribute()) {
      MultiAttributeRules.checkShape(table, index);
    } else if (sort != null && sort.name().equals(key.partition().name())) {
      throw ErrorCode.BAD_DEFINITION
          .error(
              "The key of %s names %s twice. Choose another sort key, or none."
                  .formatted(ItemRules.owner(table, index), sort.name()))
          .breaking(StoreRule.KEY_NAMED_TWICE);
    }
    for (KeySchema.Attribute attribute : key.attributes()) {
      if (TupleAttribute.isOne(attribute.name())) {
        checkCount(
            Text.sizeOf(attribute.name()),
            limits.get(Limit.NAME_BYTES),
            "The name of the key attribute " + Text.brief(attribute.name()),
            "bytes",
            "Use fewer columns, or move a long expression or WHERE into a generated column.");
      }
      checkName(limits, "A key attribute's name", attribute.name());
      Scalar.Kind earlier = kinds.put(attribute.name(), attribute.kind());
      if (earlier != null && earlier != attribute.kind()) {
        throw ErrorCode.BAD_DEFINITION.error(
            "Attribute %s of table %s has different types in different keys. Give it one type."
                .formatted(attribute.name(), table.name()));
      }
    }
  }

  private static void checkIndexes(Limits limits, TableDef table) {
    Set<String> names = new HashSet<>();
    int locals = 0;
    int includedInAll = 0;
    for (IndexDef index : table.indexes()) {
      checkName(limits, "An index name", index.name());
      if (!names.add(index.name())) {
        throw ErrorCode.ALREADY_EXISTS
            .error("The " + ItemRules.owner(table, index) + " already exists. Choose another name.")
            .breaking(StoreRule.INDEX_NAMED_TWICE, index.name());
      }
      if (!index.isGlobal()) {
        checkLocal(table, index);
        locals++;
      }
      List<String> included = index.included();
      if (included != null) {
        for (String name : included) {
          checkName(limits, "An included attribute's name", name);
        }
        checkCount(
            included.size(),
            limits.get(Limit.INDEX_INCLUDED_ATTRIBUTES),
            "Index " + index.name(),
            "included attributes",
            "Include fewer, or project them all.");
        includedInAll += included.size();
      }
    }
    String subject = "Table " + table.name();
    checkCount(
        StoreRule.LOCAL_INDEX_COUNT,
        locals,
        limits.get(Limit.LOCAL_INDEXES),
        subject,
        "local indexes",
        "Make the rest global.");
    checkCount(
        StoreRule.GLOBAL_INDEX_COUNT,
        names.size() - locals,
        limits.get(Limit.GLOBAL_INDEXES),
        subject,
        "global indexes",
        "Drop one, or let one index serve several questions.");
    checkCount(
        includedInAll,
        limits.get(Limit.TABLE_INCLUDED_ATTRIBUTES),
        subject,
        "included attributes over all its indexes",
        "Include fewer, or project them all.");
  }

  private static void checkFeatures(Limits limits, TableDef table) {
    Features features = table.features();
    if (features.ttl() != null) {
      checkName(limits, "A time to live attribute's name", features.ttl());
    }
    checkCount(
        features.regions().size(),
        limits.get(Limit.REGIONS),
        "Table " + table.name(),
        "regions",
        "Name fewer.");
    Set<String> seen = new HashSet<>();
    for (String region : features.regions()) {
      checkName(limits, "A region's name", region);
      if (!seen.add(region)) {
        throw ErrorCode.BAD_DEFINITION.error(
            "Table " + table.name() + " names the region " + region + " twice. Name it once.");
      }
    }
  }

  private static void checkLocal(TableDef table, IndexDef index) {
    String partition = table.key().partition().name();
    if (table.key().sort() == null || index.key().sort() == null) {
      throw badLocal(table, index, "needs a sort key, and so does its table. Add the sort key")
          .breaking(
              table.key().sort() == null
                  ? StoreRule.LOCAL_INDEX_WITHOUT_TABLE_SORT_KEY
                  : StoreRule.LOCAL_INDEX_WITHOUT_SORT_KEY,
              index.name());
    } else if (!index.key().partition().equals(table.key().partition())) {
      throw badLocal(
              table, index, "must have the table's partition key. Start it with " + partition)
          .breaking(
              StoreRule.LOCAL_INDEX_PARTITION_KEY,
              index.name(),
              index.key().partition().name(),
              partition);
    } else if (index.throughput() != null) {
      throw badLocal(table, index, "uses its table's throughput. Leave its capacities out");
    }
  }

  private static PartitaException badLocal(TableDef table, IndexDef index, String fault) {
    return ErrorCode.BAD_DEFINITION.error(
        "The local " + ItemRules.owner(table, index) + " " + fault + ", or make a global index.");
  }

  private static void checkThroughput(Limits limits, TableDef table, Catalog catalog) {
    for (IndexDef index : table.indexes()) {
      if (table.throughput() == null && index.throughput() != null) {
        throw ErrorCode.BAD_DEFINITION
            .error(
                "The "
                    + ItemRules.owner(table, index)
                    + " cannot have capacities, since it is on-demand with its table. Leave them out, or give the table its own first.")
            .breaking(StoreRule.ON_DEMAND_INDEX_CAPACITY, index.name());
      }
    }
    for (Throughput one : provisioned(table)) {
      if (one.readUnits() < 1 || one.writeUnits() < 1) {
        throw ErrorCode.BAD_DEFINITION.error(
            "A capacity in table "
                + table.name()
                + " must be at least 1. Raise it, or leave both out for on-demand.");
      }
      checkTableUnits(limits, table.name(), one.readUnits(), one.writeUnits());
    }
    checkSum(
        limits,
        List.of(table),
        Limit.COMBINED_READ_UNITS,
        Limit.COMBINED_WRITE_UNITS,
        "Table " + table.name() + ", together with its global indexes,");
    if (table.throughput() != null) {
      List<TableDef> account = new ArrayList<>(List.of(table));
      account.addAll(
          Maps.filterKeys(catalog.tables(), name -> !name.equals(table.name())).values());
      checkSum(limits, account, Limit.ACCOUNT_READ_UNITS, Limit.ACCOUNT_WRITE_UNITS, "An account");
    }
  }

  private static void checkSum(
      Limits limits, List<TableDef> tables, Limit mostReads, Limit mostWrites, String subject) {
    long reads = 0;
    long writes = 0;
    for (TableDef each : tables) {
      for (Throughput one : provisioned(each)) {
        reads += one.readUnits();
        writes += one.writeUnits();
      }
    }
    checkUnits(reads, limits.get(mostReads), subject, "read units");
    checkUnits(writes, limits.get(mostWrites), subject, "write units");
  }

  private static List<Throughput> provisioned(TableDef table) {
    List<Throughput> all = new ArrayList<>();
    if (table.throughput() != null) {
      all.add(table.throughput());
    }
    for (IndexDef index : table.indexes()) {
      if (index.throughput() != null) {
        all.add(index.throughput());
      }
    }
    return all;
  }

  private static void checkUnits(long units, long most, String subject, String what) {
    checkCount(
        StoreRule.QUOTA,
        units,
        most,
        subject,
        what,
        "Provision less, go on-demand, or raise the quota.");
  }

  private static void checkCount(
      long count, long most, String subject, String what, String remedy) {
    if (count > most) {
      throw ErrorCode.LIMIT.error(
          subject + " may have at most " + most + " " + what + ", not " + count + ". " + remedy);
    }
  }

  private static void checkCount(
      StoreRule rule, long count, long most, String subject, String what, String remedy) {
    try {
      checkCount(count, most, subject, what, remedy);
    } catch (PartitaException e) {
      throw e.breaking(rule, most);
    }
  }

  private static void checkName(Limits limits, String subject, String name) {
    if (name.isEmpty()) {
      throw ErrorCode.BAD_DEFINITION.error(subject + " cannot be empty.");
    }
    checkCount(Text.sizeOf(name), limits.get(Limit.NAME_BYTES), subject, "bytes", "Shorten it.");
  }
}
