package dev.partita.transfer.csv;

import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import dev.partita.transfer.source.InputFile;
import dev.partita.transfer.value.NumberStyle;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the line of sums that a spreadsheet has below its data, which would count each twice. */
final class TotalRow {
  static final String LABELS =
      "(?:grand |sub-?)?totals?:?|sum:?|summe:?|gesamt(?:ergebnis|summe)?:?|totale:?|totaal:?|итого:?|合计|合計";

  private static final Pattern LABEL =
      Pattern.compile(LABELS, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);

  /** A sheet adds up its exact values, and saves them rounded. */
  private static final double TOLERANCE = 0.001;

  private TotalRow() {}

  /**
   * Refuses a last row that starts with a word such as Total, and holds the sum of a column above
   * it. Only then is the file read again.
   */
  static void refuse(InputFile file, CsvHeader header, List<CsvRecords.Token> last, long line)
      throws IOException {
    CsvRecords.Token label =
        last.stream().filter(token -> !token.text().isEmpty()).findFirst().orElse(last.get(0));
    // Quotes that nothing called for say that it is data, as an export does.
    boolean isData = label.quoted() && !header.isQuoted();
    if (isData || !LABEL.matcher(label.text()).matches()) {
      return;
    }
    for (NumberStyle style : NumberStyle.values()) {
      double[] sums = new double[last.size()];
      long rows = 0;
      try (InputFile.Characters text = file.open()) {
        CsvRecords records = new CsvRecords(text, header.separator());
        for (var row = records.next(); row != null && records.line() < line; row = records.next()) {
          if (records.line() > header.line()) {
            rows++;
            for (int i = 0; i < Math.min(sums.length, row.size()); i++) {
              sums[i] += amount(row.get(i), style);
            }
          }
        }
      }
      for (int i = 0; i < sums.length && rows > 1; i++) {
        if (Math.abs(amount(last.get(i), style) - sums[i]) < Math.abs(sums[i]) * TOLERANCE) {
          throw ErrorCode.BAD_VALUE.error(
              "The last row starts with %s, and its %s is the sum of the rows above. Remove the line or, if it is data, move it above another row."
                  .formatted(Texts.brief(label.text()), last.get(i).text()));
        }
      }
    }
  }

  private static double amount(CsvRecords.Token token, NumberStyle style) {
    String plain = style.plain(token.text());
    return plain == null ? 0 : Double.parseDouble(plain);
  }
}
