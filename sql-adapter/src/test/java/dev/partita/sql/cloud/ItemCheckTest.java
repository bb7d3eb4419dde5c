package dev.partita.sql.cloud;

import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.GuardValue;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.store.RequestOptions;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Num;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.table.CatalogChange;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults are made behind SQL's back, as another program would make them. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class ItemCheckTest {
  private static final String CHECK = "CALL sys.check_items()";
  private static final String REPAIR = "CALL sys.repair_items()";

  private final Client client;

  ItemCheckTest(boolean azure) {
    client = new Client(azure ? Limits.AZURE : Limits.DYNAMODB);
  }

  @BeforeEach
  void createSeats() {
    client.setUp(
        """
        CREATE TABLE seat (hall INT, id INT, label INT, beside INT, twice INT GENERATED ALWAYS AS (id * 2),
          PRIMARY KEY (hall, id), CONSTRAINT one_label UNIQUE (hall, label),
          CONSTRAINT next_to FOREIGN KEY (hall, beside) REFERENCES seat);
        INSERT INTO seat (hall, id, label, beside) VALUES (1, 1, 10, NULL), (1, 2, 20, 1), (1, 3, 30, 1)
        """);
  }

  @AfterEach
  void close() {
    client.close();
  }

  private GuardTable guards(String constraint) {
    return Table.of(Schema.NAME, client.store.catalog().tables().get("seat")).guardsOf(constraint);
  }

  private static Key key(int id) {
    return new Key(Num.of(1), Num.of(id));
  }

  private void write(Write write) {
    client.store.inner.write(new WriteRequest.Single(write, false), DEFAULTS);
  }

  private void putSeat(int id, int label, int beside, int twice) {
    Item row =
        Item.of(
            Map.of(
                "hall",
                Num.of(1),
                "id",
                Num.of(id),
                "label",
                Num.of(label),
                "beside",
                Num.of(beside),
                "twice",
                Num.of(twice)));
    write(new Write.Put("seat", row, Condition.ALWAYS));
  }

  private void assertFoundAndRepaired(String... parts) {
    assertThat(String.join("\n", client.run(CHECK))).contains(parts).doesNotContain("|true");
    assertThat(client.run(REPAIR)).isNotEmpty().allMatch(line -> line.endsWith("|true"));
    assertThat(client.run(CHECK)).isEmpty();
  }

  @Test
  void aSoundDatabaseIsOnlyRead() {
    assertThat(client.run(REPAIR)).isEmpty();
    assertThat(client.store.writes).isEmpty();
  }

  @Test
  void rowsThatWereWrittenWithoutTheirItems() {
    putSeat(4, 30, 2, 0);
    write(new Write.Delete("seat", key(3), Condition.ALWAYS));
    putSeat(2, 21, 4, 4);
    assertFoundAndRepaired(
        "Row (1, 4) of table seat has twice out of step",
        "Row (1, 4) of table seat has no guard for (hall, label) = (1, 30)",
        "Row (1, 2) of table seat has no child record",
        "has a guard for row (1, 2), which has another value",
        "has a child record for row (1, 3), which is not there");
    assertThat(client.run("SELECT twice FROM seat WHERE hall = 1 AND label = 30"))
        .containsExactly("8");
    assertThat(client.failure("DELETE FROM seat WHERE hall = 1 AND id = 4")).startsWith("23503");
    client.run(
        "DELETE FROM seat WHERE hall = 1 AND id = 1; UPDATE seat SET label = 20 WHERE hall = 1 AND id = 4");
  }

  @Test
  void aCounterThatIsLost() {
    GuardTable children = guards("next_to");
    Key counter = children.keyOf(new GuardValue(List.of(Num.of(1), Num.of(1))));
    write(new Write.Delete(children.items().name(), counter, Condition.ALWAYS));
    assertFoundAndRepaired("counts 0 children of", "has records of 2");
    assertThat(client.failure("DELETE FROM seat WHERE hall = 1 AND id = 1")).startsWith("23503");
  }

  @Test
  void hiddenTablesThatAreLostOrLeftOver() {
    GuardTable children = guards("next_to");
    client.run("ALTER TABLE seat DROP CONSTRAINT next_to");
    client.store.inner.alter(
        new CatalogChange.CreateTable(children.items().def()), RequestOptions.DEFAULTS);
    client.store.inner.alter(
        new CatalogChange.DropTable(guards("one_label").items().name()), RequestOptions.DEFAULTS);
    assertFoundAndRepaired("has lost its table", "next_to", "belongs to no constraint");
    assertThat(client.run("SELECT id FROM seat WHERE hall = 1 AND label = 20"))
        .containsExactly("2");
  }

  @Test
  void whatOnlyTheUserCanMendIsNamed() {
    putSeat(4, 10, 9, 8);
    client.run(REPAIR);
    assertThat(client.run(REPAIR))
        .satisfiesExactly(
            line ->
                assertThat(line).contains("Row (1, 4)", "as row (1, 1) has", "one_label", "|false"),
            line -> assertThat(line).contains("Row (1, 4)", "(1, 9) and no parent", "|false"));
    client.run("UPDATE seat SET label = 40, beside = 1 WHERE hall = 1 AND id = 4");
    assertThat(client.run(CHECK)).isEmpty();
  }

  @Test
  void writesBetweenAnyTwoRequestsRaiseNoAlarm() {
    Client other = client.other();
    Random random = new Random(1);
    List<String> writes =
        List.of(
            "INSERT INTO seat (hall, id, label, beside) VALUES (1, 5, 50, 1) ON CONFLICT DO NOTHING",
            "DELETE FROM seat WHERE hall = 1 AND id = 5",
            "UPDATE seat SET label = 50 - label WHERE hall = 1 AND id IN (2, 3)",
            "UPDATE seat SET beside = 3 - beside WHERE hall = 1 AND id = 3");
    Consumer<Object> interfere = request -> other.run(writes.get(random.nextInt(writes.size())));
    client.store.beforeRead = interfere::accept;
    client.store.beforeWrite = interfere::accept;
    for (int i = 0; i < 20; i++) {
      assertThat(client.run(i % 2 == 0 ? CHECK : REPAIR)).isEmpty();
    }
    assertThat(other.run(CHECK)).isEmpty();
  }
}
