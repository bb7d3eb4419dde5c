package dev.partita.store.embedded.storage;

import org.mapdb.DataInput2;
import org.mapdb.volume.Volume;

/** Notes how far into a volume MapDB reads, which tells its data from its padding. */
final class MeasuringVolume extends ReadingVolume {
  private final Volume volume;
  private long furthestRead;

  MeasuringVolume(Volume volume) {
    this.volume = volume;
  }

  /** The offset after the last byte that has been read. */
  long furthestRead() {
    return furthestRead;
  }

  @Override
  public long getLong(long offset) {
    return volume.getLong(measure(offset, Long.BYTES));
  }

  @Override
  public int getInt(long offset) {
    return volume.getInt(measure(offset, Integer.BYTES));
  }

  @Override
  public byte getByte(long offset) {
    return volume.getByte(measure(offset, 1));
  }

  @Override
  public void getData(long offset, byte[] target, int start, int length) {
    volume.getData(measure(offset, length), target, start, length);
  }

  @Override
  public DataInput2 getDataInput(long offset, int size) {
    return volume.getDataInput(measure(offset, size), size);
  }

  @Override
  public long length() {
    return volume.length();
  }

  private long measure(long offset, int size) {
    furthestRead = Math.max(furthestRead, offset + size);
    return offset;
  }
}
