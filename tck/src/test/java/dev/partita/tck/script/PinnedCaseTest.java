package dev.partita.tck.script;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partita.tck.Skip;
import dev.partita.tck.SkipList;
import dev.partita.tck.TestStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A case that is skipped, or run again as NON_ATOMIC, must be listed with just that. */
class PinnedCaseTest {
  private static final String ONE_PARTITION = "INSERT INTO t VALUES (1, 1);";
  private static final String TWO_PARTITIONS = "INSERT INTO t VALUES (1, 1), (2, 2);";
  private static final String INDEX = "CREATE INDEX by_n ON t (n);";

  @TempDir Path folder;

  @Test
  void rerunsAreCounted() throws Exception {
    run("1 NON_ATOMIC", TWO_PARTITIONS);
    assertFails("met 1 NON_ATOMIC", "", TWO_PARTITIONS);
    assertFails("met 2 NON_ATOMIC", "1 NON_ATOMIC", TWO_PARTITIONS, "DELETE FROM t;");
    assertFails("ran to its end", "1 NON_ATOMIC", ONE_PARTITION);
  }

  @Test
  void aRefusalIsASkipOnlyIfListed() {
    assertThatThrownBy(() -> run("INDEXES", INDEX)).isInstanceOf(Skip.class);
    assertFails("met INDEXES", "", INDEX);
    assertFails("met INDEXES", "", "-- needs: indexes");
    assertFails("met INDEXES, 1 NON_ATOMIC", "INDEXES", TWO_PARTITIONS, INDEX);
    assertFails("ran to its end", "INDEXES", ONE_PARTITION);
  }

  private void assertFails(String words, String listed, String... steps) {
    assertThatThrownBy(() -> run(listed, steps))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("x.sql: title " + words);
  }

  private void run(String listed, String... steps) throws Exception {
    Path list =
        Files.write(
            folder.resolve("list.txt"),
            listed.isEmpty() ? List.of() : List.of("x.sql: title => " + listed));
    String text =
        "-- case: title\nCREATE TABLE t (id INT PRIMARY KEY, n INT);\n" + String.join("\n", steps);
    CaseFile file = CaseFile.parse("x.sql", text.lines().toList());
    CasesTest.run(TestStore.AZURE_PROFILE, file.cases().get(0), file, new SkipList(list, false));
  }
}
