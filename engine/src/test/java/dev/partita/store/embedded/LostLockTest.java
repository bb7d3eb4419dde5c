package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.embedded.Databases.NO_SYNC;
import static dev.partita.store.embedded.Databases.SYNC;
import static dev.partita.store.embedded.Databases.tiny;
import static dev.partita.store.embedded.Ledger.start;
import static dev.partita.store.embedded.Ledger.step;
import static dev.partita.store.embedded.LedgerAudit.lastStep;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A directory that is copied, deleted, moved or replaced while its database is open. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It refuses to do these to open files")
class LostLockTest {
  private Path dir;
  private Path other;

  @BeforeEach
  void nameDirectories(@TempDir Path parent) {
    dir = parent.resolve("db");
    other = parent.resolve("other");
  }

  /** Makes the next step in a directory, and prints its number or why it cannot. */
  static final class Stepper {
    public static void main(String[] args) {
      try (EmbeddedDatabase db = tiny(Path.of(args[0]))) {
        Store store = db.connect(SYNC);
        step(store, lastStep(store) + 1);
        System.out.println("step " + lastStep(store));
      } catch (PartitaException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  private static String stepInAnotherProcess(Path directory) throws Exception {
    Process process = Databases.launch(Stepper.class, directory);
    try (BufferedReader out = process.inputReader()) {
      return out.readLine();
    } finally {
      process.waitFor();
    }
  }

  private static void copy(Path from, Path to) throws IOException {
    Files.createDirectory(to);
    for (Path file : MoreFiles.listFiles(from)) {
      Files.copy(file, to.resolve(file.getFileName()));
    }
  }

  private static void delete(Path directory) throws IOException {
    MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  private static int found(Path directory) {
    try (EmbeddedDatabase db = tiny(directory)) {
      return lastStep(db.connect(SYNC));
    }
  }

  @Test
  void copyingKeepsOtherProcessesOutOfTheDatabaseButNotOutOfTheCopy() throws Exception {
    try (EmbeddedDatabase db = tiny(dir)) {
      Store store = start(db, SYNC);
      step(store, 1);
      copy(dir, other);

      assertThat(stepInAnotherProcess(dir)).contains("in use");
      assertThat(stepInAnotherProcess(other)).isEqualTo("step 2");
      step(store, 2);
    }
    assertThat(stepInAnotherProcess(dir)).isEqualTo("step 3");
  }

  @Test
  void aLockFileThatNamesAnUnrelatedProcessOrNoneIsTakenOver() throws IOException {
    String owner;
    try (EmbeddedDatabase db = tiny(dir)) {
      step(start(db, SYNC), 1);
      owner = Files.readString(dir.resolve("lock.partita"));
    }
    long living = ProcessHandle.current().parent().orElseThrow().pid();

    for (String pid : new String[] {"" + living, "" + Integer.MAX_VALUE, "-1", "\0?"}) {
      Files.writeString(dir.resolve("lock.partita"), owner.replaceFirst("\\d+", pid));
      assertThat(found(dir)).isEqualTo(1);
    }
  }

  /** The lock file is deleted, or its lock is dropped and its owner cannot be seen. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whenAnotherProcessGetsInTheFirstStopsWriting(boolean deleted) throws Exception {
    try (EmbeddedDatabase db = tiny(dir)) {
      Store store = start(db, NO_SYNC);
      step(store, 1);
      Path lock = dir.resolve("lock.partita");
      if (deleted) {
        Files.delete(lock);
      } else {
        FileTime signed = Files.getLastModifiedTime(lock);
        Files.setLastModifiedTime(Files.writeString(lock, ""), signed);
        assertThat(db.hasLostDirectory()).isFalse();
      }

      assertThat(stepInAnotherProcess(dir)).isEqualTo("step 2");
      assertFails(() -> step(store, 4), ErrorCode.IO, "another process");
    }
    assertThat(found(dir)).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDeletedDirectoryTakesNoWriteAndClosingLeavesNothing(boolean sync) throws IOException {
    try (EmbeddedDatabase db = tiny(dir)) {
      Store store = start(db, new StoreOptions(sync, null));
      step(store, 1);
      delete(dir);
      Files.createDirectory(dir);

      assertFails(() -> step(store, Ledger.LARGE), ErrorCode.IO, "deleted");
      assertFails(() -> step(store, 2), ErrorCode.IO, "deleted");
      assertThat(lastStep(store)).isEqualTo(1);
    }
    assertThat(dir).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aMovedDirectoryKeepsItsCommitsAndItsReplacementIsLeftAlone(boolean writesOn)
      throws IOException {
    try (EmbeddedDatabase db = tiny(dir)) {
      Store store = start(db, NO_SYNC);
      IntStream.rangeClosed(1, 11).forEach(n -> step(store, n));
      Files.move(dir, other);
      try (EmbeddedDatabase replacement = tiny(dir)) {
        Store fresh = start(replacement, SYNC);
        IntStream.rangeClosed(1, 7).forEach(n -> step(fresh, n));
      }

      if (writesOn) {
        assertFails(() -> step(store, 16), ErrorCode.IO, "moved");
        assertFails(() -> step(store, 12), ErrorCode.IO, "moved");
      }
    }
    assertThat(found(other)).isEqualTo(11);
    assertThat(found(dir)).isEqualTo(7);
  }
}
