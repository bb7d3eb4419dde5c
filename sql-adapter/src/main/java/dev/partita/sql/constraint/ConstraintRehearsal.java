package dev.partita.sql.constraint;

import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.GuardValue;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.UniqueConstraint;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.txn.Breach;
import dev.partita.sql.txn.RowId;
import dev.partita.store.item.Item;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the violations in the rows of an import or of an ALTER TABLE before any is written, on a
 * store that could not take them back. The first reading keeps eight bytes for each value. A second
 * is needed only if two unique values have one hash, or a parent is not among the rows.
 */
public final class ConstraintRehearsal {
  private final ConstraintEnforcer enforcer;
  private final Predicate<GuardTable> checked;
  private final Predicate<Table> isStored;
  private final LongStream.Builder uniques = LongStream.builder();
  private final LongStream.Builder parents = LongStream.builder();
  private final LongStream.Builder children = LongStream.builder();

  /** The tables with rows whose keys will be made up, and so may be any. */
  private final Set<String> unforeseen = new HashSet<>();

  /**
   * @param checked the constraints to try
   * @param isStored whether a table has rows besides those that will be noted
   */
  public ConstraintRehearsal(
      StatementContext context,
      Schema schema,
      Predicate<GuardTable> checked,
      Predicate<Table> isStored) {
    this.checked = checked;
    this.enforcer = new ConstraintEnforcer(context, schema).live();
    this.isStored = isStored;
  }

  /** Takes a row of the first reading. One that {@code mayMeetAnother} may repeat its values. */
  public void note(Table table, Item row, boolean hasGeneratedKey, boolean mayMeetAnother) {
    for (GuardTable guards : Iterables.filter(table.guards(), checked::test)) {
      GuardValue value = guards.valueOf(row);
      if (value != null && (guards.constraint() instanceof ForeignKey || !mayMeetAnother)) {
        (guards.constraint() instanceof ForeignKey ? children : uniques).add(hash(guards, value));
      }
    }
    for (ForeignKeyLink link : enforcer.links().to(table)) {
      GuardValue value = link.offeredBy(row);
      if (value != null) {
        parents.add(hash(link.guards(), value));
      }
    }
    if (hasGeneratedKey) {
      unforeseen.add(table.name());
    }
  }

  /**
   * What must be given each row of a second reading, and throws at a violation. Null if none is
   * needed.
   */
  public @Nullable BiConsumer<Table, Item> secondReading() {
    long[] shared = repeated(uniques);
    long[] offered = parents.build().sorted().toArray();
    long[] missing =
        children.build().filter(hash -> Arrays.binarySearch(offered, hash) < 0).sorted().toArray();
    Set<RowId> seen = new HashSet<>();
    Reservation memory = enforcer.context().reserve();
    return shared.length + missing.length == 0
        ? null
        : (table, row) -> {
          for (GuardTable guards : Iterables.filter(table.guards(), checked::test)) {
            GuardValue value = guards.valueOf(row);
            boolean unique = guards.constraint() instanceof UniqueConstraint;
            if (value == null
                || Arrays.binarySearch(unique ? shared : missing, hash(guards, value)) < 0) {
              continue;
            }
            if (seen.add(new RowId(guards.items(), guards.keyOf(value)))) {
              memory.addValue(guards.keyOf(value), HeapSize.MAP_ENTRY);
              if (!unique) {
                checkParent(enforcer.links().of(guards), value);
              }
            } else if (unique) {
              throw Breach.DUPLICATE.of(guards, value);
            }
          }
        };
  }

  /** The hashes that were added more than once, in order. */
  public static long[] repeated(LongStream.Builder hashes) {
    long[] sorted = hashes.build().sorted().toArray();
    return IntStream.range(1, sorted.length)
        .filter(i -> sorted[i] == sorted[i - 1])
        .mapToLong(i -> sorted[i])
        .toArray();
  }

  private void checkParent(ForeignKeyLink link, GuardValue value) {
    if (!link.isChecked() || unforeseen.contains(link.parent().name())) {
      return;
    } else if (!isStored.test(link.parent())) {
      throw Breach.NO_PARENT.of(link.guards(), value);
    }
    enforcer.requireStoredParent(link, value);
  }

  private static long hash(GuardTable guards, GuardValue value) {
    return Hashing.murmur3_128()
        .hashUnencodedChars(guards.items().name() + guards.keyOf(value))
        .asLong();
  }
}
