package dev.partita.sql.function;

import dev.partita.sql.type.Casts;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** PostgreSQL's templates for numbers, such as {@code FM9,990.00}. */
final class NumberFormats {
  private static final Pattern TEMPLATE =
      Pattern.compile(
          "(?i)(?<fill>FM)?(?<currency>\\$?)(?<sign>S?)(?<whole>[90,G]{0,200})(?:(?<point>[.D])(?<fraction>[90]{0,200}))?(?<percent>%?)");

  private NumberFormats() {}

  private static Matcher parse(String template) {
    Matcher parts = TEMPLATE.matcher(template);
    if (!parts.matches()) {
      throw FunctionArguments.refuse(
          "A number format",
          template,
          "Write it like 'FM9,990.00', with 9, 0, comma, point, S, $ and %.");
    }
    return parts;
  }

  static String write(BigDecimal number, String template) {
    Matcher parts = parse(template);
    String whole = parts.group("whole").replaceAll("[Gg]", ",");
    String fraction = Objects.requireNonNullElse(parts.group("fraction"), "");
    BigDecimal rounded = number.setScale(fraction.length(), RoundingMode.HALF_UP);
    String[] digits = (rounded.abs().toPlainString() + ".").split("\\.", -1);
    String left = digits[0].equals("0") && !fraction.isEmpty() ? "" : digits[0];
    boolean trim = parts.group("fill") != null;

    StringBuilder text = new StringBuilder();
    int zeros = whole.contains("0") ? whole.indexOf('0') : whole.length();
    int unwritten = left.length();
    int at = whole.length() - 1;
    for (; at >= 0 && (unwritten > 0 || at >= zeros); at--) {
      text.append(whole.charAt(at) == ',' ? ',' : unwritten > 0 ? left.charAt(--unwritten) : '0');
    }
    if (unwritten > 0) {
      throw ErrorCode.OUT_OF_RANGE.error(
          "%s has more digits than the format %s. Add more 9s."
              .formatted(Texts.brief(number), Texts.brief(template)));
    }
    text.append(
        rounded.signum() < 0 ? "-" : !parts.group("sign").isEmpty() ? "+" : trim ? "" : " ");
    text.append(trim ? "" : " ".repeat(at + 1)).append(parts.group("currency")).reverse();
    if (parts.group("point") != null) {
      int kept = fraction.length();
      while (trim && kept > fraction.lastIndexOf('0') + 1 && digits[1].charAt(kept - 1) == '0') {
        kept--;
      }
      text.append(kept == 0 && left.isEmpty() && zeros == whole.length() ? "0." : ".")
          .append(digits[1], 0, kept);
    }
    return text.append(parts.group("percent")).toString();
  }

  /** Every digit of the text counts, however few the template has. */
  static Object read(String text, String template) {
    Matcher parts = parse(template);
    String decorations =
        " "
            + parts.group("currency")
            + parts.group("percent")
            + (parts.group("whole").matches("[90]*") ? "" : ",");
    return Casts.convert(
        CodePoints.map(text, c -> decorations.indexOf(c) < 0 ? c : -1), SqlType.NUMBER);
  }
}
