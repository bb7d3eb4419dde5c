package dev.partita.tck.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.tck.Need;
import dev.partita.tck.Skip;
import dev.partita.tck.SkipList;
import dev.partita.tck.StoreMatrix;
import dev.partita.tck.TestDatabase;
import dev.partita.tck.TestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;

/** Every case in every file, and every example, against every store. */
class CasesTest {
  private static final Path CASES = Path.of("src/test/resources/cases");
  private static final Path EXAMPLES = Path.of("../examples");

  @TestFactory
  List<DynamicTest> cases() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    boolean found = false;
    for (CaseFile file : files(System.getProperty("tck.file", ""))) {
      for (CaseFile.Case each : file.cases()) {
        if (each.title().contains(System.getProperty("tck.case", ""))) {
          found = true;
          List<TestStore> stores =
              StoreMatrix.forCases(each.place().file()).stream().filter(this::takes).toList();
          for (TestStore store : stores) {
            tests.add(
                DynamicTest.dynamicTest(
                    each.place() + " " + each.title() + " [" + store + "]",
                    scheduled(() -> run(store, each, file, SkipList.of(store)))));
          }
        }
      }
    }
    assertThat(found).as("a case that tck.file and tck.case select").isTrue();
    return tests;
  }

  /** Unless the stores are named, {@link ServerCasesTest} has those that are not embedded. */
  boolean takes(TestStore store) {
    return StoreMatrix.isNamed() || store.has(Need.SIMULATION);
  }

  /** What a case's test executes. Here that is the case itself, in its turn. */
  Executable scheduled(Executable play) {
    return play;
  }

  @Test
  void everyListedCaseExistsOnce() throws IOException {
    List<String> names =
        files("").stream().flatMap(file -> file.cases().stream()).map(CaseFile.Case::name).toList();
    assertThat(names).doesNotHaveDuplicates();
    for (TestStore store : TestStore.values()) {
      SkipList.of(store).expectNone(test -> SkipList.isCase(test) && !names.contains(test));
    }
  }

  private static List<CaseFile> files(String namePart) throws IOException {
    List<CaseFile> files = new ArrayList<>();
    try (Stream<Path> cases = Files.list(CASES);
        Stream<Path> examples = Files.list(EXAMPLES)) {
      for (Path file : Stream.concat(cases, examples).sorted().toList()) {
        String name = file.getFileName().toString();
        if (name.endsWith(".sql") && name.contains(namePart)) {
          files.add(CaseFile.parse(name, Files.readAllLines(file)));
        }
      }
    }
    return files;
  }

  /** Plays a case, and compares its skip and its reruns as NON_ATOMIC with the list. */
  static void run(TestStore store, CaseFile.Case each, CaseFile file, SkipList list)
      throws SQLException, IOException {
    try (TestDatabase database = TestDatabase.atomic(store)) {
      Player player = new Player(database, file.setups());
      try {
        play(player, store, each);
      } catch (Skip skip) {
        list.expect(each.name(), grounds(player, skip.need().name()));
        throw skip;
      }
      list.expect(each.name(), grounds(player));
    }
  }

  private static void play(Player player, TestStore store, CaseFile.Case each) {
    try {
      player.play(each.steps());
    } catch (AssertionError e) {
      store.excuse(e);
      throw new AssertionError(
          e.getMessage() + "\n  of case " + each.title() + " [" + store + "]", e.getCause());
    }
  }

  private static List<String> grounds(Player player, String... needs) {
    List<String> grounds = new ArrayList<>(List.of(needs));
    if (player.reruns() > 0) {
      grounds.add(player.reruns() + " NON_ATOMIC");
    }
    return grounds;
  }
}
