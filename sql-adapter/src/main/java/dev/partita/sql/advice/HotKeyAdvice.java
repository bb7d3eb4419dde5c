package dev.partita.sql.advice;

import dev.partita.sql.catalog.KeyLayout;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.setting.ReadMode;
import dev.partita.store.item.Key;
import dev.partita.store.item.Scalar;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.simulation.HotKey;
import dev.partita.store.simulation.Usage;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds partition keys that take too much: of the traffic, of the items, or of the room. */
record HotKeyAdvice(ReviewedTable subject, boolean showsValues) {
  private static final int LONGEST_KEY_SHOWN = 80;

  private Limits limits() {
    return subject.store().limits();
  }

  /** {@code consistency} is that of the connection which asks. */
  List<TableFinding> hot(ReadMode consistency) {
    List<TableFinding> advice = new ArrayList<>();
    List<HotKey> keys =
        subject
            .store()
            .simulation()
            .map(it -> it.hotKeys(subject.table().name()))
            .orElse(List.of());
    for (HotKey key : keys) {
      String written = heat(key, key.writeUnits(), Limit.PARTITION_WRITE_UNITS, "write");
      if (written != null) {
        String cure = " Add a suffix to the key, so that its writes spread over several.";
        advice.add(
            subject.finding(
                Advice.Kind.HOT_KEY,
                "write " + key.index(),
                key.writeUnits(),
                written + cure,
                null));
      }
      String read = heat(key, key.readUnits(), Limit.PARTITION_READ_UNITS, "read");
      if (read == null) {
        continue;
      }
      TableReadLog log = subject.log();
      if (key.index() != null
          || !limits().can(Ability.CAPACITY_UNITS)
          || log.eventualReads.sum() > 2 * log.strongReads.sum()) {
        advice.add(hotRead(key, read + " Cache what is read from it.", null));
      } else if (2 * log.strongCalls.sum() > log.strongReads.sum()) {
        String cure =
            " Cache it, or halve the units by leaving ConsistentRead out of the calls that can bear stale items.";
        advice.add(hotRead(key, read + cure, null));
      } else if (consistency != ReadMode.EVENTUAL) {
        String cure =
            " Cache it, or halve the units with eventual reads on the connections that can bear stale rows.";
        advice.add(hotRead(key, read + cure, "SET consistency = eventual"));
      }
    }
    return advice;
  }

  private TableFinding hotRead(HotKey key, String problem, @Nullable String remedy) {
    return subject.finding(
        Advice.Kind.HOT_KEY, "read " + key.index(), key.readUnits(), problem, remedy);
  }

  private @Nullable String heat(HotKey key, double units, Limit ceiling, String kind) {
    // A unit that is a request is at least one item.
    Limit bound = limits().can(Ability.CAPACITY_UNITS) ? ceiling : Limit.PARTITION_ITEMS_A_SECOND;
    double most = (double) limits().get(bound);
    if (units < most) {
      return null;
    }
    Usage usage = subject.usage(key.index());
    double all = ceiling == Limit.PARTITION_READ_UNITS ? usage.readUnits() : usage.writeUnits();
    return units <= Thresholds.MOST * all
        ? null
        : "Hot key %s: it took %s, %s of those of %s. A partition gives %s a second."
            .formatted(
                shown(key.index(), key.key()),
                AdviceText.count(units, kind + " unit"),
                AdviceText.percent(units, Math.max(units, all)),
                key.index() == null ? "the table" : "index " + key.index(),
                AdviceText.number(most));
  }

  List<TableFinding> fewValues() {
    return Stream.concat(
            Stream.ofNullable(fewValues(null)),
            subject.table().def().indexes().stream()
                .filter(IndexDef::isGlobal)
                .flatMap(index -> Stream.ofNullable(fewValues(index))))
        .toList();
  }

  private @Nullable TableFinding fewValues(@Nullable IndexDef index) {
    long items = subject.size(index).items();
    if (items < Thresholds.ITEMS_UNDER_FEW_VALUES) {
      return null;
    }
    KeyLayout key = subject.table().key(index);
    Set<Scalar> values = new HashSet<>();
    subject.walk(
        item -> {
          Key found = key.stored().find(item);
          if (found != null) {
            values.add(found.partition());
          }
          return values.size() <= Thresholds.FEW_VALUES;
        });
    if (values.isEmpty() || values.size() > Thresholds.FEW_VALUES) {
      return null;
    }
    return subject.finding(
        Advice.Kind.FEW_KEY_VALUES,
        index == null ? null : index.name(),
        (double) items,
        "Few key values: the %s of %s have %s of %s, so its load cannot be spread. Lead the key with a column of many values, or add a suffix to it."
            .formatted(
                AdviceText.count(items, "item"),
                index == null ? "the table" : "index " + index.name(),
                AdviceText.count(values.size(), "value"),
                IndexSql.names(key.partitionColumns())),
        null);
  }

  /** Only a table with a local index has a limit on its item collections. */
  List<TableFinding> collections() {
    TableDef table = subject.table().def();
    List<IndexDef> local = table.indexes().stream().filter(index -> !index.isGlobal()).toList();
    long limit = limits().get(Limit.ITEM_COLLECTION_BYTES);
    double near = Thresholds.NEARLY_FULL * (double) limit;
    long all =
        subject.size(null).bytes()
            + local.stream().mapToLong(index -> subject.size(index).bytes()).sum();
    if (local.isEmpty() || all < near) {
      return List.of();
    }
    // The one being summed, and those that were found large.
    Map<Scalar, Long> sizes = new HashMap<>();
    AtomicReference<@Nullable Scalar> last = new AtomicReference<>();
    subject.walk(
        item -> {
          Scalar key = table.key().of(item).partition();
          Scalar previous = last.getAndSet(key);
          if (previous != null && !previous.equals(key)) {
            sizes.computeIfPresent(previous, (unused, size) -> size < near ? null : size);
          }
          sizes.merge(key, ItemRules.sizeWithLocalEntries(table, item), Long::sum);
          return true;
        });
    sizes.values().removeIf(size -> size < near);
    if (sizes.isEmpty()) {
      return List.of();
    }
    Map.Entry<Scalar, Long> largest =
        Collections.max(sizes.entrySet(), Map.Entry.comparingByValue());
    return List.of(
        subject.finding(
            Advice.Kind.LARGE_COLLECTION,
            null,
            (double) largest.getValue(),
            "Large item collection: key %s holds %s with its local index entries, %s of the %s at which writes to it fail.%s Delete or move old items, or make the local indexes global in CREATE TABLE."
                .formatted(
                    shown(null, largest.getKey()),
                    Amounts.bytes(largest.getValue()),
                    AdviceText.percent((double) largest.getValue(), (double) limit),
                    Amounts.bytes(limit),
                    sizes.size() == 1 ? "" : " " + sizes.size() + " keys are near it."),
            null));
  }

  private String shown(@Nullable String index, Scalar key) {
    if (!showsValues) {
      return "(sys.advice names it)";
    }
    String text = subject.table().def().keyOf(index).describePartition(key);
    return text.codePointCount(0, text.length()) <= LONGEST_KEY_SHOWN
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_KEY_SHOWN)) + "...";
  }
}
