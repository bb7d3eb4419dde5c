package dev.partita.report.render;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Duration;
import java.util.Locale;
import java.util.StringJoiner;

/** Numbers, money and times as the page shows them, in any locale. */
final class ReportNumbers {
  private static final MathContext SHOWN_DIGITS = new MathContext(3);

  private ReportNumbers() {}

  static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  static String number(double number) {
    String pattern = number < 1 ? "0.####" : "#,##0.#";
    return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT)).format(number);
  }

  /** In cents, or to three digits below one, since a test's whole bill is often under a cent. */
  static String exactMoney(double amount) {
    if (amount >= 1) {
      return String.format(Locale.ROOT, "%,.2f", amount);
    }
    BigDecimal small = BigDecimal.valueOf(amount).round(SHOWN_DIGITS).stripTrailingZeros();
    return small.setScale(Math.max(2, small.scale())).toPlainString();
  }

  /** Such as "1 h 5 min". */
  static String span(Duration span) {
    long[] amounts = {
      span.toDays(), span.toHoursPart(), span.toMinutesPart(), span.toSecondsPart()
    };
    String[] units = {" d", " h", " min", " s"};
    StringJoiner text = new StringJoiner(" ").setEmptyValue("0 s");
    for (int i = 0; i < amounts.length; i++) {
      if (amounts[i] > 0) {
        text.add(number(amounts[i]) + units[i]);
      }
    }
    return text.toString();
  }
}
