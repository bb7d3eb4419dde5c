package dev.partita.tck.dynamodb;

import static dev.partita.tck.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.partita.tck.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table takes time to make, and gets its ttl only afterwards. */
class CreationTest extends OnDynalite {
  private static final String CREATE =
      "CREATE TABLE IF NOT EXISTS sess (id INT PRIMARY KEY, exp BIGINT) WITH (ttl = 'exp')";
  private static final String INSERT = "INSERT INTO sess VALUES (1, 0)";
  private static final String NOT_FOUND = "ResourceNotFoundException";

  private AtomicReference<String> ttl;

  @Override
  void fill() {}

  @BeforeEach
  void keepTtl() {
    ttl = relay.keepTtl("sess");
  }

  /** Has the next few descriptions say that the table is being created. */
  private AtomicInteger creatingFor(int descriptions) {
    AtomicInteger left = new AtomicInteger(descriptions);
    relay.rewriting.put(
        "DescribeTable sess",
        answer -> {
          if (left.getAndDecrement() > 0) {
            answer.withObject("/Table").put("TableStatus", "CREATING");
          }
        });
    return left;
  }

  /** Like a kill, this leaves the statement no chance to do more. */
  private void cancelTheWait() throws SQLException {
    creatingFor(Integer.MAX_VALUE);
    try (Statement statement = connection.createStatement()) {
      relay.before.put(
          "DescribeTable sess", () -> assertThatNoException().isThrownBy(statement::cancel));
      assertFails("57014", () -> statement.execute(CREATE), "ttl is not on yet");
    }
    assertThat(ttl).hasValue("");
    creatingFor(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {CREATE, INSERT, "ALTER TABLE sess ADD COLUMN note VARCHAR"})
  void anotherProcessWaitsForTheTableAndTurnsItsTtlOn(String sql) throws SQLException {
    cancelTheWait();
    AtomicInteger left = creatingFor(2);
    try (Connection other = connectAsAnotherProcess()) {
      Sql.execute(other, sql);
    }
    assertThat(left).hasValueLessThan(0);
    assertThat(ttl).hasValue("exp");
    relay.drain();
    execute("INSERT INTO sess (id) VALUES (2)");
    assertThat(relay.drain()).doesNotContain("UpdateTimeToLive sess");
  }

  @Test
  void noRowIsWrittenWhileTheTtlCannotBeTurnedOn() throws SQLException {
    cancelTheWait();
    relay.refuse("UpdateTimeToLive sess", "AccessDeniedException");
    assertFails("42501", () -> execute(INSERT), "UpdateTimeToLive", "ttl is not on yet");
    assertThat(query("SELECT * FROM sess")).isEmpty();
    ttl.set("exp"); // As if a process had been killed just after it turned the ttl on.
    execute(INSERT);
    assertThat(query("SELECT * FROM sess")).hasSize(1);
  }

  @Test
  void aTtlThatIsCalledOffStaysOff() throws SQLException {
    cancelTheWait();
    assertThat(query("SELECT * FROM sess")).isEmpty();
    try (Connection other = connectAsAnotherProcess()) {
      Sql.execute(other, "ALTER TABLE sess SET (ttl = NULL)");
    }
    execute(INSERT);
    try (Statement statement = connection.createStatement()) {
      statement.execute(CREATE);
      assertThat(statement.getWarnings().getSQLState()).isEqualTo("01P05");
    }
    assertThat(ttl).hasValue("");
  }

  @Test
  void aTableThatIsNotFoundJustAfterItIsReadyIsAskedForAgain() throws SQLException {
    List.of("PutItem partita_catalog", "UpdateTimeToLive sess", "PutItem sess")
        .forEach(request -> relay.refuse(request, NOT_FOUND, NOT_FOUND));
    execute(CREATE.replace("IF NOT EXISTS", ""));
    assertThat(ttl).hasValue("exp");
    relay.drain();
    execute(INSERT);
    assertThat(relay.drain()).filteredOn("PutItem sess"::equals).hasSize(3);
    try (Statement statement = connection.createStatement()) {
      statement.execute(CREATE);
      assertThat((Throwable) statement.getWarnings()).isNull();
    }
  }

  @Test
  void aTtlThatAnotherProgramTurnedOnCanBeTurnedOff() throws SQLException {
    execute("CREATE TABLE sess (id INT PRIMARY KEY, exp BIGINT)");
    ttl.set("exp");
    execute("ALTER TABLE sess SET (ttl = NULL)");
    assertThat(ttl).hasValue("");
  }

  @Test
  void aRestoreIsNotWaitedFor() throws SQLException {
    execute(CREATE);
    relay.rewriting.put(
        "DescribeTable sess",
        answer ->
            answer
                .withObject("/Table")
                .put("TableStatus", "CREATING")
                .putObject("RestoreSummary")
                .put("RestoreInProgress", true));
    assertFails("42P01", () -> query("SELECT * FROM sess"), "still being created");
  }
}
