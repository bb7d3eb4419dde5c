package dev.partita.sql.type;

import dev.partita.store.error.ErrorCode;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.stream.Stream;

/**
 * A span of calendar months, of calendar days and of exact time. They are kept apart, since a day
 * on which the clocks change does not have 24 hours. For ordering it has, and a month has 30 days.
 */
public record Interval(long months, long days, Duration time) implements Comparable<Interval> {
  public static final Interval ZERO = of(Duration.ZERO);

  private static final BigDecimal MOST = BigDecimal.TEN.pow(15);
  private static final BigDecimal DAYS_A_MONTH = BigDecimal.valueOf(30);
  private static final BigDecimal SECONDS_A_DAY = BigDecimal.valueOf(86_400);

  public static Interval of(Duration time) {
    return new Interval(0, 0, time);
  }

  public Interval plus(Interval other) {
    return new Interval(
        Math.addExact(months, other.months),
        Math.addExact(days, other.days),
        time.plus(other.time));
  }

  public Interval negated() {
    return new Interval(-months, -days, time.negated());
  }

  /**
   * A fraction of a month becomes days, and one of a day hours. A third of three months is one, not
   * 0.999... of one.
   */
  public Interval times(BigDecimal factor) {
    BigDecimal[] inMonths = split(BigDecimal.valueOf(months).multiply(factor), 20);
    BigDecimal[] inDays = split(BigDecimal.valueOf(days).multiply(factor), 17);
    BigDecimal[] ofMonth = split(inMonths[1].multiply(DAYS_A_MONTH), 17);
    BigDecimal[] ofDays = split(inDays[1].add(ofMonth[1]), 17);
    BigDecimal wholeDays = inDays[0].add(ofMonth[0]).add(ofDays[0]);
    BigDecimal[] inSeconds =
        split(seconds(time).multiply(factor).add(ofDays[1].multiply(SECONDS_A_DAY)), 9);
    if (Stream.of(inMonths[0], wholeDays.multiply(SECONDS_A_DAY), inSeconds[0])
        .anyMatch(part -> part.abs().compareTo(MOST) > 0)) {
      throw ErrorCode.OUT_OF_RANGE.error(
          "An interval is out of range: it may have 10^15 months and as many seconds. Use a smaller one.");
    }
    return new Interval(
        inMonths[0].longValueExact(),
        wholeDays.longValueExact(),
        Duration.ofSeconds(
            inSeconds[0].longValueExact(), inSeconds[1].movePointRight(9).longValueExact()));
  }

  /** The whole part and the fraction, once rounded to so many places. */
  private static BigDecimal[] split(BigDecimal number, int places) {
    return number.setScale(places, RoundingMode.HALF_UP).divideAndRemainder(BigDecimal.ONE);
  }

  /** The days and the time together, a day as 24 hours. */
  public Duration daysAndTime() {
    return time.plusDays(days);
  }

  /** The same span with each 24 hours as a day, and one sign for its days and its time. */
  public Interval justifyHours() {
    Duration all = daysAndTime();
    long whole = all.dividedBy(Duration.ofDays(1));
    return new Interval(months, whole, all.minusDays(whole));
  }

  /** The same span with each 30 days as a month, and one sign for its months and its days. */
  public Interval justifyDays() {
    long all = Math.addExact(Math.multiplyExact(months, 30), days);
    return new Interval(all / 30, all % 30, time);
  }

  /** Both, and one sign for all three parts. */
  public Interval justify() {
    return new Interval(0, Math.addExact(Math.multiplyExact(months, 30), days), time)
        .justifyHours()
        .justifyDays();
  }

  /** Without the parts that are smaller than {@code unit}. */
  public Interval truncatedTo(CalendarUnit unit) {
    Interval one = unit.one();
    if (one.months > 0) {
      return new Interval(months - months % one.months, 0, Duration.ZERO);
    } else if (one.days > 0) {
      return new Interval(months, days - days % one.days, Duration.ZERO);
    }
    return new Interval(months, days, time.truncatedTo(unit.temporalUnit()));
  }

  /** With its seconds rounded to so many digits. */
  public Interval rounded(int digits) {
    BigDecimal change =
        seconds(time).setScale(digits, RoundingMode.HALF_UP).subtract(seconds(time));
    return new Interval(months, days, time.plusNanos(change.movePointRight(9).longValueExact()));
  }

  /** The whole span in seconds. */
  public BigDecimal seconds() {
    return BigDecimal.valueOf(months)
        .multiply(DAYS_A_MONTH)
        .add(BigDecimal.valueOf(days))
        .multiply(SECONDS_A_DAY)
        .add(seconds(time));
  }

  private static BigDecimal seconds(Duration duration) {
    return BigDecimal.valueOf(duration.toSeconds())
        .add(BigDecimal.valueOf(duration.toNanosPart(), 9));
  }

  @Override
  public int compareTo(Interval other) {
    return seconds().compareTo(other.seconds());
  }

  @Override
  public String toString() {
    return IntervalText.write(this);
  }
}
