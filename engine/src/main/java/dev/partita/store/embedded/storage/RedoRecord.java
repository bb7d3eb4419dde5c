package dev.partita.store.embedded.storage;

import dev.partita.store.item.Item;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the log holds of one commit: enough to make its changes again. */
final class RedoRecord {
  private final BlockWriter changes = new BlockWriter(512);
  private final List<Integer> dropped = new ArrayList<>();

  void put(byte[] key, @Nullable Item item) {
    changes.add(key, item);
  }

  void drop(int space) {
    dropped.add(space);
  }

  /** Adds the changes of {@code later}, which is then spent. */
  void append(RedoRecord later) {
    Block block = new Block(later.changes.finish());
    for (int entry = 0; entry < block.count(); entry++) {
      block.copy(entry, block.key(entry), changes);
    }
    dropped.addAll(later.dropped);
  }

  int size() {
    return changes.size();
  }

  void writeTo(ByteWriter out, Snapshot<?> result) {
    out.putVar(result.sequence()).putVar(result.liveWeight()).putVar(dropped.size());
    dropped.forEach(out::putVar);
    out.putBytes(changes.finish());
  }

  /** The snapshot that follows {@code before} by the record at {@code in}. */
  static <S> Snapshot<S> replay(Snapshot<S> before, ByteReader in) {
    long sequence = in.getVar();
    long liveWeight = in.getVar();
    int[] spaces = new int[in.getLength()];
    Arrays.setAll(spaces, i -> in.getCount());
    Block block = new Block(in.getBytes());
    Contents contents = before.contents();
    for (int entry = 0; entry < block.count(); entry++) {
      contents = contents.with(block.key(entry), block.item(entry));
    }
    for (int space : spaces) {
      contents = contents.without(space);
    }
    return new Snapshot<>(sequence, liveWeight, contents.committedAs(sequence), before.state());
  }
}
