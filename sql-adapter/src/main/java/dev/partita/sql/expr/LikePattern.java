package dev.partita.sql.expr;

import dev.partita.sql.type.CaselessText;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Text;
import java.util.Arrays;

/** A LIKE pattern. Not a regular expression, whose backtracking on many {@code %} has no bound. */
public final class LikePattern {
  private static final int ANY_RUN = -1;
  private static final int ANY_ONE = -2;

  /** Only attempts that fail after more parts than this can make a match take long. */
  private static final int LONG_RETREAT = 32;

  private final String text;
  private final String escape;
  private final boolean ignoreCase;

  /** Code points, and the two wildcards. */
  private final int[] parts;

  public LikePattern(String text, String escape, boolean ignoreCase) {
    if (escape.codePointCount(0, escape.length()) > 1) {
      throw ErrorCode.BAD_VALUE.error(
          "ESCAPE takes one character, or '' for none, not " + Texts.brief(escape) + ".");
    }
    this.text = text;
    this.escape = escape;
    this.ignoreCase = ignoreCase;
    int[] points = text.codePoints().toArray();
    int count = 0;
    for (int i = 0; i < points.length; i++) {
      int point = points[i];
      if (escape.isEmpty() || point != escape.codePointAt(0)) {
        points[count++] = point == '%' ? ANY_RUN : point == '_' ? ANY_ONE : fold(point);
      } else if (++i < points.length) {
        points[count++] = fold(points[i]);
      } else {
        throw ErrorCode.BAD_VALUE.error(
            "The pattern "
                + Texts.brief(text)
                + " ends in its escape character. Double it to match it.");
      }
    }
    this.parts = Arrays.copyOf(points, count);
  }

  boolean isOf(String otherText, String otherEscape) {
    return text.equals(otherText) && escape.equals(otherEscape);
  }

  private int fold(int point) {
    return ignoreCase ? CaselessText.fold(point) : point;
  }

  public boolean matches(String value, Frame frame) {
    int at = 0;
    int part = 0;
    int lastRun = -1;
    int resumeAt = 0;
    while (at < value.length()) {
      int point = value.codePointAt(at);
      if (part < parts.length && (parts[part] == fold(point) || parts[part] == ANY_ONE)) {
        at += Character.charCount(point);
        part++;
      } else if (part < parts.length && parts[part] == ANY_RUN) {
        lastRun = part++;
        resumeAt = at;
      } else if (lastRun >= 0) {
        if (part - lastRun > LONG_RETREAT) {
          frame.checkDeadline();
        }
        part = lastRun + 1;
        resumeAt =
            nextStart(value, resumeAt + Character.charCount(value.codePointAt(resumeAt)), part);
        at = resumeAt;
      } else {
        return false;
      }
    }
    return onlyRunsFrom(part);
  }

  /** The first place from {@code from} on where {@code part} may match, or else the end. */
  private int nextStart(String value, int from, int part) {
    if (part < parts.length && (ignoreCase || parts[part] < 0)) {
      return from;
    }
    int found = part == parts.length ? -1 : value.indexOf(parts[part], from);
    return found < 0 ? value.length() : found;
  }

  private boolean onlyRunsFrom(int part) {
    for (int i = part; i < parts.length; i++) {
      if (parts[i] != ANY_RUN) {
        return false;
      }
    }
    return true;
  }

  private int prefixLength() {
    return (int) Arrays.stream(parts).takeWhile(part -> part >= 0).count();
  }

  /** What every match begins with. */
  public String prefix() {
    return new String(parts, 0, prefixLength());
  }

  /** The narrowest range that holds every match. */
  public KeyRange range() {
    Text prefix = new Text(prefix());
    return prefixLength() == parts.length ? KeyRange.only(prefix) : KeyRange.prefix(prefix);
  }

  /** Whether it begins with fixed text, or is the lone {@code %} of a prefix search for nothing. */
  public boolean isAnchored() {
    return prefixLength() > 0 || (isRange() && parts.length <= 1);
  }

  /** Whether everything in {@link #range} matches. */
  public boolean isRange() {
    return onlyRunsFrom(prefixLength());
  }
}
