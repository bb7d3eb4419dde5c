package dev.partita.sql.function;

import static dev.partita.sql.type.SqlType.BIGINT;
import static dev.partita.sql.type.SqlType.DOUBLE;
import static dev.partita.sql.type.SqlType.JSON;
import static dev.partita.sql.type.SqlType.VARCHAR;
import static java.util.Objects.requireNonNull;

import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.expr.Arithmetic;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Direction;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.expr.SortKey;
import dev.partita.sql.type.Ordering;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The aggregate functions: their names, and the types of their arguments and results. */
public final class Aggregates {
  /** Functions that are built alike. */
  private enum Family {
    COUNT("count", 0, Integer.MAX_VALUE),
    SUM("sum avg", 1, 1),
    PICK("min max any_value", 1, 1),
    PICK_BY("arg_min arg_max min_by max_by", 2, 2),
    LOGIC("bool_and every bool_or", 1, 1),
    BITS("bit_and bit_or bit_xor bit_and_agg bit_or_agg bit_xor_agg", 1, 1),
    SPREAD("stddev stddev_samp stddev_pop variance var_samp var_pop", 1, 1),
    REGRESSION(
        "covar_pop covar_samp corr regr_count regr_avgx regr_avgy regr_sxx regr_syy regr_sxy regr_slope regr_intercept regr_r2",
        2,
        2),
    MIDDLE("median mode", 0, 1),
    PERCENTILE("percentile_cont percentile_disc", 1, 1),
    TEXT("string_agg listagg group_concat", 1, 2),
    ARRAY("array_agg collect", 1, 1),
    JSON_ARRAY("json_agg jsonb_agg json_arrayagg_absent_on_null json_arrayagg_null_on_null", 1, 1),
    JSON_OBJECT(
        "json_object_agg jsonb_object_agg json_objectagg_absent_on_null json_objectagg_null_on_null",
        2,
        2);

    private final String names;
    private final int least;
    private final int most;

    Family(String names, int least, int most) {
      this.names = names;
      this.least = least;
      this.most = most;
    }
  }

  /** A function once its arguments' types are known. */
  record Typed(SqlType type, List<Expr> arguments, Supplier<Accumulator> accumulators) {}

  private static final Map<String, Family> FAMILIES = new HashMap<>();

  static {
    for (Family family : Family.values()) {
      for (String name : family.names.split(" ", -1)) {
        FAMILIES.put(name, family);
      }
    }
  }

  private Aggregates() {}

  public static boolean isAggregate(String name) {
    return FAMILIES.containsKey(name);
  }

  static Set<String> names() {
    return FAMILIES.keySet();
  }

  /** {@code COUNT(*)} has no arguments. {@code order} is from ORDER BY or WITHIN GROUP. */
  public static AggregateCall call(
      String name, List<Expr> arguments, boolean distinct, Expr filter, List<SortKey> order) {
    Family family = requireNonNull(FAMILIES.get(name));
    FunctionArguments.checkCount(name, arguments, family.least, family.most);
    Typed typed =
        switch (family) {
          case COUNT -> new Typed(BIGINT, arguments, Count::new);
          case SUM -> Sum.typed(name, arguments.get(0));
          case PICK, PICK_BY -> pick(name, arguments);
          case LOGIC ->
              pick(
                  name.equals("bool_or") ? "max" : "min",
                  List.of(Logic.condition(arguments.get(0))));
          case BITS -> bits(name, arguments.get(0));
          case SPREAD, REGRESSION ->
              new Typed(
                  name.equals("regr_count") ? BIGINT : DOUBLE,
                  arguments.stream().map(Arithmetic::number).toList(),
                  () -> new Moments(name));
          case MIDDLE, PERCENTILE -> Distribution.typed(name, arguments, order);
          case TEXT ->
              new Typed(VARCHAR, FunctionArguments.texts(name, arguments), () -> new Joined(name));
          case ARRAY ->
              new Typed(
                  SqlType.arrayOf(List.of(arguments.get(0).type())),
                  arguments,
                  () -> new Gathered(rows -> rows.stream().map(row -> row[0]).toList()));
          case JSON_ARRAY, JSON_OBJECT ->
              new Typed(
                  JSON,
                  JsonFunctions.withRowsAsObjects(arguments),
                  () -> new Gathered(rows -> document(name, rows)));
        };
    List<SortKey> inputOrder =
        switch (family) {
          case COUNT, SUM, LOGIC, BITS, SPREAD, REGRESSION, MIDDLE, PERCENTILE -> List.of();
          case PICK -> name.equals("any_value") ? order : List.of();
          case PICK_BY -> order;
          // PostgreSQL finds distinct values by sorting, and queries rely on that order.
          case TEXT, ARRAY, JSON_ARRAY, JSON_OBJECT ->
              distinct && order.isEmpty()
                  ? List.of(new SortKey(arguments.get(0), Direction.ASCENDING))
                  : order;
        };
    return new AggregateCall(
        name,
        typed.type,
        typed.arguments,
        distinct && family != Family.PICK,
        filter,
        inputOrder,
        typed.accumulators);
  }

  /** The first argument of the row whose last is the least, the greatest or the first. */
  private static Typed pick(String name, List<Expr> arguments) {
    int sign = name.contains("max") ? 1 : name.contains("min") ? -1 : 0;
    return new Typed(arguments.get(0).type(), arguments, () -> new Best(sign));
  }

  private static Typed bits(String name, Expr argument) {
    Expr number = Arithmetic.number(argument);
    LongBinaryOperator operation =
        name.contains("and")
            ? (a, b) -> a & b
            : name.contains("xor") ? (a, b) -> a ^ b : (a, b) -> a | b;
    Expr whole = number.type().isInteger() ? number : new Cast(number, BIGINT);
    return new Typed(whole.type(), List.of(whole), () -> new Bits(operation));
  }

  private static Value document(String name, List<@Nullable Object[]> rows) {
    boolean object = FAMILIES.get(name) == Family.JSON_OBJECT;
    int width = object ? 2 : 1;
    @Nullable Object[] values = new Object[rows.size() * width];
    Arrays.setAll(values, i -> rows.get(i / width)[i % width]);
    return JsonFunctions.container(name, object, values, name.endsWith("absent_on_null"));
  }

  private static final class Count implements Accumulator.Merging {
    private long count;

    @Override
    public void add(@Nullable Object[] values) {
      for (Object value : values) {
        if (value == null) {
          return;
        }
      }
      count++;
    }

    @Override
    public void merge(Accumulator later) {
      count += ((Count) later).count;
    }

    @Override
    public Object result() {
      return count;
    }
  }

  private static final class Best implements Accumulator.Merging {
    private final int sign;
    private @Nullable Object key;
    private @Nullable Object value;
    private long bytes;

    Best(int sign) {
      this.sign = sign;
    }

    @Override
    public void add(@Nullable Object[] values) {
      offer(values[values.length - 1], values[0]);
    }

    @Override
    public void merge(Accumulator later) {
      offer(((Best) later).key, ((Best) later).value);
    }

    private void offer(@Nullable Object newKey, @Nullable Object newValue) {
      if (newKey != null
          && (key == null || sign * Integer.signum(Ordering.compare(newKey, key)) > 0)) {
        key = newKey;
        value = newValue;
        bytes = HeapSize.of(key) + (value == key ? 0 : HeapSize.of(value));
      }
    }

    @Override
    public long heapBytes() {
      return 32 + bytes;
    }

    @Override
    public @Nullable Object result() {
      return value;
    }
  }

  private static final class Bits implements Accumulator.Merging {
    private final LongBinaryOperator operation;
    private @Nullable Long bits;

    Bits(LongBinaryOperator operation) {
      this.operation = operation;
    }

    @Override
    public void add(@Nullable Object[] values) {
      if (values[0] instanceof Long next) {
        bits = bits == null ? next : operation.applyAsLong(bits, next);
      }
    }

    @Override
    public void merge(Accumulator later) {
      add(new Object[] {later.result()});
    }

    @Override
    public @Nullable Object result() {
      return bits;
    }
  }

  private static final class Joined implements Accumulator {
    private final String name;
    private @Nullable StringBuilder text;
    private int bytesPerChar = 1;

    Joined(String name) {
      this.name = name;
    }

    @Override
    public void add(@Nullable Object[] values) {
      if (values[0] instanceof String next) {
        if (text == null) {
          text = new StringBuilder();
        } else {
          text.append(values.length > 1 ? Objects.toString(values[1], "") : ",");
        }
        ResultSize.append(name, text, next);
        bytesPerChar = Math.max(bytesPerChar, HeapSize.bytesPerChar(next));
      }
    }

    @Override
    public long heapBytes() {
      if (text == null) {
        return 24;
      }
      // A builder grows by a copy of twice its size, which matters once it is large.
      long copy = text.length() > 1 << 20 ? 2L * text.length() : 0;
      return 48 + HeapSize.ofBytes((text.capacity() + copy) * bytesPerChar);
    }

    @Override
    public @Nullable Object result() {
      return text == null ? null : text.toString();
    }
  }

  /** Keeps every row, for a result that holds them all. */
  private static final class Gathered implements Accumulator {
    private final Function<List<@Nullable Object[]>, Object> finish;
    private final List<@Nullable Object[]> rows = new ArrayList<>();
    private long bytes = 24 + HeapSize.LIST;

    Gathered(Function<List<@Nullable Object[]>, Object> finish) {
      this.finish = finish;
    }

    @Override
    public void add(@Nullable Object[] values) {
      rows.add(values.clone());
      bytes += HeapSize.LIST_ELEMENT + HeapSize.ofRow(values);
    }

    @Override
    public long heapBytes() {
      return bytes;
    }

    @Override
    public @Nullable Object result() {
      return rows.isEmpty() ? null : finish.apply(rows);
    }
  }
}
