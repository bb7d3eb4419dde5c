package dev.partita.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partita.store.remote.Account;
import java.net.URI;
import java.util.Properties;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only the URL is read: nothing connects. */
class CloudAccountsTest {
  @ParameterizedTest
  @CsvSource({
    "shop, DefaultEndpointsProtocol=https;AccountName=shop;AccountKey=hunter2==;EndpointSuffix=core.windows.net, , hunter2==",
    "'', AccountName=shop; accountkey=hunter2;EndpointSuffix=core.chinacloudapi.cn;, https://shop.table.core.chinacloudapi.cn, hunter2",
    "shop, BlobEndpoint=https://b.test/;TableEndpoint=https://t.test/;SharedAccessSignature=sv=1&sig=hunter2, https://t.test/, sv=1&sig=hunter2"
  })
  void aConnectionStringGivesTheAccountTheEndpointAndTheSecret(
      String location, String text, URI endpoint, String secret) {
    String url = "jdbc:partita:azure:%s;password={%s}".formatted(location, text);
    assertThat(DatabaseUrl.parse(url, null).account())
        .isEqualTo(new Account("shop", endpoint, null, secret, null, null, Set.of()));
    assertThat(UrlRedaction.removedFrom(url)).isEqualTo("jdbc:partita:azure:" + location);
  }

  @Test
  void developmentStorageIsAzuriteUnlessTheUrlHasAnEndpoint() {
    String url = "jdbc:partita:azure:;password=UseDevelopmentStorage=true";
    assertThat(DatabaseUrl.parse(url, null).account())
        .hasToString("devstoreaccount1 at 127.0.0.1:10002");
    assertThat(DatabaseUrl.parse(url + ";endpoint=http://127.0.0.1:1", null).account())
        .hasToString("devstoreaccount1 at 127.0.0.1:1");
  }

  @ParameterizedTest
  @CsvSource({
    "azure:other;password={AccountName=shop;AccountKey=hunter2}, another storage account",
    "azure:shop;password={AccountName=shop}, no AccountKey",
    "azure:shop;password={AccountName=shop;hunter2}, not NAME=VALUE",
    "azure:shop;password=AccountName=shop;AccountKey=hunter2, {braces}",
    "azure:shop;sessionToken=hunter2, Only DynamoDB",
    "dynamodb:eu-west-1;awsProfile=, awsProfile has no value",
    "dynamodb:eu-west-1;awsProfile={};readOnly=true, awsProfile has no value",
    "mem:;awsProfile=dev, Only DynamoDB",
    "mem:;foreignTables=t, embedded store",
    "dynamodb:eu-west-1;sessionToken=hunter2, temporary access key",
    "dynamodb:eu-west-1;user=a;password=b;sessionToken=c;hunter2=d, {braces}",
    "dynamodb:eu-west-1;user=a;password=hunter2;awsProfile=dev, two ways"
  })
  void whatCannotSignInIsRefusedAndNotQuoted(String rest, String words) {
    assertThatThrownBy(() -> DatabaseUrl.parse("jdbc:partita:" + rest, null))
        .hasMessageContaining(words)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aMisspelledProfileIsNotPassedOver() {
    Properties info = new Properties();
    info.setProperty("aws_profile", "dev");
    assertThatThrownBy(() -> DatabaseUrl.parse("jdbc:partita:dynamodb:eu-west-1", info))
        .hasMessageContaining("awsProfile");
  }
}
