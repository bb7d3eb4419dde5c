package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.embedded.Databases.SYNC;
import static dev.partita.store.embedded.Ledger.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partita.store.Store;
import dev.partita.store.embedded.storage.PartitionOrder;
import dev.partita.store.embedded.storage.StorageSettings;
import dev.partita.store.error.ErrorCode;
import java.net.URLClassLoader;
import org.junit.jupiter.api.Test;

/** A first flush, in a class loader where MapDB runs out of heap while its classes start. */
class MapDbStartTest {
  public static final class FirstFlush implements Runnable {
    @Override
    public void run() {
      StorageSettings settings = new StorageSettings(PartitionOrder.HASH, 1024 * 1024, 8 * 1024);
      FakeDisk disk = new FakeDisk();
      try (EmbeddedDatabase db = EmbeddedDatabase.open(disk, settings, DatabaseOptions.DEFAULTS)) {
        Store store = Ledger.start(db, SYNC);
        step(store, 1);
        assertThatThrownBy(() -> step(store, Ledger.LARGE)).isInstanceOf(OutOfMemoryError.class);
        assertFails(() -> step(store, Ledger.LARGE), ErrorCode.IO, "restart the JVM");
        step(store, 2);
      }
      try (EmbeddedDatabase db = EmbeddedDatabase.open(disk, settings, DatabaseOptions.DEFAULTS)) {
        assertThat(LedgerAudit.lastStep(db.connect(SYNC))).isEqualTo(2);
      }
    }
  }

  @Test
  void laterFlushesSayWhatToDoAndNothingIsLost() throws Exception {
    try (URLClassLoader loader =
        new URLClassLoader(Databases.classPath(), ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals("org.mapdb.CC")) {
              throw new OutOfMemoryError("made to fail");
            }
            return super.findClass(name);
          }
        }) {
      ((Runnable) loader.loadClass(FirstFlush.class.getName()).getConstructor().newInstance())
          .run();
    }
  }
}
