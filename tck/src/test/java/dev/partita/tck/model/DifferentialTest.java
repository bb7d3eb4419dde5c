package dev.partita.tck.model;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AddLifecycleHook;

/** However a workload is run, each statement gives H2's rows or count, or fails where H2 does. */
class DifferentialTest {
  /** The first player plans each shape, and the second finds it in the cache. */
  @Property
  @AddLifecycleHook(Workloads.class)
  void withLiteralsAndParametersColdAndWarm(@ForAll(supplier = Workloads.class) Workload workload)
      throws SQLException {
    assertAnswersAsH2(
        workload,
        List.of(
            Player.withLiterals(open("")),
            Player.withLiterals(open("")),
            Player.withParameters(open(""))));
  }

  @Property
  @AddLifecycleHook(Workloads.class)
  void withNoIndexAndWithEachAlone(@ForAll(supplier = Workloads.class) Workload workload)
      throws SQLException {
    List<Player> players = new ArrayList<>();
    players.add(Player.withLiterals(open("")).keeping(List.of()));
    for (String index : workload.indexes()) {
      players.add(Player.withLiterals(open("")).keeping(List.of(index)));
    }
    assertAnswersAsH2(workload, players);
  }

  /** Under {@code eventual}, writes too find their rows through global indexes. */
  @Property
  @AddLifecycleHook(Workloads.class)
  void inATransactionAndWithTinyPages(@ForAll(supplier = Workloads.class) Workload workload)
      throws SQLException {
    assertAnswersAsH2(
        workload,
        List.of(
            Player.withLiterals(inTransaction("")),
            Player.withLiterals(open(";pageSize=1")),
            Player.withLiterals(inTransaction(";pageSize=40;consistency=eventual"))));
  }

  private static Connection open(String properties) throws SQLException {
    return DriverManager.getConnection("jdbc:partita:mem:;scanPolicy=allow" + properties);
  }

  private static Connection inTransaction(String properties) throws SQLException {
    Connection connection = open(";maxTransactionItems=10000" + properties);
    connection.setAutoCommit(false);
    return connection;
  }

  private static void assertAnswersAsH2(Workload workload, List<Player> players)
      throws SQLException {
    try (Player h2 = Player.h2()) {
      workload.assertSameAnswers(h2, players);
    } finally {
      for (Player player : players) {
        player.close();
      }
    }
  }
}
