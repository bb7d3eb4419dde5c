package dev.partita.store.item;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Finds a part of text or of bytes, in time that is linear in their lengths. */
public final class SubstringSearch {
  /** Up to this length the JDK's search, which may reread text, is the faster. */
  private static final int SHORT_PART = 64;

  private SubstringSearch() {}

  /** Whether both are text, or both binary, and {@code part} is a run of {@code whole}. */
  public static boolean contains(Value whole, Value part) {
    if (whole instanceof Binary bytes && part instanceof Binary piece) {
      return find(
              new String(bytes.toByteArray(), ISO_8859_1),
              new String(piece.toByteArray(), ISO_8859_1),
              0)
          >= 0;
    }
    return whole instanceof Text text
        && part instanceof Text piece
        && find(text.value(), piece.value(), 0) >= 0;
  }

  /** As {@link String#indexOf(String, int)}, by the method of Knuth, Morris and Pratt. */
  public static int find(String text, String part, int from) {
    if (part.length() <= SHORT_PART) {
      return text.indexOf(part, from);
    }
    int[] border = new int[part.length()];
    for (int i = 1; i < border.length; i++) {
      border[i] = advance(part, border, border[i - 1], part.charAt(i));
    }
    int matched = 0;
    for (int i = from; i < text.length(); i++) {
      matched = advance(part, border, matched, text.charAt(i));
      if (matched == part.length()) {
        return i + 1 - matched;
      }
    }
    return -1;
  }

  private static int advance(String part, int[] border, int matched, char next) {
    int length = matched;
    while (length > 0 && part.charAt(length) != next) {
      length = border[length - 1];
    }
    return part.charAt(length) == next ? length + 1 : 0;
  }
}
