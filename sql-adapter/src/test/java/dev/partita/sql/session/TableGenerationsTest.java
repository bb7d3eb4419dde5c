package dev.partita.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.MAP;

import com.google.common.collect.Sets;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TableGenerationsTest {
  private final TableGenerations generations = new TableGenerations();

  private void drop(String table, String... others) {
    generations.begin(table);
    assertThat(generations.wasEmptiedSince(table, generations.count())).isTrue();
    generations.end(Sets.union(Set.of(table), Set.of(others)));
  }

  @Test
  void forgettingANameNeitherHidesNorFeignsADrop() {
    long before = generations.count();
    drop("replaced", "kept");
    drop("a", "kept");
    drop("b", "kept");
    assertThat(generations.wasEmptiedSince("replaced", before)).isTrue();

    long madeAgain = generations.count();
    drop("c", "kept", "replaced");
    assertThat(generations.wasEmptiedSince("replaced", before)).isTrue();
    assertThat(generations.wasEmptiedSince("replaced", madeAgain)).isFalse();
    assertThat(generations.wasEmptiedSince("kept", before)).isFalse();
    assertThat(generations).extracting("state.last", MAP).containsOnlyKeys("c", "kept", "replaced");
  }
}
