package dev.partita.transfer.dump;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import dev.partita.sql.catalog.Schema;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.transfer.source.FilePass;
import dev.partita.transfer.source.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Streams a dump as statements and rows. It holds one row at a time, however long an INSERT is. */
final class DumpReader extends FilePass<DumpReader.Entry> {
  /** Where H2 puts a large value, in parts, before the row that has it. */
  static final DumpName LOB_TABLE = new DumpName(Schema.NAME, "SYSTEM_LOB_STREAM");

  /** A statement or a row. */
  sealed interface Entry {}

  /** A statement that holds no rows, or one of psql's commands, which starts with a backslash. */
  record Words(List<DumpToken> tokens) implements Entry {}

  /** A row, with no {@code columns} if its statement lists none. */
  record Values(DumpName table, List<String> columns, List<DumpValue> values) implements Entry {}

  /** The INSERT that has just ended says ON CONFLICT DO NOTHING. */
  record SkipsConflicts(DumpName table) implements Entry {}

  private final DumpLexer lexer;
  private final Map<Long, StringBuilder> largeObjects = new HashMap<>();

  /** The statement whose rows are being read, with no values. */
  private @Nullable Values rows;

  private boolean copying;

  private DumpReader(InputFile file) throws IOException {
    super(file);
    this.lexer = new DumpLexer(text);
  }

  static DumpReader open(InputFile file) {
    return file.attempt(() -> new DumpReader(file));
  }

  @Override
  public long line() {
    return line > 0 ? line : lexer.line();
  }

  /** That of the latest entry. */
  DumpPlace place() {
    return new DumpPlace(file, line);
  }

  @Override
  protected @Nullable Entry read() throws IOException {
    Entry entry;
    do {
      text.allow(InputFile.RECORD_CHARACTERS);
      line = 0;
      entry = rows == null ? statement() : copying ? copied(rows) : inserted(rows);
    } while (entry instanceof Words words && words.tokens.isEmpty());
    return entry;
  }

  private static Words nothing() {
    return new Words(List.of());
  }

  private @Nullable Entry statement() throws IOException {
    DumpToken first = lexer.next();
    line = lexer.line();
    if (first == null) {
      if (lexer.awaitsClosingComment) {
        file.warn(0, "It lacks pg_dump's closing comment, so it may have been cut short.");
      }
      return null;
    } else if (first.is("\\")) {
      String command = requireNonNullElse(lexer.restOfLine(), "");
      return new Words(List.of(first, DumpToken.word(command.split("\\s", 2)[0])));
    }
    List<DumpToken> tokens = new ArrayList<>();
    // A function's body in SQL runs from BEGIN ATOMIC to its END, and has semicolons of its own.
    int blocks = 0;
    for (DumpToken token = first; token != null; token = lexer.next()) {
      if (token.is(";") && blocks == 0) {
        break;
      } else if (first.is("INSERT") && token.is("VALUES")) {
        startRows(tokens, false);
        return nothing();
      }
      boolean opens =
          blocks == 0
              ? token.is("ATOMIC") && !tokens.isEmpty() && tokens.get(tokens.size() - 1).is("BEGIN")
              : token.is("CASE");
      blocks += opens ? 1 : blocks > 0 && token.is("END") ? -1 : 0;
      tokens.add(token);
    }
    TokenCursor words = new TokenCursor(tokens);
    if (words.accept("SET", "standard_conforming_strings")) {
      lexer.backslashesEscape = tokens.get(tokens.size() - 1).text().equalsIgnoreCase("off");
    } else if (first.is("COPY")) {
      startRows(tokens, true);
      lexer.restOfLine();
      return nothing();
    }
    return new Words(tokens);
  }

  private void startRows(List<DumpToken> head, boolean copy) {
    TokenCursor words = new TokenCursor(head);
    if (!words.accept("COPY") && !words.accept("INSERT", "INTO")) {
      throw DumpPlan.notOfADump(head);
    }
    DumpName table = words.name();
    List<String> columns =
        words.sees("(")
            ? words.list().stream().map(column -> new TokenCursor(column).name().name()).toList()
            : List.of();
    words.accept("OVERRIDING", "SYSTEM", "VALUE");
    if ((copy && !words.accept("FROM", "stdin")) || !words.isDone()) {
      throw DumpPlan.notOfADump(head);
    }
    rows = new Values(table, columns, List.of());
    copying = copy;
  }

  private Entry copied(Values of) throws IOException {
    String row = lexer.restOfLine();
    line = lexer.line();
    if (row == null) {
      throw cutShort(of);
    } else if (row.equals("\\.")) {
      rows = null;
      return nothing();
    }
    List<DumpValue> values = new ArrayList<>(of.columns.size());
    for (String field : Splitter.on('\t').split(row)) {
      values.add(
          field.equals("\\N")
              ? DumpValue.Absent.NULL
              : new DumpValue.Spelled(DumpEscapes.backslashes(field)));
    }
    return new Values(of.table, of.columns, values);
  }

  /** The next row of an INSERT, or its end. */
  private Entry inserted(Values of) throws IOException {
    DumpToken token = lexer.next();
    if (token != null && token.is(",")) {
      token = lexer.next();
    }
    line = lexer.line();
    if (token == null) {
      throw cutShort(of);
    } else if (!token.is("(")) {
      return endOfInsert(of, token);
    }
    List<DumpToken> row = new ArrayList<>(List.of(token));
    for (int depth = 1; depth > 0; depth += token.nesting()) {
      token = lexer.next();
      if (token == null) {
        throw cutShort(of);
      }
      row.add(token);
    }
    List<DumpValue> values =
        new TokenCursor(row)
            .list().stream().map(each -> DumpValue.of(each, this::largeObject)).toList();
    if (of.table.equals(LOB_TABLE)) {
      addPart(values);
      return nothing();
    }
    return new Values(of.table, of.columns, values);
  }

  private Entry endOfInsert(Values of, DumpToken first) throws IOException {
    rows = null;
    List<DumpToken> tail = new ArrayList<>();
    for (DumpToken token = first; token != null && !token.is(";"); token = lexer.next()) {
      tail.add(token);
    }
    TokenCursor words = new TokenCursor(tail);
    if (tail.isEmpty()) {
      return nothing();
    } else if (words.accept("ON", "CONFLICT", "DO", "NOTHING") && words.isDone()) {
      return new SkipsConflicts(of.table);
    }
    throw DumpPlan.notOfADump(tail);
  }

  private static PartitaException cutShort(Values of) {
    return ErrorCode.SYNTAX.error(
        "The file ends within the rows of table %s. Make the dump again, as it is cut short, or end the INSERT with a semicolon."
            .formatted(of.table));
  }

  /** A row of {@link #LOB_TABLE} has a value's number, the part's, and text or binary. */
  private void addPart(List<DumpValue> row) {
    List<String> given =
        row.stream()
            .filter(DumpValue.Spelled.class::isInstance)
            .map(value -> ((DumpValue.Spelled) value).text())
            .toList();
    Long number = row.size() == 4 && given.size() == 3 ? Longs.tryParse(given.get(0)) : null;
    if (number == null) {
      throw ErrorCode.SYNTAX.error("This is no part of a large value. Make the dump again.");
    }
    StringBuilder value = largeObjects.computeIfAbsent(number, unused -> new StringBuilder());
    boolean continuesBinary = row.get(2) == DumpValue.Absent.NULL && !value.isEmpty();
    value.append(given.get(2).replaceFirst(continuesBinary ? "^\\\\x" : "^", ""));
    if (value.length() > InputFile.RECORD_CHARACTERS) {
      throw ErrorCode.LIMIT.error(
          "This large value is far past the size of an item. Keep it outside the database.");
    }
  }

  private String largeObject(long number) {
    StringBuilder value = largeObjects.remove(number);
    if (value == null) {
      throw ErrorCode.SYNTAX.error(
          "No earlier line gives the large value " + number + ". Make the dump again.");
    }
    return value.toString();
  }
}
