package dev.partita.database;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import dev.partita.report.ExpectationsFile;
import dev.partita.report.run.RunRecorder;
import dev.partita.sql.session.Attachment;
import dev.partita.sql.session.Database;
import dev.partita.sql.setting.Setting;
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
  final Database database = new Database(this::close, EmbeddedBackend::scratch);
  private @Nullable Backend backend;
  private @Nullable GuestListener listener;
  private RunRecorder.@Nullable Recording recording;
  private boolean failedToShare;
  private boolean closed;
  private int users;

  private OpenDatabase(Object key) {
    this.key = key;
    if (key instanceof Path directory) {
      database.setLocation(directory.toString());
    } else if (key instanceof List<?> kindAndAccount) {
      database.setLocation(Joiner.on(' ').join(kindAndAccount));
    }
  }

  /** One connection's way to a database. */
  private record Access(OpenDatabase open, Store store, Settings settings) {}

  /** {@code host} is the database, if the URL is that of a guest on its socket. */
  static Lease lease(DatabaseUrl url, @Nullable OpenDatabase host) {
    List<OpenDatabase> held = new ArrayList<>();
    try {
      boolean readOnly = url.settings().readOnly();
      Access own =
          host == null ? access(url, readOnly, held) : host.accessAsGuest(url, readOnly, held);
      List<Attachment> attached = new ArrayList<>();
      url.attached()
          .forEach(
              (name, other) ->
                  attached.add(attach(name, other, url.settings(), host != null, held)));
      return new Lease(
          own.open.database.connect(own.store, own.settings, attached), own.store, held);
    } catch (RuntimeException | Error e) {
      release(held);
      throw e;
    }
  }

  private static Attachment attach(
      String name, DatabaseUrl url, Settings outer, boolean forGuest, List<OpenDatabase> held) {
    try {
      if (url.kind() == StoreKind.SHARED && !forGuest) {
        throw inAnotherProcess();
      }
      boolean readOnly = url.settings().readOnly();
      Access access =
          forGuest
              ? attachForGuest(url, readOnly || outer.readOnly(), held)
              : access(url, readOnly || outer.readOnly(), held);
      return new Attachment(name, access.open.database, access.store, readOnly);
    } catch (PartitaException e) {
      throw (e.code() == ErrorCode.IN_USE ? inAnotherProcess() : e).at("Cannot attach " + name);
    }
  }

  /** A guest's attachments are opened here, so none may depend on which process that is. */
  private static Access attachForGuest(DatabaseUrl url, boolean readOnly, List<OpenDatabase> held) {
    Account account = url.account();
    if (url.kind() == StoreKind.SHARED) {
      OpenDatabase shared = OPEN.get(url.location());
      if (shared == null || !shared.isShared()) {
        throw inAnotherProcess();
      }
      return shared.accessAsGuest(url, readOnly, held);
    } else if (url.kind() == StoreKind.MEM && !url.location().isEmpty()) {
      throw inAnotherProcess();
    } else if (account != null && account.password() == null) {
      throw ErrorCode.CANNOT_OPEN.error(
          "The process that shares the database would sign in with its own credentials. Give yours in the braces.");
    }
    return access(url, readOnly, held);
  }

  private static PartitaException inAnotherProcess() {
    return ErrorCode.CANNOT_OPEN.error(
        "It is in use by another process than the connection's own database, and one process must have both. Open a connection to each, or close it there first.");
  }

  /** Opens the database if nobody has, and adds it to those {@code held}. */
  private static Access access(DatabaseUrl url, boolean readOnly, List<OpenDatabase> held) {
    Object key = keyOf(url, readOnly);
    while (true) {
      OpenDatabase open = OPEN.computeIfAbsent(key, OpenDatabase::new);
      Access access = open.tryAccess(url, readOnly, held);
      if (access != null) {
        if (url.shares()) {
          open.share(url.settings().isGiven(Setting.SHARE));
        }
        return access;
      }
    }
  }

  private Access accessAsGuest(DatabaseUrl url, boolean readOnly, List<OpenDatabase> held) {
    Access access = tryAccess(url, readOnly, held);
    if (access == null) {
      throw ErrorCode.IN_USE.error("The process that shared the database is closing it.");
    }
    return access;
  }

  /** Null as for {@link #acquire}. */
  private @Nullable Access tryAccess(DatabaseUrl url, boolean readOnly, List<OpenDatabase> held) {
    if (held.stream().anyMatch(open -> open.key.equals(key))) {
      // A transaction would not see its own writes under the other name.
      throw ErrorCode.CANNOT_OPEN.error(
          "This connection already has that database under another name. Use that one.");
    }
    Backend acquired = acquire(url, readOnly);
    if (acquired == null) {
      return null;
    }
    held.add(this);
    Settings settings = url.settings().joining(acquired.settings());
    return new Access(this, acquired.stores().apply(settings), settings);
  }

  /**
   * Takes guests until it is closed. Where only the system property asks, a failure is logged, so
   * that test JVMs with the same names can run side by side.
   */
  private synchronized void share(boolean required) {
    if (listener != null || closed || (failedToShare && !required)) {
      return;
    } else if (!(key instanceof String || key instanceof Path)) {
      throw ErrorCode.CANNOT_OPEN.error(
          "A database without a name cannot be shared. Name it, as in jdbc:partita:mem:test;share=true.");
    }
    try {
      listener = GuestListener.start(key, guest -> lease(guest, this));
    } catch (PartitaException e) {
      if (required) {
        throw e;
      }
      failedToShare = true;
      System.getLogger("dev.partita")
          .log(
              System.Logger.Level.WARNING,
              "The database " + key + " is not shared. " + e.getMessage());
    }
  }

  private synchronized boolean isShared() {
    return listener != null;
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
    } else if (url.kind() == StoreKind.SHARED) {
      throw ErrorCode.CANNOT_OPEN.error(
          "A shared: URL names another process's database, which only a JDBC connection of its own can reach. Use mem: or file: here.");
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
        RunRecorder recorder = RunRecorder.ofProperty();
        database.expectByFile(ExpectationsFile.ofProperty(), recorder != null);
        Account account = url.account();
        backend =
            account != null
                ? CloudBackend.open(url.kind(), account, url.settings())
                : EmbeddedBackend.open(
                    key instanceof Path directory ? directory : null, url.settings(), readOnly);
        if (recorder != null) {
          Settings settings = url.settings().joining(backend.settings());
          recording = recorder.record(database, backend.stores().apply(settings), settings);
        }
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
      if (recording != null) {
        recording.end();
      }
      if (listener != null) {
        listener.close();
      }
      if (!closed && backend != null) {
        backend.closer().run();
      }
    } finally {
      closed = true;
      OPEN.remove(key, this);
    }
  }
}
