package dev.partita.sql.function;

import static dev.partita.sql.type.SqlType.BIGINT;
import static dev.partita.sql.type.SqlType.DOUBLE;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.partita.sql.bounds.LongArray;
import dev.partita.sql.bounds.RowBuffer;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.function.WindowFunction.Partition;
import dev.partita.sql.type.CommonType;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The window functions, aggregates among them. */
public final class Windows {
  private static final Set<String> RANKING =
      Set.of("row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile");
  private static final Set<String> SHIFTING = Set.of("lag", "lead");
  private static final Set<String> PICKING = Set.of("first_value", "last_value", "nth_value");

  private Windows() {}

  public static Set<String> names() {
    return Sets.union(RANKING, Sets.union(SHIFTING, PICKING));
  }

  public static WindowFunction resolve(WindowCall call) {
    String name = call.name();
    boolean aggregate = Aggregates.isAggregate(name);
    if (!aggregate && !names().contains(name)) {
      throw ErrorCode.NO_SUCH_FUNCTION.error(
          "There is no window function "
              + name
              + "."
              + Names.didYouMean(name, Sets.union(names(), Aggregates.names()).stream().sorted()));
    }
    WindowFrames.check(call);
    refuse(call, "IGNORE NULLS", call.ignoreNulls() && (aggregate || RANKING.contains(name)));
    if (aggregate) {
      AggregateCall framed =
          Aggregates.call(
              name, call.arguments(), call.distinct(), call.filter(), call.argumentOrder());
      return new WindowFunction(framed.type(), new FramedAggregate(call, framed)::over);
    }
    refuse(call, "DISTINCT", call.distinct());
    refuse(call, "FILTER", !call.filter().equals(Constant.TRUE));
    refuse(call, "WITHIN GROUP", !call.argumentOrder().isEmpty());

    return RANKING.contains(name)
        ? ranking(call)
        : SHIFTING.contains(name) ? shifting(call) : picking(call);
  }

  private static void refuse(WindowCall call, String clause, boolean written) {
    if (written) {
      throw ErrorCode.SYNTAX.error(call.name() + " takes no " + clause + ". Remove that clause.");
    }
  }

  private static WindowFunction ranking(WindowCall call) {
    String name = call.name();
    int arguments = name.equals("ntile") ? 1 : 0;
    FunctionArguments.checkCount(name, call.arguments(), arguments, arguments);
    return switch (name) {
      case "row_number" -> new WindowFunction(BIGINT, rows -> row -> row + 1L);
      case "ntile" -> {
        Expr buckets = Cast.to(call.arguments().get(0), BIGINT);
        yield new WindowFunction(
            BIGINT,
            rows ->
                row ->
                    buckets.eval(rows.row(row)) instanceof Long count
                        ? (Object) tile(row, rows.size(), positive(name, count))
                        : null);
      }
      default ->
          new WindowFunction(
              name.endsWith("_dist") || name.startsWith("percent") ? DOUBLE : BIGINT,
              rows -> ranks(call, rows));
    };
  }

  private static IntFunction<@Nullable Object> ranks(WindowCall call, Partition rows) {
    PeerGroups peers = new PeerGroups(call.order(), rows);
    return switch (call.name()) {
      case "rank" -> row -> peers.start(row) + 1L;
      case "dense_rank" -> row -> peers.before(row) + 1L;
      case "percent_rank" -> row -> peers.start(row) / Math.max(1.0, rows.size() - 1);
      default -> row -> (double) peers.end(row) / rows.size();
    };
  }

  /** The first buckets take one row more than the rest. */
  private static long tile(int row, int size, long buckets) {
    long small = size / buckets;
    long large = size % buckets;
    return 1 + (row < large * (small + 1) ? row / (small + 1) : (row - large) / small);
  }

  private static long positive(String name, long count) {
    if (count < 1) {
      throw FunctionArguments.refuse(name, count, "Give 1 or more.");
    }
    return count;
  }

  private static WindowFunction shifting(WindowCall call) {
    List<Expr> arguments = call.arguments();
    FunctionArguments.checkCount(call.name(), arguments, 1, 3);
    Expr given = arguments.size() > 2 ? arguments.get(2) : Constant.NULL;
    SqlType type = CommonType.of(arguments.get(0).type(), given.type());
    Expr value = Cast.to(arguments.get(0), type);
    Expr otherwise = Cast.to(given, type);
    Expr offset =
        arguments.size() > 1 ? Cast.to(arguments.get(1), SqlType.INTEGER) : Constant.of(1L);
    int sign = call.name().equals("lag") ? -1 : 1;
    return new WindowFunction(
        type,
        rows -> {
          Counted values = new Counted(value, call.ignoreNulls(), rows);
          return row -> {
            if (!(offset.eval(rows.row(row)) instanceof Long distance)) {
              return null;
            } else if (distance == 0) {
              return value.eval(rows.row(row));
            }
            long step = sign * distance;
            long at = step + (step < 0 ? values.before.get(row) : values.before.get(row + 1L) - 1);
            return at >= 0 && at < values.kept.size()
                ? values.kept.get((int) at)[0]
                : otherwise.eval(rows.row(row));
          };
        });
  }

  private static WindowFunction picking(WindowCall call) {
    String name = call.name();
    List<Expr> arguments = call.arguments();
    int count = name.equals("nth_value") ? 2 : 1;
    FunctionArguments.checkCount(name, arguments, count, count);
    Expr place = count == 2 ? Cast.to(arguments.get(1), BIGINT) : Constant.of(1L);
    return new WindowFunction(
        arguments.get(0).type(),
        rows -> {
          Counted values = new Counted(arguments.get(0), call.ignoreNulls(), rows);
          WindowFrames frames = new WindowFrames(call, rows);
          return row ->
              place.eval(rows.row(row)) instanceof Long n
                  ? values.nth(frames.of(row), positive(name, n), name.equals("last_value"))
                  : null;
        });
  }

  /** The values that count, and how many of them lie before each row. */
  private static final class Counted {
    final RowBuffer kept;
    final LongArray before;

    Counted(Expr expression, boolean ignoreNulls, Partition rows) {
      kept = new RowBuffer(rows.memory());
      before = new LongArray(rows.memory());
      for (int row = 0; row < rows.size(); row++) {
        Object value = expression.eval(rows.row(row));
        if (value != null || !ignoreNulls) {
          kept.add(new Object[] {value});
        }
        before.set(row + 1L, kept.size());
      }
    }

    @Nullable Object nth(List<WindowFrames.Run> frame, long n, boolean fromLast) {
      long left = n;
      for (WindowFrames.Run run : fromLast ? Lists.reverse(frame) : frame) {
        long start = before.get(run.start());
        long end = before.get(run.end());
        if (left <= end - start) {
          return kept.get((int) (fromLast ? end - left : start + left - 1))[0];
        }
        left -= end - start;
      }
      return null;
    }
  }
}
