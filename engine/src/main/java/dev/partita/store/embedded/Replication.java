package dev.partita.store.embedded;

import dev.partita.store.embedded.change.ReplicationOutbox;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import java.util.OptionalLong;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Carries the writes of global tables to their other regions, where the last writer wins. */
final class Replication {
  private final long lag;

  /** When the next write is due. It may be too early, as when that write was never committed. */
  private volatile long dueAt;

  Replication(long lag) {
    this.lag = lag;
  }

  void send(CommitWriter writing, StoredTable from, Key key, @Nullable Item item) {
    ReplicationOutbox.post(
        writing.commit,
        new ReplicationOutbox.Letter(writing.now, from.name(), from.region(), key, item));
    if (lag == 0) {
      deliverDue(writing);
    } else {
      dueAt = Math.min(dueAt, writing.now + lag);
    }
  }

  boolean isDue(long now) {
    return now >= dueAt;
  }

  /** A write from the future was made on a manual clock, before the database was last closed. */
  void deliverDue(CommitWriter writing) {
    OptionalLong next = deliver(writing, at -> at + lag <= writing.now || at > writing.now);
    dueAt = next.isPresent() ? next.getAsLong() + lag : Long.MAX_VALUE;
  }

  /** If {@code table} is global, delivers all that is on its way, and returns true. */
  boolean converge(CommitWriter writing, String table) {
    boolean global = writing.commit.state().copies(table).size() > 1;
    if (global) {
      deliver(writing, at -> true);
    }
    return global;
  }

  private static OptionalLong deliver(CommitWriter writing, LongPredicate due) {
    return ReplicationOutbox.drain(
        writing.commit,
        due,
        letter -> {
          for (StoredTable copy : writing.commit.state().copies(letter.table())) {
            if (!copy.region().equals(letter.region())
                && !ReplicationOutbox.isOvertaken(writing.commit, letter, copy.region())) {
              writing.put(copy, letter.key(), letter.item(), CommitWriter.Cause.REPLICATION);
            }
          }
        });
  }
}
