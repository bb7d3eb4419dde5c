package dev.partita.jdbc.internal.result;

import dev.partita.sql.Rows;
import dev.partita.store.error.PartitaException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads rows as they are asked for, and copies one only when it has to look past it. */
public final class StreamingCursor implements ResultCursor {
  private final Rows rows;
  private boolean onRow;
  private boolean ended;
  private @Nullable Lookahead lookahead;
  private @Nullable RuntimeException failure;

  /** What was current before the source moved on, or failed to. */
  private record Lookahead(@Nullable Object[] row, Supplier<@Nullable String> continuation) {}

  public StreamingCursor(Rows rows) {
    this.rows = rows;
  }

  @Override
  public boolean next() {
    if (lookahead == null) {
      advance();
    }
    lookahead = null;
    onRow = found();
    return onRow;
  }

  private void advance() {
    try {
      ended = ended || !rows.next();
    } catch (RuntimeException e) {
      ended = true;
      failure = e;
    }
  }

  /** A failure is repeated, so that a caller who tries again does not take it for the end. */
  private boolean found() {
    if (failure != null) {
      throw failure;
    }
    return !ended;
  }

  @Override
  public void close() {
    rows.close();
  }

  @Override
  public boolean hasNext() {
    if (lookahead == null) {
      lookahead = new Lookahead(onRow ? rows.copyRow() : new Object[0], continuationNow());
      advance();
    }
    return found();
  }

  private Supplier<@Nullable String> continuationNow() {
    try {
      String token = rows.continuation();
      return () -> token;
    } catch (PartitaException e) {
      return () -> {
        throw e;
      };
    }
  }

  @Override
  public @Nullable Object get(int column) {
    return lookahead == null ? rows.get(column) : lookahead.row()[column];
  }

  @Override
  public @Nullable String continuation() {
    return lookahead == null ? rows.continuation() : lookahead.continuation().get();
  }
}
