package dev.partita.sql.ast;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.type.CalendarUnit;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Interval;
import dev.partita.sql.type.IntervalText;
import dev.partita.sql.type.Numbers;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Temporals;
import dev.partita.sql.type.TypeNames;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Binary;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.util.BitString;
import org.jspecify.annotations.Nullable;

/** The values of literals, whether the parser or the lifter finds them. */
public final class Literals {
  private static final int SAFE_LONG_DIGITS = 18;

  private Literals() {}

  /**
   * A whole number is a Long if it fits; with an exponent it is a Double; otherwise it is exact.
   */
  public static Object number(String text) {
    boolean whole = true;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == 'e' || c == 'E') {
        return approximate(new BigDecimal(text));
      }
      whole &= c != '.';
    }
    return whole && text.length() <= SAFE_LONG_DIGITS
        ? (Object) Long.parseLong(text)
        : exact(parse(text));
  }

  private static BigDecimal parse(String text) {
    BigDecimal number = Numbers.parse(text);
    if (number == null) {
      throw Casts.outOfRange(text, SqlType.NUMBER);
    }
    return number;
  }

  private static Object exact(BigDecimal number) {
    return number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE
        ? (Object) number.longValue()
        : Numbers.bounded(number);
  }

  /** One with more digits than a Double has stays exact, so that a NUMBER column gets them all. */
  private static Object approximate(BigDecimal number) {
    double nearest = Numbers.finite(Numbers.bounded(number).doubleValue());
    return Numbers.compare(nearest, number) == 0 ? (Object) nearest : Numbers.plain(number);
  }

  /** The value of {@code TYPE 'text'}, with every digit of its seconds. */
  public static Object typed(String typeName, String text) {
    return Casts.convert(text, type(typeName));
  }

  private static SqlType type(String name) {
    return SqlType.of(TypeNames.resolve(name.replace(" LOCAL ", " "), List.of()).kind());
  }

  /** Whether {@code TYPE 'text'} has no value until a session gives it a zone. */
  public static boolean dependsOnZone(String typeName, String text) {
    return Temporals.dependsOnZone(text, type(typeName));
  }

  /** Such a literal becomes a cast, since its plan will serve sessions in every zone. */
  public static SqlNode inSessionZone(SqlNode node) {
    return node instanceof SqlUnknownLiteral typed && dependsOnZone(typed.tag, typed.getValue())
        ? SqlNodes.cast(
            SqlLiteral.createCharString(typed.getValue(), node.getParserPosition()),
            type(typed.tag))
        : node;
  }

  public static @Nullable Object value(SqlLiteral literal) {
    if (literal instanceof SqlUnknownLiteral typed) {
      return typed(typed.tag, typed.getValue());
    } else if (literal instanceof SqlNumericLiteral number) {
      BigDecimal value = number.getValueAs(BigDecimal.class);
      return number.isExact() ? exact(value) : approximate(value);
    } else if (literal instanceof SqlIntervalLiteral) {
      return interval(literal.getValueAs(SqlIntervalLiteral.IntervalValue.class));
    } else if (literal.getValue() == null) {
      return null;
    }
    return switch (literal.getTypeName()) {
      case CHAR -> literal.getValueAs(String.class);
      case BOOLEAN -> (Object) literal.booleanValue();
      case BINARY -> binary(requireNonNull(literal.toValue()), literal.getValueAs(BitString.class));
      case DATE, TIME, TIMESTAMP ->
          typed(literal.getTypeName().name(), literal.getValue().toString());
      // A keyword among a function's operands, such as TRIM's BOTH.
      default ->
          literal.getValue() instanceof Enum<?> word
              ? word.name().toLowerCase(Locale.ROOT)
              : literal.toValue();
    };
  }

  private static Binary binary(String text, BitString bits) {
    if (bits.getBitCount() % Byte.SIZE != 0) {
      throw ErrorCode.SYNTAX.error(
          "A binary literal needs two hexadecimal digits for each byte, and "
              + text
              + " has one over.");
    }
    return Binary.of(bits.getAsByteArray());
  }

  private static Interval interval(SqlIntervalLiteral.IntervalValue value) {
    SqlIntervalQualifier units = value.getIntervalQualifier();
    CalendarUnit first = CalendarUnit.named(units.getStartUnit().name());
    CalendarUnit last =
        units.getEndUnit() == null ? first : CalendarUnit.named(units.getEndUnit().name());
    Interval span = IntervalText.parse(value.getIntervalLiteral(), first, last);
    int digits = units.getFractionalSecondPrecisionPreservingDefault();
    span = digits < 0 ? span : span.rounded(Math.min(digits, SqlType.MAX_SECOND_DIGITS));
    return value.getSign() < 0 ? span.negated() : span;
  }
}
