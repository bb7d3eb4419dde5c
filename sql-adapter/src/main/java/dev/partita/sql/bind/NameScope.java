package dev.partita.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/**
 * The names in reach at one place in a query.
 *
 * @param parent the query around this one
 * @param entrance what the parent's columns pass through to be used here, if anything
 * @param windows the windows that the innermost SELECT names
 * @param labels the select list's labels, in a clause that may use them
 */
record NameScope(
    @Nullable NameScope parent,
    @Nullable Entrance entrance,
    FromColumns heading,
    List<Cte> ctes,
    List<SqlWindow> windows,
    Labels labels) {
  static final NameScope EMPTY =
      new NameScope(null, null, FromColumns.EMPTY, List.of(), List.of(), Labels.NONE);

  /**
   * A query that WITH names.
   *
   * @param id Calcite's name for it
   * @param columns none while they are not yet known, which is where it cannot be used
   * @param tables how many uses of tables each use of it stands for
   * @param isOwn whether this is the name as its own recursive part sees it
   */
  record Cte(
      String name,
      String id,
      List<String> columns,
      int tables,
      boolean isOwn,
      boolean materialized) {}

  /**
   * Selected expressions, as they were written, by their labels.
   *
   * @param hide which columns a label of the same name hides: those that grouping has removed
   */
  record Labels(List<Map.Entry<String, SqlNode>> items, Predicate<ScopeColumn> hide) {
    static final Labels NONE = new Labels(List.of(), field -> false);
  }

  /** The way from a query into one inside it. */
  interface Entrance {
    /**
     * What stands inside for a value of {@code owner}, which is {@code outer} or lies around it.
     */
    SqlNode admit(SqlNode value, NameScope owner, NameScope outer);
  }

  static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** A later CTE hides an earlier one of its name. */
  NameScope withCte(Cte cte) {
    List<Cte> all = ImmutableList.<Cte>builder().add(cte).addAll(ctes).build();
    return new NameScope(this, null, FromColumns.EMPTY, all, List.of(), Labels.NONE);
  }

  NameScope withLabels(Labels usable) {
    return new NameScope(parent, entrance, heading, ctes, windows, usable);
  }

  NameScope withoutLastRange() {
    return new NameScope(parent, entrance, heading.withoutLastRange(), ctes, windows, labels);
  }

  /** For the argument of an aggregate, where no column is hidden. */
  NameScope beforeGrouping() {
    return withLabels(new Labels(labels.items, field -> false));
  }

  NameScope inner(FromColumns from, List<SqlWindow> named) {
    return new NameScope(this, null, from, ctes, named, Labels.NONE);
  }

  NameScope behind(Entrance values) {
    return new NameScope(this, values, FromColumns.EMPTY, ctes, List.of(), Labels.NONE);
  }

  /** This and the scopes around it, the innermost first. */
  Stream<NameScope> outwards() {
    return Stream.iterate(this, Objects::nonNull, NameScope::parent);
  }

  /** A value of {@code owner}, which is this scope or one around it, as it is written here. */
  @SuppressWarnings("ReferenceEquality") // Two scopes can hold the same names.
  SqlNode carry(SqlNode value, NameScope owner) {
    if (this == owner) {
      return value;
    }
    NameScope outer = requireNonNull(parent);
    return entrance == null ? outer.carry(value, owner) : entrance.admit(value, owner, outer);
  }

  /** The selected expression that a bare name stands for, or null when it is not a label here. */
  @Nullable SqlNode labelled(String name) {
    var items = ScopeColumn.matching(labels.items, Map.Entry::getKey, name);
    if (items.isEmpty()) {
      return null;
    }
    ScopeColumn column = columnBehindLabel(name, labels.items);
    return column != null && !labels.hide.test(column) ? null : items.get(0).getValue();
  }

  /**
   * The column that competes with a label of this name. A sampled table has one if the select list
   * reads it, whatever the sample held.
   */
  @Nullable ScopeColumn columnBehindLabel(String name, List<Map.Entry<String, SqlNode>> selected) {
    if (heading.ranges().stream().anyMatch(FromItem::isSampled) && !heading.hasCertainly(name)) {
      return selected.stream().anyMatch(item -> reads(item.getValue(), name))
          ? new ScopeColumn(name, List.of(List.of(name)))
          : null;
    }
    List<ScopeColumn> columns = heading.named(name);
    return columns.size() == 1 ? columns.get(0) : null;
  }

  private static boolean reads(@Nullable SqlNode node, String name) {
    return node instanceof SqlIdentifier identifier
        ? identifier.names.contains(name)
        : node instanceof SqlNodeList list
            ? list.stream().anyMatch(each -> reads(each, name))
            : node instanceof SqlCall call
                && call.getOperandList().stream().anyMatch(each -> reads(each, name));
  }
}
