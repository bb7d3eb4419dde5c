package dev.partita.store.embedded.partition;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionMapTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 7, 100, PartitionMap.MOST_PARTITIONS})
  void eachPartitionHoldsItsFirstAndLastHash(int count) {
    PartitionMap layout = PartitionMap.even(count, 0);
    for (Partition partition : layout.partitions()) {
      assertThat(layout.holding(partition.from())).isEqualTo(partition);
      assertThat(layout.holding(partition.to() - 1)).isEqualTo(partition);
    }
  }
}
