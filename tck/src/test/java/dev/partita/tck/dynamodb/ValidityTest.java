package dev.partita.tck.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** {@code isValid}, on which pools and health checks rely. */
class ValidityTest extends OnDynalite {
  @Override
  void fill() {}

  @Test
  void aConnectionIsValidWhileItsServiceAnswers() throws SQLException {
    assertThat(connection.isValid(30)).isTrue();
    relay.denied.add("ListTables");
    assertThat(connection.isValid(30)).isFalse();
    relay.denied.clear();

    execute("CREATE TABLE things (id INT PRIMARY KEY)");
    relay.drain();
    assertThat(connection.isValid(30)).isTrue();
    assertThat(relay.drain()).containsExactly("GetItem partita_catalog");

    relay.unanswered.add("GetItem partita_catalog");
    assertThat(connection.isValid(1)).isFalse();
    relay.unanswered.clear();
    assertThat(connection.isValid(30)).isTrue();
  }
}
