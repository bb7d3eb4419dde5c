package dev.partita.tck.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partita.tck.StoreTest;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.sql.SQLException;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.junit.jupiter.api.Test;

class HibernateSequenceTest extends StoreTest {
  @Entity(name = "Ticket")
  static class Ticket {
    @Id @GeneratedValue Long id;
  }

  /** Starts an application, and gives the id of the one ticket that it stores. */
  private long firstId(String schemaAction) {
    Ticket ticket = new Ticket();
    try (SessionFactory factory =
        new Configuration()
            .setProperty("jakarta.persistence.jdbc.url", database.url())
            .setProperty("hibernate.hbm2ddl.auto", schemaAction)
            .setProperty("hibernate.hbm2ddl.halt_on_error", true)
            .addAnnotatedClass(Ticket.class)
            .buildSessionFactory()) {
      factory.inTransaction(session -> session.persist(ticket));
    }
    return ticket.id;
  }

  @Test
  void aSequenceIsMadeFoundAgainAndDropped() throws SQLException {
    String increments = "SELECT increment FROM information_schema.sequences";
    assertThat(firstId("create")).isEqualTo(1);
    assertThat(query(increments)).containsExactly("50");
    assertThat(firstId("update")).isEqualTo(2);
    assertThat(firstId("validate")).isEqualTo(52);
    assertThat(firstId("create-drop")).isEqualTo(1);
    assertThat(query(increments)).isEmpty();
  }

  @Test
  void aCounterTableIsNotReplacedByASequenceThatStartsAgain() throws SQLException {
    execute("CREATE TABLE Ticket_SEQ (next_val BIGINT); INSERT INTO Ticket_SEQ VALUES (101)");
    assertThatThrownBy(() -> firstId("update")).rootCause().hasMessageContaining("next_val");
    execute("DROP TABLE Ticket_SEQ; CREATE SEQUENCE Ticket_SEQ START WITH 101 INCREMENT BY 50");
    assertThat(firstId("update")).isEqualTo(52);
  }
}
