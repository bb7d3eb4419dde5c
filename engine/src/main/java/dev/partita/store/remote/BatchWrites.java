package dev.partita.store.remote;

import dev.partita.store.WaitPolicy;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.error.PartitaException;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Sees a batch of writes through, of which a service may take only some at a time. */
public final class BatchWrites {
  private BatchWrites() {}

  /**
   * Sends the writes, and again after a pause those that are left unprocessed. A failure says how
   * many had been taken.
   *
   * @param billed is told what each request consumed
   */
  public static void send(
      List<Write> writes,
      Function<WriteRequest, WriteResult> store,
      WaitPolicy waitPolicy,
      Consumer<Capacity> billed) {
    List<Write> left = writes;
    Backoff backoff = new Backoff(waitPolicy);
    try {
      while (!left.isEmpty()) {
        WriteResult.Applied applied =
            (WriteResult.Applied) store.apply(new WriteRequest.Batch(left));
        billed.accept(applied.used());
        left = applied.unprocessed();
        if (!left.isEmpty()) {
          backoff.pause();
        }
      }
    } catch (PartitaException e) {
      int taken = writes.size() - left.size();
      throw taken == 0
          ? e
          : e.and(
              "The store had already written %d of the %d rows in the batch that failed."
                  .formatted(taken, writes.size()));
    }
  }
}
