package dev.partita.sql.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partita.sql.BufferedRows;
import dev.partita.sql.Execution;
import dev.partita.sql.Rows;
import dev.partita.sql.bounds.MemoryBudget;
import dev.partita.sql.bounds.MemoryContext;
import dev.partita.store.ForwardingStore;
import dev.partita.store.ReadView;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.CatalogChange;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What statements take of the JVM's memory budget, and that all of it comes back. */
@Timeout(120)
class MemoryTest {
  private static final MemoryBudget BUDGET = MemoryBudget.JVM;

  private Runnable beforeNextWrite = () -> {};
  private final Queries database = new Queries(Limits.EMBEDDED, Interrupted::new);

  private final class Interrupted extends ForwardingStore {
    Interrupted(Store store) {
      super(store);
    }

    @Override
    public Capacity alter(CatalogChange change, RequestOptions options) {
      return store.alter(change, options);
    }

    @Override
    public ReadView openView() {
      return store.openView();
    }

    @Override
    public WriteResult write(WriteRequest request, RequestOptions options) {
      Runnable once = beforeNextWrite;
      beforeNextWrite = () -> {};
      once.run();
      return store.write(request, options);
    }
  }

  @BeforeEach
  void fill() throws InterruptedException {
    database.execute(
        "CREATE /*+ NON_ATOMIC */ TABLE t (PRIMARY KEY (p, id)) AS SELECT g % 2 p, g id, repeat('x', 4000) || g s, g n FROM generate_series(1, 600) g");
    database.execute("CREATE TABLE small (PRIMARY KEY (s)) AS SELECT 'a' s");
    awaitAbandoned();
  }

  @AfterEach
  void close() {
    database.close();
    assertThat(BUDGET.reserved()).isZero();
  }

  private static void awaitAbandoned() throws InterruptedException {
    while (BUDGET.reserved() != 0) {
      System.gc();
      Thread.sleep(5);
    }
  }

  /** Stands for other statements, which leave {@code bytes}. */
  static MemoryContext leaving(long bytes) {
    MemoryContext others = new MemoryContext();
    others.newReservation().add(BUDGET.capacity() - bytes);
    return others;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT s FROM t WHERE p = 1 ORDER BY s",
        "SELECT s FROM t WHERE p IN (0, 1) ORDER BY id",
        "SELECT s, COUNT(*) FROM t WHERE p = 1 GROUP BY s",
        "SELECT rank() OVER (ORDER BY s) FROM t WHERE p = 1",
        "SELECT g FROM generate_series(1, 9) g FULL JOIN (SELECT s FROM t WHERE p = 1) b ON 'a' || g = s",
        "SELECT g FROM generate_series(1, 9) g WHERE 'a' || g NOT IN (SELECT s FROM t WHERE p = 1)",
        "SELECT repeat('x', 1000000) || g FROM generate_series(1, 9) g",
        "SELECT repeat(s, 2) FROM t WHERE p = 1 UNION ALL SELECT s FROM small",
        "UPDATE /*+ NON_ATOMIC */ t SET n = n + 1 WHERE p = 1 RETURNING s"
      })
  void itComesBackHoweverTheStatementEnds(String sql) throws InterruptedException {
    Rows finished = database.open(sql, new Execution());
    assertThat(BUDGET.reserved()).isPositive();
    int count = Queries.rest(finished, Integer.MAX_VALUE).size();
    assertThat(BUDGET.reserved()).isZero();

    database.open(sql, new Execution()).close();
    assertThat(BUDGET.reserved()).isZero();

    Rows scrollable = BufferedRows.of(database.open(sql, new Execution()));
    scrollable.close();
    assertThat(BUDGET.reserved()).isZero();

    database.open(sql, new Execution());
    database.rows("SELECT 1");
    awaitAbandoned();

    List<String> before = database.rows("SELECT SUM(n) FROM t WHERE p = 1");
    try (MemoryContext others = leaving(400_000)) {
      long theirs = BUDGET.reserved();
      // Returned rows, single values and the pages that a merge is reading cannot spill.
      if (sql.matches(".*(RETURNING|1000000|p IN).*")) {
        assertThatThrownBy(() -> database.rows(sql))
            .hasMessageContaining("Other statements and open results hold");
      } else {
        assertThat(database.rows(sql)).hasSize(count);
      }
      assertThat(BUDGET.reserved()).isEqualTo(theirs);
    }
    assertThat(database.rows("SELECT SUM(n) FROM t WHERE p = 1")).isEqualTo(before);
  }

  @Test
  void itComesBackOnACancelOnAFailureAndWithTheSession() {
    Execution execution = new Execution();
    Rows cancelled = database.open("SELECT s FROM t WHERE p = 1 ORDER BY s", execution);
    execution.cancel();
    assertThatThrownBy(() -> Queries.rest(cancelled, 999)).hasMessageContaining("cancelled");
    assertThatThrownBy(() -> database.rows("SELECT s FROM t WHERE p = 1 ORDER BY 1 / (id - 599)"))
        .hasMessageContaining("zero");
    assertThat(BUDGET.reserved()).isZero();

    Rows open = database.open("SELECT s FROM t WHERE p = 1 ORDER BY s", new Execution());
    assertThat(open.next()).isTrue();
    assertThat(BUDGET.reserved()).isPositive();
    database.session.close();
    assertThat(BUDGET.reserved()).isZero();
  }

  @Test
  void statementsThatHoldLittleRunWhenOthersHaveItAll() {
    try (MemoryContext others = leaving(0)) {
      assertThat(database.rows("SELECT COUNT(s) FROM t WHERE p = 1")).containsExactly("300");
      assertThat(database.rows("SELECT s FROM t WHERE p = 1")).hasSize(300);
      assertThat(database.rows("SELECT id FROM t WHERE p = 1 ORDER BY s DESC LIMIT 1"))
          .containsExactly("99");
      assertThat(
              database.rows(
                  "SELECT COUNT(s) FROM generate_series(1, 1200) g JOIN t ON p = g % 2 AND id = g % 600 + 2"))
          .containsExactly("1198");
      database.execute("UPSERT /*+ NON_ATOMIC */ INTO t SELECT p, id, s, n + 1 FROM t WHERE p = 1");
      assertThat(database.rows("SELECT n FROM t WHERE p = 1 AND id = 1")).containsExactly("2");
    }
  }

  @Test
  void aWriteWithNoRoomForWhatItSawStillNoticesAChangeToIt() {
    // Row 1 is among the first that the subquery sees, and changes before the write is sent.
    beforeNextWrite =
        () -> database.executeElsewhere("UPDATE t SET s = s || s WHERE p = 1 AND id = 1");
    try (MemoryContext others = leaving(0)) {
      database.execute(
          "UPDATE t SET n = (SELECT MAX(length(s)) FROM t WHERE p = 1) WHERE p = 1 AND id = 1");
    }
    assertThat(database.rows("SELECT n FROM t WHERE p = 1 AND id = 1")).containsExactly("8002");
  }
}
