package dev.partita.sql.bounds;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.partita.sql.cost.Amounts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/**
 * Where a statement is parsed and planned. That work recurses, here and in Calcite, so a large
 * statement starts again on a thread whose stack holds the deepest that is allowed. Catching the
 * overflow would not do: what is refused would depend on the caller's thread, and an overflow in a
 * class's initializer breaks that class for the whole JVM.
 */
public final class PlanningLimits {
  private static final int MOST_LEVELS = 1000;
  private static final long STACK_BYTES = 64L << 20;

  /** What the caller's own stack is trusted with. */
  private static final int FEW_LEVELS = 16;

  private static final int FEW_STEPS = 2000;

  /** About what one step leaves on the heap until the plan is made. */
  private static final int STEP_BYTES = 160;

  private static final long MOST_STEPS = MemoryBudget.JVM.capacity() / STEP_BYTES;

  private static final ThreadLocal<PlanningLimits> CURRENT = new ThreadLocal<>();

  private final Runnable stopIfAsked;
  private final boolean roomy;
  private boolean outgrown;
  private long steps;

  private PlanningLimits(Runnable stopIfAsked, boolean roomy) {
    this.stopIfAsked = stopIfAsked;
    this.roomy = roomy;
  }

  /** For work that nothing can cancel, unless it is part of other work that can be. */
  public static <T> T run(Supplier<T> work) {
    return run(() -> {}, work);
  }

  /**
   * Runs {@code work}, which may be begun twice.
   *
   * @param stopIfAsked throws once the statement is cancelled or out of time
   */
  public static <T> T run(Runnable stopIfAsked, Supplier<T> work) {
    if (CURRENT.get() != null) {
      return work.get();
    }
    PlanningLimits small = new PlanningLimits(stopIfAsked, false);
    try {
      T result = small.hold(work);
      if (!small.outgrown) {
        return result;
      }
    } catch (RuntimeException e) {
      if (!small.outgrown) {
        throw e;
      }
    }
    FutureTask<T> task = new FutureTask<>(() -> new PlanningLimits(stopIfAsked, true).hold(work));
    new Thread(null, task, "partita-planner", STACK_BYTES).start();
    try {
      return requireNonNull(Uninterruptibles.getUninterruptibly(task));
    } catch (ExecutionException e) {
      Throwable cause = Throwables.getCausalChain(e).get(1);
      Throwables.throwIfUnchecked(cause);
      throw new IllegalStateException(cause);
    }
  }

  private <T> T hold(Supplier<T> work) {
    CURRENT.set(this);
    try {
      return work.get();
    } finally {
      CURRENT.remove();
    }
  }

  /** Called for each token, expression and part of a plan. */
  public static void step() {
    expect(0);
  }

  /** The same, for one that lies inside {@code levels} others. */
  public static void step(int levels) {
    if (levels > MOST_LEVELS) {
      throw tooDeep();
    }
    expect(levels);
  }

  /** The same, where later work may go up to {@code levels} deep and has a bound of its own. */
  public static void expect(int levels) {
    PlanningLimits room = CURRENT.get();
    if (room != null) {
      room.take(levels);
    }
  }

  private void take(int levels) {
    steps++;
    if (!roomy && (levels > FEW_LEVELS || steps > FEW_STEPS)) {
      outgrown = true;
      throw new IllegalStateException("The statement needs a larger stack.");
    }
    stopIfAsked.run();
    checkSize(steps);
  }

  /** Fails for a statement of more steps, or of more literals, than there is room to plan. */
  public static void checkSize(long steps) {
    if (steps > MOST_STEPS) {
      throw ErrorCode.LIMIT.error(
          "The statement is too large to plan in the %s that statements may hold. Split it into smaller statements, or raise -Xmx."
              .formatted(Amounts.bytes(MemoryBudget.JVM.capacity())));
    }
  }

  public static PartitaException tooDeep() {
    return ErrorCode.LIMIT.error(
        "Brackets, expressions, subqueries and views may nest %d levels deep, and a + b + c is two. Flatten the statement, or split it."
            .formatted(MOST_LEVELS));
  }
}
