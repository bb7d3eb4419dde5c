package dev.partita.sql.type;

import dev.partita.store.item.Binary;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.json.Json;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL values as text. */
public final class Texts {
  private Texts() {}

  /** As {@link #of(Object)}, with an instant in {@code zone}: {@code 2024-07-01 12:00:00+02}. */
  public static String of(Object value, ZoneId zone) {
    if (!(value instanceof OffsetDateTime instant)) {
      return of(value);
    }
    ZonedDateTime there = instant.atZoneSameInstant(zone);
    String offset = there.getOffset().equals(ZoneOffset.UTC) ? "+00:00" : there.getOffset().getId();
    return of(there.toLocalDateTime())
        + (offset.endsWith(":00") ? offset.substring(0, offset.length() - 3) : offset);
  }

  /**
   * What a cast to VARCHAR gives at UTC. Binary is hexadecimal; documents, sets and arrays are
   * JSON.
   */
  public static String of(Object value) {
    if (value instanceof String text) {
      return text;
    } else if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    } else if (value instanceof Double || value instanceof Float) {
      return Numbers.floatingText((Number) value);
    } else if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (value instanceof LocalDateTime timestamp) {
      return timestamp.toLocalDate() + " " + of(timestamp.toLocalTime());
    } else if (value instanceof OffsetDateTime) {
      return of(value, ZoneOffset.UTC);
    } else if (value instanceof Binary binary) {
      return binary.hex();
    } else if (value instanceof Value || value instanceof List) {
      return Json.write(Documents.toValue(value));
    }
    return value.toString();
  }

  /** The value as a SQL literal. */
  public static String literal(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    } else if (value instanceof Number) {
      return of(value);
    } else if (value instanceof Boolean truth) {
      return truth ? "TRUE" : "FALSE";
    } else if (value instanceof Binary binary) {
      return binary.toString();
    }
    String quoted = new Text(of(value)).toString();
    return value instanceof String || value instanceof CollatedText
        ? quoted
        : SqlType.ofValue(value) + " " + quoted;
  }

  /** The literal, shortened to fit in a message. */
  public static String brief(@Nullable Object value) {
    return Text.brief(literal(value));
  }
}
