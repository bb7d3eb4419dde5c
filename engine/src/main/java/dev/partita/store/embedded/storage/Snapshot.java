package dev.partita.store.embedded.storage;

/**
 * The contents as of one commit, with the state that the layer above attached to it.
 *
 * @param liveWeight what the live entries weigh, by {@link SortedRun#weigh}
 */
public record Snapshot<S>(long sequence, long liveWeight, Contents contents, S state)
    implements AutoCloseable {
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
