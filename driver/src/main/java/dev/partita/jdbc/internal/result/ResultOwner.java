package dev.partita.jdbc.internal.result;

import dev.partita.store.limit.Limits;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** What a result needs of the statement that gave it. */
public interface ResultOwner extends Statement {
  /** The session's time zone. */
  ZoneId zone();

  /** Those of a schema's store, or with null the current schema's. */
  Limits limits(@Nullable String schema);

  void checkOpen() throws SQLException;

  /** Cheap enough to ask for each value, since it may miss a close by another thread. */
  boolean connectionWasClosed();

  /** Hears that the caller has closed one of its results. */
  void resultClosed();

  @Override
  boolean isClosed();
}
