package dev.partita.sql.load;

import dev.partita.store.RequestOptions;
import dev.partita.store.Sequences;
import dev.partita.store.sequence.Sequence;
import dev.partita.store.sequence.SequenceDef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts on copies of a store's sequences, so that trying an import uses up no value. */
final class DryRunSequences implements Sequences {
  private final Sequences real;
  private final Map<String, Sequence> copies = new HashMap<>();

  DryRunSequences(Sequences real) {
    this.real = real;
  }

  @Override
  public long next(String name, RequestOptions options) {
    Sequence sequence = find(name, options);
    if (sequence == null) {
      throw SequenceDef.missing(name);
    }
    Sequence advanced = sequence.reserve(1).end();
    copies.put(SequenceDef.key(name), advanced);
    return advanced.value();
  }

  @Override
  public @Nullable Sequence find(String name, RequestOptions options) {
    return copies.computeIfAbsent(SequenceDef.key(name), key -> real.find(name, options));
  }

  @Override
  public List<Sequence> all(RequestOptions options) {
    return real.all(options);
  }

  @Override
  public void change(String name, Change change, RequestOptions options) {
    copies.put(SequenceDef.key(name), change.apply(find(name, options)));
  }
}
