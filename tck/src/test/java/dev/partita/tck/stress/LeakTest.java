package dev.partita.tck.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.tck.Jvm;
import dev.partita.tck.Machine;
import dev.partita.tck.Sql;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens and shuts down databases in a JVM of its own, where nothing else holds anything. */
class LeakTest {
  private static final int DATABASES = Integer.getInteger("tck.databases", 100);
  private static final int WARM_UP = 26;
  private static final Path SELF = Path.of("/proc/self");

  /** The JVM's own tables grow a little. One small database takes more than 10 KB. */
  private static final int HEAP_SLACK = 400_000;

  @Test
  void databasesThatAreShutDownLeaveNothingBehind(@TempDir Path root) throws Exception {
    Machine.assume(Files.exists(SELF), "open files are counted in /proc");
    // The cache of plans is soft, and is dropped here as it would be when the heap ran short.
    List<String> options = List.of("-Xmx48m", "-XX:SoftRefLRUPolicyMSPerMB=0");
    Process process = Jvm.start(options, LeakTest.class, root, DATABASES);
    try {
      process.inputReader().lines().forEach(System.out::println);
      assertThat(process.waitFor()).as("the exit status; its failure is printed above").isZero();
    } finally {
      process.destroyForcibly();
    }
  }

  private record Held(int threads, int descriptors, long mappings, long heap) {
    static Held now(Path root) throws IOException {
      for (int i = 0; i < 3; i++) {
        System.gc();
      }
      return new Held(
          ManagementFactory.getThreadMXBean().getThreadCount(),
          SELF.resolve("fd").toFile().list().length,
          Files.readAllLines(SELF.resolve("maps")).stream()
              .filter(line -> line.contains(root.toString()))
              .count(),
          ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }
  }

  public static void main(String[] args) throws SQLException, IOException {
    Path root = Path.of(args[0]);
    int count = Integer.parseInt(args[1]);
    for (int n = 0; n < WARM_UP; n++) {
      use(root, n);
    }
    Held before = Held.now(root);
    for (int n = WARM_UP; n < WARM_UP + count; n++) {
      use(root, n);
    }
    Held after = Held.now(root);
    System.out.printf("%d databases: from %s to %s%n", count, before, after);
    assertThat(after.threads).isLessThanOrEqualTo(before.threads);
    assertThat(after.descriptors).isLessThanOrEqualTo(before.descriptors);
    assertThat(after.mappings).isZero();
    assertThat(after.heap).isLessThan(before.heap + HEAP_SLACK);
  }

  /**
   * Half are files, of which some write and merge sorted files. Some have names of their own, for
   * the caches. A second connection is left with a transaction and a result open.
   */
  private static void use(Path root, int n) throws SQLException, IOException {
    Path directory = root.resolve("db" + n);
    String url = "jdbc:partita:" + (n % 2 == 0 ? "mem:db" + n : "file:" + directory);
    String table = n % 25 == 0 ? "t" + n : "t";
    Connection forgotten = DriverManager.getConnection(url + ";sync=false");
    try (Connection connection = DriverManager.getConnection(url + ";sync=false")) {
      Sql.execute(
          connection,
          """
          CREATE TABLE # (id INT PRIMARY KEY, #_kind INT, body VARCHAR) WITH (stream = true);
          CREATE INDEX by_kind ON # (#_kind);
          INSERT INTO # VALUES (1, 1, 'one'), (2, 1, 'two')
          """
              .replace("#", table));
      for (int i = 0; n % 50 == 1 && i < 6; i++) {
        Sql.execute(connection, "UPSERT INTO t VALUES (3, 2, repeat('%d', 200000))".formatted(i));
      }
      forgotten.setAutoCommit(false);
      Sql.execute(forgotten, "DELETE FROM " + table + " WHERE id = 1");
      String query = "SELECT body FROM # WHERE #_kind = 1".replace("#", table);
      assertThat(forgotten.createStatement().executeQuery(query).next()).isTrue();
      if (n % 4 == 3) {
        forgotten.close();
      } else {
        Sql.execute(connection, "SHUTDOWN");
      }
    }
    // Collecting garbage would also unmap files and close descriptors, so these are looked at now.
    if (n % 50 == 1) {
      assertThat(directory).isDirectoryContaining("glob:**/sorted-*");
      assertThat(Files.readString(SELF.resolve("maps"))).doesNotContain(root.toString());
    }
    if (n % 2 == 1) {
      for (File descriptor : SELF.resolve("fd").toFile().listFiles()) {
        assertThat(descriptor.getCanonicalPath()).doesNotStartWith(root.toString());
      }
      for (File file : directory.toFile().listFiles()) {
        Files.delete(file.toPath());
      }
      Files.delete(directory);
    }
  }
}
