package dev.partita.sql.function;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Preconditions;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.type.SqlType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One family of scalar functions, by lower-case name. */
final class FunctionRegistry {
  private final Map<String, Entry> entries = new HashMap<>();

  /** Makes a call from arguments whose number has been checked. */
  interface Builder {
    Expr build(String name, List<Expr> arguments);
  }

  private record Entry(int least, int most, Builder builder) {}

  /** Declares a function under one or more names, separated by spaces. */
  void add(String names, int least, int most, Builder builder) {
    for (String name : names.split(" ", -1)) {
      Preconditions.checkState(entries.put(name, new Entry(least, most, builder)) == null, name);
    }
  }

  /** The same, for a function that takes exactly {@code count} arguments. */
  void add(String names, int count, Builder builder) {
    add(names, count, count, builder);
  }

  /** Declares a function that gives NULL for a NULL, and casts each argument to its parameter. */
  void add(String names, SqlType result, List<SqlType> parameters, FunctionCall.Body body) {
    add(names, result, parameters.size(), parameters, body);
  }

  /** The same, where the parameters after the first {@code least} may be left out. */
  void add(
      String names, SqlType result, int least, List<SqlType> parameters, FunctionCall.Body body) {
    add(
        names,
        least,
        parameters.size(),
        (name, arguments) ->
            FunctionCall.strict(
                name, result, FunctionArguments.cast(name, arguments, parameters), body));
  }

  /** Declares a function that casts every argument to text, and is given their NULLs too. */
  void addTakingNulls(String names, SqlType result, int least, int most, FunctionCall.Body body) {
    add(
        names,
        least,
        most,
        (name, a) ->
            FunctionCall.takingNulls(name, result, FunctionArguments.texts(name, a), body));
  }

  Set<String> names() {
    return entries.keySet();
  }

  Expr call(String name, List<Expr> arguments) {
    Entry entry = requireNonNull(entries.get(name));
    FunctionArguments.checkCount(name, arguments, entry.least, entry.most);
    return entry.builder.build(name, arguments);
  }
}
