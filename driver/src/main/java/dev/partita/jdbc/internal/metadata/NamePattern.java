package dev.partita.jdbc.internal.metadata;

import com.google.common.base.CharMatcher;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.LikePattern;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * JDBC's name patterns, in which {@code %} is any text and {@code _} any one character. They ignore
 * case.
 */
final class NamePattern {
  static final char ESCAPE = '\\';

  private NamePattern() {}

  /**
   * The candidates that match, or all for a null pattern. As in SQL, a name that is written exactly
   * hides those that differ only in case.
   */
  static <T> List<T> select(
      Collection<T> candidates, Function<T, String> nameOf, @Nullable String pattern) {
    if (pattern == null) {
      return List.copyOf(candidates);
    }
    LikePattern anyCase = like(lowerCase(pattern));
    Frame frame = new Frame(0, new Object[0]);
    List<T> matching =
        candidates.stream()
            .filter(candidate -> anyCase.matches(lowerCase(nameOf.apply(candidate)), frame))
            .toList();
    // Null if the pattern has a wildcard.
    Scalar written = like(pattern).range().point();
    List<T> exact =
        matching.stream()
            .filter(candidate -> new Text(nameOf.apply(candidate)).equals(written))
            .toList();
    return exact.isEmpty() ? matching : exact;
  }

  /** An escape that has nothing after it stands for itself, where SQL would refuse it. */
  private static LikePattern like(String pattern) {
    int lastEscapes = pattern.length() - CharMatcher.is(ESCAPE).trimTrailingFrom(pattern).length();
    return new LikePattern(
        lastEscapes % 2 == 0 ? pattern : pattern + ESCAPE, String.valueOf(ESCAPE), false);
  }

  /** A letter at a time, since {@link String#toLowerCase} may change how many there are. */
  private static String lowerCase(String text) {
    int[] letters = text.codePoints().map(Character::toLowerCase).toArray();
    return new String(letters, 0, letters.length);
  }
}
