package dev.partita.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partita.store.remote.Account;
import java.net.URI;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads URLs and connects to none, so these may name the real services. */
class DatabaseUrlTest {
  private static DatabaseUrl parse(String rest) {
    return DatabaseUrl.parse("jdbc:partita:" + rest, null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dynamodb:                                              | names no region
          dynamodb:eu-west-1.example.com/                        | names no region
          dynamodb:s3                                            | names no region
          dynamodb:s3-us-west-2                                  | names no region
          dynamodb:key:hunter2@eu-west-1                         | names no region
          dynamodb:a.b;endpoint=http://localhost                 | names no region
          azure:example.com/                                     | names no storage account
          azure:ab                                               | names no storage account
          azure:shop?sig=hunter2                                 | semicolon
          azure:shop;user=me;password=hunter2                    | Leave user out
          dynamodb:eu-west-1;password=hunter2                    | both user
          dynamodb:eu-west-1;user=a;password=b;PASSWORD=hunter2  | password is given twice
          dynamodb:eu-west-1;endpoint=localhost:8000             | not an http or https URL
          dynamodb:eu-west-1;endpoint=http://a hunter2           | not an http or https URL
          dynamodb:eu-west-1;endpoint=http://me:hunter2@host     | credentials or a query
          azure:shop;endpoint=https://host/?sv=1&sig=hunter2     | credentials or a query
          dynamodb:eu-west-1;clock=manual                        | clock belongs to the embedded
          dynamodb:eu-west-1;indexLag=0                          | indexLag belongs to the embedded
          dynamodb:eu-west-1;region=us-east-1                    | region belongs to the embedded
          dynamodb:eu-west-1;sync=false                          | sync belongs to the embedded
          azure:shop;throttle=wait                               | throttle belongs to the embedded
          azure:shop;profile=dynamodb                            | profile belongs to the embedded
          mem:;password=a}hunter2                                | not open
          mem:;attach.a={jdbc:x;password=hunter2}                | Cannot attach a
          mem:;attach.a={jdbc:partita:azure:a;password={hunter2} | not closed
          mem:;attach.a=jdbc:partita:azure:shop;password=hunter2 | in {braces}
          azure:shop;endpoint=https://me:a@hunter2@host          | credentials or a query
          mem:;attach.SYS={jdbc:partita:mem:}                    | sys and information_schema
          mem:;attach.a.b={jdbc:partita:mem:}                    | letters, digits
          mem:;attach.a=jdbc:partita:mem:;attach.A=jdbc:partita:mem: | given twice
          mem:;attach.a={jdbc:partita:mem:;scanPolicy=warn}      | outside the braces
          mem:;attach.a={jdbc:partita:mem:;attach.b={x}}         | cannot attach another
          """)
  void aBadUrlNamesItsFaultAndNoSecret(String rest, String words) {
    assertThatThrownBy(() -> parse(rest))
        .hasMessageContaining(words)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
    assertThat(UrlRedaction.removedFrom("jdbc:partita:" + rest.replace(" hunter2", "")))
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"eu-west-1", "AP-Southeast-2", "us-gov-east-1", "eusc-de-east-1"})
  void regionsAreTaken(String region) {
    assertThat(
            parse("dynamodb:" + region + ";user=;password=;profile=dynamodb;sync=true").account())
        .isEqualTo(
            new Account(region.toLowerCase(Locale.ROOT), null, null, null, null, null, Set.of()));
  }

  @Test
  void anAttachedUrlKeepsItsOwnPropertiesAndHidesItsPassword() {
    String url =
        "mem:;attach.a={jdbc:partita:azure:shop;endpoint=http://localhost:1/shop%s};attach.b={jdbc:partita:dynamodb:eu-west-1;user=me%s};sync=false";
    String whole = url.formatted(";password={sv=1&sig=hunter;2}", ";password=hunter2");
    DatabaseUrl parsed = parse(whole);
    assertThat(parsed.attached().values())
        .extracting(DatabaseUrl::account)
        .containsExactly(
            new Account(
                "shop",
                URI.create("http://localhost:1/shop"),
                null,
                "sv=1&sig=hunter;2",
                null,
                null,
                Set.of()),
            new Account("eu-west-1", null, "me", "hunter2", null, null, Set.of()));
    assertThat(parsed.toString()).doesNotContain("hunter");
    assertThat(UrlRedaction.removedFrom(whole)).isEqualTo(url.formatted("", ""));
  }
}
