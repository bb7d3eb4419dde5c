package dev.partita.store.embedded.storage;

/** The contents as of one commit, with the state that the layer above attached to it. */
public final class Snapshot<S> implements AutoCloseable {
  final long sequence;

  /** What the live entries weigh, by {@link SortedRun#weigh}. */
  final long liveWeight;

  private final Contents contents;
  private final S state;

  Snapshot(long sequence, long liveWeight, Contents contents, S state) {
    this.sequence = sequence;
    this.liveWeight = liveWeight;
    this.contents = contents;
    this.state = state;
  }

  public Contents contents() {
    return contents;
  }

  public boolean isAfter(Snapshot<S> other) {
    return sequence > other.sequence;
  }

  public S state() {
    return state;
  }

  /** Holds the files once more, unless the last holder has let go of them. */
  public boolean retain() {
    return contents.runs.retain();
  }

  /** Lets go of the files. Once for each {@link Storage#snapshot} and each {@link #retain}. */
  @Override
  public void close() {
    contents.runs.close();
  }
}
