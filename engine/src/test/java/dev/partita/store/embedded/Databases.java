package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.withTable;

import com.google.common.base.Splitter;
import dev.partita.store.Store;
import dev.partita.store.embedded.storage.LocalDisk;
import dev.partita.store.embedded.storage.PartitionOrder;
import dev.partita.store.embedded.storage.StorageSettings;
import dev.partita.store.limit.Limits;
import dev.partita.store.table.TableDef;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Databases for tests. */
final class Databases {
  /** So small that a few dozen writes cause flushes, staged commits and merges. */
  static final StorageSettings TINY = new StorageSettings(PartitionOrder.HASH, 16 * 1024, 8 * 1024);

  static final StoreOptions SYNC = new StoreOptions(true, null);
  static final StoreOptions NO_SYNC = new StoreOptions(false, null);

  private Databases() {}

  static DatabaseOptions withClock(InstantSource clock) {
    return new DatabaseOptions(Limits.EMBEDDED, clock, Lag.NONE, 0);
  }

  static DatabaseOptions withLag(DatabaseOptions options, Lag lag) {
    return new DatabaseOptions(options.limits(), options.clock(), lag, options.seed());
  }

  static Store memory(TableDef table) {
    return memory(Limits.EMBEDDED, table);
  }

  static Store memory(Limits limits, TableDef table) {
    return withTable(
        EmbeddedDatabase.inMemory(DatabaseOptions.DEFAULTS.with(limits)).connect(SYNC), table);
  }

  /** For a class loader with its own copy of everything. */
  static URL[] classPath() throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String entry :
        Splitter.on(File.pathSeparator).split(System.getProperty("java.class.path"))) {
      urls.add(new File(entry).toURI().toURL());
    }
    return urls.toArray(URL[]::new);
  }

  /** Runs a class in a JVM that is quick to start. */
  static Process launch(Class<?> main, Object... arguments) throws IOException {
    Stream<Object> jvm =
        Stream.of(
            java.nio.file.Path.of(System.getProperty("java.home"), "bin", "java"),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName());
    return new ProcessBuilder(
            Stream.concat(jvm, Stream.of(arguments)).map(String::valueOf).toList())
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }

  static EmbeddedDatabase tiny(java.nio.file.Path dir) {
    return EmbeddedDatabase.open(LocalDisk.at(dir), TINY, DatabaseOptions.DEFAULTS);
  }
}
