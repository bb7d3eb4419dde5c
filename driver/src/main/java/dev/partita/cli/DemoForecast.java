package dev.partita.cli;

import dev.partita.sql.cost.Amounts;
import dev.partita.sql.forecast.Price;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The end of the demo: what its queries would cost in a shop that has done well. */
record DemoForecast(StatementRunner runner, DemoShop shop, List<String> queries) {
  private List<String> expectations() {
    return List.of(
        "CALL sys.expect_rows('" + shop.customers() + "', 10000000)",
        "CALL sys.expect_rows('" + shop.orders() + "', 50000000)",
        "CALL sys.expect_rows('" + shop.lines() + "', 100000000)",
        "CALL sys.expect_distinct('" + shop.orders() + "', 'status', 5)",
        "CALL sys.expect_rate(500)");
  }

  /** The month's bill for the statements that have run, with nothing printed. */
  double monthlyCost() throws SQLException {
    try (Statement statement = runner.connection().createStatement()) {
      for (String call : expectations()) {
        statement.execute(call);
      }
      try (ResultSet sum =
          statement.executeQuery(
              "SELECT SUM(on_demand_cost + storage_cost) FROM sys.forecast_tables WHERE table_name IN ('%s', '%s', '%s')"
                  .formatted(shop.customers(), shop.orders(), shop.lines()))) {
        sum.next();
        return sum.getDouble(1);
      }
    }
  }

  /** {@code withoutIndex} is the bill from before the index was made, if one was. */
  void show(@Nullable Double withoutIndex) throws SQLException, IOException {
    StandardStreams.print(
        "\nLast, say what production is like, and those three queries give its bill.");
    if (withoutIndex != null) {
      try (Statement statement = runner.connection().createStatement()) {
        statement.execute("CALL sys.reset_statistics()");
        for (String query : queries) {
          try (ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {}
          }
        }
      }
    }
    for (String call : expectations()) {
      StandardStreams.print("> " + call + ";");
    }
    double cost = monthlyCost();
    runner.show(
        "SELECT access, growth, ROUND(read_units, 1) AS read_units, refused, ROUND(monthly_cost) AS monthly_cost FROM sys.forecast ORDER BY monthly_cost DESC");
    StandardStreams.print(
        "\nWith 50 million orders and 500 statements a second, the shop would cost %s %s a month%s."
            .formatted(
                Price.CURRENCY,
                Amounts.money(cost),
                withoutIndex == null
                    ? ""
                    : ". Without the index, its scans would make that %s %s"
                        .formatted(Price.CURRENCY, Amounts.money(withoutIndex))));
  }
}
