package dev.partita.store.embedded;

import static dev.partita.store.embedded.Databases.SYNC;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Iterators;
import com.google.common.collect.Multiset;
import dev.partita.store.embedded.LedgerProcess.Phase;
import dev.partita.store.embedded.storage.LocalDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Real kills. Each process recovers what the last one left, so only a copy is opened to judge it.
 */
class KilledProcessTest {
  private static final int KILLS = Integer.getInteger("engine.kills", 5);
  private static final int KILLS_PER_DATABASE = 25;

  private final Random random = new Random(1);
  @TempDir Path root;

  @Test
  void noAcknowledgedCommitIsLostAndNoPartialOneIsShown() throws Exception {
    Multiset<Phase> landed = EnumMultiset.create(Phase.class);
    Iterator<Phase> aims = Iterators.cycle(Phase.values());
    int found = 0;
    long steps = 0;
    for (int kill = 0; kill < KILLS; kill++) {
      Path directory = root.resolve("db" + kill / KILLS_PER_DATABASE);
      if (kill % KILLS_PER_DATABASE == 0) {
        try (EmbeddedDatabase db = Databases.tiny(directory)) {
          Ledger.start(db, SYNC);
        }
        found = 0;
      }
      Phase aim = aims.next();
      ByteBuffer notes = runAndKill(directory, found, aim);
      for (Phase phase : Phase.values()) {
        landed.add(phase, notes.get(phase.flag()));
      }
      int acknowledged = notes.getInt(0);
      steps += acknowledged - found;
      LedgerAudit.assertSound(LocalDisk.toRead(directory));
      try (EmbeddedDatabase db =
          EmbeddedDatabase.open(
              FakeDisk.copyOf(directory), Databases.TINY, DatabaseOptions.DEFAULTS)) {
        found = LedgerAudit.lastStep(db.connect(SYNC));
      }
      assertThat(found).as("after kill %d", kill).isBetween(acknowledged, acknowledged + 1);
    }
    System.out.printf("%d kills in %d steps landed in %s%n", KILLS, steps, landed);
    for (Phase phase : Phase.values()) {
      assertThat(landed.count(phase)).as("kills in %s", phase).isGreaterThanOrEqualTo(KILLS / 50);
    }
  }

  private ByteBuffer runAndKill(Path directory, int after, Phase aim)
      throws IOException, InterruptedException {
    Path notes = root.resolve("notes");
    Files.write(notes, ByteBuffer.allocate(LedgerProcess.NOTE_BYTES).putInt(after).array());
    int event = 1 + random.nextInt(aim == Phase.BACKFILL ? 2 : 16);
    Process process =
        Databases.launch(LedgerProcess.class, directory, notes, random.nextBoolean(), aim, event);
    try {
      assertThat(process.getInputStream().read()).as("the signal of the process").isNotNegative();
      LockSupport.parkNanos(random.nextInt(2_000_000));
      assertThat(process.isAlive()).isTrue();
    } finally {
      process.destroyForcibly().waitFor();
    }
    return ByteBuffer.wrap(Files.readAllBytes(notes));
  }
}
