package dev.partita.sql.function;

import static dev.partita.sql.type.SqlType.BOOLEAN;
import static dev.partita.sql.type.SqlType.INTEGER;
import static dev.partita.sql.type.SqlType.VARCHAR;

import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.Not;
import dev.partita.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions and operators that take a regular expression. */
final class PatternFunctions {
  private static final List<SqlType> THREE_TEXTS = List.of(VARCHAR, VARCHAR, VARCHAR);

  /** What it takes to hold one group of a match, beyond its text. */
  private static final int GROUP_BYTES = 32;

  private PatternFunctions() {}

  static void declare(FunctionRegistry registry) {
    registry.add(
        "regexp_like", BOOLEAN, 2, THREE_TEXTS, (v, frame) -> search(v, 2, frame, Matcher::find));
    // The operators ignore case where their text does, as in H2 and for PostgreSQL's citext.
    registry.add(
        "rlike posix_regex_case_sensitive",
        2,
        3,
        (name, a) ->
            Functions.call(
                a.size() == 2 && a.get(0).type().kind() == SqlType.Kind.VARCHAR_IGNORECASE
                    ? "posix_regex_case_insensitive"
                    : "regexp_like",
                a));
    registry.add(
        "posix_regex_case_insensitive",
        BOOLEAN,
        List.of(VARCHAR, VARCHAR),
        (v, frame) -> new Regex((String) v[1], "i").run(frame, (String) v[0], Matcher::find));
    registry.add(
        "similar_to",
        BOOLEAN,
        2,
        THREE_TEXTS,
        (v, frame) ->
            new Regex(fromSimilar((String) v[1], v.length > 2 ? (String) v[2] : "\\"), "")
                .run(frame, (String) v[0], Matcher::matches));
    registry.add(
        "not_rlike not_similar_to negated_posix_regex_case_sensitive negated_posix_regex_case_insensitive",
        2,
        3,
        (name, a) -> Not.of(Functions.call(name.substring(name.indexOf('_') + 1), a)));
    registry.add(
        "regexp_replace",
        VARCHAR,
        3,
        List.of(VARCHAR, VARCHAR, VARCHAR, VARCHAR),
        PatternFunctions::replace);
    registry.add(
        "regexp_substr",
        VARCHAR,
        2,
        List.of(VARCHAR, VARCHAR, INTEGER, INTEGER, VARCHAR, INTEGER),
        (v, frame) ->
            search(v, 4, frame, match -> group(from(v, match), number(v, 3, 1), number(v, 5, 0))));
    registry.add(
        "regexp_count",
        INTEGER,
        2,
        List.of(VARCHAR, VARCHAR, INTEGER, VARCHAR),
        (v, frame) -> search(v, 3, frame, match -> count((String) v[0], from(v, match))));
    registry.add(
        "regexp_match",
        ArrayFunctions.TEXTS,
        2,
        THREE_TEXTS,
        (v, frame) -> search(v, 2, frame, match -> match.find() ? groups(match) : null));
    registry.add(
        "regexp_split_to_array",
        ArrayFunctions.TEXTS,
        2,
        THREE_TEXTS,
        (v, frame) -> search(v, 2, frame, match -> split((String) v[0], match)));
  }

  /** {@code substring(text FROM pattern)}: the first group, or else the whole match. */
  static Expr substring(String name, List<Expr> arguments) {
    return FunctionCall.strict(
        name,
        VARCHAR,
        FunctionArguments.cast(name, arguments, THREE_TEXTS),
        (v, frame) ->
            search(v, 2, frame, match -> group(match, 1, Math.min(1, match.groupCount()))));
  }

  /** The groups of the first match, or with the flag g of every match. */
  static TableFunction matches(String name, List<Expr> arguments) {
    FunctionArguments.checkCount(name, arguments, 2, 3);
    return new TableFunction(
        name,
        ArrayFunctions.TEXTS,
        FunctionArguments.texts(name, arguments),
        (v, frame) -> {
          String text = (String) v[0];
          String flags = v.length > 2 ? (String) v[2] : "";
          List<List<@Nullable String>> rows = new ArrayList<>();
          new Regex((String) v[1], flags.replace("g", ""))
              .run(
                  frame,
                  text,
                  match -> {
                    long size = 0;
                    for (boolean more = true;
                        more && next(text, match);
                        more = flags.contains("g")) {
                      List<@Nullable String> groups = groups(match);
                      rows.add(groups);
                      for (String group : groups) {
                        size += ResultSize.of(group) + GROUP_BYTES;
                      }
                      ResultSize.check(name, size);
                    }
                    return rows;
                  });
          return rows;
        });
  }

  /** What {@code work} makes of a matcher of the second value, a pattern, over the first. */
  private static @Nullable Object search(
      Object[] values, int flagsAt, Frame frame, Function<Matcher, @Nullable Object> work) {
    String flags = values.length > flagsAt ? (String) values[flagsAt] : "";
    return new Regex((String) values[1], flags).run(frame, (String) values[0], work);
  }

  /** An optional argument whose default is also its least value. */
  private static long number(Object[] values, int at, long least) {
    long number = values.length > at ? (Long) values[at] : least;
    if (number < least) {
      throw FunctionArguments.refuse("Argument " + (at + 1), number, "Give " + least + " or more.");
    }
    return number;
  }

  /** Starts the search at the third argument. Anchors and lookbehinds still see the whole text. */
  private static Matcher from(Object[] values, Matcher match) {
    String text = (String) values[0];
    return match
        .useAnchoringBounds(false)
        .region(CodePoints.index(text, number(values, 2, 1) - 1), text.length());
  }

  /** Finds the next match. After an empty one the JDK would try the middle of a surrogate pair. */
  private static boolean next(String text, Matcher match) {
    while (match.find()) {
      if (match.start() == text.length() || !Character.isLowSurrogate(text.charAt(match.start()))) {
        return true;
      }
    }
    return false;
  }

  private static long count(String text, Matcher match) {
    long count = 0;
    while (next(text, match)) {
      count++;
    }
    return count;
  }

  private static @Nullable String group(Matcher match, long occurrence, long group) {
    for (long i = 0; i < occurrence; i++) {
      if (!match.find()) {
        return null;
      }
    }
    return group > match.groupCount() ? null : match.group((int) group);
  }

  private static List<@Nullable String> groups(Matcher match) {
    int first = Math.min(1, match.groupCount());
    ResultSize.check(
        "regexp_match",
        IntStream.rangeClosed(first, match.groupCount())
            .mapToLong(i -> (long) match.end(i) - match.start(i))
            .sum());
    return IntStream.rangeClosed(first, match.groupCount())
        .<@Nullable String>mapToObj(match::group)
        .toList();
  }

  private static List<String> split(String text, Matcher match) {
    List<String> pieces = new ArrayList<>();
    int start = 0;
    while (next(text, match)) {
      if (match.end() > start && match.start() < text.length()) {
        pieces.add(text.substring(start, match.start()));
        start = match.end();
      }
    }
    pieces.add(text.substring(start));
    return pieces;
  }

  private static @Nullable Object replace(Object[] values, Frame frame) {
    String text = (String) values[0];
    String with = (String) values[2];
    String flags = values.length > 3 ? (String) values[3] : "";
    return new Regex((String) values[1], flags.replace("g", ""))
        .run(
            frame,
            text,
            match -> {
              StringBuilder result = new StringBuilder();
              int end = 0;
              long work = 0;
              for (boolean more = true; more && next(text, match); more = flags.contains("g")) {
                result.append(text, end, match.start());
                work += with.length();
                ResultSize.check("regexp_replace", work / 2);
                expand(with, match, result);
                end = match.end();
              }
              ResultSize.append("regexp_replace", result, text.substring(end));
              return result.toString();
            });
  }

  /** In a replacement, \1 to \9 are groups, \& is the match and \\ is a backslash. */
  private static void expand(String with, Matcher match, StringBuilder result) {
    for (int i = 0; i < with.length(); i++) {
      int group =
          with.charAt(i) == '\\' && i + 1 < with.length()
              ? "&123456789".indexOf(with.charAt(i + 1))
              : -1;
      if (group < 0) {
        result.append(with.charAt(i));
      } else if (group <= match.groupCount()) {
        ResultSize.append("regexp_replace", result, Objects.toString(match.group(group), ""));
      }
      i += group >= 0 || with.startsWith("\\\\", i) ? 1 : 0;
    }
  }

  private static String fromSimilar(String pattern, String escape) {
    if (CodePoints.length(escape) > 1) {
      throw FunctionArguments.refuse("ESCAPE", escape, "Give one character.");
    }
    StringBuilder regex = new StringBuilder();
    int brackets = 0;
    boolean escaped = false;
    for (int code : pattern.codePoints().toArray()) {
      String c = Character.toString(code);
      if (escaped) {
        regex.append(code < 128 ? "\\" : "").append(c);
      } else if (!c.equals(escape)) {
        brackets += c.equals("[") ? 1 : c.equals("]") && brackets > 0 ? -1 : 0;
        regex.append(
            switch (c) {
              case "\\" -> "\\\\";
              case "%" -> brackets > 0 ? c : ".*";
              case "_" -> brackets > 0 ? c : ".";
              case ".", "^", "$" -> brackets > 0 ? c : "\\" + c;
              default -> c;
            });
      }
      escaped = !escaped && c.equals(escape);
    }
    if (escaped) {
      throw FunctionArguments.refuse(
          "SIMILAR TO", pattern, "It ends in the escape character: double that.");
    }
    return regex.toString();
  }
}
