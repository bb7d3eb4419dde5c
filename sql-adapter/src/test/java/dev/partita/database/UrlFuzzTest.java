package dev.partita.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** URLs are only parsed here, and never opened. */
class UrlFuzzTest {
  private static final String SECRET = "тайна";

  /** A tab marks where the password goes. */
  static Stream<byte[]> urls() {
    return Stream.of(
            "mem:test;scanPolicy=warn;scanBudget=1.5MB;replicaLag=500ms;pageSize=10\t",
            "file:~/data;readOnly=true\t;maxReadUnits=2.5;seed=-1;profile=azure",
            "dynamodb:eu-west-1;user=AKIA\t;endpoint=http://localhost:8000",
            "azure:account\t;endpoint=https://localhost/account;sig=1",
            "mem:;attach.b={jdbc:partita:dynamodb:us-east-1;user=a\t};attach.c={jdbc:partita:mem:c}",
            "mem:a;scanPolicy={\t}",
            "mem:a?user=b&password=c\t;;=;{")
        .map(url -> url.getBytes(ISO_8859_1));
  }

  @MethodSource("urls")
  @FuzzTest(maxDuration = "1m")
  void aUrlIsReadOrRefusedAndItsPasswordNeverShown(byte[] input) {
    // The input is read as Latin-1, so it cannot hold the secret anywhere else.
    String url =
        "jdbc:partita:" + new String(input, ISO_8859_1).replaceFirst("\t", ";password=" + SECRET);
    String shown = UrlRedaction.removedFrom(url);
    try {
      DatabaseUrl parsed = DatabaseUrl.parse(url, null);
      assertThat(parsed.kind()).isEqualTo(DatabaseUrl.kindOf(shown));
    } catch (PartitaException e) {
      assertThat(e.code()).isEqualTo(ErrorCode.CANNOT_OPEN);
      shown += " " + e.getMessage();
    }
    assertThat(shown).as(url).doesNotContainIgnoringCase(SECRET);
  }
}
