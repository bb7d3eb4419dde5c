package dev.partita.transfer.csv;

import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Value;
import dev.partita.store.json.Json;
import dev.partita.transfer.source.FileRecord;
import dev.partita.transfer.source.ImportSource;
import dev.partita.transfer.source.InputFile;
import dev.partita.transfer.source.RecordReader;
import dev.partita.transfer.value.FileValue;
import dev.partita.transfer.value.TaggedJson;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads CSV and TSV, and hands the rows of the forms that carry types to their own classes. */
public final class CsvReader extends RecordReader {
  /** NULL, as databases dump it. It keeps a row of nothing else from being taken as empty. */
  static final String NULL = "\\N";

  /** What one program's CSV means. */
  interface Form {
    /** {@code tokens} has one for each column of the header. */
    FileRecord entry(List<CsvRecords.Token> tokens, IntFunction<FileValue.@Nullable Cell> cells);

    List<String> columns();

    default List<String> key() {
      return List.of();
    }
  }

  private final CsvHeader header;
  private final boolean headerIsQuoted;
  private final Form form;
  private final CsvRecords records;
  private List<CsvRecords.Token> latest = List.of();
  private boolean ended;

  private CsvReader(InputFile file, CsvHeader header, Form form) throws IOException {
    super(file);
    this.header = header;
    this.headerIsQuoted = header.isQuoted();
    this.form = form;
    this.records = new CsvRecords(text, header.separator());
  }

  public static ImportSource source(InputFile file) {
    return ImportSource.ofRows(file, expected -> open(file, CsvHeader.find(file, expected)));
  }

  private static CsvReader open(InputFile file, CsvHeader header) throws IOException {
    List<String> names = header.names();
    List<String> named =
        IntStream.range(0, names.size()).filter(header::isNamed).mapToObj(names::get).toList();
    Form form =
        ConsoleCsv.isTyped(named)
            ? new ConsoleCsv(names, named)
            : AzureCsv.isAzure(named) ? new AzureCsv(names, named) : new Plain(names, named);
    return new CsvReader(file, header, form);
  }

  private record Plain(List<String> names, List<String> columns) implements Form {
    @Override
    public FileRecord entry(
        List<CsvRecords.Token> tokens, IntFunction<FileValue.@Nullable Cell> cells) {
      Map<String, @Nullable FileValue> fields = new LinkedHashMap<>();
      for (int i = 0; i < names.size(); i++) {
        fields.put(names.get(i), cells.apply(i));
      }
      return new FileRecord(null, fields, false);
    }
  }

  @Override
  protected @Nullable FileRecord read() throws IOException {
    while (true) {
      List<CsvRecords.Token> tokens = records.next();
      if (tokens == null) {
        ended = true;
        if (!latest.isEmpty()) {
          TotalRow.refuse(file, header, latest, line);
        }
        return null;
      }
      boolean quotedThroughout =
          headerIsQuoted && tokens.stream().allMatch(CsvRecords.Token::quoted);
      boolean isEmpty =
          quotedThroughout && tokens.stream().allMatch(token -> token.raw().isEmpty());
      if (records.line() > header.line() && !isEmpty) {
        List<CsvRecords.Token> row = fitted(tokens);
        latest = row;
        line = records.line();
        return form.entry(row, column -> cell(row.get(column), quotedThroughout));
      }
    }
  }

  /** Only empty fields may be spare, and only unnamed columns may be missing. */
  private List<CsvRecords.Token> fitted(List<CsvRecords.Token> tokens) {
    int width = header.tokens().size();
    for (int i = Math.min(width, tokens.size()); i < Math.max(width, tokens.size()); i++) {
      if (i < width ? header.isNamed(i) : !tokens.get(i).text().isEmpty()) {
        throw ErrorCode.BAD_VALUE.error(
            "The row that starts with %s has %d field(s), and the header on line %d has %d. %s"
                .formatted(
                    Texts.brief(tokens.get(0).raw()),
                    tokens.size(),
                    header.line(),
                    width,
                    i < width
                        ? "Give a field for each column, or remove the line if it is not data."
                        : "Put quotes around a value that holds the separator."));
      }
    }
    while (tokens.size() < width) {
      tokens.add(new CsvRecords.Token("", false));
    }
    return tokens;
  }

  private FileValue.@Nullable Cell cell(CsvRecords.Token token, boolean quotedThroughout) {
    String text = token.text();
    FileValue.Quotes quotes =
        quotedThroughout
            ? FileValue.Quotes.EVERYWHERE
            : token.quoted() ? FileValue.Quotes.CHOSEN : FileValue.Quotes.NONE;
    return quotes != FileValue.Quotes.CHOSEN && (text.isEmpty() || text.equals(NULL))
        ? null
        : new FileValue.Cell(text, quotes, header.separator() == ';');
  }

  @Override
  public List<String> header() {
    return form.columns();
  }

  @Override
  public List<String> key() {
    return form.key();
  }

  @Override
  public long line() {
    return ended ? line : records.line();
  }

  /** A cell's text as JSON or, where it is in the DynamoDB console's form, as that. */
  public static Value document(FileValue.Cell cell) {
    Value typed =
        cell.quotes() == FileValue.Quotes.EVERYWHERE
            ? ConsoleCsv.untypedCollection(cell.text())
            : null;
    return typed != null ? typed : TaggedJson.decode(Json.parse(cell.text()));
  }
}
