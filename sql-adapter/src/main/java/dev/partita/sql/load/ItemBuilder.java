package dev.partita.sql.load;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Declaration;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.parse.Parser;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.type.Attributes;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Documents;
import dev.partita.sql.type.Numbers;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Temporals;
import dev.partita.sql.type.Texts;
import dev.partita.sql.write.planning.RowConstraints;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Null;
import dev.partita.store.item.Num;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.table.ReservedAttributes;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes one table's items from rows: matches names, casts values, fills defaults, and checks. */
final class ItemBuilder {
  /** The counter moves only by being drawn from, so it is not chased to far-off identities. */
  private static final long MOST_IDENTITIES_SKIPPED = 100_000_000;

  private final Table table;
  private final RowConstraints rules;
  private final QueryExecution run;
  private final Consumer<String> warnings;

  /** Every column that is an attribute, a hidden key included. */
  private final List<Column> columns;

  private final String[] names;
  private final List<Expr> defaults;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Set<String> keys = new HashSet<>();
  private final Set<String> warned = new HashSet<>();
  private long identitiesGiven;
  private boolean generatedKey;

  ItemBuilder(
      StatementContext context, Schema schema, List<String> name, Consumer<String> warnings) {
    Binder binder = new Binder(schema);
    this.table = schema.table(name);
    table.checkSettled();
    this.rules = new RowConstraints(table, binder);
    this.warnings = warnings;
    this.columns =
        table.declaration().columns().stream()
            .filter(column -> column.role() != Column.Role.EXTRA)
            .toList();
    this.names = columns.stream().map(Column::name).toArray(String[]::new);
    this.defaults = columns.stream().map(column -> rules.defaultOf(column, binder)).toList();
    this.run = new QueryExecution(context, binder.slotCount(), new Object[0]);
    columns.forEach(column -> positions.put(column.name(), positions.size()));
    keys.addAll(table.key().names());
    table.def().indexes().forEach(index -> keys.addAll(table.key(index).names()));
  }

  RowChange put(ImportRow row) {
    generatedKey = false;
    @Nullable Value[] values = new Value[names.length];
    boolean[] given = new boolean[names.length];
    Map<String, Value> others = new LinkedHashMap<>();
    // An item that spells the key as the table does means its other names exactly too.
    boolean exactNames =
        row.isItem() && table.isSchemaless() && row.names().containsAll(table.key().names());
    for (String name : row.names()) {
      int at = exactNames ? positions.getOrDefault(name, -1) : position(name, row);
      try {
        if (at < 0) {
          addOther(row, name, others);
        } else if (given[at]) {
          throw givenTwice(names[at]);
        } else {
          given[at] = true;
          Column column = columns.get(at);
          values[at] =
              keepsOwnType(column, row, name)
                  ? row.value(name, null)
                  : stored(column, row.value(name, column.type()), row);
        }
      } catch (PartitaException e) {
        throw e.at("Column " + Ascii.truncate(name, 60, "..."));
      }
    }
    for (int i = 0; i < names.length; i++) {
      Value other = others.remove(names[i]);
      if (other != null && values[i] != null) {
        throw givenTwice(names[i]);
      }
      Value value = other != null ? other : values[i];
      values[i] = completed(i, value, given[i] || row.isItem());
      if (values[i] == null && !given[i] && !columns.get(i).nullable()) {
        refuseOtherCase(names[i], row);
      }
    }
    Item item = Item.wrap(names, values);
    if (!others.isEmpty()) {
      Map<String, Value> all = item.toMap();
      all.putAll(others);
      item = Item.of(all);
    }
    return RowChange.add(table, RowChange.Mode.INSERT, rules.checked(run, item));
  }

  /** The removal of the item that has the row's key, whether or not there is one. */
  RowChange delete(ImportRow row) {
    generatedKey = false;
    if (!row.names().equals(Set.copyOf(table.key().names()))) {
      throw ErrorCode.BAD_VALUE.error(
          "This deletes the item with the key (%s), and table %s has the key (%s). Import it into a table with the export's key."
              .formatted(
                  String.join(", ", row.names()), table, String.join(", ", table.key().names())));
    }
    Map<String, Value> key = new HashMap<>();
    for (String name : row.names()) {
      Column column = table.column(name);
      key.put(name, encoded(column.type(), requireNonNull(row.value(name, column.type()))));
    }
    return new RowChange(
        table,
        RowChange.Mode.BLIND,
        table.storedKey().of(table.derivedKeys().addTo(Item.of(key))),
        null,
        null,
        Set.of());
  }

  /** Whether the last row's key came of an identity or a default, and may be another next time. */
  boolean generatedKey() {
    return generatedKey;
  }

  private static void refuseOtherCase(String needed, ImportRow row) {
    for (String name : row.names()) {
      if (name.equalsIgnoreCase(needed)) {
        throw ErrorCode.NOT_NULL.error(
            "The row has no %s, and its %s is another column, differing only in case. Spell it one way throughout."
                .formatted(needed, name));
      }
    }
  }

  private int position(String name, ImportRow row) {
    Integer exact = positions.get(name);
    if (exact != null) {
      return exact;
    }
    Column column = Names.find(columns, Column::name, name);
    if (column == null) {
      // A header loses the spaces around its names, so an export of such a column has none.
      column = Names.find(columns, each -> each.name().strip(), name);
    }
    return column == null || row.names().contains(column.name()) ? -1 : columns.indexOf(column);
  }

  private void addOther(ImportRow row, String name, Map<String, Value> others) {
    boolean isExtra = !row.isItem() && name.equalsIgnoreCase(Table.EXTRA);
    Value value = row.value(name, isExtra ? SqlType.JSON : null);
    // An export that the service made has lock versions and key tuples, which are no data.
    if (value == null || (row.isItem() && ReservedAttributes.includes(name))) {
      return;
    } else if (!table.isSchemaless()) {
      throw ErrorCode.NO_SUCH_COLUMN.error(
          "Table %s has no such column.%s Add it, remove it from the file, or run ALTER TABLE %s SET (schemaless = true)."
              .formatted(
                  table.name(),
                  Names.didYouMean(name, table.columns().stream().map(Column::name)),
                  Parser.quoteQualified(table.qualifiedName())));
    } else if (isExtra && !(value instanceof MapValue)) {
      throw ErrorCode.BAD_VALUE.error("It must be a JSON object, whose fields become attributes.");
    }
    (isExtra ? ((MapValue) value).entries() : Map.of(name, value))
        .forEach(
            (attribute, each) -> {
              ReservedAttributes.checkNotReserved(attribute);
              if (others.put(attribute, each) != null) {
                throw givenTwice(attribute);
              }
            });
  }

  private static PartitaException givenTwice(String name) {
    return ErrorCode.BAD_VALUE.error("The row gives " + name + " twice. Give it once.");
  }

  /** A sampled type serves only to read what the file cannot say, such as a set in plain JSON. */
  private static boolean keepsOwnType(Column column, ImportRow row, String name) {
    return column.isSampled()
        && (row.isItem()
            || (row.isTyped(name)
                && Set.of(SqlType.VARCHAR, SqlType.NUMBER, SqlType.BOOLEAN)
                    .contains(column.type())));
  }

  private @Nullable Value stored(Column column, @Nullable Value value, ImportRow row) {
    SqlType type = column.type();
    if (value == null || type.kind() == SqlType.Kind.JSON) {
      return value;
    }
    boolean mayStay = row.isItem() && table.isSchemaless() && !keys.contains(column.name());
    if (value == Null.NULL) {
      return row.isItem() && !keys.contains(column.name()) && column.nullable() ? value : null;
    } else if (mayStay && Attributes.decode(type, value) == null) {
      return misfit(column, value, row);
    } else if (keys.contains(column.name())
        && (value instanceof MapValue || value instanceof ListValue || value instanceof SetValue)) {
      throw ErrorCode.BAD_CAST.error(
          Texts.brief(value)
              + " cannot be a key. Give text, a number or binary, or choose another key.");
    }
    if (value instanceof Num number && !number.isLong()) {
      if (type.isInteger() && !Numbers.isWhole(number.decimal())) {
        throw ErrorCode.BAD_CAST.error(
            number + " is not a whole number, as " + type + " needs. Round it, or use NUMBER.");
      } else if (type.kind() == SqlType.Kind.DECIMAL && number.decimal().scale() > type.scale()) {
        warnOnce(
            column, row, number + " was rounded to fit " + type + ". NUMBER keeps every digit.");
      }
    }
    if (type.kind() == SqlType.Kind.DATE
        && value instanceof Text text
        && text.value().contains(":")
        && !Temporals.spelled(text.value()).toLocalTime().equals(LocalTime.MIDNIGHT)) {
      warnOnce(
          column,
          row,
          Texts.brief(text.value()) + " lost its time to fit DATE. TIMESTAMP keeps it.");
    }
    return encoded(type, value);
  }

  private Value encoded(SqlType type, Value value) {
    return Attributes.encode(type, Casts.convert(value, type, run.zone()));
  }

  /** Stores hold dates and UUIDs as text in many spellings, so only those are brought into line. */
  private Value misfit(Column column, Value value, ImportRow row) {
    SqlType type = column.type();
    String reason = "";
    if (value instanceof Text && Attributes.keyKind(type) == Scalar.Kind.STRING) {
      try {
        return encoded(type, value);
      } catch (PartitaException e) {
        reason = " " + e.getMessage();
      }
    }
    warnOnce(
        column,
        row,
        "%s does not fit %s, so it is kept as it is, and shown in %s.%s"
            .formatted(Texts.brief(Documents.fromValue(value)), type, Table.EXTRA, reason));
    return value;
  }

  private void warnOnce(Column column, ImportRow row, String message) {
    if (warned.add(column.name())) {
      warnings.accept(row.place() + ": Column " + column.name() + ": " + message);
    }
  }

  /** A NULL that is meant stays, where it can; any other gives way to the default. */
  private @Nullable Value completed(int at, @Nullable Value value, boolean isMeant) {
    Column column = columns.get(at);
    if (value == null && column.role() == Column.Role.HIDDEN_KEY) {
      return new Text(UUID.randomUUID().toString());
    } else if (value == null) {
      generatedKey |= table.key().has(column.name()) && !(defaults.get(at) instanceof Constant);
      return isMeant && column.nullable() ? null : rules.stored(column, defaults.get(at), run);
    } else if (column.isIdentity() && value instanceof Num number) {
      Declaration declared = table.declaration();
      double draws =
          (number.decimal().doubleValue() - declared.identityStart()) / declared.identityStep() + 1;
      if (draws <= MOST_IDENTITIES_SKIPPED) {
        identitiesGiven = Math.max(identitiesGiven, (long) draws);
      }
    }
    return value;
  }

  /** Moves the identity counter past the values that rows brought, so that an INSERT can follow. */
  void finish() {
    long drawn = 0;
    while (drawn < identitiesGiven) {
      drawn = run.context().nextIdentity(table.name());
    }
  }
}
