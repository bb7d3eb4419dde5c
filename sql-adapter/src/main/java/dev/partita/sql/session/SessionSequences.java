package dev.partita.sql.session;

import dev.partita.sql.expr.SequenceAccess;
import dev.partita.store.RequestOptions;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.sequence.Sequence;
import dev.partita.store.sequence.SequenceDef;

/** One database's sequences, for one statement of a session. */
record SessionSequences(SessionDatabase member, SessionState state, RequestOptions options)
    implements SequenceAccess {
  @Override
  public long next(String name) {
    state.checkWritable(member);
    long value = member.store.sequences().next(name, options);
    member.currentValues.put(SequenceDef.key(name), value);
    return value;
  }

  @Override
  public long current(String name) {
    Long value = member.currentValues.get(SequenceDef.key(name));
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
    state.checkWritable(member);
    member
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
      member.currentValues.put(SequenceDef.key(name), value);
    }
  }

  @Override
  public boolean exists(String name) {
    return member.store.sequences().find(name, options) != null;
  }

  @Override
  public void forget(String name) {
    member.currentValues.remove(SequenceDef.key(name));
  }
}
