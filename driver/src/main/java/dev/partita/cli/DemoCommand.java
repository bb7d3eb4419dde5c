package dev.partita.cli;

import dev.partita.jdbc.internal.DriverConnection;
import dev.partita.jdbc.internal.value.PublicCosts;
import dev.partita.sql.cost.Amounts;
import dev.partita.store.error.ErrorCode;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** {@code partita demo}. */
@CommandLine.Command(
    name = "demo",
    description =
        "Load a sample shop and show keyed reads, a refused scan, its cure and the month's bill.")
final class DemoCommand implements Callable<Integer> {
  private static final Pattern SUGGESTED_INDEX = Pattern.compile("CREATE INDEX [^;]+(?=;)");

  @Parameters(
      paramLabel = "URL",
      arity = "0..1",
      description = "Where to keep the shop. The default is in memory.")
  String url = "jdbc:partita:mem:";

  @Override
  public Integer call() throws SQLException, IOException {
    try (DriverConnection connection = Passwords.connect(url)) {
      DemoShop shop = DemoShop.beside(connection);
      StandardStreams.print(
          "Loading a shop: %s, %s and %s."
              .formatted(shop.customers(), shop.orders(), shop.lines()));
      shop.load(connection);
      tour(new StatementRunner(connection, Format.TABLE), shop);
    }
    return ExitCode.OK;
  }

  private void tour(StatementRunner runner, DemoShop shop) throws SQLException, IOException {
    runner.show(
        "SELECT table_name, item_count, size_bytes FROM sys.tables WHERE table_name IN ('%s', '%s', '%s')"
            .formatted(shop.customers(), shop.orders(), shop.lines()));

    StandardStreams.print("\n1. The whole primary key finds one item.");
    String byKey = "SELECT name, city, email FROM " + shop.customers() + " WHERE customer_id = 42";
    runner.show(byKey);

    StandardStreams.print("\n2. The partition key finds one customer's orders, in sort key order.");
    String byPartition =
        "SELECT order_id, status, total, placed FROM "
            + shop.orders()
            + " WHERE customer_id = 42 ORDER BY order_id DESC";
    runner.show(byPartition);

    StandardStreams.print(
        "\n3. No key says where the disputed orders are, so every order would be read.");
    String unkeyed =
        "SELECT customer_id, order_id, total, placed FROM "
            + shop.orders()
            + " WHERE status = 'disputed' ORDER BY placed DESC LIMIT 5";
    DemoForecast forecast = new DemoForecast(runner, shop, List.of(byKey, byPartition, unkeyed));
    String refusal = refusal(runner, unkeyed);
    if (refusal == null) {
      StandardStreams.print(
          "\nThe URL's properties allowed that scan. Leave them out to see it refused.");
      forecast.show(null);
      return;
    }
    double wasted = runner.connection().getLastConsumedCapacity().readUnits();
    Matcher index = SUGGESTED_INDEX.matcher(refusal);
    if (!index.find()) {
      StandardStreams.print(
          "\nOn this store, with these properties, no index would help. Run the demo without a URL to see the cure.");
      forecast.show(null);
      return;
    }

    StandardStreams.print("\n4. The refusal names the index that would help.");
    double withoutIndex = forecast.monthlyCost();
    runner.show(index.group());

    StandardStreams.print("\n5. The same query now reads only what it returns.");
    double spent = runner.show(unkeyed).readUnits();
    StandardStreams.print(
        "\nThe scan was stopped after %s. Through the index the answer took %s."
            .formatted(Amounts.count(wasted, "read unit"), Amounts.count(spent, "read unit")));
    forecast.show(withoutIndex);
  }

  /** Runs a query, and gives the scan guard's message if it refuses. */
  private @Nullable String refusal(StatementRunner runner, String query)
      throws SQLException, IOException {
    try {
      runner.show(query);
      return null;
    } catch (SQLException e) {
      if (!ErrorCode.SCAN_REFUSED.sqlState().equals(e.getSQLState())) {
        throw e;
      }
      StandardStreams.print("Refused with " + e.getSQLState() + ": " + e.getMessage());
      StandardStreams.note(
          "(" + PublicCosts.describe(runner.connection().getLastConsumedCapacity()) + ")");
      return e.getMessage();
    }
  }
}
