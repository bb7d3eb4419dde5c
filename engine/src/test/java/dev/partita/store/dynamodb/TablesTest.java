package dev.partita.store.dynamodb;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.PK_SK;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.global;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.Fixtures;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.table.CloudState;
import dev.partita.store.table.Features;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.Throughput;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Listing, describing and defining tables, through the states that only the service has. */
class TablesTest extends MockTest {
  private static final Reply MISSING = error(400, "ResourceNotFoundException");
  private static final IndexDef BY_G = global("g", null);

  private static String table(String status, String more) {
    return """
        {'TableStatus': '%s', 'KeySchema': [{'AttributeName': 'pk', 'KeyType': 'HASH'}],
         'BillingModeSummary': {'BillingMode': 'PAY_PER_REQUEST'},
         'AttributeDefinitions': [{'AttributeName': 'pk', 'AttributeType': 'S'},
           {'AttributeName': 'g', 'AttributeType': 'S'}], %s}
        """
        .formatted(status, more);
  }

  private static String indexes(String... indexes) {
    return "'GlobalSecondaryIndexes': [" + String.join(",", indexes) + "]";
  }

  private String index(String name, String status, String... partitionKey) {
    return "{'IndexName': '%s', 'IndexStatus': '%s', 'Projection': {'ProjectionType': 'ALL'}, 'KeySchema': [%s]}"
        .formatted(
            service.spell(name),
            status,
            Stream.of(partitionKey)
                .map(attribute -> "{'AttributeName': '" + attribute + "', 'KeyType': 'HASH'}")
                .collect(joining(",")));
  }

  private static Reply described(String status, String... indexes) {
    return ok("{'Table': " + table(status, indexes(indexes)) + "}");
  }

  private static Reply accepted(String status, String... indexes) {
    return ok("{'TableDescription': " + table(status, indexes(indexes)) + "}");
  }

  private void define(TableDef before, TableDef after) {
    service.define(before, after, WaitPolicy.ENDLESS).run();
  }

  @Test
  void theListOfTablesIsPaged() {
    answer(
        ok("{'TableNames': ['aaa'], 'LastEvaluatedTableName': 'aaa'}"),
        ok("{'TableNames': ['bbb']}"));
    assertThat(service.list(WaitPolicy.ENDLESS)).containsExactly("aaa", "bbb");
    assertThat(sent(1)).isEqualTo(json("{'ExclusiveStartTableName': 'aaa'}"));
  }

  @Test
  void onlyIndexesThatHoldEveryItemAreReadable() {
    answer(
        described(
            "UPDATING",
            index("building", "CREATING", "g"),
            index("going", "DELETING", "g"),
            index("several", "ACTIVE", "g", "pk"),
            index("g", "UPDATING", "g")));
    answer(error(400, "AccessDeniedException"));
    TableDef declared = Fixtures.table(PK, BY_G);
    TableDef found = service.describe("t", declared, WaitPolicy.ENDLESS);
    assertThat(found.withoutIndex("several").withCloud(CloudState.OWN)).isEqualTo(declared);
    assertThat(found.requireIndex("several").key().partitionAttributes())
        .map(KeySchema.Attribute::name)
        .containsExactly("g", "pk");
    assertThat(found.cloud().unreadableIndexes())
        .map(index -> index.name() + " " + index.reason() + " " + index.keyNames())
        .containsExactly("building BUILDING [g]", "going DROPPING [g]");
  }

  @Test
  void aTableWithOtherKeysIsNotTheOneThatWasDeclared() {
    TableDef declared = new TableDef("t", PK_SK, List.of(), null, "columns");
    TableDef foreign = TABLE.withCloud(CloudState.FOREIGN);
    answer(described("ACTIVE"));
    answer(
        ok("{'TimeToLiveDescription': {'TimeToLiveStatus': 'ENABLED', 'AttributeName': 'ends'}}"));
    assertThat(service.describe("t", declared, WaitPolicy.ENDLESS))
        .isEqualTo(foreign.withFeatures(new Features(false, "ends", List.of())));
    answer(described("ACTIVE"), error(400, "AccessDeniedException"));
    assertThat(service.describe("t", null, WaitPolicy.ENDLESS)).isEqualTo(foreign);
    answer(MISSING, described("DELETING"));
    assertThat(service.describe("t", null, WaitPolicy.ENDLESS)).isNull();
    assertThat(service.describe("t", null, WaitPolicy.ENDLESS)).isNull();
  }

  @Test
  void aNewTableIsAwaitedAndThenGivenItsTtl() {
    answer(error(400, "LimitExceededException"));
    answer(ok("{'TableDescription': {'StreamSpecification': {'StreamEnabled': true}}}"));
    answer(MISSING, described("CREATING"), described("ACTIVE"), ok("{}"));
    define(
        null,
        new TableDef("orders", PK, List.of(global("day", List.of("pk"))), new Throughput(3, 4), "")
            .withFeatures(new Features(true, "ends", List.of())));
    assertThat(sent(1))
        .isEqualTo(
            json(
                """
                {'TableName': 'orders', 'BillingMode': 'PROVISIONED', %1$s,
                 'KeySchema': [{'AttributeName': 'pk', 'KeyType': 'HASH'}],
                 'AttributeDefinitions': [{'AttributeName': 'pk', 'AttributeType': 'S'},
                   {'AttributeName': 'day', 'AttributeType': 'S'}],
                 'GlobalSecondaryIndexes': [{'IndexName': 'day', %1$s,
                   'KeySchema': [{'AttributeName': 'day', 'KeyType': 'HASH'}],
                   'Projection': {'ProjectionType': 'KEYS_ONLY'}}],
                 'StreamSpecification': {'StreamEnabled': true, 'StreamViewType': 'NEW_AND_OLD_IMAGES'}}
                """
                    .formatted(
                        "'ProvisionedThroughput': {'ReadCapacityUnits': 3, 'WriteCapacityUnits': 4}")));
    assertThat(sent(5).get("TimeToLiveSpecification"))
        .isEqualTo(json("{'Enabled': true, 'AttributeName': 'ends'}"));
  }

  @Test
  void aTableThatIsBeingDroppedIsAwaitedBeforeItsNameIsUsedAgain() {
    Reply inUse = error(400, "ResourceInUseException");
    answer(inUse, described("DELETING"), MISSING, accepted("CREATING"), described("ACTIVE"));
    define(null, TABLE);
    answer(inUse, described("CREATING"), described("ACTIVE"));
    assertFails(() -> define(null, TABLE), ErrorCode.ALREADY_EXISTS, "Table t");
  }

  @Test
  void aDropIsAwaitedThoughTheFirstDescriptionsAreStale() {
    answer(accepted("DELETING"), described("ACTIVE"), described("DELETING"), MISSING);
    define(TABLE, null);
    assertThat(operations()).hasSize(4);
  }

  @Test
  void anIndexIsAwaitedUntilItIsFilledOrGone() {
    TableDef indexed = TABLE.withIndexes(List.of(BY_G));
    String building = index("g", "CREATING", "g");
    String ready = index("g", "ACTIVE", "g");
    answer(described("ACTIVE"), accepted("UPDATING", building));
    answer(described("ACTIVE"), described("ACTIVE", building), described("ACTIVE", ready));
    define(TABLE, indexed);
    assertThat(requests).hasSize(5);
    String going = index("g", "DELETING", "g");
    answer(
        described("ACTIVE", ready),
        accepted("UPDATING", going),
        described("ACTIVE", ready),
        described("ACTIVE", going),
        described("ACTIVE"));
    define(indexed, TABLE);
  }

  @Test
  void leavingOnDemandGivesEveryGlobalIndexACapacity() {
    answer(described("ACTIVE", index("several", "ACTIVE", "g", "pk")));
    answer(accepted("UPDATING"), described("UPDATING"), described("ACTIVE"));
    define(TABLE, new TableDef("t", PK, List.of(), new Throughput(5, 6), ""));
    assertThat(sent(1).get("BillingMode").asText()).isEqualTo("PROVISIONED");
    assertThat(sent(1).findValuesAsText("WriteCapacityUnits")).containsExactly("6", "6");
  }

  @Test
  void aChangeToABusyTableIsSentAgain() {
    Reply inUse = error(400, "ResourceInUseException");
    answer(inUse, accepted("DELETING"), MISSING);
    define(TABLE, null);
    answer(BRIEF.attempts(), inUse);
    assertFails(() -> define(TABLE, null), ErrorCode.CONFLICT, "table t", "Run it again");
  }

  @Test
  void aTtlIsSetOnlyOnceAllElseHasSucceeded() {
    TableDef after =
        new TableDef("t", PK, List.of(), new Throughput(5, 6), "")
            .withFeatures(new Features(false, "ends", List.of()));
    answer(described("ACTIVE"), error(400, "ValidationException"));
    assertFails(() -> define(TABLE, after), ErrorCode.BAD_DEFINITION, "UpdateTable");
    assertThat(operations()).doesNotContain("UpdateTimeToLive");
    answer(described("ACTIVE"), accepted("UPDATING"), described("UPDATING"), described("ACTIVE"));
    answer(ok("{}"));
    define(TABLE, after);
    assertThat(operations()).endsWith("DescribeTable", "UpdateTimeToLive");
  }

  @Test
  void whatIsNotSupportedIsRefusedBeforeAnyRequest() {
    TableDef expiring = TABLE.withFeatures(new Features(false, "a", List.of()));
    assertFails(
        () -> define(null, TABLE.withFeatures(new Features(false, null, List.of("eu", "us")))),
        ErrorCode.NOT_SUPPORTED,
        "regions");
    assertFails(
        () -> define(expiring, TABLE.withFeatures(new Features(false, "b", List.of()))),
        ErrorCode.NOT_SUPPORTED,
        "ttl");
    assertThat(requests).isEmpty();
  }
}
