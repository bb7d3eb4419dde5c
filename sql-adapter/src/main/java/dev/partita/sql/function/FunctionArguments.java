package dev.partita.sql.function;

import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks and converts the arguments of any function, and words its refusals. */
final class FunctionArguments {
  private FunctionArguments() {}

  static void checkCount(String name, List<Expr> arguments, int least, int most) {
    if (arguments.size() < least || arguments.size() > most) {
      String count =
          least == most
              ? "" + least
              : most == Integer.MAX_VALUE ? "at least " + least : least + " to " + most;
      throw ErrorCode.NO_SUCH_FUNCTION.error(
          "%s takes %s argument(s), not %d.".formatted(name, count, arguments.size()));
    }
  }

  /** Bytes do not pass for text, since the function would see their hexadecimal digits. */
  static List<Expr> cast(String name, List<Expr> arguments, List<SqlType> parameters) {
    List<Expr> cast = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Expr argument = arguments.get(i);
      if (parameters.get(i).equals(SqlType.VARCHAR) && isBinary(argument)) {
        throw ErrorCode.TYPE_MISMATCH.error(
            "%s takes text, and %s is %s. Use convert_from(bytes, 'UTF8') or encode(bytes, 'hex')."
                .formatted(name, argument, argument.type()));
      }
      cast.add(
          parameters.get(i).equals(SqlType.VARBINARY)
              ? bytes(argument)
              : Cast.to(argument, parameters.get(i)));
    }
    return List.copyOf(cast);
  }

  /** Text counts as its UTF-8, even where a cast would read it as hexadecimal. */
  private static Expr bytes(Expr argument) {
    return isBinary(argument)
        ? argument
        : FunctionCall.strict(
            "convert_to",
            SqlType.VARBINARY,
            List.of(argument),
            (v, frame) -> Casts.cast(v[0], SqlType.VARBINARY));
  }

  static List<Expr> texts(String name, List<Expr> arguments) {
    return cast(name, arguments, Collections.nCopies(arguments.size(), SqlType.VARCHAR));
  }

  static List<Expr> castAll(List<Expr> arguments, SqlType type) {
    return arguments.stream().map(each -> Cast.to(each, type)).toList();
  }

  static boolean isBinary(Expr argument) {
    return argument.type().family() == SqlType.Family.BINARY;
  }

  static PartitaException mismatch(String name, String wanted, Expr argument) {
    return ErrorCode.TYPE_MISMATCH.error(
        "%s takes %s, and %s is %s. CAST it.".formatted(name, wanted, argument, argument.type()));
  }

  /** An argument that the function cannot take. {@code remedy} says what it can. */
  static PartitaException refuse(String name, @Nullable Object value, String remedy) {
    return ErrorCode.BAD_VALUE.error(name + " cannot take " + Texts.brief(value) + ". " + remedy);
  }
}
