package dev.partita.store.sequence;

/** Values that a process has reserved, and gives without asking again. Its holder guards it. */
public final class SequenceBlock {
  private final Sequence end;
  private long value;
  private boolean used;

  SequenceBlock(long first, Sequence end) {
    this.value = first;
    this.end = end;
  }

  /** The counter past the whole block, which is what must be stored. */
  public Sequence end() {
    return end;
  }

  /** The counter past only the values that were taken. */
  public Sequence position() {
    return new Sequence(end.def(), value, used);
  }

  public boolean isSpent() {
    return used && value == end.value();
  }

  /** The next value of a block that is not spent. */
  public long take() {
    value += used ? end.def().step() : 0;
    used = true;
    return value;
  }
}
