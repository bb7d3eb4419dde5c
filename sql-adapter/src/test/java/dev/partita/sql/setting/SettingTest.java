package dev.partita.sql.setting;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SettingTest {
  /** That follows from a constant's place in the list, so a new one must be put here too. */
  @Test
  void setChangesTheseAndNoOthers() {
    assertThat(Stream.of(Setting.values()).filter(Setting::isChangeable).map(Setting::key))
        .containsExactly(
            "scanPolicy",
            "scanBudget",
            "maxReadUnits",
            "readRate",
            "writeRate",
            "consistency",
            "maxTransactionItems",
            "nonAtomic",
            "timeZone",
            "statementSnapshot",
            "locks",
            "lockTimeout",
            "setup",
            "throttle");
  }
}
