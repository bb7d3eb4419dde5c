package dev.partita.sql.function;

import static dev.partita.sql.type.SqlType.DATE;
import static dev.partita.sql.type.SqlType.NUMBER;
import static dev.partita.sql.type.SqlType.TIMESTAMP_TZ;
import static dev.partita.sql.type.SqlType.VARCHAR;

import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.TimeArithmetic;
import dev.partita.sql.type.CalendarUnit;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Numbers;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Temporals;
import dev.partita.sql.type.Texts;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions that write values as text by a format, and read them back. */
final class FormatFunctions {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("%(?:([1-9]\\d{0,3})\\$)?(.?)", Pattern.DOTALL);

  private FormatFunctions() {}

  static void declare(FunctionRegistry registry) {
    registry.add("to_char", 1, 2, FormatFunctions::toChar);
    registry.add(
        "to_number",
        NUMBER,
        List.of(VARCHAR, VARCHAR),
        (v, frame) -> NumberFormats.read((String) v[0], (String) v[1]));
    registry.add(
        "to_date",
        DATE,
        List.of(VARCHAR, VARCHAR),
        (v, frame) -> Casts.convert(read(v, ZoneOffset.UTC).toLocalDate(), DATE));
    registry.add(
        "to_timestamp",
        1,
        2,
        (name, a) ->
            a.size() == 1
                ? FunctionCall.strict(
                    name,
                    TIMESTAMP_TZ,
                    FunctionArguments.castAll(a, NUMBER),
                    (v, frame) -> fromEpoch((BigDecimal) v[0]))
                : FunctionCall.strict(
                    name,
                    TIMESTAMP_TZ,
                    FunctionArguments.texts(name, a),
                    (v, frame) -> Casts.convert(read(v, frame.zone()), TIMESTAMP_TZ)));
    registry.add(
        "formatdatetime",
        2,
        4,
        (name, a) -> {
          List<Expr> arguments = new ArrayList<>(FunctionArguments.castAll(a, VARCHAR));
          arguments.set(0, DateFunctions.asWritten(name, a.get(0)));
          return FunctionCall.strict(
              name,
              VARCHAR,
              List.copyOf(arguments),
              (v, frame) -> write(v[0], pattern(v), DateFunctions.zone(v, 3, frame)));
        });
    registry.add(
        "parsedatetime",
        TIMESTAMP_TZ,
        2,
        List.of(VARCHAR, VARCHAR, VARCHAR, VARCHAR),
        (v, frame) ->
            Casts.convert(
                DateFormats.read((String) v[0], pattern(v), DateFunctions.zone(v, 3, frame)),
                TIMESTAMP_TZ));
    registry.addTakingNulls(
        "format", VARCHAR, 1, Integer.MAX_VALUE, (v, frame) -> v[0] == null ? null : format(v));
  }

  private static Expr toChar(String name, List<Expr> arguments) {
    Expr value = arguments.get(0);
    if (arguments.size() == 1) {
      return new Cast(value, VARCHAR);
    }
    SqlType.Family family = value.type().family();
    boolean mayBeNumber = family == SqlType.Family.NUMBER || family == SqlType.Family.ANY;
    return FunctionCall.strict(
        name,
        VARCHAR,
        List.of(
            mayBeNumber ? value : DateFunctions.asWritten(name, value),
            Cast.to(arguments.get(1), VARCHAR)),
        (v, frame) ->
            v[0] instanceof Number number
                ? NumberFormats.write(Numbers.decimal(number), (String) v[1])
                : write(
                    mayBeNumber ? Temporals.read(v[0], TIMESTAMP_TZ) : v[0],
                    DateFormats.template((String) v[1], false),
                    frame.zone()));
  }

  private static String write(Object value, DateTimeFormatter format, ZoneId zone) {
    if (value instanceof OffsetDateTime instant) {
      return format.format(instant.atZoneSameInstant(zone));
    }
    // A time that the zone's clocks skip is still written as it is.
    LocalDateTime local = DateFunctions.moment(value, zone);
    ZoneOffset offset = zone.getRules().getOffset(local);
    return format.format(
        local.atZone(zone.getRules().isValidOffset(local, offset) ? zone : offset));
  }

  private static OffsetDateTime read(Object[] values, ZoneId zone) {
    return DateFormats.read(
        (String) values[0], DateFormats.template((String) values[1], true), zone);
  }

  private static DateTimeFormatter pattern(Object[] values) {
    return DateFormats.pattern(
        (String) values[1],
        values.length > 2
            ? Locale.forLanguageTag(((String) values[2]).replace('_', '-'))
            : Locale.ENGLISH);
  }

  private static Object fromEpoch(BigDecimal seconds) {
    return TimeArithmetic.add(
        Instant.EPOCH.atOffset(ZoneOffset.UTC),
        CalendarUnit.SECOND.one().times(seconds),
        ZoneOffset.UTC);
  }

  private static String format(@Nullable Object[] values) {
    String template = (String) values[0];
    StringBuilder text = new StringBuilder();
    int end = 0;
    int at = 0;
    for (Matcher next = PLACEHOLDER.matcher(template); next.find(); end = next.end()) {
      text.append(template, end, next.start());
      String kind = next.group(2);
      if (kind.equals("%")) {
        text.append('%');
        continue;
      }
      at = next.group(1) == null ? at + 1 : Integer.parseInt(next.group(1));
      if (at >= values.length || !(kind.equals("s") || kind.equals("L"))) {
        throw FunctionArguments.refuse(
            "format",
            template,
            "Use %s or %L, with an argument for each, and %% for a percent sign.");
      }
      ResultSize.append(
          "format",
          text,
          kind.equals("L") ? Texts.literal(values[at]) : Objects.toString(values[at], ""));
    }
    return text.append(template, end, template.length()).toString();
  }
}
