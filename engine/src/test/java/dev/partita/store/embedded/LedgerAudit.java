package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.get;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.scan;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static dev.partita.store.embedded.Ledger.CREATES_INDEX;
import static dev.partita.store.embedded.Ledger.CREATES_TABLE;
import static dev.partita.store.embedded.Ledger.CYCLE;
import static dev.partita.store.embedded.Ledger.DROPS_INDEX;
import static dev.partita.store.embedded.Ledger.DROPS_TABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Iterables;
import dev.partita.store.Store;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.embedded.storage.Disk;
import dev.partita.store.item.Item;
import dev.partita.store.item.Num;
import dev.partita.store.request.Read;
import java.util.List;
import java.util.stream.IntStream;

/** Judges what a {@link Ledger} has left. */
final class LedgerAudit {
  private LedgerAudit() {}

  /** The number of the last step, having checked that the store holds just what that leaves. */
  static int lastStep(Store store) {
    Item counter = get(store, key("counter", 0));
    int counted = counter == null ? 0 : (int) ((Num) counter.get("n")).longValue();
    boolean indexed = store.catalog().tables().get("t").index("h").isPresent();
    int n = !Ledger.counts(counted + 1) && indexed == hasIndex(counted + 1) ? counted + 1 : counted;

    List<Item> counters = counted == 0 ? List.of() : Ledger.counters(counted);
    List<Item> history =
        IntStream.rangeClosed(1, n).filter(Ledger::counts).mapToObj(Ledger::history).toList();
    assertThat(ImmutableMultiset.copyOf(scan(store, null)))
        .isEqualTo(ImmutableMultiset.copyOf(Iterables.concat(counters, history)));
    assertThat(scan(store, "g")).isEqualTo(counters);
    assertThat(indexed).as("the index after step %d", n).isEqualTo(hasIndex(n));
    if (indexed) {
      assertThat(scan(store, "h")).isEqualTo(history);
    }
    if (n % CYCLE >= CREATES_TABLE && n % CYCLE < DROPS_TABLE) {
      assertThat(
              store.read(new Read.Get("side", key("side"), Consistency.STRONG), DEFAULTS).items())
          .containsExactly(Ledger.side(n));
    } else {
      assertThat(store.catalog().tables()).containsOnlyKeys("t");
    }
    return n;
  }

  private static boolean hasIndex(int n) {
    return n % CYCLE >= CREATES_INDEX && n % CYCLE < DROPS_INDEX;
  }

  static void assertSound(Disk disk) {
    DatabaseCheck.run(disk, fault -> fail(fault));
  }
}
