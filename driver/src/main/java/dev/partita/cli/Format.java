package dev.partita.cli;

import dev.partita.jdbc.internal.result.JdbcResultSet;
import dev.partita.sql.ResultColumn;
import java.io.IOException;
import java.io.Writer;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways to print a result. */
enum Format {
  TABLE,
  VERTICAL,
  CSV,
  JSON;

  /** Prints rows of SQL values as they come. */
  interface Printer {
    void row(List<@Nullable Object> values) throws IOException;

    /** Not called when the query fails, so that a cut result does not look whole. */
    default void finish() throws IOException {}
  }

  /**
   * Prints the result and gives the number of its rows. A table is vertical where it would be wider
   * than {@code screenWidth}, unless that is zero.
   */
  long print(JdbcResultSet result, Writer out, int screenWidth) throws SQLException, IOException {
    List<String> labels = result.columns().stream().map(ResultColumn::label).toList();
    Printer printer =
        switch (this) {
          case TABLE ->
              screenWidth > 0
                  ? new FittingPrinter(labels, out, screenWidth)
                  : new TablePrinter(labels, out);
          case VERTICAL -> new VerticalPrinter(labels, out);
          case CSV -> new CsvPrinter(labels, out);
          case JSON -> new JsonPrinter(labels, out);
        };
    long count = 0;
    try {
      for (; result.next(); count++) {
        List<@Nullable Object> values = new ArrayList<>(labels.size());
        for (int i = 1; i <= labels.size(); i++) {
          Object value = result.value(i);
          values.add(value instanceof OffsetDateTime ? result.getString(i) : value);
        }
        printer.row(values);
      }
      printer.finish();
    } finally {
      out.flush();
    }
    return count;
  }
}
