package dev.partita.sql.type;

import dev.partita.store.error.ErrorCode;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The units that intervals and date functions name. */
public enum CalendarUnit {
  MILLENNIUM(ChronoUnit.MILLENNIA, 12_000, "millennia millenniums mil mils"),
  CENTURY(ChronoUnit.CENTURIES, 1200, "centuries cent"),
  DECADE(ChronoUnit.DECADES, 120, "decades dec decs"),
  YEAR(ChronoUnit.YEARS, 12, "years yr yrs y yy yyyy"),
  QUARTER(IsoFields.QUARTER_YEARS, 3, "quarters qtr"),
  MONTH(ChronoUnit.MONTHS, 1, "months mon mons mm"),
  WEEK(ChronoUnit.WEEKS, 0, "weeks w wk ww iso_week"),
  DAY(ChronoUnit.DAYS, 0, "days d dd"),
  HOUR(ChronoUnit.HOURS, 0, "hours hr hrs h hh"),
  MINUTE(ChronoUnit.MINUTES, 0, "minutes min mins m mi"),
  SECOND(ChronoUnit.SECONDS, 0, "seconds sec secs s ss"),
  MILLISECOND(ChronoUnit.MILLIS, 0, "milliseconds ms msec msecs msecond mseconds"),
  MICROSECOND(ChronoUnit.MICROS, 0, "microseconds us usec usecs usecond useconds mcs"),
  NANOSECOND(ChronoUnit.NANOS, 0, "nanoseconds ns frac_second");

  private static final Map<String, CalendarUnit> BY_NAME = new HashMap<>();

  static {
    for (CalendarUnit unit : values()) {
      for (String name :
          (unit.name().toLowerCase(Locale.ROOT) + " " + unit.aliases).split(" ", -1)) {
        BY_NAME.put(name, unit);
        BY_NAME.put("sql_tsi_" + name, unit);
      }
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // The JDK's units are enums.
  private final TemporalUnit unit;

  private final int months;
  private final String aliases;

  CalendarUnit(TemporalUnit unit, int months, String aliases) {
    this.unit = unit;
    this.months = months;
    this.aliases = aliases;
  }

  public static @Nullable CalendarUnit find(String name) {
    return BY_NAME.get(name.toLowerCase(Locale.ROOT));
  }

  public static CalendarUnit named(String name) {
    CalendarUnit unit = find(name);
    if (unit == null) {
      throw ErrorCode.BAD_VALUE.error(
          Texts.brief(name)
              + " is not a unit of time. Use year, quarter, month, week, day, hour, minute, second, or a part of a second.");
    }
    return unit;
  }

  public Interval one() {
    return isWholeDays()
        ? new Interval(months, months > 0 ? 0 : unit.getDuration().toDays(), Duration.ZERO)
        : Interval.of(unit.getDuration());
  }

  TemporalUnit temporalUnit() {
    return unit;
  }

  public boolean isWholeDays() {
    return unit.isDateBased();
  }

  /** The start of the unit that holds this time. Weeks start on Monday, and centuries in year 1. */
  public LocalDateTime truncate(LocalDateTime time) {
    if (months == 0) {
      return this == WEEK
          ? time.toLocalDate().with(DayOfWeek.MONDAY).atStartOfDay()
          : time.truncatedTo(unit);
    }
    LocalDate origin = LocalDate.of(compareTo(CENTURY) <= 0 ? 1 : 0, 1, 1);
    long elapsed = (time.getYear() - origin.getYear()) * 12L + time.getMonthValue() - 1;
    return origin.plusMonths(elapsed - Math.floorMod(elapsed, months)).atStartOfDay();
  }

  /** How many whole units pass from one time to another. */
  public long between(LocalDateTime from, LocalDateTime to) {
    return unit.between(from, to);
  }
}
