package dev.partita.sql.cloud;

import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.sql.catalog.Constraint;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.GuardValue;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Num;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Read;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * UNIQUE and foreign keys on a service, where another process may write between any two requests.
 */
class ConstraintsTest {
  private static final String FAMILY =
      """
      CREATE TABLE p (id INT PRIMARY KEY, u INT UNIQUE);
      CREATE TABLE c (id INT PRIMARY KEY, p INT REFERENCES p ON DELETE CASCADE ON UPDATE CASCADE,
        u INT REFERENCES p (u) ON DELETE SET NULL DEFERRABLE, up INT REFERENCES c ON UPDATE SET NULL);
      """;

  private final Client client = new Client(Limits.DYNAMODB);
  private final Client other = client.other();

  @AfterEach
  void itemsMatchTheRows() {
    assertItemsMatch();
    client.close();
  }

  @Test
  void aChildThatComesDuringACascadeGoesToo() {
    client.setUp(FAMILY + "INSERT INTO p VALUES (1, 1); INSERT INTO c (id, p) VALUES (1, 1)");
    client.store.after(0, () -> other.run("INSERT INTO c (id, p) VALUES (2, 1)"));
    client.run("DELETE FROM p WHERE id = 1");
    assertThat(client.run("SELECT id FROM c")).isEmpty();
  }

  @Test
  void anUpsertThatLosesTheRaceToInsertUpdates() {
    client.setUp("CREATE TABLE t (id INT PRIMARY KEY, u INT UNIQUE, n INT)");
    client.store.after(0, () -> other.run("INSERT INTO t VALUES (1, 7, 1)"));
    client.run("INSERT INTO t VALUES (2, 7, 1) ON CONFLICT (u) DO UPDATE SET n = t.n + 1");
    assertThat(client.run("SELECT id, n FROM t")).containsExactly("1|2");
  }

  @Test
  void othersWriteWhileAConstraintIsBuilt() {
    client.setUp(
        "CREATE TABLE t (id INT PRIMARY KEY, u INT); INSERT INTO t SELECT n, n FROM generate_series(1, 60) g (n)");
    client.store.after(
        1,
        () -> {
          assertThat(other.failure("INSERT INTO t VALUES (99, 100), (98, 100)"))
              .startsWith("23505");
          other.run("DELETE FROM t WHERE id % 3 = 0; UPDATE t SET u = u - 1 WHERE id % 3 = 1");
        });
    client.run("ALTER TABLE t ADD UNIQUE (u)");
    assertThat(client.failure("INSERT INTO t VALUES (99, 3)")).startsWith("23505");
  }

  @Test
  void aViolationLeavesTheRestOfItsAlterTableUndone() {
    client.setUp("CREATE TABLE t (id INT PRIMARY KEY); INSERT INTO t VALUES (1), (2)");
    assertThat(client.failure("ALTER TABLE t ADD u INT DEFAULT 1 UNIQUE")).startsWith("23505");
    assertThat(client.failure("ALTER TABLE t ADD up INT DEFAULT 3 REFERENCES t"))
        .startsWith("23503");
    assertThat(client.store.writes).isEmpty();
    client.run("ALTER TABLE t ADD up INT DEFAULT 2 REFERENCES t");
    assertThat(client.run("SELECT * FROM t ORDER BY id")).containsExactly("1|2", "2|2");
  }

  @Test
  void anInterruptedConstraintIsFinishedOrTakenBack() {
    client.setUp(
        "CREATE TABLE p (id INT PRIMARY KEY); CREATE TABLE c (id INT PRIMARY KEY, p INT); INSERT INTO p VALUES (1);"
            + "INSERT INTO c SELECT n, 1 FROM generate_series(1, 60) g (n)");
    String add = "ALTER TABLE c ADD CONSTRAINT fk FOREIGN KEY (p) REFERENCES p ON DELETE CASCADE";
    client.store.failAfter(1, ErrorCode.IO);
    assertThat(client.failure(add)).contains("VALIDATE CONSTRAINT");
    assertThat(client.failure("DELETE FROM p WHERE id = 1")).startsWith("23503");
    client.run(add);
    assertItemsMatch();
    client.run("ALTER TABLE c DROP CONSTRAINT fk; UPDATE c SET p = 2 WHERE id = 60");
    assertThat(client.failure(add)).startsWith("23503");
    assertThat(client.store.catalog().tables()).containsOnlyKeys("p", "c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DELETE /*+ NON_ATOMIC */ FROM p",
        "TRUNCATE p CASCADE",
        "UPDATE /*+ NON_ATOMIC */ p SET u = u + 1",
        "UPDATE /*+ NON_ATOMIC */ p SET id = id + 10"
      })
  void constraintsHoldWhereverStepsAreCutOff(String statement) {
    client.setUp(
        FAMILY
            + "INSERT INTO p VALUES (1, 1), (2, 2), (3, 3); INSERT INTO c (id, p) VALUES (1, 1), (2, 1), (3, 2)");
    client.store.failAfter(2, ErrorCode.IO);
    assertThat(client.failure(statement)).startsWith("58030");
    assertItemsMatch();
    client.run(statement);
  }

  @Test
  void randomWritesOfTwoProcessesKeepEveryConstraint() {
    Random random = new Random(15);
    client.setUp(FAMILY);
    int made = 0;
    for (int i = 0; i < Integer.getInteger("constraint.rounds", 300); i++) {
      String rival = statement(random);
      client.store.after(random.nextInt(2), () -> attempt(other, rival));
      String script =
          random.nextInt(3) > 0
              ? statement(random)
              : "BEGIN; SET CONSTRAINTS ALL DEFERRED; %s; %s; COMMIT"
                  .formatted(statement(random), statement(random));
      made += attempt(client, script) ? 1 : 0;
      assertItemsMatch();
    }
    assertThat(made).isGreaterThan(100);
  }

  private static String statement(Random random) {
    List<String> forms =
        List.of(
            "INSERT @ INTO p VALUES (?, ?)",
            "UPSERT @ INTO p VALUES (?, ?), (?, NULL)",
            "INSERT @ INTO p VALUES (?, ?) ON CONFLICT (u) DO UPDATE SET id = excluded.id",
            "UPDATE @ p SET u = 4 - u",
            "UPDATE @ p SET id = (id + 1) % 5",
            "DELETE @ FROM p WHERE id = ?",
            "INSERT @ INTO c VALUES (?, ?, NULL, NULL)",
            "UPSERT @ INTO c VALUES (?, ?, ?, NULL)",
            "UPSERT @ INTO c (id, up) VALUES (?, ?)",
            "UPDATE @ c SET u = ? WHERE id >= ?",
            "UPDATE @ c SET id = ? WHERE id = ?",
            "DELETE @ FROM c WHERE id > ? + 1");
    String sql =
        forms
            .get(random.nextInt(forms.size()))
            .replace("@", random.nextInt(4) == 0 ? "/*+ NON_ATOMIC */" : "");
    while (sql.contains("?")) {
      sql = sql.replaceFirst("\\?", "" + random.nextInt(5));
    }
    return sql;
  }

  private static boolean attempt(Client by, String script) {
    try {
      by.run(script);
      return true;
    } catch (PartitaException e) {
      assertThat(e.code().sqlState())
          .as("%s: %s", script, e.getMessage())
          .matches("2350[35]|40001");
      assertThat(e.getMessage()).as(script).doesNotContain("100 times", "kept changing");
      by.run("ROLLBACK");
      return false;
    }
  }

  /** Each guard table holds just what its rows imply, and each child has its parent. */
  private void assertItemsMatch() {
    for (TableDef def : client.store.catalog().tables().values()) {
      for (GuardTable guards : Table.of(Schema.NAME, def).guards()) {
        Constraint constraint = guards.constraint();
        List<Item> expected = new ArrayList<>();
        Map<Key, Long> counts = new HashMap<>();
        for (Item row : items(def.name())) {
          GuardValue value = guards.valueOf(row);
          if (value != null) {
            expected.add(guards.itemOf(value, def.key().of(row)));
          }
          if (value != null && constraint instanceof ForeignKey key) {
            counts.merge(guards.keyOf(value), 1L, Long::sum);
            assertThat(items(key.parentTable()))
                .map(parent -> GuardValue.of(guards.owner(), key.parentColumns(), parent))
                .contains(value);
          }
        }
        counts.forEach(
            (key, count) ->
                expected.add(
                    guards
                        .items()
                        .storedKey()
                        .toItem(key)
                        .with(GuardTable.CHILDREN, Num.of(count))));
        assertThat(items(guards.items().name()))
            .as("%s", guards)
            .filteredOn(item -> !Num.of(0).equals(item.get(GuardTable.CHILDREN)))
            .containsExactlyInAnyOrderElementsOf(expected);
      }
    }
  }

  private List<Item> items(String table) {
    return client
        .store
        .inner
        .read(new Read.Scan(table, null, Read.NO_LIMIT, null, Consistency.STRONG), DEFAULTS)
        .items();
  }
}
