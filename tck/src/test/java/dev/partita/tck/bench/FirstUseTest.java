package dev.partita.tck.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.tck.Jvm;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What keeps a JVM's first use quick, as the JVM's own log of classes shows it. */
class FirstUseTest {
  @Test
  void nothingIsStartedThatItDoesNotNeed() throws Exception {
    Process jvm = Jvm.start(List.of("-Xlog:class+init"), FirstUse.class, "jdbc:partita:mem:first");
    String log = new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(jvm.waitFor()).isZero();

    assertThat(log.lines().filter(line -> line.contains("Initializing '")))
        .anyMatch(line -> line.contains("calcite/sql2rel/SqlToRelConverter"))
        .filteredOn(
            Pattern.compile(
                    "org/mapdb|kotlin|janino|jackson/databind|StandardConvertletTable|DateFunctions")
                .asPredicate())
        .isEmpty();
  }
}
