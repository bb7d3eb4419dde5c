package dev.partita.sql.write.planning;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.IsMissing;
import dev.partita.sql.expr.IsNull;
import dev.partita.sql.expr.Parameter;
import dev.partita.sql.expr.PathRef;
import dev.partita.sql.plan.ConditionPushdown;
import dev.partita.sql.plan.Node;
import dev.partita.sql.txn.PartialChange;
import dev.partita.sql.txn.RowChange;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Null;
import dev.partita.store.item.Path;
import dev.partita.store.item.Value;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a write depends on of its item, which must not change before it is committed. {@code SET
 * _extra.region = 'eu' WHERE info.kind = 'shop'} depends on {@code region} and {@code info.kind},
 * and on nothing else.
 *
 * @param names whole columns. With {@code _extra} among them, every attribute counts
 */
public record WriteDependencies(Table table, Set<String> names, List<Place> places) {
  /** A condition on so many paths always fits, beside those on whole attributes. */
  private static final int MOST_PATHS = 20;

  /** No value lies deeper than this, so a store takes no longer path. */
  private static final int MOST_STEPS = 31;

  /**
   * A path that is read.
   *
   * @param steps as far as they are the same for every row
   * @param presenceOnly whether all that is asked of it is IS NULL or IS MISSING
   */
  record Place(Column column, List<Expr> steps, boolean presenceOnly) {}

  static WriteDependencies of(Node.Source source, Collection<Expr> expressions) {
    Set<String> names = new LinkedHashSet<>();
    List<Place> places = new ArrayList<>();
    expressions.forEach(each -> collect(source, each, false, names, places));
    return new WriteDependencies(source.table(), ImmutableSet.copyOf(names), List.copyOf(places));
  }

  /** The columns that some expressions read, wholly or in part. */
  static Set<String> columnsRead(Node.Source source, Collection<Expr> expressions) {
    Set<Integer> read = Expr.slotsOf(expressions);
    return source.shown().stream()
        .filter(column -> read.contains(column.slot()))
        .map(column -> source.declared(column).name())
        .collect(ImmutableSet.toImmutableSet());
  }

  private static void collect(
      Node.Source source,
      Expr expression,
      boolean presenceOnly,
      Set<String> names,
      List<Place> places) {
    Deque<Expr> steps = new ArrayDeque<>();
    Expr base = expression;
    for (; base instanceof PathRef path && isFixed(path.step()); base = path.parent()) {
      steps.addFirst(path.step());
    }
    if (base instanceof ColumnRef read
        && source.shown().stream().anyMatch(own -> own.slot() == read.slot())) {
      Column column = source.declared(read);
      boolean untyped = Compare.isMixed(read.type()) && column.role() != Column.Role.EXTRA;
      if (steps.isEmpty() && !(presenceOnly && untyped)) {
        names.add(column.name());
      } else {
        places.add(new Place(column, List.copyOf(steps), presenceOnly));
      }
      return;
    }
    boolean testsPresence = base instanceof IsNull || base instanceof IsMissing;
    base.operands().forEach(operand -> collect(source, operand, testsPresence, names, places));
  }

  private static boolean isFixed(Expr step) {
    return step instanceof Constant || step instanceof Parameter;
  }

  /** With what the assignments overwrite whole, and what the checks on them read. */
  WriteDependencies and(Assignments assignments) {
    Set<String> all = new LinkedHashSet<>(names);
    List<Place> read = new ArrayList<>(places);
    assignments.entries().stream()
        .filter(entry -> entry.steps().isEmpty() && entry.column().role() != Column.Role.EXTRA)
        .forEach(entry -> all.add(entry.column().name()));
    for (RowConstraints.Rule check : assignments.checks()) {
      all.addAll(check.basis().names);
      read.addAll(check.basis().places);
    }
    return new WriteDependencies(table, ImmutableSet.copyOf(all), List.copyOf(read));
  }

  /**
   * The change that the assignments make to {@code before}, whose columns are in the frame. Without
   * any, it deletes.
   */
  RowChange edit(QueryExecution run, Item before, @Nullable Assignments assignments) {
    Assignments.Applied applied = assignments == null ? null : assignments.apply(run, before);
    Item after = applied == null ? null : applied.after();
    if (places.isEmpty() && (applied == null || applied.paths().isEmpty())) {
      return RowChange.edit(table, before, after, whole(before, after));
    }
    Set<String> whole = new LinkedHashSet<>(whole(before, after));
    SetMultimap<String, Condition> tests = LinkedHashMultimap.create();
    for (Place place : places) {
      Path path = resolve(place, run);
      if (path == null) {
        whole.addAll(
            place.column.role() == Column.Role.EXTRA
                ? every(before, after)
                : Set.of(place.column.name()));
      } else {
        dependOn(path, place.presenceOnly, before, whole, tests);
      }
    }
    List<Edit> edits = applied == null ? List.of() : applied.edits();
    if (applied != null) {
      applied.paths().forEach(path -> dependOn(path, false, before, whole, tests));
    }
    for (Edit edit : edits) {
      if (edit.path().in(before) == null) {
        tests.put(edit.path().attribute(), EditPushdown.parentExists(edit.path()));
      }
    }
    // A derived attribute is made from the whole of a document, so it would miss another's edit.
    tests.keySet().stream().filter(table.derivedKeys()::reads).forEach(whole::add);
    tests.keySet().removeAll(whole);
    RowChange change =
        RowChange.edit(table, before, after, Sets.union(whole, tests.keySet()).immutableCopy());
    if (tests.size() > MOST_PATHS) {
      return change;
    }
    Map<String, PartialChange> parts = new HashMap<>();
    tests
        .asMap()
        .forEach(
            (name, conditions) ->
                parts.put(
                    name,
                    new PartialChange(
                        List.copyOf(conditions),
                        edits.stream()
                            .filter(edit -> edit.path().attribute().equals(name))
                            .toList())));
    return change.narrowedTo(parts);
  }

  private static void dependOn(
      Path path,
      boolean presenceOnly,
      Item item,
      Set<String> whole,
      SetMultimap<String, Condition> tests) {
    Value value = path.in(item);
    if (path.steps().contains(new Path.Field(""))) {
      whole.add(path.attribute()); // No expression can name such a key.
    } else if (presenceOnly && value != null && value != Null.NULL) {
      tests.put(path.attribute(), ConditionPushdown.isNotNull(path));
    } else if (path.steps().isEmpty()) {
      whole.add(path.attribute());
    } else {
      tests.put(path.attribute(), Condition.is(path, value));
    }
  }

  /** Null for a path that no store would take, such as one with a NULL step. */
  private static @Nullable Path resolve(Place place, Frame frame) {
    try {
      Path path = PathRef.resolve(place.column, place.steps, frame);
      return path.attribute().isEmpty() || path.steps().size() > MOST_STEPS ? null : path;
    } catch (PartitaException badStep) {
      return null;
    }
  }

  /** The attributes that it means, wholly or in part, in a change from one item to another. */
  public Set<String> in(Item before, @Nullable Item after) {
    Set<String> all = new LinkedHashSet<>(whole(before, after));
    for (Place place : places) {
      if (place.column.role() != Column.Role.EXTRA) {
        all.add(place.column.name());
      } else if (place.steps.get(0) instanceof Constant step
          && step.value() instanceof String name
          && !name.isEmpty()) {
        all.add(name);
      } else {
        all.addAll(every(before, after));
      }
    }
    return all;
  }

  private Set<String> whole(Item before, @Nullable Item after) {
    return table.isSchemaless() && names.contains(table.extra().name())
        ? every(before, after)
        : names;
  }

  private Set<String> every(Item before, @Nullable Item after) {
    Set<String> every = RowChange.everyAttribute(table, before);
    if (after != null) {
      every.addAll(after.toMap().keySet());
    }
    return every;
  }
}
