package dev.partita.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line for each value, for rows that are wider than the screen. */
final class VerticalPrinter implements Format.Printer {
  private final List<String> labels;
  private final Writer out;
  private long count;

  VerticalPrinter(List<String> labels, Writer out) {
    List<TablePrinter.Cell> cells = labels.stream().map(TablePrinter.Cell::of).toList();
    int width = cells.stream().mapToInt(TablePrinter.Cell::width).max().orElse(0);
    this.labels =
        cells.stream().map(cell -> cell.text() + " ".repeat(width - cell.width())).toList();
    this.out = out;
  }

  @Override
  public void row(List<@Nullable Object> values) throws IOException {
    out.write("-[ row " + ++count + " ]-\n");
    for (int i = 0; i < values.size(); i++) {
      out.write(labels.get(i) + " | " + TablePrinter.Cell.of(values.get(i)).text() + "\n");
    }
  }
}
