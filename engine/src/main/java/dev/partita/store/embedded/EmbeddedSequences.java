package dev.partita.store.embedded;

import dev.partita.store.RequestOptions;
import dev.partita.store.Sequences;
import dev.partita.store.sequence.Sequence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sequences as one connection sees them. A new block or a change is committed at once. */
record EmbeddedSequences(EmbeddedEngine service, boolean sync) implements Sequences {
  @Override
  public long next(String name, RequestOptions options) {
    SequenceCounters.Draw draw = service.sequences.next(name);
    // A commit that this thread is making carries the block itself.
    if (draw.startsBlock() && !service.storage.isWriting()) {
      commit(options, () -> {});
    }
    return draw.value();
  }

  @Override
  public @Nullable Sequence find(String name, RequestOptions options) {
    return service.sequences.find(name);
  }

  @Override
  public List<Sequence> all(RequestOptions options) {
    return service.sequences.all();
  }

  @Override
  public void change(String name, Change change, RequestOptions options) {
    List<Change> undo = new ArrayList<>();
    Runnable apply = () -> undo.add(service.sequences.change(name, change));
    if (service.storage.isWriting()) {
      apply.run();
      return;
    }
    try {
      commit(options, apply);
    } catch (RuntimeException e) {
      undo.forEach(each -> service.sequences.change(name, each));
      throw e;
    }
  }

  private void commit(RequestOptions options, Runnable first) {
    service.commit(
        sync,
        service.gate(options),
        writing -> {
          first.run();
          service.sequences.save(writing.commit);
          return true;
        });
  }
}
