package dev.partita.sql.write.sink;

import dev.partita.sql.exec.StatementContext;
import dev.partita.store.limit.Ability;
import dev.partita.store.remote.Backoff;
import org.jspecify.annotations.Nullable;

/** Paces the attempts at a write that other connections keep getting in the way of. */
public final class ConflictRetries {
  /** One that is rejected even then reads something out of date, and must not go on for ever. */
  public static final int MOST_ATTEMPTS = 100;

  /** Pauses longer than these would leave a writer behind all those that have just arrived. */
  private static final int DOUBLINGS = 6;

  private final StatementContext context;
  private @Nullable Backoff backoff;
  private int rejections;

  public ConflictRetries(StatementContext context) {
    this.context = context;
  }

  public int rejections() {
    return rejections;
  }

  /**
   * Notes a rejection, and says whether to try again. After the first it pauses, unless the store
   * can keep the other writers out.
   */
  public boolean again() {
    if (++rejections == MOST_ATTEMPTS) {
      return false;
    } else if (rejections > 1 && !context.store().limits().can(Ability.BULK_WRITES)) {
      if (backoff == null || backoff.pauses() == DOUBLINGS) {
        backoff = new Backoff(context.deadline());
      }
      backoff.pause();
    }
    return true;
  }
}
