package dev.partita.sql.cloud;

import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.capacity.Consistency;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Key;
import dev.partita.store.item.Num;
import dev.partita.store.item.Path;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import dev.partita.store.request.Read;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** ALTER TABLE, on a store that rewrites items one by one. */
class RewriteTest {
  private static final String SETUP =
      """
      CREATE TABLE t (id INT PRIMARY KEY, a INT, b VARCHAR);
      INSERT INTO t VALUES (1, 10, '1'), (2, NULL, '2'), (3, 30, NULL), (4, 40, '4')
      """;
  private static final String ROWS = "SELECT * FROM t ORDER BY id";

  @AutoClose private final Client cloud = new Client(Limits.DYNAMODB).setUp(SETUP);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DROP COLUMN a",
        "RENAME COLUMN a TO c",
        "ADD COLUMN c INT DEFAULT 7 NOT NULL",
        "ALTER COLUMN b SET DATA TYPE INT",
        "ALTER COLUMN a SET DATA TYPE VARCHAR",
        "DROP COLUMN b, RENAME COLUMN a TO c"
      })
  void theSameStatementFinishesWhatWasInterrupted(String action) {
    String alter = "ALTER TABLE t " + action;
    for (int attempt = 0; attempt < 2; attempt++) {
      cloud.store.failAfter(1, ErrorCode.IO);
      assertThat(cloud.failure(alter)).contains("1 row was written", "again to finish it");
    }
    assertThat(cloud.failure("ALTER TABLE t ADD COLUMN c INT")).startsWith("42P16");
    cloud.run(alter);
    try (Client embedded = new Client(Limits.EMBEDDED)) {
      embedded.run(SETUP + ";" + alter);
      assertThat(cloud.run(ROWS)).isEqualTo(embedded.run(ROWS));
      Read all = new Read.Scan("t", null, Read.NO_LIMIT, null, Consistency.STRONG);
      assertThat(cloud.store.read(all, DEFAULTS).items())
          .isEqualTo(embedded.store.read(all, DEFAULTS).items());
      assertThat(cloud.session.schema().home().outlines())
          .isEqualTo(embedded.session.schema().home().outlines());
    }
  }

  @Test
  void aHalfMovedColumnIsNeitherReadNorWritten() {
    cloud.store.failAfter(1, ErrorCode.IO);
    cloud.failure("ALTER TABLE t RENAME COLUMN a TO c");
    for (String sql :
        List.of(ROWS, "DELETE FROM t WHERE id = 1 AND a IS NULL", "UPDATE t SET a = NULL")) {
      assertThat(cloud.failure(sql)).startsWith("42P16").contains("a and c", "Run it again");
    }
    assertThat(cloud.run("DELETE FROM t WHERE id = 4; SELECT count(b) FROM t"))
        .containsExactly("2");
  }

  @Test
  void aValueWrittenMeanwhileIsMovedAndADeletedRowStaysDeleted() {
    cloud.store.after(
        0,
        () -> {
          Edit edit = new Edit.Assign(Path.of("a"), new Operand.Literal(Num.of(11)));
          Stream.of(
                  new Write.Update("t", new Key(Num.of(1), null), List.of(edit), Condition.ALWAYS),
                  new Write.Delete("t", new Key(Num.of(3), null), Condition.ALWAYS))
              .forEach(
                  write -> cloud.store.inner.write(new WriteRequest.Single(write, true), DEFAULTS));
        });
    cloud.run("ALTER TABLE t RENAME COLUMN a TO c");
    assertThat(cloud.run(ROWS)).containsExactly("1|11|1", "2|null|2", "4|40|4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ALTER TABLE t DROP COLUMN b, RENAME COLUMN a TO b | 42P16",
        "ALTER TABLE t ADD COLUMN c INT DEFAULT 35 CHECK (c > a) | 23514",
        "SET scanBudget = 10; ALTER TABLE t DROP COLUMN a | 54P01"
      })
  void aRefusalChangesNothing(String sql, String state) {
    List<String> before = cloud.run(ROWS);
    assertThat(cloud.failure(sql)).startsWith(state);
    assertThat(cloud.store.writes).isEmpty();
    assertThat(cloud.other().run(ROWS)).isEqualTo(before);
  }
}
