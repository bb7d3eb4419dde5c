package dev.partita.sql.exec;

import dev.partita.sql.advice.Workload;
import dev.partita.sql.txn.LockManager;
import dev.partita.store.Store;
import org.jspecify.annotations.Nullable;

/** A session's databases as one statement reaches them, each by the name of its schema. */
public interface DatabaseAccess {
  /** The schema in which the session looks a bare name up. */
  String currentSchema();

  /** Null for the database of {@link StatementContext#store()}. */
  @Nullable Store other(String schema);

  Workload workload(String schema);

  LockManager locks(String schema);
}
