package dev.partita.report;

import dev.partita.sql.cost.StatementTotals;
import dev.partita.store.capacity.Capacity;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** The statements' units, by the table or index that consumed them. */
final class TablesSection {
  private static final int MOST_LISTED = 200;

  private TablesSection() {}

  static void write(Html html, Collection<StatementTotals> statements) {
    Capacity.Builder all = new Capacity.Builder();
    statements.forEach(totals -> all.add(totals.sum().capacity()));
    List<Capacity.Line> lines = all.build(0).lines();
    if (lines.isEmpty()) {
      return;
    }
    html.add("h2", "Units by table and index").openTable(3, "Table", "Index", "Kind", "Units");
    lines.stream()
        .sorted(Comparator.comparingDouble(Capacity.Line::units).reversed())
        .limit(MOST_LISTED)
        .forEach(
            line ->
                html.open("tr")
                    .add("td", line.table())
                    .add("td", Objects.toString(line.index(), ""))
                    .add("td", label(line.kind()))
                    .numbers(ReportNumbers.number(line.units()))
                    .close());
    html.closeTable();
    if (lines.size() > MOST_LISTED) {
      html.note(
          ReportNumbers.number(lines.size() - MOST_LISTED) + " smaller amounts are left out.");
    }
  }

  private static String label(Capacity.Kind kind) {
    return switch (kind) {
      case READ -> "Reads";
      case WRITE -> "Writes";
      case REPLICATED_WRITE -> "Writes to other regions";
    };
  }
}
