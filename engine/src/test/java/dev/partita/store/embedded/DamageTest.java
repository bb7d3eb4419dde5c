package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.delete;
import static dev.partita.store.Fixtures.get;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.load;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.scan;
import static dev.partita.store.Fixtures.send;
import static dev.partita.store.Fixtures.sized;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.Fixtures.withTable;
import static dev.partita.store.embedded.Databases.SYNC;
import static dev.partita.store.embedded.Databases.TINY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Spoils each file of a closed database. Reads give the right rows or an error; a check finds it.
 */
class DamageTest {
  private final FakeDisk disk = new FakeDisk();
  private List<Item> rows;
  private List<Item> entries;

  @BeforeEach
  void fill() {
    try (EmbeddedDatabase db = EmbeddedDatabase.open(disk, TINY, DatabaseOptions.DEFAULTS)) {
      Store store = withTable(db.connect(SYNC), table(PK, global("g", List.of())));
      load(store, IntStream.range(0, 40).mapToObj(i -> sized(150, "pk", "k" + i, "g", "x")));
      send(store, delete(key("k7")));
      send(store, put(item("pk", "last")));
      rows = scan(store, null);
      entries = scan(store, "g");
    }
    assertThat(disk.list()).anyMatch(name -> name.startsWith("sorted"));
  }

  /** Whether damage was reported; if it was not, every row must be right. */
  private boolean isReported(String name, byte[] bytes) {
    FakeDisk spoilt = disk.afterKill();
    spoilt.set(name, bytes);
    assertChecked(spoilt, name);
    try (EmbeddedDatabase db = EmbeddedDatabase.open(spoilt, TINY, DatabaseOptions.DEFAULTS)) {
      Store store = db.connect(SYNC);
      assertThat(scan(store, null)).isEqualTo(rows);
      assertThat(scan(store, "g")).isEqualTo(entries);
      assertThat(rows).allMatch(row -> row.equals(get(store, PK.of(row))));
      return false;
    } catch (PartitaException e) {
      assertThat(e.code()).isEqualTo(ErrorCode.DAMAGED);
      assertThat(e).hasMessageContaining(name);
      return true;
    } finally {
      assertThat(spoilt.openHandles()).isZero();
    }
  }

  private static void assertChecked(FakeDisk spoilt, String name) {
    List<String> faults = new ArrayList<>();
    DatabaseCheck.run(spoilt, faults::add);
    assertThat(faults).first().asString().contains(name);
  }

  @Test
  void aFlippedBitInEveryByte() throws IOException {
    System.out.printf("each of %d bytes in %s flipped%n", disk.size(), disk.list());
    for (String name : disk.list()) {
      byte[] good = disk.read(name);
      for (int at = 0; at < good.length; at++) {
        byte[] bad = good.clone();
        bad[at] ^= (byte) (1 << (at % 8));
        assertThat(isReported(name, bad)).as("%s at %d", name, at).isTrue();
      }
    }
  }

  @Test
  void aFileCutShort() throws IOException {
    for (String name : disk.list()) {
      byte[] good = disk.read(name);
      for (int length = 0; length < good.length; length += 1 + good.length / 500) {
        assertThat(isReported(name, Arrays.copyOf(good, length)))
            .as("%s at %d", name, length)
            .isTrue();
      }
    }
  }

  @Test
  void aMissingFile() throws IOException {
    for (String name : disk.list()) {
      FakeDisk spoilt = disk.afterKill();
      spoilt.delete(name);
      assertChecked(spoilt, name);
      assertFails(
          () -> EmbeddedDatabase.open(spoilt, TINY, DatabaseOptions.DEFAULTS),
          ErrorCode.DAMAGED,
          name,
          "missing");
      assertThat(spoilt.list()).hasSize(disk.list().size() - 1);
    }
  }

  @Test
  void aNewerFormatIsRefusedAsSuch() throws IOException {
    ByteBuffer manifest = ByteBuffer.wrap(disk.read("manifest.partita")).putInt(8, 2);
    CRC32C crc = new CRC32C();
    int end = manifest.capacity() - 4;
    byte[] bytes = new byte[end + 4];
    manifest.get(0, bytes);
    crc.update(bytes, 0, end);
    ByteBuffer.wrap(bytes).putInt(end, (int) crc.getValue());
    disk.set("manifest.partita", bytes);
    assertFails(
        () -> EmbeddedDatabase.open(disk, TINY, DatabaseOptions.DEFAULTS),
        ErrorCode.CANNOT_OPEN,
        "version 2",
        "newer");
  }
}
