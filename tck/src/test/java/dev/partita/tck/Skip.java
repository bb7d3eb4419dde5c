package dev.partita.tck;

import org.opentest4j.TestAbortedException;

/** Ends a test whose store lacks what it needs. The store's {@link SkipList} must expect that. */
public final class Skip extends TestAbortedException {
  private static final long serialVersionUID = 1;

  private final TestStore store;
  private final Need need;

  Skip(TestStore store, Need need) {
    super(need.excuse(store));
    this.store = store;
    this.need = need;
  }

  TestStore store() {
    return store;
  }

  public Need need() {
    return need;
  }
}
