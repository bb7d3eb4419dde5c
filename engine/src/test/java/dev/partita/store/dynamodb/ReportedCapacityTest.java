package dev.partita.store.dynamodb;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.PK_SK;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.local;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.query;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.capacity.Capacity.Kind.READ;
import static dev.partita.store.capacity.Capacity.Kind.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.Fixtures;
import dev.partita.store.WaitPolicy;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.capacity.Capacity.Line;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.item.Item;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.table.TableDef;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportedCapacityTest extends MockTest {
  private static final TableDef INDEXED = table(PK_SK, global("g", null), local("l", List.of()));
  private static final TableDef OTHER = new TableDef("u", PK, List.of(), null, "");
  private static final Item ITEM = item("pk", "a", "sk", 1);

  private String spelled(String reply) {
    return reply.formatted(
        service.spell("t"), service.spell("u"), service.spell("g"), service.spell("l"));
  }

  @Test
  void aWriteIsSplitAsTheServiceReportsItUnderTheNamesThatWereDeclared() {
    answer(
        ok(
            spelled(
                """
        {'ConsumedCapacity': [{'TableName': '%2$s', 'CapacityUnits': 2},
          {'TableName': '%1$s', 'CapacityUnits': 9, 'Table': {'CapacityUnits': 2},
           'LocalSecondaryIndexes': {'%4$s': {'CapacityUnits': 1}},
           'GlobalSecondaryIndexes': {'%3$s': {'CapacityUnits': 2}, 'unknown': {'CapacityUnits': 4}}}]}
        """)));
    WriteRequest both =
        Fixtures.transaction(
            List.of(put(ITEM), new Write.Put("u", item("pk", "a"), Condition.ALWAYS)));
    Capacity used =
        service.write(name -> name.equals("t") ? INDEXED : OTHER, both, WaitPolicy.ENDLESS).used();
    assertThat(used.lines())
        .containsExactly(
            new Line("t", null, WRITE, 2, ITEM.size()),
            new Line("t", "g", WRITE, 2, 0),
            new Line("t", "l", WRITE, 1, 0),
            new Line("t", "unknown", WRITE, 4, 0),
            new Line("u", null, WRITE, 2, 3));
    assertThat(used.writeUnits()).isEqualTo(11);
  }

  @Test
  void aReadIsSplitWhereTheServerSplitsItAndIsOtherwisePutDownToWhatWasRead() {
    answer(
        ok(
            spelled(
                """
        {'Items': [], 'ConsumedCapacity': {'CapacityUnits': 3, 'Table': {'CapacityUnits': 2},
          'LocalSecondaryIndexes': {'%4$s': {'CapacityUnits': 1}}}}
        """)),
        ok("{'Items': [], 'ConsumedCapacity': {'CapacityUnits': 3}}"),
        ok("{'Items': []}"));
    assertThat(lines("l"))
        .containsExactly(new Line("t", null, READ, 2, 0), new Line("t", "l", READ, 1, 0));
    assertThat(lines("g")).containsExactly(new Line("t", "g", READ, 3, 0));
    assertThat(lines(null)).containsExactly(new Line("t", null, READ, 0.5, 0));
  }

  private List<Line> lines(String index) {
    return service
        .read(INDEXED, query(index, "a", Consistency.EVENTUAL), WaitPolicy.ENDLESS)
        .used()
        .lines();
  }
}
