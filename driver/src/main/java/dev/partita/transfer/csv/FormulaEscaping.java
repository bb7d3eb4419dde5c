package dev.partita.transfer.csv;

import java.util.regex.Pattern;

/** Keeps a spreadsheet from running text, by an apostrophe that an import takes off again. */
final class FormulaEscaping {
  /** Text that has apostrophes there already gets one more, so that it too comes back. */
  private static final Pattern FORMULA = Pattern.compile("'*+(?:[\\t\\r\\n]|\\s*+[=+@-])");

  private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d+(\\.\\d+)?([eE]-?\\d+)?");

  private FormulaEscaping() {}

  static String guard(String text) {
    return FORMULA.matcher(text).lookingAt() && !NEGATIVE_NUMBER.matcher(text).matches()
        ? "'" + text
        : text;
  }

  static String unguard(String text) {
    return text.startsWith("'") && FORMULA.matcher(text).lookingAt() ? text.substring(1) : text;
  }
}
