package dev.partita.sql.write.planning;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import dev.partita.sql.ast.SqlNodes;
import dev.partita.sql.ast.Statement;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.ExtraAttributes;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.PathRef;
import dev.partita.sql.expr.Subscript;
import dev.partita.sql.plan.Node;
import dev.partita.sql.type.Attributes;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.expression.Edits;
import dev.partita.store.item.Item;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Path;
import dev.partita.store.item.Value;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import dev.partita.store.table.ReservedAttributes;
import java.time.OffsetDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The SET and REMOVE of an update. Every value is read from the row as it was. */
record Assignments(RowConstraints rules, List<Entry> entries, List<RowConstraints.Rule> checks) {
  /** With the checks that these assignments could break. */
  Assignments(RowConstraints rules, List<Entry> entries) {
    this(
        rules,
        entries,
        rules.checksAffectedBy(entries.stream().map(Entry::attribute).collect(Collectors.toSet())));
  }

  /** One assignment, to a column or to a path in it. With no value it removes. */
  record Entry(Column column, List<Expr> steps, @Nullable Expr value) {
    /** Where it writes in the item. */
    Path path(Frame frame) {
      Path path = PathRef.resolve(column, steps, frame);
      ReservedAttributes.checkNotReserved(path.attribute());
      return path;
    }

    /** The attribute that it writes, or {@code _extra} when that may be any. */
    String attribute() {
      return column.role() == Column.Role.EXTRA
              && !steps.isEmpty()
              && steps.get(0) instanceof Constant step
              && step.value() instanceof String name
          ? name
          : column.name();
    }
  }

  /**
   * What the assignments make of an item.
   *
   * @param paths where they write, other than to whole columns
   * @param edits what they do there
   */
  record Applied(Item after, List<Path> paths, List<Edit> edits) {}

  /** Asks for what the assignments need, and gives them once that is bound. */
  static Supplier<Assignments> want(
      List<Statement.Assignment> written,
      Statement.Target target,
      RowConstraints rules,
      ExpressionCollector wanted) {
    List<Supplier<Entry>> entries =
        written.stream().map(each -> entry(each, target, rules, wanted)).toList();
    return () -> new Assignments(rules, entries.stream().map(Supplier::get).toList()).checked();
  }

  private static Supplier<Entry> entry(
      Statement.Assignment assignment,
      Statement.Target target,
      RowConstraints rules,
      ExpressionCollector wanted) {
    Deque<Supplier<Expr>> steps = new ArrayDeque<>();
    SqlNode place = assignment.place();
    for (;
        place instanceof SqlCall item && item.getOperator().getName().equals(SqlNodes.ITEM);
        place = item.operand(0)) {
      steps.addFirst(wanted.value(item.operand(1), SqlType.ANY));
    }
    if (!(place instanceof SqlIdentifier name)) {
      throw ErrorCode.SYNTAX.error("Only a column, or a path in one, can be set or removed.");
    }
    Table table = rules.table();
    boolean qualified =
        name.names.size() > 1
            && name.names.get(0).equalsIgnoreCase(target.alias())
            && table.qualifies(name.names.get(0), name.names.get(1));
    List<String> parts = name.names.subList(qualified ? 1 : 0, name.names.size());
    Column column = table.resolve(parts.get(0));
    Lists.reverse(parts.subList(1, parts.size()))
        .forEach(field -> steps.addFirst(() -> Constant.of(field)));
    SqlNode node = assignment.value();
    boolean isDefault = node != null && node.getKind() == SqlKind.DEFAULT;
    if (steps.size() == 1
        && column.type().kind() == SqlType.Kind.ARRAY
        && node != null
        && !isDefault) {
      Supplier<Expr> array =
          wanted.value(SqlNodes.name(List.of(target.alias(), column.name())), column.type());
      Supplier<Expr> element = wanted.value(node, column.type().elementType());
      return () ->
          new Entry(
              column,
              List.of(),
              rules.settable(
                  column, Subscript.replaced(array.get(), steps.getFirst().get(), element.get())));
    } else if (steps.isEmpty() && column.role() == Column.Role.EXTRA && table.isSampled()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "The whole of %s cannot be set in table %s, since what it shows depends on a sample. Set or remove each attribute by name, or replace the item with UPSERT."
              .formatted(column.name(), table.name()));
    } else if (!steps.isEmpty()
        && (isDefault || !(column.isSampled() || column.type().kind() == SqlType.Kind.JSON))) {
      throw ErrorCode.TYPE_MISMATCH.error(
          "Column %s is %s. Only a JSON column has paths, an array takes one position, and neither has a DEFAULT."
              .formatted(column.name(), column.type()));
    }
    Supplier<Expr> value =
        node == null
            ? null
            : isDefault
                ? () -> wanted.defaultOf(rules, column)
                : wanted.value(node, steps.isEmpty() ? column.valueType() : SqlType.ANY);
    return () ->
        new Entry(
            column,
            steps.stream().map(Supplier::get).toList(),
            value == null ? null : isDefault ? value.get() : rules.settable(column, value.get()));
  }

  private Assignments checked() {
    for (Entry entry : entries) {
      if (entry.steps.isEmpty()
          && entries.stream().filter(other -> other.column.equals(entry.column)).count() > 1) {
        throw ErrorCode.SYNTAX.error(
            "Column " + entry.column.name() + " is set more than once. Keep one assignment.");
      }
    }
    return this;
  }

  List<Expr> expressions() {
    return entries.stream()
        .flatMap(entry -> Stream.concat(entry.steps.stream(), Stream.ofNullable(entry.value)))
        .toList();
  }

  Set<String> columns() {
    return entries.stream()
        .map(entry -> entry.column.name())
        .collect(ImmutableSet.toImmutableSet());
  }

  /**
   * Whether they may change a generated column or a key's tuple, which the store cannot work out
   * again.
   */
  boolean changesDerivedKey() {
    return entries.stream().map(Entry::attribute).anyMatch(rules.table().derivedKeys()::reads);
  }

  boolean maySet(String attribute) {
    Set<String> set =
        rules
            .table()
            .derivedKeys()
            .withDependents(entries.stream().map(Entry::attribute).collect(Collectors.toSet()));
    return set.contains(attribute) || set.contains(Table.EXTRA);
  }

  boolean setsKey() {
    for (Entry entry : entries) {
      if (rules.table().key().has(entry.column.name())) {
        return true;
      }
    }
    return false;
  }

  /**
   * Without the assignments that give a key column the value that it has, as tools write in an
   * upsert.
   */
  Assignments withoutCopiesOfKey(Node.Source brought) {
    List<String> key = rules.table().key().names();
    List<Entry> copies =
        entries.stream().filter(entry -> key.contains(entry.column.name())).toList();
    if (!copies.stream()
        .allMatch(entry -> Objects.equals(entry.value, brought.column(entry.column.name())))) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "ON CONFLICT cannot change a row's key. Use UPDATE for that.");
    }
    // The copy of a key that ignores case may still change its case.
    return new Assignments(
        rules,
        entries.stream()
            .filter(entry -> !copies.contains(entry) || entry.column.type().isCollated())
            .toList());
  }

  /** Applies them to {@code before}, whose columns are in the frame, and checks the result. */
  Applied apply(QueryExecution run, Item before) {
    Item after = before;
    Value extra = null;
    List<Path> paths = new ArrayList<>(0);
    List<Edit> edits = new ArrayList<>(0);
    for (Entry entry : entries) {
      if (!entry.steps.isEmpty()) {
        Path path = entry.path(run);
        paths.add(path);
        if (entry.value != null) {
          Value value = rules.storedAtPath(entry.value, run);
          edits.add(
              new Edit.Assign(
                  path,
                  new Operand.Literal(
                      path.steps().isEmpty()
                          ? inOwnForm(before, path.attribute(), value, run)
                          : value)));
        } else if (path.in(before) != null) {
          edits.add(new Edit.Remove(path));
        }
        continue;
      }
      Value value = entry.value == null ? null : rules.stored(entry.column, entry.value, run);
      if (entry.column.role() == Column.Role.EXTRA) {
        Item old = new ExtraAttributes(rules.table(), before).replaceable();
        Set<String> columns = columns();
        after = after.select(name -> old.get(name) == null || columns.contains(name));
        old.forEach((name, dropped) -> paths.add(Path.of(name)));
        extra = value;
      } else {
        after =
            after.with(
                entry.column.name(),
                value == null || !entry.column.isSampled()
                    ? value
                    : inOwnForm(before, entry.column.name(), value, run));
      }
    }
    if (!edits.isEmpty()) {
      Edits.check(rules.table().storedKey(), edits);
      checkKeyIsKept(paths);
      after = Edits.apply(edits, after);
    }
    if (extra != null) {
      after = ExtraCell.merge(rules.table(), after, extra);
      ((MapValue) extra).entries().keySet().forEach(name -> paths.add(Path.of(name)));
    }
    return new Applied(rules.checkedUpdate(run, before, after, checks), paths, edits);
  }

  /** The store refuses a path to a key attribute, but does not know the columns of a tuple. */
  private void checkKeyIsKept(List<Path> paths) {
    for (Path path : paths) {
      if (rules.table().key().has(path.attribute())) {
        throw ErrorCode.BAD_VALUE.error(
            "Attribute %s is in the key of table %s. Set it as its column, not in %s."
                .formatted(path.attribute(), rules.table().name(), Table.EXTRA));
      }
    }
  }

  /** On Azure, a property that is a time stays one when it is given the text of a time. */
  private Value inOwnForm(Item before, String attribute, Value value, QueryExecution run) {
    Item.Origin origin = before.origin();
    return origin != null
            && rules.table().def().isVerbatim()
            && origin.isTime(attribute)
            && Compare.asFamily(value, Attributes.ENTITY_TIME, run.zone())
                instanceof OffsetDateTime time
        ? Attributes.encode(Attributes.ENTITY_TIME, time)
        : value;
  }
}
