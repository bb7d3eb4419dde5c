package dev.partita.store.embedded;

import com.google.common.collect.Maps;
import dev.partita.store.embedded.storage.KeySpace;
import dev.partita.store.embedded.storage.PartitionOrder;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.Features;
import dev.partita.store.table.TableDef;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Every definition as of one commit.
 *
 * @param tables each table's copies, in the order of its regions; one unless it is global
 * @param nextSpace the next id for a {@link KeySpace}; none is used twice
 * @param withFeatures how many of the tables have work that falls due with time
 */
record StoredCatalog(
    Map<String, List<StoredTable>> tables,
    Catalog catalog,
    PartitionOrder order,
    int nextSpace,
    List<ClosedStream> closedStreams,
    int withFeatures) {
  StoredCatalog(
      Map<String, List<StoredTable>> tables,
      Catalog catalog,
      PartitionOrder order,
      int nextSpace,
      List<ClosedStream> closedStreams) {
    this(
        tables,
        catalog,
        order,
        nextSpace,
        closedStreams,
        catalog.tables().values().stream().mapToInt(StoredCatalog::countIfFeatured).sum());
  }

  private static int countIfFeatured(@Nullable TableDef def) {
    return def == null || def.features().equals(Features.NONE) ? 0 : 1;
  }

  /** Whether any table or closed stream has work that falls due with time. */
  boolean hasFeatures() {
    return withFeatures > 0 || !closedStreams.isEmpty();
  }

  static StoredCatalog empty(PartitionOrder order) {
    return new StoredCatalog(
        Map.of(),
        new Catalog(Map.of(), Map.of()),
        order,
        CatalogRecords.FIRST_TABLE_SPACE,
        List.of());
  }

  List<StoredTable> copies(String name) {
    List<StoredTable> copies = tables.get(name);
    if (copies == null) {
      throw ErrorCode.NO_SUCH_TABLE.error("There is no table " + name + ".");
    }
    return copies;
  }

  List<StoredTable> allCopies() {
    return tables.values().stream().flatMap(List::stream).toList();
  }

  /** The first copy, which stands for all in whatever they share. */
  StoredTable table(String name) {
    return copies(name).get(0);
  }

  /** The copy that a connection in {@code region} uses, or null if there is none there. */
  @Nullable StoredTable find(String name, @Nullable String region) {
    return copyIn(region, copies(name));
  }

  static @Nullable StoredTable copyIn(@Nullable String region, List<StoredTable> copies) {
    if (region == null || copies.get(0).region().isEmpty()) {
      return copies.get(0);
    }
    return copies.stream().filter(copy -> copy.region().equals(region)).findFirst().orElse(null);
  }

  StoredTable table(String name, @Nullable String region) {
    StoredTable copy = find(name, region);
    if (copy == null) {
      throw ErrorCode.NO_SUCH_TABLE.error(
          "Table %s has no copy in region %s. Connect to one of %s, or add this one to its regions."
              .formatted(name, region, String.join(", ", table(name).def().features().regions())));
    }
    return copy;
  }

  /** This schema with a table's copies set, or the table removed when there are none. */
  StoredCatalog withTable(String name, List<StoredTable> copies) {
    int next = nextSpace;
    for (StoredTable copy : copies) {
      for (KeySpace space : copy.spaces()) {
        next = Math.max(next, space.id() + 1);
      }
    }
    TableDef def = copies.isEmpty() ? null : copies.get(0).visibleDef();
    // Creating and truncating give every copy a new key space, and so take ids that none has had.
    boolean isNew =
        Collections.disjoint(itemSpaces(copies), itemSpaces(tables.getOrDefault(name, List.of())));
    Catalog shown = catalog;
    if (isNew || !Objects.equals(def, catalog.tables().get(name))) {
      Map<String, TableDef> defs = with(catalog.tables(), name, def);
      Map<String, Long> generations =
          isNew
              ? with(catalog.generations(), name, def == null ? null : generation(copies))
              : catalog.generations();
      shown = Catalog.ofWhole(defs, catalog.views(), generations);
    }
    return new StoredCatalog(
        with(tables, name, copies.isEmpty() ? null : copies),
        shown,
        order,
        next,
        closedStreams,
        withFeatures - countIfFeatured(catalog.tables().get(name)) + countIfFeatured(def));
  }

  /** Of a table just created, truncated or loaded. A later change of regions keeps it. */
  static long generation(List<StoredTable> copies) {
    return copies.get(0).items().id();
  }

  private static List<Integer> itemSpaces(List<StoredTable> copies) {
    return copies.stream().map(copy -> copy.items().id()).toList();
  }

  StoredCatalog withView(String name, @Nullable String text) {
    return new StoredCatalog(
        tables,
        Catalog.ofWhole(catalog.tables(), with(catalog.views(), name, text), catalog.generations()),
        order,
        nextSpace,
        closedStreams,
        withFeatures);
  }

  StoredCatalog withClosedStreams(List<ClosedStream> streams) {
    return new StoredCatalog(tables, catalog, order, nextSpace, streams, withFeatures);
  }

  /** The definitions that quotas count: those of indexes being filled too. */
  Catalog planned() {
    return new Catalog(Maps.transformValues(tables, copies -> copies.get(0).def()), Map.of());
  }

  private static <V> Map<String, V> with(Map<String, V> map, String name, @Nullable V value) {
    Map<String, V> changed = new LinkedHashMap<>(map);
    changed.compute(name, (same, old) -> value);
    return changed;
  }
}
