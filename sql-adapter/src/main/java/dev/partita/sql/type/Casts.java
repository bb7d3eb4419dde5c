package dev.partita.sql.type;

import static java.util.Objects.requireNonNull;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Binary;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Null;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.Text;
import dev.partita.store.json.Json;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The one table of conversions, for CAST, for assignment and for JDBC's getters. Fractions are
 * rounded half up; nothing is wrapped or cut.
 */
public final class Casts {
  private static final Pattern UUID_TEXT =
      Pattern.compile(
          "(\\p{XDigit}{8})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{12})");

  private Casts() {}

  /** For conversions in which no time zone plays a part. */
  public static @Nullable Object cast(@Nullable Object value, SqlType type) {
    return cast(value, type, ZoneOffset.UTC);
  }

  /** Between an instant and a date, a time or text, {@code zone} says what the clock shows. */
  public static @Nullable Object cast(@Nullable Object value, SqlType type, ZoneId zone) {
    if (value == Null.NULL && type.kind() != SqlType.Kind.JSON) {
      return null;
    }
    return value == null ? null : convert(value, type, zone);
  }

  /** As {@link #cast(Object, SqlType)}, for a value that is not NULL. */
  public static Object convert(Object value, SqlType type) {
    return convert(value, type, ZoneOffset.UTC);
  }

  public static Object convert(Object value, SqlType type, ZoneId zone) {
    if (value instanceof EnumValue label && type.family() == SqlType.Family.NUMBER) {
      return convert((long) label.position(), type);
    } else if (value instanceof CollatedText collated && type.kind() != SqlType.Kind.ANY) {
      // A label is a JSON string, and not the text of a document.
      return convert(
          value instanceof EnumValue ? new Text(collated.text()) : collated.text(), type, zone);
    }
    Object plain =
        type.family() == SqlType.Family.DOCUMENT
            ? value
            : Objects.requireNonNullElse(Documents.unwrap(value), value);
    return switch (type.kind()) {
      case NULL, ANY -> plain;
      case CHAR, VARCHAR -> toText(Texts.of(plain, zone), type);
      case VARCHAR_IGNORECASE -> new CaselessText(toText(Texts.of(plain, zone), type));
      case ENUM -> requireNonNull(type.labels()).read(plain);
      case TINYINT, SMALLINT, INTEGER, BIGINT -> toInteger(plain, type);
      case DECIMAL -> toDecimal(plain, type);
      case NUMBER -> Numbers.plain(Numbers.decimal(toNumber(plain, type)));
      case REAL -> toReal(plain, type);
      case DOUBLE -> toDouble(plain, type);
      case BOOLEAN -> toBoolean(plain);
      case UUID -> toUuid(plain);
      case VARBINARY -> toBinary(plain, type);
      case DATE ->
          plain instanceof String text
              ? Temporals.spelled(text).toLocalDate()
              : Temporals.inRange(toTimestamp(plain, type, zone)).toLocalDate();
      case TIMESTAMP -> Temporals.round(toTimestamp(plain, type, zone), type.secondDigits());
      case TIMESTAMP_WITH_TIME_ZONE -> toInstant(plain, type, zone);
      case TIME -> Temporals.round(toTime(plain, zone), type.secondDigits());
      case INTERVAL -> plain instanceof Interval ? plain : IntervalText.parse(Texts.of(plain));
      case JSON -> plain instanceof String text ? Json.parse(text) : Documents.toValue(plain);
      case STRING_SET, NUMBER_SET, BINARY_SET -> toSet(plain, type);
      case ARRAY -> toElements(plain, type, zone);
    };
  }

  private static String toText(String text, SqlType type) {
    if (type.precision() != SqlType.UNBOUNDED && text.length() > type.precision()) {
      checkLength(text, text.codePointCount(0, text.length()), "characters", type);
    }
    return text;
  }

  private static void checkLength(Object value, int length, String unit, SqlType type) {
    if (type.precision() != SqlType.UNBOUNDED && length > type.precision()) {
      throw ErrorCode.TOO_LONG.error(
          "%s has %d %s, too long for %s. Shorten it, or use a longer type."
              .formatted(Texts.brief(value), length, unit, type));
    }
  }

  private static Number toNumber(Object value, SqlType type) {
    if (value instanceof Number number) {
      return number instanceof BigDecimal decimal ? Numbers.bounded(decimal) : number;
    } else if (value instanceof Boolean truth) {
      return truth ? 1L : 0L;
    }
    BigDecimal parsed = value instanceof String text ? Numbers.parse(text) : null;
    if (parsed == null || (type.isInteger() && !Numbers.isWhole(parsed))) {
      throw badCast(
          value, type, type.isInteger() ? "Give a whole number." : "Give a number, such as 12.5.");
    }
    return parsed;
  }

  private static Long toInteger(Object value, SqlType type) {
    if (value instanceof Long whole && fits(whole, type)) {
      return whole;
    }
    BigInteger whole =
        Numbers.decimal(toNumber(value, type)).setScale(0, RoundingMode.HALF_UP).toBigInteger();
    if (whole.bitLength() >= Long.SIZE || !fits(whole.longValue(), type)) {
      throw outOfRange(value, type);
    }
    return whole.longValue();
  }

  public static boolean fits(long value, SqlType integerType) {
    long max = integerType.maxInteger();
    return value <= max && value >= ~max;
  }

  private static BigDecimal toDecimal(Object value, SqlType type) {
    BigDecimal rounded =
        Numbers.decimal(toNumber(value, type)).setScale(type.scale(), RoundingMode.HALF_UP);
    if (type.precision() != SqlType.UNBOUNDED && rounded.precision() > type.precision()) {
      throw outOfRange(value, type);
    }
    return rounded;
  }

  private static Float toReal(Object value, SqlType type) {
    Number number = toNumber(value, type);
    float real = number.floatValue();
    checkFloating(number, real, type);
    return real + 0.0f;
  }

  private static Double toDouble(Object value, SqlType type) {
    Number number = toNumber(value, type);
    double result = Numbers.toDouble(number);
    checkFloating(number, result, type);
    return result + 0.0;
  }

  /** A number too small for the type does not become zero. */
  private static void checkFloating(Number given, double result, SqlType type) {
    if (!Double.isFinite(result) || (result == 0 && Numbers.decimal(given).signum() != 0)) {
      throw outOfRange(given, type);
    }
  }

  private static Boolean toBoolean(Object value) {
    if (value instanceof Boolean truth) {
      return truth;
    } else if (value instanceof Number number) {
      return Numbers.decimal(number).signum() != 0;
    }
    return switch (Texts.of(value).strip().toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "on", "1" -> true;
      case "false", "f", "no", "n", "off", "0" -> false;
      default -> throw badCast(value, SqlType.BOOLEAN, "Give TRUE or FALSE.");
    };
  }

  private static UUID toUuid(Object value) {
    if (value instanceof UUID uuid) {
      return uuid;
    }
    return parseUuid(Texts.of(value).strip())
        .orElseThrow(() -> badCast(value, SqlType.UUID, "Give 32 hexadecimal digits."));
  }

  /** Stricter than {@link UUID#fromString}, which takes 1-2-3-4-5. */
  static Optional<UUID> parseUuid(String text) {
    Matcher parts = UUID_TEXT.matcher(text);
    return parts.matches()
        ? Optional.of(UUID.fromString(parts.replaceFirst("$1-$2-$3-$4-$5")))
        : Optional.empty();
  }

  private static Binary toBinary(Object value, SqlType type) {
    Binary binary;
    if (value instanceof Binary same) {
      binary = same;
    } else if (value instanceof String text) {
      binary = Binary.of(text.getBytes(StandardCharsets.UTF_8));
    } else if (value instanceof UUID uuid) {
      binary =
          Binary.of(
              ByteBuffer.allocate(16)
                  .putLong(uuid.getMostSignificantBits())
                  .putLong(uuid.getLeastSignificantBits())
                  .array());
    } else {
      throw badCast(value, type, "Give bytes, such as X'00ff'.");
    }
    checkLength(binary, binary.size(), "bytes", type);
    return binary;
  }

  private static LocalDateTime toTimestamp(Object value, SqlType type, ZoneId zone) {
    return Temporals.local(Temporals.read(value, type), zone);
  }

  /**
   * The last second of 9999 in New York is an instant of the year 10000. No column holds that, but
   * it must compare with others, so the type without a precision, which no column has, takes it.
   */
  private static OffsetDateTime toInstant(Object value, SqlType type, ZoneId zone) {
    OffsetDateTime instant = Temporals.instant(Temporals.read(value, type), zone);
    return type.precision() == SqlType.UNBOUNDED && !(value instanceof OffsetDateTime)
        ? instant
        : Temporals.round(instant.toLocalDateTime(), type.secondDigits()).atOffset(ZoneOffset.UTC);
  }

  private static LocalTime toTime(Object value, ZoneId zone) {
    if (value instanceof LocalTime time) {
      return time;
    }
    return Temporals.timestamp(value) != null
        ? Temporals.local(value, zone).toLocalTime()
        : Temporals.parseTime(Texts.of(value), zone);
  }

  private static List<@Nullable Object> toElements(Object value, SqlType type, ZoneId zone) {
    SqlType element = type.dimensions() > 0 ? type.elementType() : SqlType.ANY;
    boolean typed = !element.equals(SqlType.ANY) && !element.equals(SqlType.NULL);
    Object array = value;
    if (value instanceof String text) {
      array = ArrayText.isMeant(text) ? ArrayText.parse(text, !typed) : Json.parse(text);
    }
    List<@Nullable Object> elements = Documents.elements(array);
    if (elements == null) {
      throw badCast(value, type, "Give an array, such as '{1,2}' or '[1, 2]'.");
    }
    checkLength(elements, elements.size(), "elements", type);
    if (!typed) {
      return elements;
    }
    // A JSON string must not be unwrapped, or a cast to JSON would parse it.
    List<?> given =
        array instanceof ListValue list
            ? list.elements()
            : array instanceof List<?> list ? list : elements;
    return given.stream().<@Nullable Object>map(each -> toElement(each, element, zone)).toList();
  }

  private static @Nullable Object toElement(@Nullable Object value, SqlType type, ZoneId zone) {
    if (value instanceof List<?> && type.kind() != SqlType.Kind.ARRAY) {
      throw badCast(value, type, "Give the array's type a [] for each dimension, as in INT[][].");
    }
    return cast(Bytea.spelled(value, type), type, zone);
  }

  private static SetValue toSet(Object value, SqlType type) {
    SqlType memberType = requireNonNull(type.memberType());
    List<Scalar> members = new ArrayList<>();
    for (Object element : toElements(value, type, ZoneOffset.UTC)) {
      if (element == null
          || element instanceof ListValue
          || element instanceof MapValue
          || element instanceof SetValue) {
        throw ErrorCode.BAD_VALUE.error(
            "A set holds only scalars, not " + Texts.brief(element) + ". Use a JSON list instead.");
      }
      Object member =
          element instanceof String text && type.kind() == SqlType.Kind.BINARY_SET
              ? base64(text)
              : element;
      members.add((Scalar) Attributes.encode(memberType, convert(member, memberType)));
    }
    return new SetValue(members);
  }

  private static Binary base64(String text) {
    try {
      return Binary.of(Base64.getDecoder().decode(text));
    } catch (IllegalArgumentException e) {
      throw badCast(text, SqlType.VARBINARY, "In JSON, write binary as Base64.");
    }
  }

  public static PartitaException outOfRange(Object value, SqlType type) {
    return ErrorCode.OUT_OF_RANGE.error(
        Texts.brief(value) + " is out of range for " + type + ". Use a wider type.");
  }

  static PartitaException badCast(Object value, SqlType type, String remedy) {
    return ErrorCode.BAD_CAST.error(
        "Cannot read " + Texts.brief(value) + " as " + type + ". " + remedy);
  }
}
