package dev.partita.sql.advice;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;

/** Numbers in a finding's sentences. */
final class AdviceText {
  private AdviceText() {}

  static String count(long count, String thing) {
    return count((double) count, thing);
  }

  static String count(double count, String thing) {
    return number(count) + " " + thing + (number(count).equals("1") ? "" : "s");
  }

  static String number(double number) {
    return new DecimalFormat("#,##0.#", DecimalFormatSymbols.getInstance(Locale.ROOT))
        .format(number);
  }

  static String percent(double part, double whole) {
    return Math.round(100 * part / whole) + "%";
  }
}
