package dev.partita.sql.function;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's regular expressions with PostgreSQL's defaults, and a limit on their work. The work is
 * counted where the matcher asks the text for a character or for its length.
 */
final class Regex {
  private static final int MAX_LENGTH = 10_000;
  private static final int MAX_REPEAT = 1000;
  private static final long FREE_STEPS = 50_000_000;
  private static final long STEPS_PER_CHARACTER = 50;
  private static final long STEPS_BETWEEN_CHECKS = 1 << 16;

  /** Matches everywhere, and asks for the length, so that backtracking over no text is counted. */
  private static final String STEP = "(?=)";

  private static final Pattern TOKEN =
      Pattern.compile(
          "\\\\Q.*?(?:\\\\E|\\z)|\\\\[pPxN]\\{[^}]*+}|\\\\c?.|\\[:(?<posix>[a-z]+):]|\\[\\^?]?|\\(\\?[a-zA-Z-]*+\\)|\\(\\?"
              + "|(?<repeat>(?:[*+?]|\\{(?<least>\\d++)(?:,\\d*+)?})[?+]?)|.",
          Pattern.DOTALL);

  private record Source(String pattern, int flags) {}

  private static final Cache<Source, Pattern> COMPILED =
      CacheBuilder.newBuilder().maximumSize(128).build();

  private final String source;
  private final Pattern pattern;

  /** {@code flags} are letters, as PostgreSQL's and H2's functions take them. */
  Regex(String source, String flags) {
    this.source = source;
    this.pattern =
        COMPILED.asMap().computeIfAbsent(new Source(source, flags(flags)), Regex::compile);
  }

  private static int flags(String letters) {
    int flags = Pattern.DOTALL | Pattern.UNIX_LINES | Pattern.UNICODE_CHARACTER_CLASS;
    for (int i = 0; i < letters.length(); i++) {
      flags =
          switch (letters.charAt(i)) {
            case 'i' -> flags | Pattern.CASE_INSENSITIVE;
            case 'c' -> flags & ~Pattern.CASE_INSENSITIVE;
            case 'm', 'n' -> (flags | Pattern.MULTILINE) & ~Pattern.DOTALL;
            case 's' -> (flags | Pattern.DOTALL) & ~Pattern.MULTILINE;
            default ->
                throw FunctionArguments.refuse(
                    "A regular expression",
                    letters,
                    "Its flags are i, c, m, n and s, and g for regexp_replace.");
          };
    }
    return flags;
  }

  private static Pattern compile(Source source) {
    if (source.pattern.length() > MAX_LENGTH) {
      throw ErrorCode.LIMIT.error(
          "A regular expression may have " + MAX_LENGTH + " characters. Split it.");
    }
    try {
      return Pattern.compile(translate(source), source.flags);
    } catch (PatternSyntaxException e) {
      throw ErrorCode.BAD_VALUE.error(
          "Cannot read the regular expression %s: %s. Put \\ before a character that stands for itself."
              .formatted(Texts.brief(source.pattern), e.getDescription()),
          e);
    }
  }

  private static String translate(Source source) {
    StringBuilder java = new StringBuilder();
    boolean multiline = (source.flags & Pattern.MULTILINE) != 0;
    int brackets = 0;
    for (Matcher token = TOKEN.matcher(source.pattern); token.find(); ) {
      String text = token.group();
      if (token.group("posix") != null) {
        java.append("\\p{").append(token.group("posix")).append('}');
      } else if (text.startsWith("[") || brackets > 0) {
        brackets += text.startsWith("[") ? 1 : text.equals("]") ? -1 : 0;
        java.append(text);
      } else if (token.group("repeat") != null) {
        if (token.group("least") != null && Double.parseDouble(token.group("least")) > MAX_REPEAT) {
          throw ErrorCode.LIMIT.error(
              "A regular expression may ask for "
                  + MAX_REPEAT
                  + " repeats. Test length() instead.");
        }
        java.append(text).append(STEP);
      } else {
        multiline |= text.matches("\\(\\?[a-z]*m.*");
        java.append(
            switch (text) {
              case "|", ")" -> STEP + text;
              case "$" -> multiline ? text : "\\z";
              case "\\y" -> "\\b";
              case "\\Y" -> "\\B";
              case "\\m" -> "\\b(?=\\w)";
              case "\\M" -> "\\b(?<=\\w)";
              default -> text;
            });
      }
    }
    return java.toString();
  }

  /** What {@code work} makes of a matcher over the text. */
  @Nullable Object run(Frame frame, String text, Function<Matcher, @Nullable Object> work) {
    try {
      return work.apply(pattern.matcher(new Metered(frame, text)).useTransparentBounds(true));
    } catch (StackOverflowError e) {
      throw tooMuch();
    }
  }

  private PartitaException tooMuch() {
    return ErrorCode.LIMIT.error(
        "The regular expression "
            + Texts.brief(source)
            + " needs too many steps on this text. Avoid a repeat inside a repeat, and prefer [ab]* to (a|b)*.");
  }

  private final class Metered implements CharSequence {
    private final Frame frame;
    private final String text;
    private long steps;

    Metered(Frame frame, String text) {
      this.frame = frame;
      this.text = text;
      this.steps = FREE_STEPS + STEPS_PER_CHARACTER * text.length();
    }

    private void step() {
      if (--steps < 0) {
        throw tooMuch();
      } else if (steps % STEPS_BETWEEN_CHECKS == 0) {
        frame.checkDeadline();
      }
    }

    @Override
    public int length() {
      step();
      return text.length();
    }

    @Override
    public char charAt(int index) {
      step();
      return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
