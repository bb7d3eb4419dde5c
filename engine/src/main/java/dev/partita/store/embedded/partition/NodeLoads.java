package dev.partita.store.embedded.partition;

/** How busy each node is, to choose one for a partition. A node is only a name. */
public final class NodeLoads {
  static final int COUNT = 6;

  private final double[] heat = new double[COUNT];
  private final int[] partitions = new int[COUNT];

  /** Counts a partition that has lately consumed {@code units} a second. */
  public void add(int node, double units) {
    heat[node] += units;
    partitions[node]++;
  }

  public void remove(int node, double units) {
    heat[node] -= units;
    partitions[node]--;
  }

  /**
   * The node with the least traffic, and then the fewest partitions. A tie keeps {@code current}.
   */
  public int quietest(int current) {
    int best = current;
    for (int node = 0; node < COUNT; node++) {
      if (heat[node] < heat[best]
          || (heat[node] == heat[best] && partitions[node] < partitions[best])) {
        best = node;
      }
    }
    return best;
  }
}
