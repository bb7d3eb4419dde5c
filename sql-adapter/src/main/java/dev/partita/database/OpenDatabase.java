package dev.partita.database;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.session.Attachment;
import dev.partita.sql.session.Database;
import dev.partita.sql.setting.Settings;
import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.remote.Account;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A database or account that this JVM has open, shared by the connections that name it. Each has
 * its own lock, so one that is slow to open holds up no other.
 */
final class OpenDatabase {
  /** By name, by real directory, or by account with its endpoint and credentials. */
  private static final Map<Object, OpenDatabase> OPEN = new ConcurrentHashMap<>();

  private final Object key;
  final Database database = new Database(this::close);
  private @Nullable Backend backend;
  private boolean closed;
  private int users;

  private OpenDatabase(Object key) {
    this.key = key;
  }

  /** One connection's way to a database. */
  private record Access(OpenDatabase open, Store store, Settings settings) {}

  static Lease lease(DatabaseUrl url) {
    List<OpenDatabase> held = new ArrayList<>();
    try {
      Access own = access(url, url.settings().readOnly(), held);
      List<Attachment> attached = new ArrayList<>();
      url.attached()
          .forEach((name, other) -> attached.add(attach(name, other, url.settings(), held)));
      return new Lease(
          own.open.database.connect(own.store, own.settings, attached), own.store, held);
    } catch (RuntimeException | Error e) {
      release(held);
      throw e;
    }
  }

  private static Attachment attach(
      String name, DatabaseUrl url, Settings outer, List<OpenDatabase> held) {
    try {
      boolean readOnly = url.settings().readOnly();
      Access access = access(url, readOnly || outer.readOnly(), held);
      return new Attachment(name, access.open.database, access.store, readOnly);
    } catch (PartitaException e) {
      throw e.at("Cannot attach " + name);
    }
  }

  /** Opens the database if nobody has, and adds it to those {@code held}. */
  private static Access access(DatabaseUrl url, boolean readOnly, List<OpenDatabase> held) {
    Object key = keyOf(url, readOnly);
    if (held.stream().anyMatch(open -> open.key.equals(key))) {
      // A transaction would not see its own writes under the other name.
      throw ErrorCode.CANNOT_OPEN.error(
          "This connection already has that database under another name. Use that one.");
    }
    while (true) {
      OpenDatabase open = OPEN.computeIfAbsent(key, OpenDatabase::new);
      Backend backend = open.acquire(url, readOnly);
      if (backend != null) {
        held.add(open);
        Settings settings = url.settings().joining(backend.settings());
        return new Access(open, backend.stores().apply(settings), settings);
      }
    }
  }

  /** Releases each, though one fails to close. */
  static void release(List<OpenDatabase> databases) {
    if (!databases.isEmpty()) {
      try {
        databases.get(0).release();
      } finally {
        release(databases.subList(1, databases.size()));
      }
    }
  }

  synchronized Backend backend() {
    return requireNonNull(backend);
  }

  private static Object keyOf(DatabaseUrl url, boolean readOnly) {
    Account account = url.account();
    if (account != null) {
      return List.of(url.kind(), account);
    } else if (url.kind() == StoreKind.FILE) {
      return EmbeddedBackend.realDirectory(url.location(), !readOnly);
    }
    return url.location().isEmpty() ? new Object() : url.location();
  }

  /** Null if it was closed or has lost its directory, so that another must take its place. */
  private synchronized @Nullable Backend acquire(DatabaseUrl url, boolean readOnly) {
    if (closed) {
      return null;
    } else if (backend != null && backend.displaced().getAsBoolean()) {
      // Its connections can go on reading it, and the last of them closes it.
      OPEN.remove(key, this);
      return null;
    } else if (backend != null && backend.readOnly() && !readOnly) {
      throw ErrorCode.CANNOT_OPEN.error(
          "The database in %s is open only for reading, as its directory could not be written. Add readOnly=true, or close its connections and make it writable."
              .formatted(key));
    }
    try {
      if (backend == null) {
        Account account = url.account();
        backend =
            account != null
                ? CloudBackend.open(url.kind(), account, url.settings())
                : EmbeddedBackend.open(
                    key instanceof Path directory ? directory : null, url.settings(), readOnly);
      }
    } finally {
      if (backend == null) {
        close();
      }
    }
    users++;
    return backend;
  }

  /** A database in memory that has a name is kept until SHUTDOWN. */
  private synchronized void release() {
    if (--users == 0 && !(key instanceof String)) {
      close();
    }
  }

  private synchronized void close() {
    try {
      if (!closed && backend != null) {
        backend.closer().run();
      }
    } finally {
      closed = true;
      OPEN.remove(key, this);
    }
  }
}
