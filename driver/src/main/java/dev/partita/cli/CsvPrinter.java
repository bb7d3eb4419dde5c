package dev.partita.cli;

import dev.partita.sql.type.Texts;
import dev.partita.store.item.Binary;
import dev.partita.transfer.csv.CsvOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV with a header, as an export writes it. */
final class CsvPrinter implements Format.Printer {
  private final CsvOutput csv;

  CsvPrinter(List<String> labels, Writer out) {
    csv = new CsvOutput(',', 0, out);
    csv.writeHeader(labels);
  }

  @Override
  public void row(List<@Nullable Object> values) throws IOException {
    for (Object value : values) {
      if (value instanceof Binary binary) {
        csv.add(Base64.getEncoder().encodeToString(binary.toByteArray()), true);
      } else {
        csv.add(value == null ? null : Texts.of(value), value instanceof String);
      }
    }
    try {
      csv.endRow();
    } catch (UncheckedIOException e) {
      throw new IOException(e.getCause());
    }
  }
}
