package dev.partita.store.remote;

import dev.partita.store.Patience;
import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.time.InstantSource;

/** A cloud account as a database. Its connections share one client and one copy of the catalog. */
public final class RemoteDatabase implements AutoCloseable {
  private final Service service;
  private final Directory directory;

  private RemoteDatabase(Service service, InstantSource clock) {
    this.service = service;
    this.directory = new Directory(service, clock);
  }

  /**
   * Lists the tables, so that a wrong endpoint or key fails now. It owns {@code service} from here
   * on.
   */
  public static RemoteDatabase open(Service service) {
    return open(service, InstantSource.system());
  }

  static RemoteDatabase open(Service service, InstantSource clock) {
    try {
      RemoteDatabase database = new RemoteDatabase(service, clock);
      database.directory.refresh(Patience.ENDLESS);
      return database;
    } catch (PartitaException e) {
      service.close();
      throw e.code() == ErrorCode.IO ? ErrorCode.CANNOT_OPEN.error(e.getMessage(), e) : e;
    }
  }

  public Store connect() {
    return new RemoteStore(service, directory, Patience.ENDLESS);
  }

  /** Throws unless the service answers. */
  public void ping(Patience patience) {
    directory.ping(patience);
  }

  @Override
  public void close() {
    service.close();
  }
}
