package dev.partita.sql.function;

import static dev.partita.sql.type.SqlType.BIGINT;
import static dev.partita.sql.type.SqlType.BOOLEAN;
import static dev.partita.sql.type.SqlType.INTEGER;
import static dev.partita.sql.type.SqlType.VARBINARY;
import static dev.partita.sql.type.SqlType.VARCHAR;

import com.google.common.math.LongMath;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Binary;
import dev.partita.store.item.SubstringSearch;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.runtime.SqlFunctions;

/** Functions on text. Positions count code points, from one. */
final class TextFunctions {
  private static final List<SqlType> TEXT = List.of(VARCHAR);
  private static final List<SqlType> TWO_TEXTS = List.of(VARCHAR, VARCHAR);
  private static final List<SqlType> THREE_TEXTS = List.of(VARCHAR, VARCHAR, VARCHAR);

  private TextFunctions() {}

  static void declare(FunctionRegistry registry) {
    declareMeasures(registry);
    declareParts(registry);
    declareChanges(registry);
    declareJoins(registry);
  }

  private static void declareMeasures(FunctionRegistry registry) {
    registry.add(
        "length char_length character_length",
        1,
        (name, a) ->
            FunctionArguments.isBinary(a.get(0))
                ? Functions.call("octet_length", a)
                : FunctionCall.strict(
                    name,
                    INTEGER,
                    FunctionArguments.castAll(a, VARCHAR),
                    (v, frame) -> CodePoints.length((String) v[0])));
    registry.add(
        "octet_length", INTEGER, List.of(VARBINARY), (v, frame) -> (long) ((Binary) v[0]).size());
    registry.add(
        "bit_length", BIGINT, List.of(VARBINARY), (v, frame) -> 8L * ((Binary) v[0]).size());
    registry.add(
        "position locate",
        INTEGER,
        2,
        List.of(VARCHAR, VARCHAR, INTEGER),
        (v, frame) -> position((String) v[1], (String) v[0], v.length > 2 ? (Long) v[2] : 1));
    registry.add(
        "strpos instr",
        INTEGER,
        2,
        List.of(VARCHAR, VARCHAR, INTEGER),
        (v, frame) -> position((String) v[0], (String) v[1], v.length > 2 ? (Long) v[2] : 1));
    registry.add(
        "ends_with", BOOLEAN, TWO_TEXTS, (v, frame) -> ((String) v[0]).endsWith((String) v[1]));
    registry.add(
        "ascii",
        INTEGER,
        TEXT,
        (v, frame) -> (long) ((String) v[0]).codePoints().findFirst().orElse(0));
    registry.add("chr char", VARCHAR, List.of(BIGINT), (v, frame) -> character((Long) v[0]));
    registry.add("soundex", VARCHAR, TEXT, (v, frame) -> soundex(v[0]));
    registry.add(
        "difference", INTEGER, TWO_TEXTS, (v, frame) -> difference(soundex(v[0]), soundex(v[1])));
  }

  private static void declareParts(FunctionRegistry registry) {
    registry.add("substring substr", 2, 3, TextFunctions::substring);
    registry.add(
        "left",
        VARCHAR,
        List.of(VARCHAR, BIGINT),
        (v, frame) -> {
          long count = (Long) v[1];
          return CodePoints.slice(
              (String) v[0], 0, count < 0 ? CodePoints.length((String) v[0]) + count : count);
        });
    registry.add(
        "right",
        VARCHAR,
        List.of(VARCHAR, BIGINT),
        (v, frame) -> {
          long count = (Long) v[1];
          long length = CodePoints.length((String) v[0]);
          return CodePoints.slice(
              (String) v[0],
              count < 0 ? LongMath.saturatedSubtract(0, count) : length - count,
              length);
        });
    registry.add(
        "split_part",
        VARCHAR,
        List.of(VARCHAR, VARCHAR, INTEGER),
        (v, frame) -> splitPart((String) v[0], (String) v[1], (Long) v[2]));
    // The grammar gives the side, then the characters if there are any, then the text.
    registry.add(
        "trim",
        VARCHAR,
        2,
        THREE_TEXTS,
        (v, frame) ->
            trim(
                (String) v[v.length - 1],
                v.length > 2 ? (String) v[1] : " ",
                !v[0].equals("trailing"),
                !v[0].equals("leading")));
    for (String name : List.of("ltrim", "rtrim", "btrim")) {
      registry.add(
          name,
          VARCHAR,
          1,
          TWO_TEXTS,
          (v, frame) ->
              trim(
                  (String) v[0],
                  v.length > 1 ? (String) v[1] : " ",
                  !name.equals("rtrim"),
                  !name.equals("ltrim")));
    }
  }

  private static void declareChanges(FunctionRegistry registry) {
    registry.add(
        "upper ucase",
        VARCHAR,
        TEXT,
        (v, frame) -> CodePoints.map((String) v[0], Character::toUpperCase));
    registry.add(
        "lower lcase",
        VARCHAR,
        TEXT,
        (v, frame) -> CodePoints.map((String) v[0], Character::toLowerCase));
    registry.add("initcap", VARCHAR, TEXT, (v, frame) -> initcap((String) v[0]));
    registry.add(
        "reverse",
        VARCHAR,
        TEXT,
        (v, frame) -> new StringBuilder((String) v[0]).reverse().toString());
    registry.add(
        "replace",
        VARCHAR,
        2,
        THREE_TEXTS,
        (v, frame) ->
            ResultSize.join(
                "replace",
                v.length > 2 ? (String) v[2] : "",
                CodePoints.split((String) v[0], (String) v[1])));
    registry.add(
        "translate3",
        VARCHAR,
        THREE_TEXTS,
        (v, frame) -> translate((String) v[0], (String) v[1], (String) v[2]));
    registry.add(
        "overlay",
        VARCHAR,
        3,
        List.of(VARCHAR, VARCHAR, INTEGER, INTEGER),
        (v, frame) ->
            overlay(
                (String) v[0],
                (String) v[1],
                (Long) v[2],
                v.length > 3 ? (Long) v[3] : CodePoints.length((String) v[1])));
    registry.add(
        "insert",
        VARCHAR,
        List.of(VARCHAR, INTEGER, INTEGER, VARCHAR),
        (v, frame) -> overlay((String) v[0], (String) v[3], (Long) v[1], (Long) v[2]));
  }

  private static void declareJoins(FunctionRegistry registry) {
    registry.addTakingNulls(
        "concat",
        VARCHAR,
        1,
        Integer.MAX_VALUE,
        (v, frame) -> ResultSize.join("concat", "", present(v, 0)));
    registry.addTakingNulls(
        "concat_ws",
        VARCHAR,
        2,
        Integer.MAX_VALUE,
        (v, frame) ->
            v[0] == null ? null : ResultSize.join("concat_ws", (String) v[0], present(v, 1)));
    registry.add(
        "repeat",
        VARCHAR,
        List.of(VARCHAR, BIGINT),
        (v, frame) -> repeat("repeat", (String) v[0], (Long) v[1]));
    registry.add(
        "space", VARCHAR, List.of(BIGINT), (v, frame) -> repeat("space", " ", (Long) v[0]));
    for (String name : List.of("lpad", "rpad")) {
      registry.add(
          name,
          VARCHAR,
          2,
          List.of(VARCHAR, BIGINT, VARCHAR),
          (v, frame) -> pad(name, (String) v[0], (Long) v[1], v.length > 2 ? (String) v[2] : " "));
    }
  }

  private static List<String> present(Object[] values, int from) {
    return Arrays.stream(values, from, values.length)
        .filter(Objects::nonNull)
        .map(String.class::cast)
        .toList();
  }

  /** Soundex is defined for English letters alone. */
  private static String soundex(Object text) {
    return SqlFunctions.soundex(CodePoints.map((String) text, c -> c < 128 ? c : -1));
  }

  private static long difference(String a, String b) {
    return IntStream.range(0, Math.min(a.length(), b.length()))
        .filter(i -> a.charAt(i) == b.charAt(i))
        .count();
  }

  private static long position(String text, String part, long from) {
    if (from < 1) {
      throw FunctionArguments.refuse("A search", from, "Start it at position 1 or later.");
    }
    int at =
        from > CodePoints.length(text) + 1
            ? -1
            : SubstringSearch.find(text, part, CodePoints.index(text, from - 1));
    return at < 0 ? 0 : text.codePointCount(0, at) + 1L;
  }

  private static String character(long code) {
    if (code < 0
        || code > Character.MAX_CODE_POINT
        || Character.getType((int) code) == Character.SURROGATE) {
      throw FunctionArguments.refuse(
          "chr", code, "Give a Unicode code point that is not a surrogate.");
    }
    return Character.toString((int) code);
  }

  private static Expr substring(String name, List<Expr> arguments) {
    if (arguments.size() == 2 && arguments.get(1).type().family() == SqlType.Family.TEXT) {
      return PatternFunctions.substring(name, arguments);
    }
    SqlType type = FunctionArguments.isBinary(arguments.get(0)) ? VARBINARY : VARCHAR;
    return FunctionCall.strict(
        name,
        type,
        FunctionArguments.cast(name, arguments, List.of(type, BIGINT, BIGINT)),
        (v, frame) -> {
          if (v.length > 2 && (Long) v[2] < 0) {
            throw FunctionArguments.refuse(name, v[2], "Give a length of zero or more.");
          }
          long from = LongMath.saturatedSubtract((Long) v[1], 1);
          long to = v.length > 2 ? LongMath.saturatedAdd(from, (Long) v[2]) : Long.MAX_VALUE;
          if (v[0] instanceof Binary bytes) {
            return Binary.of(
                Arrays.copyOfRange(bytes.toByteArray(), within(from, bytes), within(to, bytes)));
          }
          return CodePoints.slice((String) v[0], from, to);
        });
  }

  private static int within(long position, Binary bytes) {
    return (int) Math.max(0, Math.min(position, bytes.size()));
  }

  private static String splitPart(String text, String separator, long number) {
    if (number == 0) {
      throw FunctionArguments.refuse(
          "split_part", number, "Count from 1, or from -1 for the last part.");
    }
    List<String> parts = CodePoints.split(text, separator);
    long at = number > 0 ? number - 1 : parts.size() + number;
    return at >= 0 && at < parts.size() ? parts.get((int) at) : "";
  }

  private static String trim(String text, String characters, boolean leading, boolean trailing) {
    BitSet unwanted = new BitSet();
    characters.codePoints().forEach(unwanted::set);
    int start = 0;
    int end = text.length();
    while (leading && start < end && unwanted.get(text.codePointAt(start))) {
      start = text.offsetByCodePoints(start, 1);
    }
    while (trailing && start < end && unwanted.get(text.codePointBefore(end))) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(start, end);
  }

  private static String initcap(String text) {
    StringBuilder result = new StringBuilder(text.length());
    boolean inWord = false;
    for (int c : text.codePoints().toArray()) {
      result.appendCodePoint(inWord ? Character.toLowerCase(c) : Character.toUpperCase(c));
      inWord = Character.isLetterOrDigit(c);
    }
    return result.toString();
  }

  private static String translate(String text, String from, String to) {
    int[] old = from.codePoints().toArray();
    int[] replacements = to.codePoints().toArray();
    Map<Integer, Integer> changes = new HashMap<>();
    for (int i = 0; i < old.length; i++) {
      changes.putIfAbsent(old[i], i < replacements.length ? replacements[i] : -1);
    }
    return CodePoints.map(text, c -> changes.getOrDefault(c, c));
  }

  private static String overlay(String text, String inserted, long from, long count) {
    if (from < 1 || count < 0) {
      throw FunctionArguments.refuse(
          "overlay", from < 1 ? from : count, "Give a position from 1 and a length from 0.");
    }
    return ResultSize.checked(
        "overlay",
        CodePoints.slice(text, 0, from - 1)
            + inserted
            + CodePoints.slice(text, from - 1 + count, Long.MAX_VALUE));
  }

  private static String repeat(String name, String text, long count) {
    if (count <= 0 || text.isEmpty()) {
      return "";
    }
    ResultSize.check(name, LongMath.saturatedMultiply(text.length(), count));
    return text.repeat((int) count);
  }

  private static String pad(String name, String text, long length, String fill) {
    if (length <= CodePoints.length(text) || fill.isEmpty()) {
      return CodePoints.slice(text, 0, length);
    }
    long missing = length - CodePoints.length(text);
    long each = CodePoints.length(fill);
    String padding = repeat(name, fill, missing / each) + CodePoints.slice(fill, 0, missing % each);
    return ResultSize.checked(name, name.equals("lpad") ? padding + text : text + padding);
  }
}
