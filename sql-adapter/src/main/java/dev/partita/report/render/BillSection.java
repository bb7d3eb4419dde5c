package dev.partita.report.render;

import dev.partita.report.Report;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.forecast.TableForecast;
import java.util.Comparator;
import java.util.List;

/** The month's bill by table, index and constraint, dearest first. */
record BillSection(Html html, Report report) {
  private static final int SHOWN = 30;
  private static final int MOST_LISTED = 500;

  static List<TableForecast> dearestFirst(Report report) {
    return report.forecast().tables().stream()
        .sorted(Comparator.comparingDouble(table -> -table.onDemandCost() - table.storageCost()))
        .toList();
  }

  void write() {
    if (report.forecast().tables().isEmpty()) {
      return;
    }
    html.section("bill", "The month's bill, in " + report.currency());
    html.folded(dearestFirst(report), SHOWN, MOST_LISTED, this::table);
    html.note(
            "On demand and provisioned are two ways to pay for the same reads and writes. Storage comes on top of either.")
        .close();
  }

  private void table(List<TableForecast> tables) {
    html.openTable(
        1,
        "Table, index or constraint",
        "Items",
        "Size",
        "Read units a second",
        "Write units a second",
        "On demand",
        "Provisioned",
        "Storage");
    for (TableForecast table : tables) {
      html.open("tr").open("td", "class", "sql").text(ReportText.name(table));
      if (table.throttling() != null) {
        html.add("small", table.throttling(), "class", "warn");
      }
      html.close()
          .numbers(
              ReportNumbers.number(table.items()),
              Amounts.bytes(table.sizeBytes()),
              Amounts.rounded(table.readRate()),
              Amounts.rounded(table.writeRate()),
              Amounts.money(table.onDemandCost()),
              table.provisionedCost() == null ? "" : Amounts.money(table.provisionedCost()),
              Amounts.money(table.storageCost()))
          .close();
    }
    html.closeTable();
  }
}
