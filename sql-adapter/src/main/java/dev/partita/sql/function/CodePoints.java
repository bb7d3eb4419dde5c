package dev.partita.sql.function;

import dev.partita.store.item.SubstringSearch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Text as a sequence of code points, so that nothing splits a surrogate pair. */
final class CodePoints {
  private CodePoints() {}

  static long length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** The index of the code point at this position from zero, or of the nearer end. */
  static int index(String text, long position) {
    return text.offsetByCodePoints(0, (int) Math.max(0, Math.min(position, length(text))));
  }

  /** What the text has between two positions from zero. */
  static String slice(String text, long from, long to) {
    return from >= to ? "" : text.substring(index(text, from), index(text, to));
  }

  static String map(String text, IntUnaryOperator change) {
    StringBuilder changed = new StringBuilder(text.length());
    text.codePoints().map(change).filter(c -> c >= 0).forEachOrdered(changed::appendCodePoint);
    return changed.toString();
  }

  /** The pieces between separators. An empty separator separates nothing. */
  static List<String> split(String text, String separator) {
    List<String> pieces = new ArrayList<>();
    int start = 0;
    int at = separator.isEmpty() ? -1 : SubstringSearch.find(text, separator, 0);
    for (; at >= 0; at = SubstringSearch.find(text, separator, start)) {
      pieces.add(text.substring(start, at));
      start = at + separator.length();
    }
    pieces.add(text.substring(start));
    return pieces;
  }
}
