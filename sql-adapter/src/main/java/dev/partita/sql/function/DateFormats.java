package dev.partita.sql.function;

import com.google.common.base.Strings;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.time.temporal.WeekFields;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * PostgreSQL's date templates and Java's patterns, as formatters. Calcite's templates are not used:
 * they misread 12 AM, quoted text and lower-case fields, and ignore text that is left over.
 */
final class DateFormats {
  private static final int MAX_LENGTH = 1000;

  private record Digits(TemporalField field, int width) {}

  private static final Map<String, Digits> NUMBERS =
      Map.ofEntries(
          Map.entry("YYYY", new Digits(ChronoField.YEAR, 4)),
          Map.entry("IYYY", new Digits(IsoFields.WEEK_BASED_YEAR, 4)),
          Map.entry("Q", new Digits(IsoFields.QUARTER_OF_YEAR, 1)),
          Map.entry("MM", new Digits(ChronoField.MONTH_OF_YEAR, 2)),
          Map.entry("IW", new Digits(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2)),
          Map.entry("WW", new Digits(ChronoField.ALIGNED_WEEK_OF_YEAR, 2)),
          Map.entry("W", new Digits(ChronoField.ALIGNED_WEEK_OF_MONTH, 1)),
          Map.entry("DDD", new Digits(ChronoField.DAY_OF_YEAR, 3)),
          Map.entry("DD", new Digits(ChronoField.DAY_OF_MONTH, 2)),
          Map.entry("D", new Digits(WeekFields.SUNDAY_START.dayOfWeek(), 1)),
          Map.entry("ID", new Digits(ChronoField.DAY_OF_WEEK, 1)),
          Map.entry("HH24", new Digits(ChronoField.HOUR_OF_DAY, 2)),
          Map.entry("HH12", new Digits(ChronoField.CLOCK_HOUR_OF_AMPM, 2)),
          Map.entry("HH", new Digits(ChronoField.CLOCK_HOUR_OF_AMPM, 2)),
          Map.entry("MI", new Digits(ChronoField.MINUTE_OF_HOUR, 2)),
          Map.entry("SS", new Digits(ChronoField.SECOND_OF_MINUTE, 2)));

  private static final String DIGIT_FIELDS =
      "YYYY|YY|IYYY|Q|MM|IW|WW|W|DDD|DD|D|ID|HH24|HH12|HH|MI|SS|MS|US|FF[1-9]";
  private static final Pattern STARTS_DIGITS =
      Pattern.compile("(?i)(?!DAY|DY)(?:" + DIGIT_FIELDS + ")");

  /** SSSS and IDDD are fields of PostgreSQL's that are not here, and not two shorter ones. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?is)\"(?<quoted>[^\"]*)\"|(?<fill>FM)?(?!SSSS|IDDD)(?<field>MONTH|MON|DAY|DY|DDTH|AM|PM|TZH:TZM|TZH|TZ|OF|"
              + DIGIT_FIELDS
              + ")|.");

  private record Source(String template, boolean reading) {}

  private static final Cache<Source, DateTimeFormatter> COMPILED =
      CacheBuilder.newBuilder().maximumSize(128).build();

  private DateFormats() {}

  static DateTimeFormatter template(String template, boolean reading) {
    return COMPILED
        .asMap()
        .computeIfAbsent(new Source(template, reading), unused -> compile(template, reading));
  }

  private static DateTimeFormatter compile(String template, boolean reading) {
    DateTimeFormatterBuilder format = builder(template);
    for (Matcher token = TOKEN.matcher(template); token.find(); ) {
      String field = token.group("field");
      if (field != null) {
        // A number is read at any width, unless another follows at once.
        boolean padded =
            reading
                ? STARTS_DIGITS.matcher(template).region(token.end(), template.length()).lookingAt()
                    || followsDigits(template, token.start())
                : token.group("fill") == null;
        append(format, field, padded, reading);
      } else if (token.group().matches("[A-Za-z&&[^TZ]]")) {
        throw FunctionArguments.refuse(
            "A date format",
            template,
            "No field starts at "
                + token.group()
                + ". Use fields such as YYYY, MM, DD, HH24, MI and SS, and put other letters in double quotes.");
      } else {
        format.appendLiteral(Objects.requireNonNullElse(token.group("quoted"), token.group()));
      }
    }
    return format.toFormatter(Locale.ENGLISH);
  }

  private static boolean followsDigits(String template, int at) {
    return Pattern.compile("(?i)(?:" + DIGIT_FIELDS + ")\\z")
        .matcher(template)
        .region(Math.max(0, at - 4), at)
        .find();
  }

  static DateTimeFormatter pattern(String pattern, Locale locale) {
    try {
      return builder(pattern).appendPattern(pattern).toFormatter(locale);
    } catch (IllegalArgumentException e) {
      throw FunctionArguments.refuse(
          "A date format", pattern, e.getMessage() + ". Write it like 'yyyy-MM-dd HH:mm:ss'.");
    }
  }

  private static DateTimeFormatterBuilder builder(String format) {
    if (format.length() > MAX_LENGTH) {
      throw ErrorCode.LIMIT.error(
          "A date format may have " + MAX_LENGTH + " characters. Shorten it.");
    }
    return new DateTimeFormatterBuilder().parseCaseInsensitive();
  }

  private static void append(
      DateTimeFormatterBuilder format, String written, boolean padded, boolean reading) {
    String field = written.toUpperCase(Locale.ROOT);
    Digits digits = NUMBERS.get(field);
    if (digits != null) {
      format.appendValue(
          digits.field, padded ? digits.width : 1, digits.width, SignStyle.NOT_NEGATIVE);
      return;
    }
    int nameWidth = padded && !reading ? 9 : 0;
    switch (field) {
      case "YY" -> format.appendValueReduced(ChronoField.YEAR, 2, 2, 1970);
      case "MONTH" ->
          format.appendText(
              ChronoField.MONTH_OF_YEAR, names(Month.values(), written, 9, nameWidth));
      case "MON" ->
          format.appendText(ChronoField.MONTH_OF_YEAR, names(Month.values(), written, 3, 0));
      case "DAY" ->
          format.appendText(
              ChronoField.DAY_OF_WEEK, names(DayOfWeek.values(), written, 9, nameWidth));
      case "DY" ->
          format.appendText(ChronoField.DAY_OF_WEEK, names(DayOfWeek.values(), written, 3, 0));
      case "DDTH" ->
          format.appendText(ChronoField.DAY_OF_MONTH, ordinals(written.substring(2), padded));
      case "AM", "PM" ->
          format.appendText(
              ChronoField.AMPM_OF_DAY, Map.of(0L, cased("AM", written), 1L, cased("PM", written)));
      case "TZ" -> {
        if (reading || !written.equals("TZ")) {
          format.appendOffset("+HH:mm", cased("UTC", written));
        } else {
          format.appendZoneText(TextStyle.SHORT);
        }
      }
      case "TZH", "OF" -> format.appendOffset("+HH:mm", "+00");
      case "TZH:TZM" -> format.appendOffset("+HH:MM", "+00:00");
      default -> {
        int places = field.equals("MS") ? 3 : field.equals("US") ? 6 : field.charAt(2) - '0';
        format.appendFraction(
            ChronoField.NANO_OF_SECOND, reading && !padded ? 1 : places, places, false);
      }
    }
  }

  private static Map<Long, String> names(Enum<?>[] values, String written, int most, int least) {
    Map<Long, String> names = new HashMap<>();
    for (int i = 0; i < values.length; i++) {
      names.put(
          i + 1L,
          Strings.padEnd(cased(CodePoints.slice(values[i].name(), 0, most), written), least, ' '));
    }
    return names;
  }

  private static Map<Long, String> ordinals(String written, boolean padded) {
    Map<Long, String> days = new HashMap<>();
    for (int day = 1; day <= 31; day++) {
      String suffix =
          day / 10 == 1 || day % 10 > 3 ? "TH" : List.of("TH", "ST", "ND", "RD").get(day % 10);
      days.put((long) day, (padded && day < 10 ? "0" : "") + day + cased(suffix, written));
    }
    return days;
  }

  /** An upper-case word in the case that its field was written in. */
  private static String cased(String word, String written) {
    return Character.isLowerCase(written.charAt(0))
        ? word.toLowerCase(Locale.ROOT)
        : Character.isLowerCase(written.charAt(1)) ? capitalized(word) : word;
  }

  static String capitalized(String upperCase) {
    return upperCase.charAt(0) + upperCase.substring(1).toLowerCase(Locale.ROOT);
  }

  /** Fields that the format lacks are those of 1970-01-01 00:00 in {@code zone}. */
  static OffsetDateTime read(String text, DateTimeFormatter format, ZoneId zone) {
    try {
      TemporalAccessor fields = format.withResolverStyle(ResolverStyle.STRICT).parse(text.strip());
      LocalTime time =
          LocalTime.of(
              get(fields, ChronoField.HOUR_OF_DAY, get(fields, ChronoField.HOUR_OF_AMPM, 0)),
              get(fields, ChronoField.MINUTE_OF_HOUR, 0),
              get(fields, ChronoField.SECOND_OF_MINUTE, 0),
              get(fields, ChronoField.NANO_OF_SECOND, 0));
      // Beside a zone's name, an offset tells the two hours apart that repeat when clocks go back.
      ZoneOffset offset = fields.query(TemporalQueries.offset());
      ZoneId named = Objects.requireNonNullElse(fields.query(TemporalQueries.zone()), zone);
      return date(fields).atTime(time).atZone(offset != null ? offset : named).toOffsetDateTime();
    } catch (DateTimeException e) {
      throw ErrorCode.BAD_CAST.error(
          "Cannot read %s in this format: %s. Make the text and the format agree."
              .formatted(Texts.brief(text), e.getMessage()),
          e);
    }
  }

  private static LocalDate date(TemporalAccessor fields) {
    LocalDate whole = fields.query(TemporalQueries.localDate());
    if (whole != null) {
      return whole;
    }
    boolean onlyQuarter =
        fields.isSupported(IsoFields.QUARTER_OF_YEAR)
            && !fields.isSupported(ChronoField.MONTH_OF_YEAR);
    if (onlyQuarter
        || Stream.of(
                IsoFields.WEEK_BASED_YEAR,
                IsoFields.WEEK_OF_WEEK_BASED_YEAR,
                ChronoField.ALIGNED_WEEK_OF_YEAR,
                ChronoField.ALIGNED_WEEK_OF_MONTH,
                WeekFields.SUNDAY_START.weekBasedYear(),
                WeekFields.SUNDAY_START.weekOfWeekBasedYear(),
                WeekFields.ISO.weekBasedYear())
            .anyMatch(fields::isSupported)) {
      throw new DateTimeException("its weeks or quarters do not name a day");
    }
    int year = get(fields, ChronoField.YEAR, get(fields, ChronoField.YEAR_OF_ERA, 1970));
    return fields.isSupported(ChronoField.DAY_OF_YEAR)
        ? LocalDate.ofYearDay(year, fields.get(ChronoField.DAY_OF_YEAR))
        : LocalDate.of(
            year,
            get(fields, ChronoField.MONTH_OF_YEAR, 1),
            get(fields, ChronoField.DAY_OF_MONTH, 1));
  }

  private static int get(TemporalAccessor fields, TemporalField field, int otherwise) {
    return fields.isSupported(field) ? fields.get(field) : otherwise;
  }
}
