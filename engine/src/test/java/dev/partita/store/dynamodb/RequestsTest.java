package dev.partita.store.dynamodb;

import static dev.partita.store.Fixtures.BY_TOTALS;
import static dev.partita.store.Fixtures.PK_SK;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.delete;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.literal;
import static dev.partita.store.Fixtures.local;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.set;
import static dev.partita.store.Fixtures.sized;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.Fixtures.totals;
import static dev.partita.store.Fixtures.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.Fixtures;
import dev.partita.store.WaitPolicy;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Path;
import dev.partita.store.item.Text;
import dev.partita.store.request.Comparison;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Selection;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What reads and writes look like on the wire, and what is made of their replies. */
class RequestsTest extends MockTest {
  private static final Condition N_IS_ONE =
      new Condition.Compare(new Operand.At(Path.of("n")), Comparison.EQ, literal(1));
  private static final Write DELETE_IF = new Write.Delete("t", key("a"), N_IS_ONE);
  private static final Reply FALSE = error(400, "ConditionalCheckFailedException");

  @Test
  void aTransactionCarriesEveryKindOfActionWithPlaceholders() {
    answer(ok("{'ConsumedCapacity': [{'CapacityUnits': 9, 'WriteCapacityUnits': 9}]}"));
    List<Write> writes =
        List.of(
            put(item("pk", "p")),
            update(
                key("u"),
                new Edit.Assign(
                    new Path("a.b", List.of(new Path.Field("size"), new Path.Element(2))),
                    literal("x) OR :0")),
                new Edit.Remove(Path.of("#0")),
                new Edit.AddMembers(Path.of("s"), set(1))),
            DELETE_IF,
            new Write.Check("t", key("c"), Condition.ALWAYS));
    assertThat(write(new WriteRequest.Transaction(writes, "mine")).used())
        .usingRecursiveComparison(BY_TOTALS)
        .isEqualTo(totals(0, 9, 1));
    assertThat(sent(0))
        .isEqualTo(
            json(
                """
                {'ClientRequestToken': 'mine', 'ReturnConsumedCapacity': 'INDEXES', 'TransactItems': [
                  {'Put': {%1$s, 'Item': {'pk': {'S': 'p'}}}},
                  {'Update': {%1$s, 'Key': {'pk': {'S': 'u'}},
                    'UpdateExpression': 'SET #0.#1[2]=:0 REMOVE #2 ADD #3 :1',
                    'ExpressionAttributeNames': {'#0': 'a.b', '#1': 'size', '#2': '#0', '#3': 's'},
                    'ExpressionAttributeValues': {':0': {'S': 'x) OR :0'}, ':1': {'NS': ['1']}}}},
                  {'Delete': {%1$s, 'Key': {'pk': {'S': 'a'}}, 'ConditionExpression': '#0=:0',
                    'ExpressionAttributeNames': {'#0': 'n'},
                    'ExpressionAttributeValues': {':0': {'N': '1'}}}},
                  {'ConditionCheck': {%1$s, 'Key': {'pk': {'S': 'c'}},
                    'ConditionExpression': 'attribute_exists(#0) OR attribute_not_exists(#0)',
                    'ExpressionAttributeNames': {'#0': 'pk'}}}]}
                """
                    .formatted(
                        "'TableName': '%s', 'ReturnValuesOnConditionCheckFailure': 'ALL_OLD'"
                            .formatted(service.spell("t")))));
  }

  @Test
  void aCancelledTransactionNamesItsFirstFalseConditionAndPaysForEveryItem() {
    Item found = sized(1500, "pk", "a");
    answer(
        error(
            400,
            "TransactionCanceledException",
            """
            'CancellationReasons': [{'Code': 'TransactionConflict'},
              {'Code': 'ConditionalCheckFailed', 'Item': {'pk': {'S': 'a'}, 'v': {'S': %s}}}]
            """
                .formatted(found.get("v"))));
    assertThat(write(Fixtures.transaction(List.of(put(sized(2500, "pk", "b")), DELETE_IF))))
        .usingRecursiveComparison(BY_TOTALS)
        .isEqualTo(new WriteResult.Rejected(1, found, totals(0, 2 * (3 + 2), 1)));
  }

  @Test
  void theItemFoundIsReadOnlyUntilTheServerIsSeenToReturnIt() {
    String two = "'Item': {'pk': {'S': 'a'}, 'n': {'N': '2'}}";
    Item found = item("pk", "a", "n", 2);
    answer(FALSE, ok("{" + two + "}"));
    assertThat(write(DELETE_IF))
        .usingRecursiveComparison(BY_TOTALS)
        .isEqualTo(new WriteResult.Rejected(0, found, totals(1, 1, 2)));
    assertThat(sent(1).get("ConsistentRead").asBoolean()).isTrue();
    answer(error(400, "ConditionalCheckFailedException", two), FALSE);
    assertThat(write(DELETE_IF))
        .usingRecursiveComparison(BY_TOTALS)
        .isEqualTo(new WriteResult.Rejected(0, found, totals(0, 1, 1)));
    assertThat(write(DELETE_IF))
        .usingRecursiveComparison(BY_TOTALS)
        .isEqualTo(new WriteResult.Rejected(0, null, totals(0, 1, 1)));
  }

  @Test
  void aWriteIsTriedAgainIfTheItemHasSinceComeToMeetItsCondition() {
    answer(FALSE, ok("{'Item': {'pk': {'S': 'a'}, 'n': {'N': '1'}}}"), ok("{}"));
    assertThat(write(DELETE_IF)).isInstanceOf(WriteResult.Applied.class);
    assertThat(operations()).containsExactly("DeleteItem", "GetItem", "DeleteItem");
  }

  @Test
  void unprocessedWritesComeBackAsTheyWereGiven() {
    String left = "{'UnprocessedItems': {'" + service.spell("t") + "': [%s]}}";
    String putA = "{'PutRequest': {'Item': {'pk': {'S': 'a'}, 'n': {'N': '1.50'}}}}";
    String deleteB = "{'DeleteRequest': {'Key': {'pk': {'S': 'b'}}}}";
    List<Write> writes =
        List.of(put(item("pk", "a", "n", 1.5)), delete(key("b")), delete(key("c")));
    answer(ok(left.formatted(deleteB + "," + putA)));
    assertThat(((WriteResult.Applied) write(new WriteRequest.Batch(writes))).unprocessed())
        .isEqualTo(writes.subList(0, 2));
    answer(BRIEF.attempts(), ok(left.formatted(putA)));
    assertFails(() -> write(new WriteRequest.Batch(writes.subList(0, 1))), ErrorCode.THROTTLED);
  }

  @Test
  void aBatchIsCutToWhatItsJsonAllows() {
    String escaped = "\u0001".repeat(400_000);
    List<Write> writes =
        IntStream.range(0, 8).<Write>mapToObj(n -> put(item("pk", "k" + n, "v", escaped))).toList();
    answer(ok("{}"));
    assertThat(((WriteResult.Applied) write(new WriteRequest.Batch(writes))).unprocessed())
        .isEqualTo(writes.subList(6, 8));
    assertThat(sent(0).findValues("PutRequest")).hasSize(6);
    assertThat(sent(0).toString().length()).isBetween(14_000_000, 16_000_000);
  }

  @Test
  void unprocessedKeysComeBack() {
    answer(
        ok(
            """
            {'Responses': {'%1$s': [{'pk': {'S': 'a'}}]}, 'ConsumedCapacity': [{'CapacityUnits': 1}],
             'UnprocessedKeys': {'%1$s': {'Keys': [{'pk': {'S': 'c'}}]}}}
            """
                .formatted(service.spell("t"))));
    assertThat(
            read(
                Fixtures.batchGet(
                    "t", List.of(key("a"), key("b"), key("c")), Consistency.EVENTUAL)))
        .usingRecursiveComparison(BY_TOTALS)
        .isEqualTo(new Page(List.of(item("pk", "a")), null, List.of(key("c")), 3, totals(1, 0, 1)));
  }

  @Test
  void aBatchComesInTheOrderOfItsKeys() {
    answer(
        ok(
            "{'Responses': {'%s': [{'pk': {'S': 'a'}}, {'pk': {'S': 'b'}}, {'pk': {'S': 'c'}}]}}"
                .formatted(service.spell("t"))));
    assertThat(
            read(Fixtures.batchGet(
                    "t", List.of(key("b"), key("c"), key("a")), Consistency.EVENTUAL))
                .items())
        .containsExactly(item("pk", "b"), item("pk", "c"), item("pk", "a"));
  }

  @Test
  void aReadTransactionLeavesItsMissesOut() {
    answer(
        ok(
            "{'Responses': [{}, null, {'Item': {'pk': {'S': 'b'}}}], 'ConsumedCapacity': [{'CapacityUnits': 4}]}"));
    assertThat(
            read(
                Fixtures.batchGet(
                    "t", List.of(key("a"), key("c"), key("b")), Consistency.TRANSACTIONAL)))
        .usingRecursiveComparison(BY_TOTALS)
        .isEqualTo(new Page(List.of(item("pk", "b")), null, List.of(), 3, totals(4, 0, 1)));
    assertThat(sent(0).findValues("Key"))
        .containsExactly(
            json("{'pk': {'S': 'a'}}"), json("{'pk': {'S': 'c'}}"), json("{'pk': {'S': 'b'}}"));
  }

  @Test
  void aPageThatWasFilteredEmptyGoesOnAndCountsByItsPrice() {
    answer(
        ok(
            """
            {'Items': [], 'Count': 0, 'ScannedCount': 900, 'LastEvaluatedKey': {'pk': {'S': 'z'}},
             'ConsumedCapacity': {'CapacityUnits': 128}}
            """));
    Selection selection = new Selection(N_IS_ONE, Set.of("pk", "n"));
    Read.Segment segment = new Read.Segment(1, 4);
    assertThat(
            read(
                new Read.Scan(
                    "t",
                    null,
                    Read.NO_LIMIT,
                    item("pk", "m"),
                    Consistency.EVENTUAL,
                    selection,
                    segment)))
        .usingRecursiveComparison(BY_TOTALS)
        .isEqualTo(
            new Page(
                List.of(), item("pk", "z"), List.of(), 900, 255 * 4096 + 1, totals(128, 0, 1)));
    assertThat(sent(0))
        .isEqualTo(
            json(
                """
                {'TableName': '%s', 'Segment': 1, 'TotalSegments': 4, 'ConsistentRead': false,
                 'ExclusiveStartKey': {'pk': {'S': 'm'}}, 'ReturnConsumedCapacity': 'INDEXES',
                 'FilterExpression': '#0=:0', 'ProjectionExpression': '#1,#0',
                 'ExpressionAttributeNames': {'#0': 'n', '#1': 'pk'},
                 'ExpressionAttributeValues': {':0': {'N': '1'}}}
                """
                    .formatted(service.spell("t"))));
  }

  @Test
  void aSelectionNeverMakesALocalIndexFetch() {
    TableDef table = table(PK_SK, local("by", List.of()));
    Selection selection = new Selection(N_IS_ONE, Set.of("pk", "sk", "n"));
    for (boolean whole : new boolean[] {false, true}) {
      answer(ok("{'Items': [], 'ScannedCount': 0}"));
      service.read(
          table,
          new Read.Query(
              "t",
              "by",
              new Text("a"),
              KeyRange.ALL,
              false,
              whole,
              5,
              null,
              Consistency.STRONG,
              selection),
          WaitPolicy.ENDLESS);
    }
    assertThat(sent(0).get("ExpressionAttributeNames")).isEqualTo(json("{'#0': 'pk', '#1': 'sk'}"));
    assertThat(sent(0).has("Select")).isFalse();
    assertThat(sent(1).get("Select").asText()).isEqualTo("ALL_ATTRIBUTES");
    assertThat(sent(1).has("ProjectionExpression")).isFalse();
  }
}
