package dev.partita.store.embedded.storage;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.stream.Stream;

/**
 * The text of a lock file: its writer's process id and start time, and the file's own key and path,
 * one a line. The text outlives a crash and travels with a copy, so it counts only while that very
 * process has that very file.
 */
final class LockOwner {
  /** Linux lists the files that each process has open, which leaves nothing to infer. */
  private static final boolean HAS_PROC = Files.isDirectory(openFiles("self"));

  private LockOwner() {}

  static String ofThisProcess(Path lockFile) throws IOException {
    return of(ProcessHandle.current(), lockFile);
  }

  private static String of(ProcessHandle process, Path lockFile) throws IOException {
    return String.join(
        "\n",
        Long.toString(process.pid()),
        process.info().startInstant().map(Instant::toString).orElse(""),
        String.valueOf(Files.readAttributes(lockFile, BasicFileAttributes.class).fileKey()),
        lockFile.toRealPath().toString());
  }

  static boolean isAnotherLiveProcess(String text, Path lockFile) throws IOException {
    Long pid = Longs.tryParse(text.lines().findFirst().orElse(""));
    if (pid == null || pid == ProcessHandle.current().pid()) {
      return false;
    }
    return HAS_PROC ? hasOpen(pid, lockFile) : isAsDescribed(pid, text, lockFile);
  }

  static boolean isAsDescribed(long pid, String text, Path lockFile) throws IOException {
    ProcessHandle process = ProcessHandle.of(pid).orElse(null);
    return process != null && of(process, lockFile).equals(text);
  }

  private static boolean hasOpen(long pid, Path file) {
    try (Stream<Path> open = Files.list(openFiles(Long.toString(pid)))) {
      return open.anyMatch(descriptor -> isSameFile(descriptor, file));
    } catch (IOException | UncheckedIOException endedOrHidden) {
      return false;
    }
  }

  private static boolean isSameFile(Path descriptor, Path file) {
    try {
      return Files.isSameFile(descriptor, file);
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }

  private static Path openFiles(String process) {
    return Path.of("/proc", process, "fd");
  }
}
