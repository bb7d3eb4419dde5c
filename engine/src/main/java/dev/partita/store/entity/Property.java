package dev.partita.store.entity;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.google.common.base.CharMatcher;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Binary;
import dev.partita.store.item.Bool;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.Num;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.json.Json;
import dev.partita.store.table.AttributeType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A value of one of Azure's eight types.
 *
 * @param value a String, Binary, Boolean, Integer, Long, Double, UUID or Instant
 */
public record Property(Object value) {
  /** Azure's times count in tenths of a microsecond. */
  private static final int SECOND_DIGITS = 7;

  private static final AttributeType EXACT_TIME =
      new AttributeType(AttributeType.Kind.INSTANT, SECOND_DIGITS);
  private static final Instant EARLIEST = Instant.parse("1601-01-01T00:00:00Z");
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  /**
   * The first form that reads back as {@code value} in an attribute of type {@code declared}: that
   * of the {@code wanted} type, that of the value itself, or else tagged text.
   */
  static Property of(Value value, AttributeType wanted, AttributeType declared) {
    Property typed = typed(value, wanted.kind());
    if (typed != null && typed.read(declared).equals(value)) {
      return typed;
    }
    Property natural = natural(value);
    return natural != null && natural.read(declared).equals(value)
        ? natural
        : new Property(TaggedText.write(value));
  }

  /** What it holds, in an attribute of type {@code declared}. */
  Value read(AttributeType declared) {
    if (value instanceof String text) {
      Value tagged = TaggedText.read(text);
      return tagged != null ? tagged : parsed(text, declared.kind());
    } else if (value instanceof Double real) {
      return number(real);
    } else if (value instanceof Number whole) {
      return Num.of(whole.longValue());
    } else if (value instanceof Boolean truth) {
      return Bool.of(truth);
    } else if (value instanceof Instant time) {
      return time(time, declared);
    }
    return value instanceof Binary binary ? binary : new Text(value.toString());
  }

  /** The type that would write this again. */
  public AttributeType type() {
    if (value instanceof Instant) {
      return EXACT_TIME;
    }
    return AttributeType.of(
        value instanceof Integer
            ? AttributeType.Kind.INT32
            : value instanceof Long
                ? AttributeType.Kind.INT64
                : value instanceof Double
                    ? AttributeType.Kind.DOUBLE
                    : value instanceof UUID ? AttributeType.Kind.UUID : AttributeType.Kind.PLAIN);
  }

  /** The bytes that Azure counts for the value alone. */
  public int size() {
    if (value instanceof String text) {
      return 2 * text.length();
    } else if (value instanceof Binary binary) {
      return binary.size();
    }
    return value instanceof Boolean
        ? 1
        : value instanceof Integer ? 4 : value instanceof UUID ? 16 : 8;
  }

  private static @Nullable Property typed(Value value, AttributeType.Kind kind) {
    try {
      Object typed =
          switch (kind) {
            case INT32 -> value instanceof Num number ? (Object) number.decimal().intValue() : null;
            case INT64 ->
                value instanceof Num number ? (Object) number.decimal().longValue() : null;
            case DOUBLE ->
                value instanceof Num number ? (Object) number.decimal().doubleValue() : null;
            case UUID -> value instanceof Text text ? UUID.fromString(text.value()) : null;
            case TIMESTAMP, INSTANT -> value instanceof Text text ? instant(text.value()) : null;
            case DECIMAL, JSON, STRING_SET, NUMBER_SET, BINARY_SET -> Json.write(value);
            case PLAIN, VERBATIM -> null;
          };
      return typed == null ? null : new Property(typed);
    } catch (IllegalArgumentException | DateTimeException misfit) {
      return null;
    }
  }

  private static @Nullable Property natural(Value value) {
    if (value instanceof Num number) {
      long whole = number.longValue();
      return typed(
          value,
          !number.isLong()
              ? AttributeType.Kind.DOUBLE
              : whole == (int) whole ? AttributeType.Kind.INT32 : AttributeType.Kind.INT64);
    } else if (value instanceof Text text) {
      return new Property(text.value());
    } else if (value instanceof Bool) {
      return new Property(value == Bool.TRUE);
    }
    return value instanceof Binary ? new Property(value) : null;
  }

  private static @Nullable Instant instant(String text) {
    Instant time = Instant.parse(text.endsWith("Z") ? text : text + "Z");
    return time.atOffset(ZoneOffset.UTC).getNano() % 100 == 0
            && !time.isBefore(EARLIEST)
            && Character.isDigit(text.charAt(0))
        ? time
        : null;
  }

  /** In its column's form where that loses nothing. */
  private static Text time(Instant time, AttributeType declared) {
    String full = TIME.format(time);
    int point = full.indexOf('.');
    boolean zoned = declared.kind() == AttributeType.Kind.INSTANT;
    int end = point + 1 + declared.secondDigits();
    if ((!zoned && declared.kind() != AttributeType.Kind.TIMESTAMP)
        || !CharMatcher.is('0').matchesAllOf(full.substring(end))) {
      return new Text(full.substring(0, point + 1 + SECOND_DIGITS) + "Z");
    }
    return new Text(
        full.substring(0, declared.secondDigits() == 0 ? point : end) + (zoned ? "Z" : ""));
  }

  /** One that no number of Partita's can hold shows as text. */
  private static Value number(double real) {
    String digits = NumberOutput.toString(real, true);
    try {
      return Num.of(new BigDecimal(digits));
    } catch (NumberFormatException | PartitaException outOfRange) {
      return new Text(digits);
    }
  }

  /** The value that the text stands for in an attribute of this kind, or else the text. */
  private static Value parsed(String text, AttributeType.Kind kind) {
    try {
      return switch (kind) {
        case JSON -> Json.parse(text);
        case DECIMAL -> Json.parse(text) instanceof Num number ? number : new Text(text);
        case STRING_SET, NUMBER_SET, BINARY_SET -> set(text, kind == AttributeType.Kind.BINARY_SET);
        default -> new Text(text);
      };
    } catch (PartitaException | IllegalArgumentException misfit) {
      return new Text(text);
    }
  }

  private static Value set(String text, boolean binary) {
    Value list = Json.parse(text);
    SetValue set = TaggedText.set(list);
    if (set.members().size() < ((ListValue) list).elements().size()) {
      return new Text(text);
    }
    return binary && set.kind() == Scalar.Kind.STRING
        ? new SetValue(
            set.members().stream().<Scalar>map(member -> TaggedText.binary((Text) member)).toList())
        : set;
  }
}
