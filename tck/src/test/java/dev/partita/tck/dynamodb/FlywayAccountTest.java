package dev.partita.tck.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.tck.Sdks;
import dev.partita.tck.Sql;
import dev.partita.tck.TestDatabase;
import dev.partita.tck.TestStore;
import java.nio.file.Files;
import java.nio.file.Path;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

class FlywayAccountTest {
  @Test
  void anotherProgramsTableNeitherStopsAMigrationNorIsCleaned(@TempDir Path scripts)
      throws Exception {
    Files.writeString(scripts.resolve("V1__ours.sql"), "CREATE TABLE ours (id INT PRIMARY KEY);");
    try (TestDatabase database = new TestDatabase(TestStore.DYNALITE);
        DynamoDbClient sdk = Sdks.dynamoDb(TestStore.endpoint(database.url()))) {
      sdk.createTable(Sdks.table("theirs", "id").build());
      Flyway flyway =
          Flyway.configure()
              .dataSource(database.url(), null, null)
              .locations("filesystem:" + scripts)
              .cleanDisabled(false)
              .load();
      assertThat(flyway.migrate().migrationsExecuted).isEqualTo(1);
      flyway.clean();
      assertThat(Sql.query(database.connect(), "SELECT table_name FROM sys.tables"))
          .containsExactly("theirs");
    }
  }
}
