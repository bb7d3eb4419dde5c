package dev.partita.store.embedded;

import com.google.common.reflect.Reflection;
import dev.partita.store.Store;
import dev.partita.store.embedded.storage.Disk;
import dev.partita.store.embedded.storage.LocalDisk;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Works through a {@link Ledger} until it is killed. It notes how far it is in a mapped file, which
 * the kill leaves as it was at that instant: the last step acknowledged, then a flag for each
 * phase.
 */
final class LedgerProcess {
  /** A flush or a merge is counted only from its first new file until its manifest is renamed. */
  enum Phase {
    RECOVERY,
    COMMIT,
    FLUSH,
    MERGE,
    BACKFILL;

    @SuppressWarnings("EnumOrdinal") // Both processes run this very class.
    int flag() {
      return Integer.BYTES + ordinal();
    }
  }

  static final int NOTE_BYTES = Integer.BYTES + Phase.values().length;

  private final Thread main = Thread.currentThread();
  private final ByteBuffer notes;
  private final Phase aim;
  private final AtomicInteger countdown;

  private LedgerProcess(ByteBuffer notes, Phase aim, int countdown) {
    this.notes = notes;
    this.aim = aim;
    this.countdown = new AtomicInteger(countdown);
  }

  /**
   * The directory, the notes, whether to sync, a phase, and at which event in it to print a line.
   */
  public static void main(String[] args) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(args[1], "rw")) {
      ByteBuffer notes = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, NOTE_BYTES);
      new LedgerProcess(notes, Phase.valueOf(args[3]), Integer.parseInt(args[4]))
          .run(LocalDisk.at(Path.of(args[0])), Boolean.parseBoolean(args[2]));
    }
  }

  private void run(Disk disk, boolean sync) throws IOException {
    Disk watched = Reflection.newProxy(Disk.class, (proxy, call, args) -> watch(disk, call, args));
    enter(Phase.RECOVERY);
    Store store = Ledger.open(watched).connect(new StoreOptions(sync, null));
    leave(Phase.RECOVERY);
    if (aim == Phase.RECOVERY) {
      System.out.println();
    }
    for (int n = notes.getInt(0) + 1, end = n + 500; n < end; n++) {
      Phase phase = n % Ledger.CYCLE == Ledger.CREATES_INDEX ? Phase.BACKFILL : Phase.COMMIT;
      enter(phase);
      Ledger.step(store, n);
      leave(phase);
      notes.putInt(0, n);
    }
    // It ends by itself if the process that should kill it does.
    System.out.println();
    System.in.read();
  }

  private Object watch(Disk disk, Method call, Object[] args) throws ReflectiveOperationException {
    Phase phase = Thread.currentThread() == main ? Phase.FLUSH : Phase.MERGE;
    if (notes.get(Phase.RECOVERY.flag()) != 0 && phase == Phase.FLUSH) {
      enter(Phase.RECOVERY);
    } else if (call.getName().equals("open")) {
      enter(phase);
    }
    Object result = call.invoke(disk, args);
    if (call.getName().equals("rename")) {
      leave(phase);
    }
    return result;
  }

  private void enter(Phase phase) {
    notes.put(phase.flag(), (byte) 1);
    if (phase == aim && countdown.decrementAndGet() == 0) {
      System.out.println();
    }
  }

  private void leave(Phase phase) {
    notes.put(phase.flag(), (byte) 0);
  }
}
