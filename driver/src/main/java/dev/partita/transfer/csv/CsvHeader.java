package dev.partita.transfer.csv;

import com.google.common.collect.Lists;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.transfer.source.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a CSV file's header is, and what parts its fields.
 *
 * @param known how many of its names were expected
 */
record CsvHeader(char separator, long line, List<CsvRecords.Token> tokens, long known) {
  private static final int RECORDS_SEARCHED = 20;
  private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[\\r\\n]");

  private static final Comparator<CsvHeader> LIKELIEST_FIRST =
      Comparator.comparing((CsvHeader header) -> header.known == 0)
          .thenComparingLong(CsvHeader::line)
          .thenComparingLong(header -> -header.known)
          .thenComparingInt(header -> -header.tokens.size());

  /** The first row that has an expected name under some separator, or else the first row. */
  static CsvHeader find(InputFile file, Collection<String> expected) throws IOException {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.addAll(expected);
    names.addAll(AzureCsv.KEY);
    Matcher hint = EXCEL_HINT.matcher(file.start(8));
    String stated = hint.lookingAt() ? hint.group(1) : null;
    String separators =
        stated != null ? stated : file.name().extension().equals("tsv") ? "\t,;|" : ",;\t|";
    List<CsvHeader> found = new ArrayList<>();
    long firstLine = Long.MAX_VALUE;
    PartitaException refusal =
        ErrorCode.BAD_VALUE.error("The file is empty. It needs a row of column names.");
    for (char separator : Lists.charactersOf(separators)) {
      try (InputFile.Characters text = file.open()) {
        CsvRecords records = new CsvRecords(text, separator);
        for (int i = 0; i < RECORDS_SEARCHED; i++) {
          List<CsvRecords.Token> tokens = records.next();
          if (tokens == null) {
            break;
          } else if (stated != null && records.line() == 1) {
            continue;
          }
          long known =
              tokens.stream()
                  .filter(token -> names.contains(ConsoleCsv.withoutType(token.text())))
                  .count();
          if (known > 0 || records.line() <= firstLine) {
            found.add(new CsvHeader(separator, records.line(), tokens, known));
            firstLine = Math.min(firstLine, records.line());
          }
          if (known > 0) {
            break;
          }
        }
      } catch (PartitaException e) {
        // Under a wrong separator, quotes fall in wrong places.
        refusal = e;
      }
    }
    if (found.isEmpty()) {
      throw refusal;
    }
    CsvHeader header = Collections.min(found, LIKELIEST_FIRST);
    if (header.line > firstLine) {
      file.warn(header.line, "The column names are here, so the lines above were left out.");
    }
    return header;
  }

  /** A column with no name is called after its place. */
  List<String> names() {
    Set<String> names = new LinkedHashSet<>();
    for (CsvRecords.Token token : tokens) {
      String name = token.text().isBlank() ? "column_" + (names.size() + 1) : token.text().strip();
      if (!names.add(name)) {
        throw ErrorCode.BAD_VALUE.error(
            "Two columns are named " + Texts.brief(name) + ". Rename one.");
      }
    }
    return List.copyOf(names);
  }

  boolean isQuoted() {
    return tokens.stream().allMatch(CsvRecords.Token::quoted);
  }

  boolean isNamed(int column) {
    return column < tokens.size() && !tokens.get(column).text().isBlank();
  }
}
