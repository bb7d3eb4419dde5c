package dev.partita.sql.session;

import dev.partita.sql.expr.SequenceAccess;
import dev.partita.store.RequestOptions;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.sequence.Sequence;
import dev.partita.store.sequence.SequenceDef;

/** One database's sequences, for one statement of a session. */
record SessionSequences(SessionDatabase target, SessionState state, RequestOptions options)
    implements SequenceAccess {
  @Override
  public long next(String name) {
    state.checkWritable(target);
    long value = target.store.sequences().next(name, options);
    target.currentValues.put(SequenceDef.key(name), value);
    return value;
  }

  @Override
  public long current(String name) {
    Long value = target.currentValues.get(SequenceDef.key(name));
    if (value == null) {
      throw exists(name)
          ? ErrorCode.NO_CURRENT_VALUE.error(
              "Sequence " + name + " has given this connection no value yet. Call nextval first.")
          : SequenceDef.missing(name);
    }
    return value;
  }

  @Override
  public void set(String name, long value, boolean used) {
    state.checkWritable(target);
    target
        .store
        .sequences()
        .change(
            name,
            old -> {
              if (old == null) {
                throw SequenceDef.missing(name);
              }
              return new Sequence(old.def(), value, used);
            },
            options);
    if (used) {
      target.currentValues.put(SequenceDef.key(name), value);
    }
  }

  @Override
  public boolean exists(String name) {
    return target.store.sequences().find(name, options) != null;
  }

  @Override
  public void forget(String name) {
    target.currentValues.remove(SequenceDef.key(name));
  }
}
