package dev.partita.sql.access;

import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.Subplan;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.RunConstant;
import dev.partita.sql.function.SequenceFunctions;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Tests a read's conditions in turn, and decodes each column only when a condition needs it. Most
 * items of a scan fail the first, and cost one column.
 */
public final class RowFilter {
  /** A condition, and the columns that it is the first to read. */
  private record Stage(RowDecoder.Field[] fields, Expr condition) {}

  private final RowDecoder decoder;

  /** Those that the key's own tests read, and those that must fit whatever the filter says. */
  private final RowDecoder.Field[] first;

  private final List<ColumnTest> keyTests;
  private final Stage[] stages;
  private final RowDecoder.Field[] rest;

  RowFilter(RowDecoder decoder, List<ColumnTest> keyTests, List<Expr> filter) {
    this.decoder = decoder;
    this.keyTests = keyTests;
    List<RowDecoder.Field> left = new ArrayList<>(List.of(decoder.fields()));
    Set<Integer> keySlots = Expr.slotsOf(keyTests.stream().map(ColumnTest::condition).toList());
    this.first = take(left, field -> field.mustFit() || keySlots.contains(field.slot()));
    this.stages = new Stage[filter.size()];
    for (int i = 0; i < stages.length; i++) {
      Expr condition = filter.get(i);
      Set<Integer> slots = condition.slots();
      stages[i] = new Stage(take(left, field -> slots.contains(field.slot())), hoisted(condition));
    }
    this.rest = take(left, field -> true);
  }

  private static RowDecoder.Field[] take(
      List<RowDecoder.Field> from, Predicate<RowDecoder.Field> wanted) {
    RowDecoder.Field[] taken = from.stream().filter(wanted).toArray(RowDecoder.Field[]::new);
    from.removeIf(wanted);
    return taken;
  }

  /** A subquery keeps its results under its own identity, and a sequence moves during a run. */
  private static Expr hoisted(Expr condition) {
    return !Subplan.in(List.of(condition)).isEmpty() || SequenceFunctions.areUsedIn(condition)
        ? condition
        : RunConstant.hoist(condition);
  }

  /**
   * How many conditions an item passes before one fails, or -1 if it fails a test of the key. If it
   * passes all, its whole row is in the slots.
   */
  int test(QueryExecution run, Item item) {
    run.slots[decoder.itemSlot()] = item;
    decoder.load(run, item, first);
    for (int i = 0; i < keyTests.size(); i++) {
      if (!keyTests.get(i).condition().test(run)) {
        return -1;
      }
    }
    for (int i = 0; i < stages.length; i++) {
      decoder.load(run, item, stages[i].fields);
      if (!stages[i].condition.test(run)) {
        return i;
      }
    }
    decoder.load(run, item, rest);
    return stages.length;
  }

  /**
   * Whether an item that has just failed passes those of the conditions that are {@code among}, by
   * their positions. One that the filter did not reach may be an error, which counts as a pass.
   */
  boolean passesOthers(QueryExecution run, Item item, int failed, int[] among) {
    if (among.length == stages.length) {
      return false;
    }
    int loaded = failed + 1;
    try {
      for (int position : among) {
        for (; loaded <= position; loaded++) {
          decoder.load(run, item, stages[loaded].fields);
        }
        if (position == failed || (position > failed && !stages[position].condition.test(run))) {
          return false;
        }
      }
      return true;
    } catch (PartitaException skippedByTheFilter) {
      return true;
    }
  }
}
