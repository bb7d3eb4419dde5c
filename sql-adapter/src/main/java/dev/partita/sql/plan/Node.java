package dev.partita.sql.plan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.partita.sql.access.RowDecoder;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.Grouping;
import dev.partita.sql.expr.Binding;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.SortKey;
import dev.partita.sql.function.WindowCall;
import dev.partita.sql.function.WindowFunction;
import dev.partita.store.item.Path;
import dev.partita.store.table.IndexDef;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A logical operator. Its columns are slots, so it means the same wherever it is moved. */
public sealed interface Node {
  default List<Node> inputs() {
    return List.of();
  }

  /** The expressions that it evaluates itself. */
  default List<Expr> expressions() {
    return List.of();
  }

  /** The columns that it adds. */
  default List<ColumnRef> columns() {
    return List.of();
  }

  /** Every slot that is filled at or beneath it. */
  default Set<Integer> produces() {
    Set<Integer> slots = new HashSet<>();
    walk(node -> node.columns().forEach(column -> slots.add(column.slot())));
    return slots;
  }

  /** The slots that it reads and something else fills. */
  default Set<Integer> free() {
    Set<Integer> slots = new HashSet<>();
    walk(node -> slots.addAll(Expr.slotsOf(node.expressions())));
    slots.removeAll(produces());
    return slots;
  }

  private void walk(Consumer<Node> visit) {
    visit.accept(this);
    inputs().forEach(input -> input.walk(visit));
  }

  /** A node with one input. */
  sealed interface Unary extends Node {
    Node input();

    @Override
    default List<Node> inputs() {
      return List.of(input());
    }
  }

  /**
   * A table, or with an {@code index} that index as it is stored.
   *
   * @param shown a column for each of the table's
   * @param item holds the whole item
   */
  record Source(Table table, @Nullable IndexDef index, List<ColumnRef> shown, ColumnRef item)
      implements Node {
    @Override
    public List<ColumnRef> columns() {
      return ImmutableList.<ColumnRef>builder().addAll(shown).add(item).build();
    }

    /** The column of the attribute with exactly this name, or null for a hidden key. */
    public @Nullable ColumnRef column(String attribute) {
      int position = Iterables.indexOf(table.columns(), column -> column.name().equals(attribute));
      return position < 0 ? null : shown.get(position);
    }

    /** The table's column in one of its slots, whose own name may be qualified for EXPLAIN. */
    public Column declared(ColumnRef column) {
      return table.columns().get(Iterables.indexOf(shown, own -> own.slot() == column.slot()));
    }

    /** The slots of these attributes, or none if one is a hidden key. */
    Set<Integer> slotsOf(List<String> attributes) {
      List<@Nullable ColumnRef> columns = attributes.stream().map(this::column).toList();
      return columns.contains(null) ? Set.of() : Expr.slotsOf(columns);
    }

    Path path(ColumnRef column) {
      return Path.of(declared(column).name());
    }

    public RowDecoder decoder(Set<Integer> needed) {
      return RowDecoder.of(table, shown, needed, Set.of(), item.slot());
    }
  }

  /** A view of {@code sys}. */
  record SystemRows(SystemView view, List<ColumnRef> columns) implements Node {}

  /** Rows written in the statement. */
  record Rows(List<ColumnRef> columns, List<List<Binding>> rows) implements Node {
    /** One row of no columns, for a SELECT with no FROM. */
    public static final Rows ONE = new Rows(List.of(), List.of(List.of()));

    @Override
    public List<Expr> expressions() {
      return rows.stream().flatMap(List::stream).map(Binding::value).toList();
    }
  }

  /** The elements of a collection. */
  record Elements(Expr collection, List<ColumnRef> columns) implements Node {
    @Override
    public List<Expr> expressions() {
      return List.of(collection);
    }
  }

  /** The rows that pass all the conditions. */
  record Where(Node input, List<Expr> expressions) implements Unary {}

  /** Its input with more columns. */
  record Project(Node input, List<Binding> bindings) implements Unary {
    @Override
    public List<Expr> expressions() {
      return Binding.values(bindings);
    }

    @Override
    public List<ColumnRef> columns() {
      return Binding.columns(bindings);
    }
  }

  /**
   * One use of a CTE that runs once for all its uses. {@code bindings} are its columns.
   *
   * @param mayRepeat whether this use may run it again instead, to read fewer rows. If so, {@code
   *     input} is a {@link Group}, perhaps under a {@link Where}
   */
  record Cte(Object cte, Node input, List<Binding> bindings, boolean mayRepeat) implements Unary {
    @Override
    public List<Expr> expressions() {
      return Binding.values(bindings);
    }

    @Override
    public List<ColumnRef> columns() {
      return Binding.columns(bindings);
    }
  }

  /** A join. Its right side may read its left's columns. */
  record Join(Join.Kind kind, Node left, Node right, List<Expr> expressions) implements Node {
    /** A right join is a left join with its sides exchanged. */
    public enum Kind {
      INNER,
      LEFT,
      FULL
    }

    @Override
    public List<Node> inputs() {
      return List.of(left, right);
    }
  }

  /** GROUP BY, DISTINCT, or aggregates over everything. */
  record Group(Node input, Grouping grouping) implements Unary {
    @Override
    public List<Expr> expressions() {
      return grouping.expressions();
    }

    @Override
    public List<ColumnRef> columns() {
      return grouping.columns();
    }
  }

  /** Its input with a window function's value. */
  record Over(Node input, WindowCall call, WindowFunction function, ColumnRef column)
      implements Unary {
    @Override
    public List<Expr> expressions() {
      return call.expressions();
    }

    @Override
    public List<ColumnRef> columns() {
      return List.of(column);
    }
  }

  /** ORDER BY, OFFSET and LIMIT. The last two are NULL when absent. */
  record Order(Node input, List<SortKey> keys, Expr offset, Expr fetch) implements Unary {
    @Override
    public List<Expr> expressions() {
      return ImmutableList.<Expr>builder().addAll(SortKey.values(keys)).add(offset, fetch).build();
    }
  }

  /** A set operation. Each input's {@code bindings} fill the same columns. */
  record SetOperation(SetOperation.Kind kind, boolean all, List<Project> arms) implements Node {
    /** The three operations. */
    public enum Kind {
      UNION,
      INTERSECT,
      EXCEPT
    }

    @Override
    public List<Node> inputs() {
      return List.copyOf(arms);
    }
  }

  /** A recursive query. {@code round} holds the rows that its step reads. */
  record RecursiveCte(Project seed, Project step, boolean all, ColumnRef round) implements Node {
    @Override
    public List<Node> inputs() {
      return List.of(seed, step);
    }

    @Override
    public List<ColumnRef> columns() {
      return List.of(round);
    }
  }

  /** The recursive reference inside a {@link RecursiveCte}. */
  record WorkTable(ColumnRef round, List<ColumnRef> columns) implements Node {
    @Override
    public List<Expr> expressions() {
      return List.of(round);
    }
  }
}
