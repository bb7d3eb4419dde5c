package dev.partita.sql.cost;

import static dev.partita.store.capacity.Capacity.Kind.READ;
import static dev.partita.store.capacity.Capacity.Kind.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.capacity.Capacity;
import dev.partita.store.capacity.Capacity.Line;
import dev.partita.store.request.Page;
import java.util.List;
import org.junit.jupiter.api.Test;

class StatementTotalsTest {
  private static Page page(String index) {
    return new Page(List.of(), null, List.of(), 2, 100, Capacity.ofRead("t", index, 0.5, 100));
  }

  @Test
  void linesAreSummedOverRunsAndCountedOnceHoweverOftenARunIsFlushed() {
    StatementTotals totals = new StatementTotals();
    for (int run = 0; run < 2; run++) {
      CostMeter meter = new CostMeter();
      meter.read(Access.INDEX_QUERY, "g", page("g"));
      meter.countIn(totals);
      meter.read(Access.INDEX_QUERY, "g", page("g"));
      meter.flush();
      meter.read(Access.GET, null, page(null));
      meter.used(new Capacity.Builder().add("u", null, WRITE, 3, 2500).build(1));
      meter.returned(1);
      meter.flush();
      meter.flush();
    }
    StatementTotals.Sum sum = totals.sum();
    assertThat(sum.calls()).isEqualTo(2);
    assertThat(sum.capacity().lines())
        .containsExactly(
            new Line("t", null, READ, 1, 200),
            new Line("t", "g", READ, 2, 400),
            new Line("u", null, WRITE, 6, 5000));
    assertThat(sum.cost()).isEqualTo(new Cost(Access.INDEX_QUERY, "g", 3, 6, 12, 2, 600, 8));
  }
}
