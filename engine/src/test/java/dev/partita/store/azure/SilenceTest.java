package dev.partita.store.azure;

import static dev.partita.store.Fixtures.assertFails;

import dev.partita.store.Fixtures;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.remote.Account;
import dev.partita.store.remote.RemoteDatabase;
import dev.partita.store.request.WriteRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** An endpoint that takes connections and never answers. */
class SilenceTest {
  @Test
  void aReadFailsAndAWriteIsInDoubt() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
      Duration brief = Duration.ofMillis(200);
      AzureService service =
          new AzureService(
              new Account(
                  "dummy",
                  URI.create("http://127.0.0.1:" + silent.getLocalPort()),
                  null,
                  "ZHVtbXk=",
                  null,
                  null,
                  Set.of()),
              brief,
              brief);
      assertFails(() -> RemoteDatabase.open(service, Set.of()), ErrorCode.CANNOT_OPEN, "no answer");
      WriteRequest put = Fixtures.single(Fixtures.put(Fixtures.item("pk", "a")));
      assertFails(
          () -> service.write(name -> Fixtures.table(Fixtures.PK), put, WaitPolicy.ENDLESS),
          ErrorCode.OUTCOME_UNKNOWN,
          "unknown");
    }
  }
}
