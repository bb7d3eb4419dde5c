package dev.partita.store.embedded.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How an owner is recognized on a system that does not list a process's open files. */
class LockOwnerTest {
  @Test
  void onlyTheSameProcessWithTheSameFileIsAsDescribed(@TempDir Path dir) throws IOException {
    Path file = Files.createFile(dir.resolve("lock"));
    String text = LockOwner.ofThisProcess(file);
    long pid = ProcessHandle.current().pid();
    String startedEarlier = text.replaceFirst("\n\\d{4}", "\n1999");

    assertThat(LockOwner.isAsDescribed(pid, text, file)).isTrue();
    assertThat(LockOwner.isAsDescribed(pid, startedEarlier, file)).isFalse();
    assertThat(LockOwner.isAsDescribed(Integer.MAX_VALUE, text, file)).isFalse();
    assertThat(LockOwner.isAsDescribed(pid, text, Files.copy(file, dir.resolve("copy")))).isFalse();
  }
}
