package dev.partita.sql.constraint;

import dev.partita.sql.bind.Binder;
import dev.partita.sql.catalog.GuardValue;
import dev.partita.sql.catalog.ReferentialAction;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.plan.Planner;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.RowId;
import dev.partita.sql.type.Attributes;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.write.planning.RowConstraints;
import dev.partita.store.item.Item;
import dev.partita.store.item.Value;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;

/**
 * Carries out ON DELETE and ON UPDATE, down any chain. A row's children are those that referred to
 * it before the statement, so {@code SET id = id + 1} moves each child once. An action changes a
 * column only from the value that it had then, so cycles end.
 */
final class ReferentialActions {
  private final StatementContext context;
  private final Schema schema;
  private final ForeignKeyLinks links;
  private final PendingItems items;
  private final ChangedRows rows;
  private final Queue<Integer> unvisited = new ArrayDeque<>();
  private final Map<ForeignKeyLink, ChildRules> rules = new HashMap<>();

  /** What a child table's rows must keep to, and its foreign key's defaults. */
  private record ChildRules(RowConstraints constraints, List<Expr> defaults, QueryExecution run) {}

  ReferentialActions(
      StatementContext context,
      Schema schema,
      ForeignKeyLinks links,
      PendingItems items,
      ChangedRows rows) {
    this.context = context;
    this.schema = schema;
    this.links = links;
    this.items = items;
    this.rows = rows;
  }

  /** Adds all that follows from the rows. */
  void run() {
    for (int at = 0; at < rows.all().size(); at++) {
      unvisited.add(at);
    }
    while (!unvisited.isEmpty()) {
      RowChange parent = rows.all().get(unvisited.remove());
      for (ForeignKeyLink link : links.toOldValuesOf(parent)) {
        GuardValue old = link.actionFor(parent).changesChildren() ? link.withdrawnBy(parent) : null;
        if (old != null) {
          List<RowId> children = items.children(link.guards(), old);
          items.prefetch(children.stream().filter(child -> rows.positionOf(child) < 0).toList());
          children.forEach(child -> act(link, parent, old, child));
        }
      }
    }
  }

  private void act(ForeignKeyLink link, RowChange parent, GuardValue old, RowId child) {
    int at = rows.positionOf(child);
    RowChange earlier = at < 0 ? null : rows.all().get(at);
    Item before = earlier == null ? items.get(child) : earlier.before();
    Item now = earlier == null ? before : earlier.after();
    // One that another connection has just changed fails the commit by its record or the counter.
    if (before == null || now == null || !old.equals(link.guards().valueOf(before))) {
      return;
    }
    boolean deletes = parent.after() == null && link.onDelete() == ReferentialAction.CASCADE;
    Item after = deletes ? null : repointed(link, parent, old, now);
    if (deletes && !old.equals(link.guards().valueOf(now))) {
      return;
    } else if (link.actionFor(parent) == ReferentialAction.SET_DEFAULT
        && old.equals(link.guards().valueOf(after))) {
      rows.noteSetAgain(child, link);
    } else if (now.equals(after)) {
      return;
    }
    Table table = link.child();
    boolean whole = earlier != null || (after != null && !table.declaration().checks().isEmpty());
    RowChange change =
        RowChange.edit(
            table, before, after, whole ? RowChange.everyAttribute(table, before) : Set.of());
    if (earlier == null) {
      unvisited.add(rows.add(change));
    } else {
      rows.set(at, change);
      if (!now.equals(after)) {
        unvisited.add(at);
      }
    }
  }

  /** The child with its foreign key set anew, unless the statement has pointed that elsewhere. */
  private Item repointed(ForeignKeyLink link, RowChange parent, GuardValue old, Item child) {
    link.child().checkSettled();
    ChildRules bound = rules.computeIfAbsent(link, this::bind);
    List<String> columns = link.key().columns();
    Item after = child;
    for (int i = 0; i < columns.size(); i++) {
      Expr source =
          switch (link.actionFor(parent)) {
            case CASCADE -> parentValue(link, parent.result(), i);
            case SET_DEFAULT -> bound.defaults.get(i);
            default -> Constant.NULL;
          };
      String name = columns.get(i);
      Value value = bound.constraints.stored(link.child().column(name), source, bound.run);
      Value held = child.get(name);
      if (held != null
          && old.parts().get(i).equals(link.child().derivedKeys().comparable(name, held))) {
        after = after.with(name, value);
      } else if (!Objects.equals(value, held)) {
        return child;
      }
    }
    return bound.constraints.checked(bound.run, after);
  }

  private static Expr parentValue(ForeignKeyLink link, Item parent, int column) {
    SqlType type = link.parentTypes().get(column);
    Value stored = parent.get(link.key().parentColumns().get(column));
    return new Constant(stored == null ? null : Attributes.decode(type, stored), type);
  }

  private ChildRules bind(ForeignKeyLink link) {
    Binder binder = new Binder(schema, new Planner(context.settings().consistency(), false));
    RowConstraints constraints = new RowConstraints(link.child(), binder);
    List<Expr> defaults =
        link.onDelete() != ReferentialAction.SET_DEFAULT
                && link.onUpdate() != ReferentialAction.SET_DEFAULT
            ? List.of()
            : link.key().columns().stream()
                .map(name -> constraints.defaultOf(link.child().column(name), binder))
                .toList();
    return new ChildRules(
        constraints, defaults, new QueryExecution(context, binder.slotCount(), new Object[0]));
  }
}
