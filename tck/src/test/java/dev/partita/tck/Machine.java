package dev.partita.tck;

import org.opentest4j.TestAbortedException;

/** Skips that differ from one machine to the next, such as for want of Node. No list holds them. */
public final class Machine {
  private Machine() {}

  /** Ends the test here, as skipped, unless this machine is fit for it. */
  public static void assume(boolean fit, String otherwise) {
    if (!fit) {
      throw new Unfit(otherwise);
    }
  }

  static final class Unfit extends TestAbortedException {
    private static final long serialVersionUID = 1;

    private Unfit(String message) {
      super(message);
    }
  }
}
