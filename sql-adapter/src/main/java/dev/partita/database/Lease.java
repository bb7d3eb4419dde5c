package dev.partita.database;

import dev.partita.sql.Deadline;
import dev.partita.sql.Execution;
import dev.partita.sql.session.Database;
import dev.partita.sql.session.Session;
import dev.partita.store.Store;
import dev.partita.store.error.PartitaException;
import java.util.List;

/**
 * Keeps a database open, with those attached to it, for one connection or server. Leases on one URL
 * share the data, the locks and the statement log. Close it once.
 */
public final class Lease implements AutoCloseable {
  private final Session session;
  private final Store store;

  /** The URL's own database comes first. */
  private final List<OpenDatabase> held;

  Lease(Session session, Store store, List<OpenDatabase> held) {
    this.session = session;
    this.store = store;
    this.held = held;
  }

  /** Opens the database, unless this JVM has it open already. */
  public static Lease open(DatabaseUrl url) {
    return OpenDatabase.lease(url, null);
  }

  /** For SQL, with the URL's settings. */
  public Session session() {
    return session;
  }

  /** For requests without SQL. They take no lock and are in no log: see {@link #database}. */
  public Store store() {
    return store;
  }

  /** The locks and the statement log, and further sessions. */
  public Database database() {
    return held.get(0).database;
  }

  /** Whether each of its cloud services answers within so many seconds. Zero is no limit. */
  public boolean isReachable(int seconds) {
    Execution execution = new Execution();
    execution.setTimeoutMillis(seconds * 1000L);
    Deadline deadline = new Deadline(execution);
    try {
      held.forEach(open -> open.backend().ping().accept(deadline));
      return true;
    } catch (PartitaException e) {
      return false;
    }
  }

  @Override
  public void close() {
    try {
      session.close();
    } finally {
      OpenDatabase.release(held);
    }
  }
}
