package dev.partita.sql.write.planning;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.access.RowDecoder;
import dev.partita.sql.ast.Literals;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.catalog.CheckConstraint;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Declaration;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.Subplan;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.expr.Misfit;
import dev.partita.sql.expr.Placeholder;
import dev.partita.sql.expr.StoredNull;
import dev.partita.sql.function.SequenceFunctions;
import dev.partita.sql.parse.Parser;
import dev.partita.sql.type.Attributes;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Documents;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Null;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A table's types, defaults and constraints, bound for one statement. */
public final class RowConstraints {
  private static final String IDENTITY = "identity";

  private final Table table;

  private final String[] names;
  private final List<Rule> checks;
  private final @Nullable RowDecoder checked;

  /** A CHECK, and the attributes that it reads. */
  record Rule(
      CheckConstraint check,
      Expr condition,
      Set<Integer> row,
      Set<String> reads,
      WriteDependencies basis) {}

  public RowConstraints(Table table, Binder binder) {
    this.table = table;

    this.names = table.declaration().columns().stream().map(Column::name).toArray(String[]::new);
    List<CheckConstraint> declared = table.declaration().checks();
    if (declared.isEmpty()) {
      this.checks = List.of();
      this.checked = null;
      return;
    }
    RowExpressions view =
        RowExpressions.parse(binder, table, declared.stream().map(CheckConstraint::sql).toList());
    if (!Subplan.in(view.outputs()).isEmpty()) {
      throw ErrorCode.BAD_DEFINITION.error(
          "A CHECK of table "
              + table.name()
              + " has a subquery, but the store can test only the item being written.");
    }
    this.checks =
        IntStream.range(0, declared.size())
            .mapToObj(
                i ->
                    new Rule(
                        declared.get(i),
                        Logic.condition(view.outputs().get(i)),
                        view.source().produces(),
                        WriteDependencies.columnsRead(
                            view.source(), List.of(view.outputs().get(i))),
                        WriteDependencies.of(view.source(), List.of(view.outputs().get(i)))))
            .toList();
    this.checked = view.decoder();
  }

  /** Whether the store numbers a part of this row's key. */
  boolean generatesKey(Expr[] cells) {
    return table.key().names().stream()
        .map(table::findColumn)
        .filter(Objects::nonNull)
        .anyMatch(
            column ->
                cells[table.columns().indexOf(column)] instanceof FunctionCall call
                    && call.name().equals(IDENTITY));
  }

  Table table() {
    return table;
  }

  /** An attribute may show in its column or in {@code _extra}, so either may change the other. */
  List<Rule> checksAffectedBy(Set<String> assigned) {
    Set<String> columns = table.derivedKeys().withDependents(assigned);
    return checks.stream()
        .filter(
            rule ->
                columns.contains(Table.EXTRA)
                    || rule.reads.contains(Table.EXTRA)
                    || !Collections.disjoint(rule.reads, columns))
        .toList();
  }

  public List<CheckConstraint> checksOn(Column column) {
    return checks.stream()
        .filter(rule -> rule.reads.contains(column.name()))
        .map(Rule::check)
        .toList();
  }

  /** What fills a column that is given no value. */
  public Expr defaultOf(Column column, Binder binder) {
    if (column.isIdentity()) {
      Declaration declared = table.declaration();
      String name = table.name();
      return new FunctionCall(
          IDENTITY,
          SqlType.BIGINT,
          List.of(),
          FunctionCall.Nulls.PASS_IN,
          false,
          (values, frame) ->
              declared.identityAt(((QueryExecution) frame).context().nextIdentity(name)));
    }
    if (column.defaultSql() == null) {
      return Constant.NULL;
    }
    SqlNode node = Parser.expression(column.defaultSql());
    return node instanceof SqlLiteral literal
        ? Constant.of(Literals.value(literal))
        : SequenceFunctions.inSchema(table.schema(), binder.values(List.of(node)).get(0));
  }

  /**
   * A value for each column: those given for {@code named}, where null is DEFAULT, and defaults for
   * the rest.
   */
  Expr[] row(List<Column> named, List<@Nullable Expr> values, Function<Column, Expr> defaults) {
    Map<String, @Nullable Expr> byColumn = new HashMap<>();
    for (int i = 0; i < named.size(); i++) {
      byColumn.put(named.get(i).name(), values.get(i));
    }
    Expr[] cells = new Expr[table.columns().size()];
    for (int i = 0; i < cells.length; i++) {
      Column column = table.columns().get(i);
      Expr given = byColumn.get(column.name());
      cells[i] = given == null ? defaults.apply(column) : settable(column, given);
    }
    if (table.isSchemaless()) {
      cells[cells.length - 1] = ExtraCell.of(table, cells[cells.length - 1], named, values);
    }
    return cells;
  }

  Expr settable(Column column, Expr value) {
    if (!column.isWritable()) {
      throw ErrorCode.BAD_VALUE.error(
          place(column)
              + " is GENERATED ALWAYS, so it takes no value. Leave it out, or write DEFAULT.");
    }
    return value;
  }

  /** The item that a row makes, not yet checked. */
  Item draft(Frame frame, Expr[] cells) {
    @Nullable Value[] values = new Value[names.length];
    ExtraCell extra = cells[cells.length - 1] instanceof ExtraCell cell ? cell : null;
    boolean copies = extra != null && extra.copiesItem(frame);
    for (int i = 0; i < cells.length - (extra == null ? 0 : 1); i++) {
      Column column = table.columns().get(i);
      values[i] = copies ? copied(column, cells[i], frame) : stored(column, cells[i], frame);
    }
    if (table.hasHiddenKey()) {
      values[cells.length] = new Text(UUID.randomUUID().toString());
    }
    Item item = Item.wrap(names, values);
    return table.derivedKeys().generate(extra == null ? item : extra.addTo(item, this, frame));
  }

  /** In the copy of a whole item, a value that does not fit its column stays as it is. */
  private @Nullable Value copied(Column column, Expr cell, Frame frame) {
    if (cell instanceof ColumnRef source && !table.isInAnyKey(column.name())) {
      Object held = frame.slots[source.slot()];
      if (held instanceof Misfit misfit) {
        return misfit.stored();
      } else if (source.type().kind() == SqlType.Kind.ANY
          && held != null
          && !(held instanceof Placeholder)) {
        Value stored = untyped(held, source, frame);
        if (Attributes.decode(column.type(), stored) == null) {
          return stored;
        }
      }
    }
    return stored(column, cell, frame);
  }

  /** The stored form of a value for a column, or null for an absent attribute. */
  public @Nullable Value stored(Column column, Expr value, Frame frame) {
    Object given = value.held(frame);
    if (given instanceof Placeholder) {
      if (given instanceof StoredNull) {
        // A key cannot hold one, and an index leaves out an item without it.
        return table.isInAnyKey(column.name()) ? null : Null.NULL;
      }
      given = value.eval(frame);
    }
    try {
      if (column.isSampled()) {
        return given == null ? null : untyped(given, value, frame);
      }
      Object cast = Cast.convert(given, value.type(), column.type(), frame.zone());
      return cast == null ? null : Attributes.encode(column.type(), cast);
    } catch (PartitaException e) {
      throw e.at(place(column));
    }
  }

  /** The stored form of a value for a path, where a NULL is stored too. */
  Value storedAtPath(Expr value, Frame frame) {
    Object given = value.eval(frame);
    return given == null ? Null.NULL : untyped(given, value, frame);
  }

  /** A value as its own type stores it. A time that is Azure's, or goes there, has Azure's form. */
  private Value untyped(Object value, Expr source, Frame frame) {
    boolean entityTime =
        table.def().isVerbatim()
            ? (value instanceof OffsetDateTime || value instanceof LocalDateTime)
            : (value instanceof OffsetDateTime && source.type().kind() == SqlType.Kind.ANY);
    return entityTime
        ? Attributes.encode(
            Attributes.ENTITY_TIME, Casts.convert(value, Attributes.ENTITY_TIME, frame.zone()))
        : Documents.toValue(value);
  }

  /** Checks an item that is about to be written, and gives it with its generated columns. */
  public Item checked(QueryExecution run, Item given) {
    Item item = table.derivedKeys().generate(given);

    List<Column> columns = table.columns();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      if (!column.nullable()) {
        checkPresent(column, item.get(column.name(), i));
      }
    }
    enforce(checks, run, item);
    return item;
  }

  /** Checks what an update changes. A NULL that another program left elsewhere may stay. */
  Item checkedUpdate(QueryExecution run, Item before, Item given, List<Rule> rules) {
    Item after = table.derivedKeys().generate(given);
    List<Column> columns = table.columns();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      if (!column.nullable()
          && (after.bare(column.name(), i) != Null.NULL
              || before.bare(column.name(), i) != Null.NULL)) {
        checkPresent(column, after.get(column.name(), i));
      }
    }
    enforce(rules, run, after);
    return after;
  }

  /** Whether {@link #checked} would take the item. */
  boolean accepts(Frame frame, Item item) {
    return table.columns().stream().allMatch(column -> isPresent(column, item.get(column.name())))
        && checks.stream().allMatch(rule -> passes(rule, frame, item));
  }

  void enforce(List<Rule> rules, Frame frame, Item item) {
    for (Rule rule : rules) {
      if (!passes(rule, frame, item)) {
        Key key = table.hasHiddenKey() ? null : table.key().find(item);
        throw ErrorCode.CHECK.error(
            "%s of table %s fails %s: CHECK (%s). Give it values that pass."
                .formatted(
                    key == null ? "A row" : "Row " + table.key().describe(key),
                    table.name(),
                    rule.check.name(),
                    rule.check.sql()));
      }
    }
  }

  boolean passes(Rule rule, Frame frame, Item item) {
    requireNonNull(checked).load(frame, item);
    return !Objects.equals(rule.condition.eval(frame), false);
  }

  private static boolean isPresent(Column column, @Nullable Value value) {
    return column.nullable() || (value != null && value != Null.NULL);
  }

  void checkPresent(Column column, @Nullable Value value) {
    if (!isPresent(column, value)) {
      throw ErrorCode.NOT_NULL.error(place(column) + " cannot be NULL. Give it a value.");
    }
  }

  String place(Column column) {
    return "Column " + column.name() + " of table " + table.name();
  }
}
