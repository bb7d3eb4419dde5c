package dev.partita.tck.bounds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.tck.Jvm;
import dev.partita.tck.Sql;
import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A statement that holds nothing runs whatever else is on the heap. */
@Timeout(600)
class HostHeapTest {
  private static final int LEFT_FREE = 39 << 20;

  @Test
  void theHostsMemoryFailsNoStatement() throws IOException, InterruptedException {
    Process process = Jvm.start(List.of("-Xmx256m", "-XX:+DisableExplicitGC"), HostHeapTest.class);
    try {
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(output.lines())
          .containsExactly("garbage: [6000] 6000", "held: [6000] 6000", "soft: [6000] 6000");
      assertThat(process.waitFor()).isZero();
    } finally {
      process.destroyForcibly();
    }
  }

  /** What the other JVM runs. */
  public static void main(String[] unused) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:partita:mem:")) {
      Sql.execute(
          connection,
          "CREATE TABLE t (PRIMARY KEY (p, id)) AS SELECT 1 p, g id, repeat('x', 500) s FROM generate_series(1, 6000) g");
      fill(block -> block);
      report("garbage", connection, List.of());
      report("held", connection, fill(block -> block));
      report("soft", connection, fill(SoftReference::new));
    }
  }

  /** Makes as many blocks as fill all but 39 MB, since garbage hides how much is free. */
  private static List<Object> fill(Function<byte[], Object> keep) {
    long driverBytes = 16 << 20;
    List<Object> blocks = new ArrayList<>();
    while (blocks.size() * 100_000L < Runtime.getRuntime().maxMemory() - LEFT_FREE - driverBytes) {
      blocks.add(keep.apply(new byte[100_000]));
    }
    return blocks;
  }

  private static void report(String label, Connection connection, List<Object> held)
      throws SQLException {
    try {
      System.out.println(
          label
              + ": "
              + Sql.query(connection, "SELECT COUNT(s) FROM t WHERE p = 1")
              + " "
              + Sql.query(connection, "SELECT id FROM t WHERE p = 1").size());
    } finally {
      Reference.reachabilityFence(held);
    }
  }
}
