package dev.partita.sql.session;

import dev.partita.store.ForwardingStore;
import dev.partita.store.Store;
import dev.partita.store.WaitPolicy;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.table.CatalogChange;

/**
 * A cloud store whose every read and write, with its retries, must end within the connection's
 * network time-out. A definition may take minutes, so only the statement's own time-out bounds it.
 */
record TimedStore(Store untimed, WaitPolicy waitPolicy, NetworkTimeouts timeouts)
    implements ForwardingStore {
  @Override
  public Store store() {
    return untimed.waiting(timeouts.fromNow(waitPolicy));
  }

  @Override
  public Capacity alter(CatalogChange change) {
    return untimed.waiting(waitPolicy).alter(change);
  }

  @Override
  public Store waiting(WaitPolicy other) {
    return new TimedStore(untimed, other, timeouts);
  }
}
