package dev.partita.sql.function;

import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.SequenceAccess;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code nextval}, {@code currval} and {@code setval}, which name a sequence by text. */
public final class SequenceFunctions {
  private static final String PART = "(\"(?:[^\"]|\"\")++\"|[^\".]++)";
  private static final Pattern NAME = Pattern.compile("(?:" + PART + "\\.)?" + PART);
  private static final List<SqlType> PARAMETERS =
      List.of(SqlType.VARCHAR, SqlType.BIGINT, SqlType.BOOLEAN);

  /** {@code home} is where a bare name is looked up, or null for the session's current schema. */
  private record Call(String function, @Nullable String home) implements FunctionCall.Body {
    @Override
    public Object apply(Object[] values, Frame frame) {
      String text = (String) values[0];
      QualifiedName target =
          home == null ? parse(text, frame::schemaOfSequence) : targetBeside(text, home);
      SequenceAccess sequences = frame.sequences(target.schema());
      if (function.equals("setval")) {
        sequences.set(target.name(), (Long) values[1], values.length < 3 || (Boolean) values[2]);
        return values[1];
      }
      return function.equals("nextval")
          ? sequences.next(target.name())
          : sequences.current(target.name());
    }
  }

  private SequenceFunctions() {}

  static void declare(FunctionRegistry registry) {
    registry.add("nextval currval", 1, (name, a) -> call(name, a, null));
    registry.add("setval", 2, 3, (name, a) -> call(name, a, null));
    registry.add("pg_get_serial_sequence", 2, SequenceFunctions::ofColumn);
  }

  private static Expr ofColumn(String function, List<Expr> arguments) {
    return new FunctionCall(
        function,
        SqlType.VARCHAR,
        FunctionArguments.texts(function, arguments),
        FunctionCall.Nulls.GIVE_NULL,
        false,
        (values, frame) -> {
          QualifiedName table = parse((String) values[0], frame::schemaOfSequence);
          return frame.sequences(table.schema()).ofColumn(table.name(), (String) values[1]);
        });
  }

  /** {@code currval} counts as stable, so that {@code WHERE id = currval('s')} is a get. */
  private static Expr call(String function, List<Expr> arguments, @Nullable String home) {
    return new FunctionCall(
        function,
        SqlType.BIGINT,
        FunctionArguments.cast(function, arguments, PARAMETERS),
        FunctionCall.Nulls.GIVE_NULL,
        function.equals("currval"),
        new Call(function, home));
  }

  public static boolean exists(String function) {
    return function.equals("nextval") || function.equals("currval") || function.equals("setval");
  }

  public static boolean areUsedIn(Expr value) {
    return value
        .parts()
        .anyMatch(part -> part instanceof FunctionCall call && call.body() instanceof Call);
  }

  /** In a DEFAULT or a view, a bare name is in public, whatever the search path. */
  public static Expr inSchema(String home, Expr value) {
    if (!areUsedIn(value)) {
      return value;
    }
    List<Expr> operands = value.operands().stream().map(each -> inSchema(home, each)).toList();
    return value instanceof FunctionCall call && call.body() instanceof Call
        ? call(call.name(), operands, home)
        : value.with(operands);
  }

  /** The sequences that a DEFAULT of a table in {@code home} names. */
  public static List<QualifiedName> namedIn(Expr value, String home, Frame frame) {
    return value
        .parts()
        .filter(part -> part instanceof FunctionCall call && call.body() instanceof Call)
        .map(call -> call.operands().get(0))
        .filter(Expr::isStable)
        .flatMap(name -> Stream.ofNullable((String) name.eval(frame)))
        .map(text -> targetBeside(text, home))
        .toList();
  }

  /** In a stored definition, public is its own database, whatever this session calls that. */
  private static QualifiedName targetBeside(String text, String home) {
    QualifiedName target = parse(text, name -> Schema.NAME);
    if (home.equals(Schema.NAME) || home.equals(Schema.TEMPORARY)) {
      return target;
    }
    boolean inPublic =
        target.schema().equalsIgnoreCase(Schema.NAME) || target.schema().equalsIgnoreCase(home);
    return new QualifiedName(home, inPublic ? target.name() : target.stored());
  }

  /** The sequence that a text names, where {@code schemaOf} places a bare name. */
  public static QualifiedName parse(String text, UnaryOperator<String> schemaOf) {
    Matcher parts = NAME.matcher(text);
    if (!parts.matches()) {
      throw ErrorCode.BAD_VALUE.error(
          "'"
              + text
              + "' is not the name of a sequence. Write name or schema.name, with double quotes around a part that holds a dot.");
    }
    String name = unquoted(parts.group(2));
    return new QualifiedName(
        parts.group(1) == null ? schemaOf.apply(name) : unquoted(parts.group(1)), name);
  }

  private static String unquoted(String part) {
    return part.startsWith("\"")
        ? part.substring(1, part.length() - 1).replace("\"\"", "\"")
        : part;
  }
}
