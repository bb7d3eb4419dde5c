package dev.partita.store.azure;

import static dev.partita.store.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.remote.Account;
import java.net.URI;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which hosts are taken. Making a service sends nothing, and these names cannot be resolved. */
class EndpointTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a.table.cosmos.azure",
        "a.privatelink.TABLE.Cosmos.azure",
        "a.table.cosmosdb.azure",
        "a.table.cosmos.chinacloudapi",
        "a.documents.azure"
      })
  void cosmosDbIsRefusedByName(String host) {
    assertFails(() -> open(host), ErrorCode.CANNOT_OPEN, "Cosmos DB", "no order");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cosmos.table.core.windows", "documents.table.core.usgovcloudapi"})
  void aStorageAccountMayHaveAnyName(String host) {
    assertThatNoException().isThrownBy(() -> open(host));
  }

  private static void open(String host) {
    URI endpoint = URI.create("https://" + host + ".invalid");
    AzureService.open(new Account("dummy", endpoint, null, "ZHVtbXk=", null, null, Set.of()))
        .close();
  }
}
