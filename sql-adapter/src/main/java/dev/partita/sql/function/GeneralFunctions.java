package dev.partita.sql.function;

import static dev.partita.sql.type.SqlType.VARCHAR;

import com.google.common.collect.Iterables;
import dev.partita.sql.expr.Case;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Coalesce;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.IsNull;
import dev.partita.sql.type.CommonType;
import dev.partita.sql.type.Ordering;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.TypeNames;
import dev.partita.store.error.ErrorCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;

/** Functions that choose among values of any type, and those that tell of the database. */
final class GeneralFunctions {
  private GeneralFunctions() {}

  static void declare(FunctionRegistry registry) {
    registry.add("ifnull nvl", 2, (name, a) -> Coalesce.of(a));
    registry.add(
        "nvl2", 3, (name, a) -> Case.of(List.of(new IsNull(a.get(0), true), a.get(1), a.get(2))));
    registry.add("if casewhen", 3, (name, a) -> Case.of(a));
    registry.add("greatest least", 1, Integer.MAX_VALUE, GeneralFunctions::extreme);
    registry.add("convert", 2, (name, a) -> new Cast(a.get(0), jdbcType(a.get(1))));
    registry.add(
        "gen_random_uuid random_uuid uuid_generate_v4 uuid",
        0,
        (name, a) -> FunctionCall.changing(name, SqlType.UUID, (v, frame) -> UUID.randomUUID()));
    SequenceFunctions.declare(registry);
    registry.add("current_schema schema", VARCHAR, List.of(), (v, frame) -> frame.currentSchema());
    // A store has neither catalogs nor users of its own.
    registry.add(
        "current_catalog current_database database current_user session_user user",
        0,
        (name, a) -> new Constant(null, VARCHAR));
    registry.add("version", 0, (name, a) -> Constant.of("Partita"));
  }

  /** H2's {@code decode(value, when, then, ..., else)}, in which NULL matches NULL. */
  static Expr choose(List<Expr> arguments) {
    List<Expr> parts = new ArrayList<>();
    for (int i = 1; i + 1 < arguments.size(); i += 2) {
      parts.add(
          Functions.call("is_not_distinct_from", List.of(arguments.get(0), arguments.get(i))));
      parts.add(arguments.get(i + 1));
    }
    parts.add(arguments.size() % 2 == 0 ? Iterables.getLast(arguments) : Constant.NULL);
    return Case.of(parts);
  }

  private static Expr extreme(String name, List<Expr> arguments) {
    SqlType type = arguments.stream().map(Expr::type).reduce(SqlType.NULL, CommonType::of);
    Comparator<Object> ascending = Ordering::compare;
    Comparator<Object> order = name.equals("greatest") ? ascending : ascending.reversed();
    return FunctionCall.takingNulls(
        name,
        type,
        FunctionArguments.castAll(arguments, type),
        (v, frame) -> Arrays.stream(v).filter(Objects::nonNull).max(order).orElse(null));
  }

  /** The type that {@code {fn convert(x, SQL_INTEGER)}} names. */
  private static SqlType jdbcType(Expr keyword) {
    if (!(keyword instanceof Constant constant
        && constant.value() instanceof String word
        && word.startsWith("sql_"))) {
      throw ErrorCode.NOT_SUPPORTED.error("CONVERT takes a JDBC type here. Write CAST(x AS type).");
    }
    String name = word.replaceFirst("^sql_(long)?(n(?=char|varchar|clob))?", "");
    return switch (name) {
      case "char" -> VARCHAR;
      case "binary" -> SqlType.VARBINARY;
      case "decimal", "numeric" -> SqlType.NUMBER;
      default -> TypeNames.resolve(name.toUpperCase(Locale.ROOT), List.of());
    };
  }
}
