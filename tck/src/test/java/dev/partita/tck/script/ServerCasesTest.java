package dev.partita.tck.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.tck.StoreMatrix;
import dev.partita.tck.TestStore;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;

/**
 * The cases on the stores that are reached over HTTP, apart so that another JVM can run them.
 *
 * <p>Some changes of definition there sleep for six seconds, until every writer knows of them. So
 * several cases play at once, each on a server of its own. JUnit's parallel mode would move every
 * other test of the module off its main thread too. Cases start before JUnit filters them, so
 * choose among them with {@code tck.file} or {@code tck.case}.
 */
class ServerCasesTest extends CasesTest {
  private static final int AT_ONCE = 4;

  private final ExecutorService players = Executors.newFixedThreadPool(AT_ONCE);

  @Override
  boolean takes(TestStore store) {
    return !StoreMatrix.isNamed() && !super.takes(store);
  }

  /** The case starts as soon as a thread is free, and its test ends as the case did. */
  @Override
  Executable scheduled(Executable play) {
    Future<@Nullable Throwable> outcome = players.submit(() -> thrownBy(play));
    return () -> {
      Throwable thrown = outcome.get();
      if (thrown != null) {
        throw thrown;
      }
    };
  }

  private static @Nullable Throwable thrownBy(Executable play) {
    try {
      play.execute();
      return null;
    } catch (Throwable e) {
      return e;
    }
  }

  @AfterEach
  void stopPlayers() throws InterruptedException {
    players.shutdownNow();
    assertThat(players.awaitTermination(1, TimeUnit.MINUTES)).as("every case has ended").isTrue();
  }
}
