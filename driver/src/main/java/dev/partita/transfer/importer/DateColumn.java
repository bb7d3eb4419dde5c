package dev.partita.transfer.importer;

import dev.partita.sql.type.Attributes;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Text;
import dev.partita.transfer.value.ColumnFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether a column of text can be dates or timestamps, with nothing lost and nothing guessed. */
final class DateColumn {
  private static final SqlType TIMESTAMP = new SqlType(SqlType.Kind.TIMESTAMP, 6, 0);
  private static final SqlType ZONED = new SqlType(SqlType.Kind.TIMESTAMP_WITH_TIME_ZONE, 6, 0);

  /** What {@link ColumnFormat#date} makes of a date, or of a date and time with no zone. */
  private static final Pattern LOCAL =
      Pattern.compile("\\d{4}-\\d\\d?-\\d\\d?( \\d\\d?:\\d\\d(:\\d\\d(\\.\\d{1,6})?)?)?");

  /** Other programs compare this spelling as text, so it must be stored as it is written. */
  private static final Pattern ISO_DATE_TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT.*");

  /** As 2024.1.2, which names a release more often than a day. */
  private static final Pattern VERSION = Pattern.compile("\\d{4}\\.(\\d\\.\\d+|\\d+\\.\\d)");

  private final ColumnFormat spelling = new ColumnFormat();
  private SqlType type = SqlType.NULL;

  /** Says whether the text is a date that survives, of a kind that goes with the earlier ones. */
  boolean add(String text) {
    // Most columns of dates are in the stored form, which needs no pattern.
    boolean isStoredForm = Attributes.decode(SqlType.DATE, new Text(text)) != null;
    SqlType own = isStoredForm ? SqlType.DATE : typeOf(text);
    boolean isZoned = ZONED.equals(own);
    if (own == null || (!type.equals(SqlType.NULL) && isZoned != type.equals(ZONED))) {
      return false;
    }
    if (!isStoredForm) {
      spelling.learn(text);
    }
    type = type.equals(TIMESTAMP) ? type : own;
    return true;
  }

  private static @Nullable SqlType typeOf(String text) {
    try {
      if (ISO_DATE_TIME.matcher(text).matches()) {
        return Stream.of(TIMESTAMP, ZONED)
            .filter(type -> Attributes.decode(type, new Text(text)) != null)
            .findFirst()
            .orElse(null);
      }
      Matcher date = LOCAL.matcher(ColumnFormat.inEitherOrder(text));
      if (!date.matches() || VERSION.matcher(text).matches()) {
        return null;
      }
      SqlType type = date.group(1) == null ? SqlType.DATE : TIMESTAMP;
      var unused = Casts.convert(date.group(), type);
      return type;
    } catch (PartitaException noSuchDate) {
      return null;
    }
  }

  /** Null when a value such as 01/02/2024 could be either of two days. */
  @Nullable SqlType type() {
    return spelling.settlesDates() ? type : null;
  }
}
