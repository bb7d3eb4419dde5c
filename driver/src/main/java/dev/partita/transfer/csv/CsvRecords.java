package dev.partita.transfer.csv;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.transfer.source.InputFile;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of delimited text, less those with nothing in them. */
public final class CsvRecords {
  public static final int MOST_FIELDS = 4096;

  /** One field, without its quotes. */
  record Token(String raw, boolean quoted) {
    /** Spaces count only inside quotes. */
    String text() {
      return FormulaEscaping.unguard(quoted ? raw : raw.strip());
    }

    boolean isEmpty() {
      return !quoted && raw.isBlank();
    }
  }

  private final InputFile.Characters text;
  private final Iterator<List<Token>> records;
  private long line;

  CsvRecords(InputFile.Characters text, char separator) {
    this.text = text;
    records =
        CsvReader.builder()
            .fieldSeparator(separator)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .trimWhitespacesAroundQuotes(separator != '\t')
            .build(new Collector(), text)
            .iterator();
  }

  @Nullable List<Token> next() {
    while (true) {
      text.allow(InputFile.RECORD_CHARACTERS);
      List<Token> record = parse();
      if (record == null || !record.stream().allMatch(Token::isEmpty)) {
        return record;
      }
    }
  }

  private @Nullable List<Token> parse() {
    try {
      return records.hasNext() ? records.next() : null;
    } catch (CsvParseException e) {
      if (Throwables.getRootCause(e) instanceof PartitaException known) {
        throw known;
      }
      throw ErrorCode.BAD_VALUE.error(
          "A quote in this row is never closed, or text follows its closing quote. Quote the whole value, and write a quote inside it twice.",
          e);
    }
  }

  long line() {
    return line;
  }

  private final class Collector extends AbstractBaseCsvCallbackHandler<List<Token>> {
    private List<Token> tokens = List.of();

    @Override
    protected void handleBegin(long startingLine) {
      line = startingLine;
      tokens = new ArrayList<>();
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
      if (index >= MOST_FIELDS) {
        throw ErrorCode.LIMIT.error(
            "This row has more than "
                + MOST_FIELDS
                + " fields. Remove columns, or use JSON Lines.");
      }
      tokens.add(new Token(new String(buffer, offset, length), quoted));
    }

    @Override
    protected List<Token> buildRecord() {
      return tokens;
    }
  }
}
