package dev.partita.sql.function;

import static dev.partita.sql.type.SqlType.BIGINT;
import static dev.partita.sql.type.SqlType.DATE;
import static dev.partita.sql.type.SqlType.INTEGER;
import static dev.partita.sql.type.SqlType.INTERVAL;
import static dev.partita.sql.type.SqlType.NUMBER;
import static dev.partita.sql.type.SqlType.TIME;
import static dev.partita.sql.type.SqlType.TIMESTAMP;
import static dev.partita.sql.type.SqlType.TIMESTAMP_TZ;
import static dev.partita.sql.type.SqlType.VARCHAR;

import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.TimeArithmetic;
import dev.partita.sql.type.CalendarUnit;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Interval;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.SqlType.Family;
import dev.partita.sql.type.Temporals;
import dev.partita.sql.type.TimeZones;
import dev.partita.store.error.ErrorCode;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Functions on dates and times. They see an instant as it shows in the session's zone. */
final class DateFunctions {
  private DateFunctions() {}

  static void declare(FunctionRegistry registry) {
    declareClocks(registry);
    declareFields(registry);
    declareArithmetic(registry);
    declareConstructors(registry);
    Periods.declare(registry);
  }

  private static void declareClocks(FunctionRegistry registry) {
    registry.add("current_date curdate", DATE, List.of(), (v, frame) -> today(frame));
    clock(registry, "now current_timestamp statement_timestamp", TIMESTAMP_TZ);
    clock(registry, "localtimestamp", TIMESTAMP);
    clock(registry, "current_time localtime curtime", TIME);
    registry.add(
        "clock_timestamp",
        0,
        (name, a) -> FunctionCall.changing(name, TIMESTAMP_TZ, (v, frame) -> frame.clockTime()));
  }

  private static LocalDate today(Frame frame) {
    return Temporals.local(frame.now(), frame.zone()).toLocalDate();
  }

  private static void clock(FunctionRegistry registry, String names, SqlType type) {
    registry.add(
        names,
        type,
        0,
        List.of(INTEGER),
        (v, frame) -> {
          long digits = v.length > 0 ? (Long) v[0] : SqlType.MAX_SECOND_DIGITS;
          if (digits < 0 || digits > SqlType.MAX_SECOND_DIGITS) {
            throw FunctionArguments.refuse("A clock", digits, "Ask for 0 to 9 digits of a second.");
          }
          return Casts.convert(
              frame.now(), new SqlType(type.kind(), (int) digits, 0), frame.zone());
        });
  }

  private static void declareFields(FunctionRegistry registry) {
    registry.add(
        "extract date_part",
        2,
        (name, a) ->
            FunctionCall.strict(
                name,
                NUMBER,
                List.of(Cast.to(a.get(0), VARCHAR), temporalOrInterval(name, a.get(1))),
                (v, frame) -> DateFields.extract((String) v[0], v[1], frame.zone())));
    registry.add(
        "year quarter month week day hour minute second dayofmonth day_of_month dayofweek day_of_week dayofyear day_of_year iso_day_of_week iso_week iso_year",
        1,
        (name, a) ->
            FunctionCall.strict(
                name,
                INTEGER,
                List.of(temporalOrInterval(name, a.get(0))),
                (v, frame) ->
                    Casts.convert(
                        DateFields.extract(name, v[0], frame.zone()).setScale(0, RoundingMode.DOWN),
                        INTEGER)));
    registry.add(
        "dayname",
        VARCHAR,
        List.of(DATE),
        (v, frame) -> DateFormats.capitalized(((LocalDate) v[0]).getDayOfWeek().name()));
    registry.add(
        "monthname",
        VARCHAR,
        List.of(DATE),
        (v, frame) -> DateFormats.capitalized(((LocalDate) v[0]).getMonth().name()));
  }

  private static void declareArithmetic(FunctionRegistry registry) {
    registry.add("date_trunc", 2, 3, DateFunctions::dateTrunc);
    registry.add("timestamp_trunc", 2, (name, a) -> toUnit(name, a.get(0), a.get(1), false));
    registry.add("dateadd timestampadd", 3, (name, a) -> add(name, a.get(0), a.get(1), a.get(2)));
    registry.add("add_months", 2, (name, a) -> add(name, Constant.of("month"), a.get(1), a.get(0)));
    registry.add(
        "datediff timestampdiff", 3, (name, a) -> difference(name, a.get(0), a.get(1), a.get(2)));
    registry.add("date_diff", 3, (name, a) -> difference(name, a.get(2), a.get(1), a.get(0)));
    registry.add(
        "age",
        INTERVAL,
        1,
        List.of(TIMESTAMP, TIMESTAMP),
        (v, frame) ->
            age(
                v.length > 1 ? (LocalDateTime) v[0] : today(frame).atStartOfDay(),
                (LocalDateTime) v[v.length - 1]));
    registry.add(
        "last_day",
        DATE,
        List.of(DATE),
        (v, frame) -> YearMonth.from((LocalDate) v[0]).atEndOfMonth());
    registry.add(
        "date_bin",
        3,
        (name, a) -> {
          SqlType type =
              a.get(1).type().isInstant() || a.get(2).type().isInstant() ? TIMESTAMP_TZ : TIMESTAMP;
          return FunctionCall.strict(
              name,
              type,
              FunctionArguments.cast(name, a, List.of(INTERVAL, type, type)),
              (v, frame) -> Casts.convert(bin((Interval) v[0], moment(v[1]), moment(v[2])), type));
        });
    registry.add(
        "justify_hours",
        INTERVAL,
        List.of(INTERVAL),
        (v, frame) -> ((Interval) v[0]).justifyHours());
    registry.add(
        "justify_days", INTERVAL, List.of(INTERVAL), (v, frame) -> ((Interval) v[0]).justifyDays());
    registry.add(
        "justify_interval", INTERVAL, List.of(INTERVAL), (v, frame) -> ((Interval) v[0]).justify());
    registry.add("timezone", 2, DateFunctions::atZone);
  }

  private static void declareConstructors(FunctionRegistry registry) {
    registry.add("date", 1, (name, a) -> new Cast(a.get(0), DATE));
    registry.add("time", 1, (name, a) -> new Cast(a.get(0), TIME));
    registry.add("timestamp", 1, (name, a) -> new Cast(a.get(0), TIMESTAMP));
    registry.add(
        "make_date",
        DATE,
        List.of(INTEGER, INTEGER, INTEGER),
        (v, frame) -> made(v, DATE, () -> date(v)));
    registry.add(
        "make_time",
        TIME,
        List.of(INTEGER, INTEGER, NUMBER),
        (v, frame) -> made(v, TIME, () -> time(v, 0)));
    registry.add(
        "make_timestamp",
        TIMESTAMP,
        List.of(INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, NUMBER),
        (v, frame) -> made(v, TIMESTAMP, () -> date(v).atTime(time(v, 3))));
    registry.add(
        "make_timestamptz",
        TIMESTAMP_TZ,
        6,
        List.of(INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, NUMBER, VARCHAR),
        (v, frame) ->
            made(
                v,
                TIMESTAMP_TZ,
                () -> Temporals.instant(date(v).atTime(time(v, 3)), zone(v, 6, frame))));
  }

  /** A date, a timestamp or a time. Text and document values are read as timestamps. */
  static Expr temporal(String name, Expr argument) {
    return switch (argument.type().family()) {
      case DATETIME, TIME -> argument;
      case TEXT, ANY, NULL, DOCUMENT -> new Cast(argument, TIMESTAMP);
      default -> throw FunctionArguments.mismatch(name, "a date or a time", argument);
    };
  }

  /** As {@link #temporal}, but text that names a zone stays an instant. The type is then open. */
  static Expr asWritten(String name, Expr argument) {
    Family family = temporal(name, argument).type().family();
    return family == argument.type().family()
        ? argument
        : FunctionCall.strict(
            "timestamp",
            SqlType.ANY,
            List.of(Cast.to(argument, SqlType.ANY)),
            (v, frame) -> Temporals.read(v[0], TIMESTAMP));
  }

  private static Expr temporalOrInterval(String name, Expr argument) {
    return argument.type().family() == Family.INTERVAL ? argument : asWritten(name, argument);
  }

  /** The zone that an optional argument names, or else the session's. */
  static ZoneId zone(Object[] values, int position, Frame frame) {
    return values.length > position ? TimeZones.named((String) values[position]) : frame.zone();
  }

  private static LocalDateTime moment(Object value) {
    return moment(value, ZoneOffset.UTC);
  }

  /** What {@link #temporal} gave, as a timestamp. A time of day is on the first day of 1970. */
  static LocalDateTime moment(Object value, ZoneId zone) {
    return value instanceof LocalTime time
        ? LocalDate.EPOCH.atTime(time)
        : Temporals.local(value, zone);
  }

  private static CalendarUnit unit(Object name, Object value) {
    CalendarUnit unit = CalendarUnit.named((String) name);
    if (value instanceof LocalTime && unit.isWholeDays()) {
      throw FunctionArguments.refuse("A time of day", name, "Use hours or a smaller unit.");
    }
    return unit;
  }

  private static Expr dateTrunc(String name, List<Expr> arguments) {
    Expr value = arguments.get(1);
    if (value.type().equals(INTERVAL) && arguments.size() == 2) {
      return FunctionCall.strict(
          name,
          INTERVAL,
          FunctionArguments.cast(name, arguments, List.of(VARCHAR, INTERVAL)),
          (v, frame) -> ((Interval) v[1]).truncatedTo(unit(v[0], v[1])));
    } else if (arguments.size() == 2 && !value.type().equals(DATE)) {
      return toUnit(name, value, arguments.get(0), false);
    }
    return FunctionCall.strict(
        name,
        TIMESTAMP_TZ,
        FunctionArguments.cast(name, arguments, List.of(VARCHAR, TIMESTAMP_TZ, VARCHAR)),
        (v, frame) ->
            Casts.convert(floor(v[1], unit(v[0], v[1]), zone(v, 2, frame)), TIMESTAMP_TZ));
  }

  static Expr toUnit(String name, Expr value, Expr unit, boolean up) {
    Expr at = temporal(name, value);
    SqlType type = SqlType.of(at.type().kind());
    return FunctionCall.strict(
        name,
        type,
        List.of(Cast.to(unit, VARCHAR), at),
        (v, frame) -> {
          CalendarUnit step = unit(v[0], v[1]);
          Object floor = floor(v[1], step, frame.zone());
          boolean next = up && moment(floor).isBefore(moment(v[1]));
          return Casts.convert(
              next ? TimeArithmetic.add(floor, step.one(), frame.zone()) : floor, type);
        });
  }

  /** Within a day an instant keeps its offset, so the hour that comes twice stays two hours. */
  private static Object floor(Object value, CalendarUnit step, ZoneId zone) {
    LocalDateTime floor = step.truncate(moment(value, zone));
    return value instanceof OffsetDateTime instant
        ? Temporals.instant(
            floor, step.isWholeDays() ? zone : instant.atZoneSameInstant(zone).getOffset())
        : floor;
  }

  /** A date stays a date where the unit is known to be whole days. */
  private static Expr add(String name, Expr unit, Expr count, Expr value) {
    Expr at = temporal(name, value);
    boolean wholeDays =
        unit instanceof Constant constant
            && constant.value() instanceof String word
            && CalendarUnit.named(word).isWholeDays();
    SqlType type = at.type().equals(DATE) && !wholeDays ? TIMESTAMP : SqlType.of(at.type().kind());
    return FunctionCall.strict(
        name,
        type,
        List.of(Cast.to(unit, VARCHAR), Cast.to(count, BIGINT), Cast.to(at, type)),
        (v, frame) ->
            TimeArithmetic.add(
                v[2], unit(v[0], v[2]).one().times(BigDecimal.valueOf((Long) v[1])), frame.zone()));
  }

  /** timestampdiff counts whole units, and the others the starts of units that are passed. */
  private static Expr difference(String name, Expr unit, Expr from, Expr to) {
    boolean times = from.type().family() == Family.TIME || to.type().family() == Family.TIME;
    Expr start = asWritten(name, from);
    Expr end = asWritten(name, to);
    if (times
        && (from.type().family() == Family.DATETIME || to.type().family() == Family.DATETIME)) {
      throw FunctionArguments.mismatch(name, "two dates or two times of day", to);
    }
    return FunctionCall.strict(
        name,
        BIGINT,
        List.of(
            Cast.to(unit, VARCHAR),
            times ? Cast.to(from, TIME) : start,
            times ? Cast.to(to, TIME) : end),
        (v, frame) -> {
          CalendarUnit step = unit(v[0], v[1]);
          ZoneId zone = frame.zone();
          LocalDateTime first = moment(v[1], zone);
          LocalDateTime last = moment(v[2], zone);
          // Hours between instants are those that pass, whatever the clocks do meanwhile.
          if (!step.isWholeDays()
              && (v[1] instanceof OffsetDateTime || v[2] instanceof OffsetDateTime)) {
            last =
                first.plus(
                    Duration.between(Temporals.instant(v[1], zone), Temporals.instant(v[2], zone)));
          }
          return name.equals("timestampdiff")
              ? step.between(first, last)
              : step.between(step.truncate(first), step.truncate(last));
        });
  }

  /** Field by field, borrowing the length of the earlier date's month. */
  private static Interval age(LocalDateTime later, LocalDateTime earlier) {
    if (later.isBefore(earlier)) {
      return age(/* later= */ earlier, /* earlier= */ later).negated();
    }
    long months = ChronoUnit.MONTHS.between(YearMonth.from(earlier), YearMonth.from(later));
    Duration rest =
        Duration.between(earlier.toLocalTime(), later.toLocalTime())
            .plusDays((long) later.getDayOfMonth() - earlier.getDayOfMonth());
    Interval age =
        rest.isNegative()
            ? new Interval(months - 1, earlier.toLocalDate().lengthOfMonth(), rest)
            : new Interval(months, 0, rest);
    return age.justifyHours();
  }

  private static Object bin(Interval stride, LocalDateTime at, LocalDateTime origin) {
    if (stride.months() != 0 || stride.seconds().signum() <= 0) {
      throw FunctionArguments.refuse(
          "date_bin", stride, "Give a positive interval without months or years.");
    }
    BigDecimal strides =
        Interval.of(Duration.between(origin, at))
            .seconds()
            .divide(stride.seconds(), 0, RoundingMode.FLOOR);
    return TimeArithmetic.add(origin, stride.times(strides), ZoneOffset.UTC);
  }

  /** A local time becomes the instant that it is in the zone, and an instant the local time. */
  private static Expr atZone(String name, List<Expr> arguments) {
    Expr value = arguments.get(1);
    if (temporal(name, value).type().family() == Family.TIME) {
      throw FunctionArguments.mismatch("AT TIME ZONE", "a timestamp", value);
    }
    boolean local = value.type().kind() == TIMESTAMP.kind();
    SqlType type = local ? TIMESTAMP_TZ : TIMESTAMP;
    return FunctionCall.strict(
        name,
        type,
        FunctionArguments.cast(name, arguments, List.of(VARCHAR, local ? TIMESTAMP : TIMESTAMP_TZ)),
        (v, frame) -> {
          ZoneId zone = zone(v, 0, frame);
          return Casts.convert(
              v[1] instanceof LocalDateTime at
                  ? at.atZone(zone).withLaterOffsetAtOverlap().toOffsetDateTime()
                  : v[1],
              type,
              zone);
        });
  }

  private static Object made(Object[] fields, SqlType type, Supplier<Object> make) {
    try {
      return Casts.convert(make.get(), type);
    } catch (DateTimeException | ArithmeticException e) {
      throw ErrorCode.OUT_OF_RANGE.error(
          "%s is not a %s: %s. Correct that field."
              .formatted(Arrays.toString(fields), type, e.getMessage()),
          e);
    }
  }

  private static LocalDate date(Object[] fields) {
    return LocalDate.of(whole(fields[0]), whole(fields[1]), whole(fields[2]));
  }

  private static LocalTime time(Object[] fields, int at) {
    BigDecimal[] seconds =
        ((BigDecimal) fields[at + 2])
            .setScale(9, RoundingMode.HALF_UP)
            .divideAndRemainder(BigDecimal.ONE);
    return LocalTime.of(
        whole(fields[at]),
        whole(fields[at + 1]),
        seconds[0].intValueExact(),
        seconds[1].movePointRight(9).intValueExact());
  }

  private static int whole(Object field) {
    return ((Long) field).intValue();
  }
}
