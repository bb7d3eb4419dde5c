package dev.partita.sql.txn;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Table;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.limit.Limits;
import dev.partita.store.limit.TransactionSize;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What happens to one item.
 *
 * @param before the item as it was read, if it was
 * @param after the item to store, or null to delete it
 * @param basis the attributes of {@code before} that must not have changed when this is committed
 * @param renamed for each attribute of {@code after} that has another name in {@code before}, that
 *     name
 * @param parts for some attributes of the basis, all that matters of them
 */
public record RowChange(
    Table table,
    Mode mode,
    Key key,
    @Nullable Item before,
    @Nullable Item after,
    Set<String> basis,
    Map<String, String> renamed,
    Map<String, PartialChange> parts) {
  public RowChange(
      Table table,
      Mode mode,
      Key key,
      @Nullable Item before,
      @Nullable Item after,
      Set<String> basis) {
    this(table, mode, key, before, after, basis, Map.of(), Map.of());
  }

  /** What a change assumes about the item that is there. */
  public enum Mode {
    /** Nothing: it overwrites. */
    BLIND,
    /** That there is none, which nobody has checked. Finding one is a duplicate key. */
    INSERT,
    /** That there is still none. Finding one is a conflict. */
    CREATE,
    /** That its basis holds. Attributes that it does not change keep what others wrote. */
    EDIT,
    /** That its basis holds. The whole item is replaced. */
    REPLACE,
    /** That its basis holds. Nothing is written. */
    LOCK,
    /** What is already known to be false: the item was read twice, and differed. */
    STALE
  }

  public static RowChange add(Table table, Mode mode, Item item) {
    return new RowChange(table, mode, table.key().of(item), null, item, Set.of());
  }

  public static RowChange edit(Table table, Item before, @Nullable Item after, Set<String> basis) {
    return new RowChange(table, Mode.EDIT, table.key().of(before), before, after, basis);
  }

  /** A put over an item that was read. */
  public static RowChange replace(Table table, Item before, Item after) {
    return new RowChange(
        table, Mode.REPLACE, table.key().of(before), before, after, everyAttribute(table, before));
  }

  public static RowChange lock(Table table, Item item) {
    return new RowChange(
        table, Mode.LOCK, table.key().of(item), item, item, everyAttribute(table, item));
  }

  /** The declared attributes, present or not, and any others that the item has. */
  public static Set<String> everyAttribute(Table table, Item item) {
    Set<String> names = new LinkedHashSet<>(item.toMap().keySet());
    table.columns().stream()
        .filter(column -> column.role() != Column.Role.EXTRA)
        .forEach(column -> names.add(column.name()));
    return names;
  }

  /** The row that RETURNING shows. */
  public Item result() {
    return after != null ? after : requireNonNull(before);
  }

  /** Whether it gives the item another key, which takes a delete and a put. */
  public boolean moves() {
    return mode == Mode.EDIT && after != null && !table.key().of(after).equals(key);
  }

  /** This change, depending on more attributes. */
  public RowChange basedOn(Set<String> more) {
    return new RowChange(
        table,
        mode,
        key,
        before,
        after,
        Sets.union(basis, more).immutableCopy(),
        renamed,
        parts.isEmpty() ? parts : Map.copyOf(Maps.filterKeys(parts, name -> !more.contains(name))));
  }

  public RowChange renaming(Map<String, String> oldNames) {
    return new RowChange(table, mode, key, before, after, basis, oldNames, parts);
  }

  /** This change, depending on and editing only these parts of some attributes of its basis. */
  public RowChange narrowedTo(Map<String, PartialChange> only) {
    return new RowChange(table, mode, key, before, after, basis, renamed, only);
  }

  /** This change and then {@code next}, as one. */
  RowChange then(RowChange next) {
    RowChange both =
        new RowChange(table, modeWith(next), key, before, next.after, basis).basedOn(next.basis);
    return both.mode == Mode.REPLACE
        ? both.basedOn(everyAttribute(table, requireNonNull(before)))
        : both;
  }

  private Mode modeWith(RowChange next) {
    if (mode == Mode.LOCK && next.before != null && !next.before.equals(before)) {
      return Mode.STALE;
    } else if (next.mode == Mode.LOCK || (mode != Mode.EDIT && mode != Mode.LOCK)) {
      return mode;
    }
    return next.mode == Mode.EDIT ? Mode.EDIT : Mode.REPLACE;
  }

  /** What it counts for in the size of a transaction. */
  public long bytes(Limits limits) {
    return TransactionSize.of(limits, table.key(), Writes.of(this));
  }
}
