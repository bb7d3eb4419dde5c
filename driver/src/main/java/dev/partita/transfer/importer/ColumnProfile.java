package dev.partita.transfer.importer;

import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.PartitaException;
import dev.partita.transfer.csv.CsvReader;
import dev.partita.transfer.value.ColumnFormat;
import dev.partita.transfer.value.FileValue;
import dev.partita.transfer.value.NumberStyle;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What all the values of one column have in common, and so the type that damages none of them. */
final class ColumnProfile {
  /** What a reader takes for a number, with its currency or unit. */
  private static final Pattern AMOUNT =
      Pattern.compile(
          "[-+\u2212(.\\p{Sc}\\h]{0,3}\\p{Nd}[\\p{Nd}.,'\u2019\\h]*+(?:[eE][+-]?\\d+)?\\D{0,4}");

  /** A number with no grouping and no trailing zero, which is not why its column is text. */
  private static final Pattern SIMPLE = Pattern.compile("-?\\d+(\\.\\d*[1-9])?");

  /** How a spreadsheet saves a date from 1968 to 2064 that has lost its format. */
  private static final Pattern SERIAL_DATE = Pattern.compile("(2[5-9]|[345]\\d)\\d{3}([.,]\\d+)?");

  private static final Pattern NAME_OF_DATE =
      Pattern.compile(
          "(?i:(^|[^a-z])(date|day|timestamp)($|[^a-z])|[_ ](at|on)$)|Date|[a-z](At|On)$");

  private final NumberColumn points = new NumberColumn(NumberStyle.POINT);
  private final NumberColumn commas = new NumberColumn(NumberStyle.COMMA);
  private final DateColumn calendar = new DateColumn();

  /** Of the values that bring their type. */
  private SqlType typed = SqlType.NULL;

  /**
   * Of the cells. NUMBER stands for what {@link #points} or {@link #commas} decide, and DATE for
   * what {@link #calendar} does.
   */
  private SqlType untyped = SqlType.NULL;

  private boolean amongSemicolons;
  private boolean hasEmptyText;

  /**
   * A column of nothing but "1,234.5" or "Mar 5, 2024" is how an export writes text, so it takes
   * one value whose quotes are not in doubt to make it numbers or dates.
   */
  private boolean quotesMayMeanText = true;

  private long cells;
  private long amounts;
  private long dates;
  private long serialDates;

  // The first cell of each kind, to show in a warning.
  private @Nullable Example first;
  private @Nullable Example notNumber;
  private @Nullable Example oddNumber;
  private @Nullable Example notDate;

  private record Example(String place, String text) {}

  void add(FileValue field, Supplier<String> place) {
    if (field instanceof FileValue.Typed value) {
      typed = common(typed, value.type(), SqlType.JSON);
    } else if (field instanceof FileValue.Cell cell) {
      if (cell.isBlank()) {
        hasEmptyText |= cell.quotes() == FileValue.Quotes.CHOSEN;
        return;
      }
      SqlType type = typeOf(cell);
      untyped = common(untyped, type, SqlType.VARCHAR);
      keepExample(cell.text(), type, place);
    }
  }

  private SqlType typeOf(FileValue.Cell cell) {
    String text = cell.text();
    amongSemicolons |= cell.amongSemicolons();
    quotesMayMeanText &= cell.quotes() == FileValue.Quotes.CHOSEN && !amongSemicolons;
    cells++;
    if (cell.quotes() == FileValue.Quotes.CHOSEN && !text.contains(",") && !text.contains("\"")) {
      // Nothing called for the quotes, so they say that it is text.
      return SqlType.VARCHAR;
    } else if (text.startsWith("{") || text.startsWith("[")) {
      return untyped.equals(SqlType.VARCHAR) ? untyped : documentType(cell);
    }
    boolean isPoint = points.add(text);
    if (commas.add(text) || isPoint) {
      amounts++;
      serialDates += serialDates == cells - 1 && SERIAL_DATE.matcher(text).matches() ? 1 : 0;
      return SqlType.NUMBER;
    } else if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return SqlType.BOOLEAN;
    } else if (ColumnFormat.looksLikeDate(text)) {
      dates++;
      return notDate == null && calendar.add(text) ? SqlType.DATE : SqlType.VARCHAR;
    }
    amounts += AMOUNT.matcher(text).matches() ? 1 : 0;
    return SqlType.VARCHAR;
  }

  private void keepExample(String text, SqlType type, Supplier<String> place) {
    Supplier<Example> example = () -> new Example(place.get(), text);
    first = first == null ? example.get() : first;
    notDate = notDate == null && !type.equals(SqlType.DATE) ? example.get() : notDate;
    if (!type.equals(SqlType.NUMBER)) {
      notNumber = notNumber == null ? example.get() : notNumber;
    } else if (oddNumber == null
        && (!SIMPLE.matcher(text).matches() || (amongSemicolons && text.contains(".")))) {
      oddNumber = example.get();
    }
  }

  private static SqlType documentType(FileValue.Cell cell) {
    try {
      return FileValue.Typed.of(CsvReader.document(cell)).type();
    } catch (PartitaException notJson) {
      return SqlType.VARCHAR;
    }
  }

  private static SqlType common(SqlType a, SqlType b, SqlType otherwise) {
    if (a.equals(b) || b.kind() == SqlType.Kind.NULL) {
      return a;
    } else if (a.kind() == SqlType.Kind.NULL) {
      return b;
    } else if (a.family() != b.family()) {
      return otherwise;
    }
    return switch (a.family()) {
      case NUMBER -> a.isInteger() && b.isInteger() ? SqlType.BIGINT : SqlType.NUMBER;
      case DOCUMENT -> SqlType.JSON;
      default -> otherwise;
    };
  }

  /** {@link SqlType#NULL} when there were no values. */
  SqlType type() {
    return common(typed, cellType(), SqlType.VARCHAR);
  }

  private boolean isTextByQuotesAlone() {
    return quotesMayMeanText && (untyped.equals(SqlType.DATE) || untyped.equals(SqlType.NUMBER));
  }

  private SqlType cellType() {
    if (isTextByQuotesAlone()) {
      return SqlType.VARCHAR;
    } else if (untyped.equals(SqlType.DATE)) {
      return Objects.requireNonNullElse(calendar.type(), SqlType.VARCHAR);
    } else if (!untyped.equals(SqlType.NUMBER)) {
      // Among numbers, dates or booleans, "" is how some programs write NULL.
      return hasEmptyText && !untyped.equals(SqlType.BOOLEAN) ? SqlType.VARCHAR : untyped;
    }
    // Elsewhere "1,2" may well be a list, and here "1.234" a thousand.
    boolean mayBeCommas = amongSemicolons && commas.isValid();
    SqlType type;
    if (points.isValid()) {
      type = mayBeCommas && (points.hasFractions() || commas.hasFractions()) ? null : points.type();
    } else {
      type = mayBeCommas && commas.hasFractions() ? commas.type() : null;
    }
    return type == null ? SqlType.VARCHAR : type;
  }

  /** Why the column's type may not be the one that was meant; null when there is no such sign. */
  @Nullable String doubt(String column) {
    if (first == null) {
      return null;
    } else if (!type().equals(SqlType.VARCHAR)) {
      return serialDates == cells && NAME_OF_DATE.matcher(column).find()
          ? "%s: Column %s is kept as numbers, such as %s. If they are a spreadsheet's dates, format them as dates and save it again."
              .formatted(first.place, column, first.text)
          : null;
    } else if (isTextByQuotesAlone()) {
      return "%s: Column %s is kept as text, such as %s, because all its values are in quotes. For numbers or dates, create the table first."
          .formatted(first.place, column, Texts.brief(first.text));
    } else if (dates * 2 >= cells) {
      return notDate == null
          ? "%s: Column %s is kept as text, such as %s, because nothing shows whether the day or the month comes first. Write the year first, as in 2024-03-10."
              .formatted(first.place, column, Texts.brief(first.text))
          : keptAsText(column, notDate, "date", "DATE or TIMESTAMP");
    }
    Example example = notNumber != null ? notNumber : oddNumber != null ? oddNumber : first;
    return amounts * 2 >= cells ? keptAsText(column, example, "number", "NUMBER") : null;
  }

  private static String keptAsText(String column, Example example, String kind, String type) {
    return "%1$s: Column %2$s is kept as text, because %3$s would not come back from a %4$s as it is written. For %4$ss, correct it, or create the table first, with a %5$s column."
        .formatted(example.place, column, Texts.brief(example.text), kind, type);
  }
}
