package dev.partita.store;

import dev.partita.store.sequence.Sequence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A store's sequences, by name in any case. No transaction undoes what is done to one. */
public interface Sequences {
  /** What becomes of a sequence, where null is none. It may be asked again after a conflict. */
  interface Change {
    @Nullable Sequence apply(@Nullable Sequence old);
  }

  /**
   * The next value. One that a committed write used is never given again, but by a cycle or a
   * restart.
   */
  long next(String name, RequestOptions options);

  @Nullable Sequence find(String name, RequestOptions options);

  List<Sequence> all(RequestOptions options);

  /** Creates, changes or drops a sequence, atomically and durably. */
  void change(String name, Change change, RequestOptions options);
}
