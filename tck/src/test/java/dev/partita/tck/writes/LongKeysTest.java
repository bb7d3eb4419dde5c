package dev.partita.tck.writes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.jdbc.PartitaResultSet;
import dev.partita.jdbc.PartitaStatement;
import dev.partita.tck.Need;
import dev.partita.tck.Sql;
import dev.partita.tck.StoreTest;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class LongKeysTest extends StoreTest {
  @Test
  void aContinuationTokenResumesWithinATuple() throws SQLException {
    execute("CREATE TABLE t (a INT, b INT, c VARCHAR, PRIMARY KEY (a, b, c))");
    execute("INSERT INTO t VALUES (1, -1, 'x'), (1, -1, ''), (1, 0, 'y'), (1, 10, 'z')");
    statement.setMaxRows(1);
    List<String> seen = new ArrayList<>();
    String token = null;
    do {
      if (token != null) {
        statement.unwrap(PartitaStatement.class).setContinuationToken(token);
      }
      ResultSet rows = statement.executeQuery("SELECT b, c FROM t WHERE a = 1 AND b IN (10, -1)");
      while (rows.next()) {
        seen.add(rows.getInt(1) + rows.getString(2));
      }
      token = rows.unwrap(PartitaResultSet.class).getContinuationToken();
    } while (token != null);
    assertThat(seen).containsExactly("-1", "-1x", "10z");
  }

  @Test
  void anIndexThatIsMadeWhileAnotherWritesMissesNoRow() throws Exception {
    store.assume(Need.INDEXES);
    execute("CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT, c INT)");
    execute("INSERT INTO t SELECT x, 1, x, 0 FROM generate_series(0, 79) AS s (x)");
    Connection other = database.connect();
    CountDownLatch started = new CountDownLatch(1);
    AtomicBoolean done = new AtomicBoolean();
    FutureTask<Void> writer =
        new FutureTask<>(
            () -> {
              for (int i = 0; !done.get(); i++) {
                started.countDown();
                Sql.execute(other, "UPDATE t SET c = c + 1 WHERE id = " + i % 80);
                Sql.execute(other, "UPSERT INTO t VALUES (%d, 1, %d, 0)".formatted(80 + i % 80, i));
              }
              return null;
            });
    new Thread(writer).start();
    try {
      started.await();
      execute("CREATE INDEX i ON t (a, b, c)");
    } finally {
      done.set(true);
    }
    writer.get();
    assertThat(query("SELECT id FROM t.i WHERE a = 1 AND (b, c) IN (SELECT b, c FROM t)"))
        .containsExactlyInAnyOrderElementsOf(query("SELECT id FROM t"));
    for (String row :
        query("SELECT 'b = ' || b || ' AND c = ' || c || ' AND id = ' || id FROM t")) {
      assertThat(query("SELECT id FROM t.i WHERE a = 1 AND " + row)).as(row).hasSize(1);
    }
  }
}
