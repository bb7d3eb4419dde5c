package dev.partita.store.embedded.partition;

import static dev.partita.store.embedded.storage.KeySpace.HASHES;

import com.google.common.math.LongMath;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.Num;
import dev.partita.store.item.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The partitions of a table or a global index. Their ids are 0 and up, with no gaps. Immutable. */
public final class PartitionMap {
  /** Past this many, size and heat split no more: each split writes the whole layout. */
  public static final int MOST_PARTITIONS = 4096;

  private static final int NUMBERS_EACH = 4;

  private final List<Partition> partitions;
  private final long[] starts;

  private PartitionMap(List<Partition> partitions) {
    this.partitions = List.copyOf(partitions);
    this.starts = partitions.stream().mapToLong(Partition::from).toArray();
  }

  /** Equal ranges, dealt to the nodes in turn from one that {@code turn} picks. */
  public static PartitionMap even(int count, int turn) {
    List<Partition> partitions = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      long from = HASHES * i / count;
      partitions.add(
          new Partition(i, from, HASHES * (i + 1) / count, (turn + i) % NodeLoads.COUNT, count));
    }
    return new PartitionMap(partitions);
  }

  /** In hash order. */
  public List<Partition> partitions() {
    return partitions;
  }

  public int count() {
    return starts.length;
  }

  public Partition holding(long hash) {
    // Hashes are random, so this search has no branch for the processor to mispredict.
    int at = 0;
    for (int left = starts.length; left > 1; left -= left / 2) {
      int allOnesIfReached = (int) ((starts[at + left / 2] - hash - 1) >> 63);
      at += (left / 2) & allOnesIfReached;
    }
    return partitions.get(at);
  }

  /** This layout with every partition halved until there are at least {@code needed}. */
  public PartitionMap grownTo(int needed) {
    if (count() >= needed) {
      return this;
    }
    List<Partition> halves = new ArrayList<>();
    int id = count();
    for (Partition old : partitions) {
      long middle = (old.from() + old.to()) / 2;
      if (middle == old.from()) {
        halves.add(old);
      } else {
        halves.addAll(halves(old, middle, id++, (old.node() + count()) % NodeLoads.COUNT));
      }
    }
    return new PartitionMap(halves).grownTo(needed);
  }

  /** This layout with the hashes from {@code at} up in a new partition on {@code node}. */
  public PartitionMap split(Partition old, long at, int node) {
    return replace(old, halves(old, at, count(), node));
  }

  public PartitionMap moved(Partition old, int node) {
    return replace(
        old, List.of(new Partition(old.id(), old.from(), old.to(), node, old.divisor())));
  }

  private static List<Partition> halves(Partition old, long at, int id, int node) {
    long divisor = LongMath.saturatedMultiply(old.divisor(), 2);
    return List.of(
        new Partition(old.id(), old.from(), at, old.node(), divisor),
        new Partition(id, at, old.to(), node, divisor));
  }

  private PartitionMap replace(Partition old, List<Partition> with) {
    List<Partition> changed = new ArrayList<>(partitions);
    int at = changed.indexOf(old);
    changed.remove(at);
    changed.addAll(at, with);
    return new PartitionMap(changed);
  }

  /** Each partition's id, first hash, node and divisor, as one list. */
  public ListValue encode() {
    List<Value> numbers = new ArrayList<>(NUMBERS_EACH * count());
    for (Partition each : partitions) {
      Collections.addAll(
          numbers,
          Num.of(each.id()),
          Num.of(each.from()),
          Num.of(each.node()),
          Num.of(each.divisor()));
    }
    return new ListValue(numbers);
  }

  public static PartitionMap decode(List<Value> encoded) {
    long[] numbers = encoded.stream().mapToLong(value -> ((Num) value).longValue()).toArray();
    List<Partition> partitions = new ArrayList<>();
    for (int i = 0; i < numbers.length; i += NUMBERS_EACH) {
      long to = i + NUMBERS_EACH < numbers.length ? numbers[i + NUMBERS_EACH + 1] : HASHES;
      partitions.add(
          new Partition(
              (int) numbers[i], numbers[i + 1], to, (int) numbers[i + 2], numbers[i + 3]));
    }
    return new PartitionMap(partitions);
  }
}
