package dev.partita.tck.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.tck.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** One sequence, drawn by two processes. */
class SharedSequenceTest extends OnDynalite {
  @Override
  void fill() {}

  @Test
  void noValueIsGivenTwice() throws Exception {
    String draw = "SELECT nextval('s') FROM generate_series(1, 60)";
    try (Connection other = connectAsAnotherProcess()) {
      execute("CREATE SEQUENCE s CACHE 3");
      FutureTask<List<String>> theirs = new FutureTask<>(() -> Sql.query(other, draw));
      new Thread(theirs).start();
      List<String> values = new ArrayList<>(query(draw));
      values.addAll(theirs.get());
      assertThat(values).hasSize(120).doesNotHaveDuplicates();
    }
  }

  @Test
  void aRestartEndsTheBlockOfAProcessThatHasSeenIt() throws SQLException {
    execute("CREATE SEQUENCE s");
    try (Connection other = connectAsAnotherProcess()) {
      assertThat(Sql.query(other, "SELECT nextval('s'), nextval('s') + 10")).hasSize(1);
      execute("ALTER SEQUENCE s RESTART WITH 100");
      Sql.execute(other, "SHOW TABLES");
      assertThat(Sql.query(other, "SELECT nextval('s')")).containsExactly("100");
    }
  }
}
