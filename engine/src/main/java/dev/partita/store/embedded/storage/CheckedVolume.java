package dev.partita.store.embedded.storage;

import java.nio.ByteBuffer;
import org.mapdb.DataInput2;

/**
 * A sorted file as MapDB reads it. Each sector's checksum is tested before its first use, so MapDB
 * never sees a damaged byte, whether of our data or of its own structure.
 */
final class CheckedVolume extends ReadingVolume {
  private static final int SECTOR_BYTES = 4096;

  private final FileStore fileStore;
  private final long number;
  private final ByteBuffer bytes;
  private final int covered;

  /** Threads may race here; at worst a sector is checked twice. */
  private final boolean[] checked;

  /** Takes a file whose first {@code covered} bytes are followed by their checksums. */
  CheckedVolume(FileStore fileStore, long number, ByteBuffer bytes, int covered) {
    this.fileStore = fileStore;
    this.number = number;
    this.bytes = bytes;
    this.covered = covered;
    this.checked = new boolean[sectors(covered)];
  }

  static int lengthWithChecksums(int covered) {
    return covered + Integer.BYTES * sectors(covered);
  }

  static void appendChecksums(FileStore fileStore, long number, byte[] file, int covered) {
    ByteBuffer checksums = ByteBuffer.wrap(file).position(covered);
    for (int start = 0; start < covered; start += SECTOR_BYTES) {
      int length = Math.min(SECTOR_BYTES, covered - start);
      checksums.putInt(fileStore.checksum(number, start, file, start, length));
    }
  }

  private static int sectors(int covered) {
    return (covered + SECTOR_BYTES - 1) / SECTOR_BYTES;
  }

  @Override
  public long getLong(long offset) {
    return bytes.getLong(check(offset, Long.BYTES));
  }

  @Override
  public int getInt(long offset) {
    return bytes.getInt(check(offset, Integer.BYTES));
  }

  @Override
  public byte getByte(long offset) {
    return bytes.get(check(offset, 1));
  }

  @Override
  public void getData(long offset, byte[] target, int start, int length) {
    bytes.get(check(offset, length), target, start, length);
  }

  @Override
  public long length() {
    return covered;
  }

  @Override
  public DataInput2 getDataInput(long offset, int size) {
    return new DataInput2.ByteBuffer(bytes, check(offset, size));
  }

  void verifyAll() {
    check(0, covered);
  }

  private int check(long offset, int size) {
    int start = (int) offset;
    for (int sector = start / SECTOR_BYTES; sector <= (start + size - 1) / SECTOR_BYTES; sector++) {
      if (!checked[sector]) {
        verify(sector);
      }
    }
    return start;
  }

  private void verify(int sector) {
    int start = sector * SECTOR_BYTES;
    // A copy, since the JVM survives a disk error in a copy from a mapping but not in a checksum.
    byte[] copy = new byte[Math.min(SECTOR_BYTES, covered - start)];
    boolean good;
    try {
      bytes.get(start, copy);
      int expected = bytes.getInt(covered + Integer.BYTES * sector);
      good = fileStore.checksum(number, start, copy, 0, copy.length) == expected;
    } catch (InternalError unreadable) {
      throw fileStore.failure(unreadable);
    }
    if (!good) {
      throw fileStore.damaged(FileNames.sorted(number), "fails its checksum at byte " + start);
    }
    checked[sector] = true;
  }
}
