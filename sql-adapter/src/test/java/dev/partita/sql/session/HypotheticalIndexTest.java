package dev.partita.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.partita.sql.Command;
import dev.partita.sql.Execution;
import dev.partita.sql.Rows;
import dev.partita.sql.forecast.Expectations;
import dev.partita.sql.forecast.Forecast;
import dev.partita.sql.forecast.HypotheticalIndex;
import dev.partita.sql.forecast.IndexUse;
import dev.partita.sql.forecast.statistics.WorkloadStatistics;
import dev.partita.sql.setting.Settings;
import dev.partita.store.embedded.DatabaseOptions;
import dev.partita.store.embedded.EmbeddedDatabase;
import dev.partita.store.embedded.StoreOptions;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The forecast with an index that is imagined, against the forecast once it has been made. */
class HypotheticalIndexTest {
  private static final String SCHEMA =
      """
      CREATE TABLE owner (id INT PRIMARY KEY, name VARCHAR);
      CREATE TABLE pet (id INT PRIMARY KEY, owner INT NOT NULL, age INT, pad VARCHAR);
      INSERT INTO owner SELECT x, 'ann' FROM generate_series(0, 4) AS g(x);
      INSERT INTO pet SELECT x, x % 5, x, REPEAT('x', 1500) FROM generate_series(0, 19) AS g(x);
      """;

  private static final String WORKLOAD =
      """
      CALL sys.reset_statistics();
      SELECT id FROM pet WHERE owner = 1 AND age > 3;
      SELECT id FROM pet WHERE owner IN (1, 2, 3) LIMIT 20;
      SELECT p.age FROM owner o JOIN pet p ON p.owner = o.id WHERE o.id IN (1, 2);
      INSERT INTO pet VALUES (20, 1, 5, REPEAT('x', 1500));
      UPDATE pet SET owner = 2 WHERE id = 20;
      UPDATE pet SET pad = REPEAT('y', 1500) WHERE id = 20;
      DELETE FROM pet WHERE id = 20;
      """;

  private static final Expectations EXPECTED =
      Expectations.NONE
          .withDistinct("pet", "owner", BigDecimal.valueOf(1000))
          .withRows("owner", BigDecimal.valueOf(1000));

  @Test
  void itCostsWhatTheRealOneDoes() {
    WorkloadStatistics without = statistics(SCHEMA + WORKLOAD);
    Forecast real =
        Forecast.of(
            statistics(SCHEMA + "CREATE INDEX by_owner ON pet (owner);" + WORKLOAD), EXPECTED);
    HypotheticalIndex index =
        new HypotheticalIndex("pet", "by_owner", List.of("owner"), List.of(), 0);
    IndexUse lookup = new IndexUse(true, false, false, false, false, 1);
    Forecast imagined =
        Forecast.of(
            index.addedTo(without, statement -> statement.startsWith("SELECT") ? lookup : null),
            EXPECTED);
    assertThat(imagined.statements())
        .hasSize(7)
        .zipSatisfy(
            real.statements(),
            (guess, truth) -> {
              assertThat(guess.monthlyCost())
                  .as(truth.statement())
                  .isCloseTo(truth.monthlyCost(), withinPercentage(5));
              assertThat(guess.growth()).as(truth.statement()).isEqualTo(truth.growth());
            });
    assertThat(imagined.monthlyCost())
        .isLessThan(Forecast.of(without, EXPECTED).monthlyCost() / 100);
  }

  private static WorkloadStatistics statistics(String script) {
    Database database =
        new Database(
            () -> {},
            () -> {
              throw new AssertionError("No temporary table is expected");
            });
    try (EmbeddedDatabase store = EmbeddedDatabase.inMemory(DatabaseOptions.DEFAULTS);
        Session session =
            database.connect(
                store.connect(new StoreOptions(false, null)), Settings.DEFAULTS, List.of())) {
      for (Command command : session.split(script)) {
        Rows rows = session.execute(command, new Object[0], new Execution()).rows();
        while (rows != null && rows.next()) {}
      }
      return database.log().statistics();
    }
  }
}
