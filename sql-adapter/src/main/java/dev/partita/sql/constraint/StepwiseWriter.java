package dev.partita.sql.constraint;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.checkpoint.RowLog;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.write.planning.RedoableChange;
import dev.partita.sql.write.sink.ConflictRetries;
import dev.partita.sql.write.sink.LoggedRows;
import dev.partita.sql.write.sink.Rejection;
import dev.partita.sql.write.sink.RowByRowSink;
import dev.partita.store.item.Item;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows that need not take effect together: those of a NON_ATOMIC statement, and on a cloud
 * store of an import or a TRUNCATE. All are checked first. Then each goes in a transaction with its
 * guard items, in a {@link RowOrder}, so the constraints hold wherever the work is cut off.
 */
public final class StepwiseWriter {
  private final ConstraintEnforcer whole;
  private final ConstraintEnforcer stepwise;
  private final RowByRowSink sink;

  /**
   * A change to make.
   *
   * @param redo works it out again if another connection changes its row, or is null to fail then
   * @param done is told of the change that took effect
   */
  public record Task(
      RowChange change, RedoableChange.@Nullable Redo redo, Consumer<RowChange> done, RowLog log) {
    public Task(RowChange change, RedoableChange.@Nullable Redo redo, Consumer<RowChange> done) {
      this(change, redo, done, RowLog.NONE);
    }

    public Task loggedTo(RowLog other) {
      return new Task(change, redo, done, other);
    }

    /** The deletion of a row, whatever others make of it meanwhile. */
    static Task deleting(Table table, Item row) {
      return new Task(
          RowChange.edit(table, row, null, Set.of()),
          found -> found == null ? null : deleting(table, found).change,
          made -> {});
    }
  }

  public StepwiseWriter(ConstraintEnforcer enforcer, RowByRowSink sink) {
    this.whole = enforcer.live();
    this.stepwise = enforcer.live();
    this.sink = sink;
  }

  public void write(List<Task> tasks) {
    PendingItems stored = whole.stored();
    ChangedRows rows = whole.rows();
    List<Integer> places = rows.addAll(Lists.transform(tasks, Task::change), stored);
    ListMultimap<Integer, Task> byRow = ArrayListMultimap.create();
    IntStream.range(0, tasks.size()).forEach(i -> byRow.put(places.get(i), tasks.get(i)));
    whole.addActions(rows, stored);
    List<List<Integer>> steps = RowOrder.of(whole.links(), rows.all(), whole.rehearse(rows));
    for (List<Integer> step : steps) {
      if (step.size() > 1 || rows.all().get(step.get(0)).moves()) {
        sink.checkInseparable(stepwise.writeSet(part(rows, step), false).changes(), step.size());
      }
    }
    for (List<Integer> step : steps) {
      send(part(rows, step), step.stream().flatMap(row -> byRow.get(row).stream()).toList());
    }
  }

  /** Makes one change, which the store alone checks. */
  public void writeAlone(Task task) {
    send(stepwise.withActions(List.of(task.change), stepwise.stored()), List.of(task));
  }

  private ChangedRows part(ChangedRows rows, List<Integer> positions) {
    ChangedRows part = stepwise.rows();
    positions.forEach(position -> part.add(rows.all().get(position)));
    return part;
  }

  private static LoggedRows logged(List<RowChange> own, List<Task> tasks) {
    LoggedRows logged = new LoggedRows();
    for (int i = 0; i < tasks.size(); i++) {
      logged.add(own.get(i), tasks.get(i).log);
    }
    return logged;
  }

  /** The {@code tasks} are those among the rows, the rest of which come of actions. */
  private void send(ChangedRows first, List<Task> tasks) {
    ConflictRetries retries = new ConflictRetries(stepwise.context());
    ChangedRows rows = first;
    List<RowChange> own = Lists.transform(tasks, Task::change);
    Rejection rejection;
    while ((rejection =
            sink.tryTogether(
                stepwise.writeSet(rows, retries.rejections() > 0).changes(),
                rows.all().size(),
                true,
                logged(own, tasks)))
        != null) {
      RowChange rejected = rejection.change();
      RedoableChange.Redo redo =
          tasks.size() == 1 && own.get(0).isFor(rejected) ? tasks.get(0).redo : null;
      if (tasks.isEmpty()) {
        return; // Its parent's step will find it left behind, and act on it as it is then.
      } else if (redo != null) {
        RowChange again = redo.on(rejection.found());
        if (again == null) {
          return;
        }
        own = List.of(again);
      } else if (own.stream()
          .anyMatch(change -> change.isFor(rejected) && change.mode() != RowChange.Mode.BLIND)) {
        throw RowByRowSink.failure(rejected);
      } else {
        rejected.failIfConstraint();
      }
      if (!retries.again()) {
        throw RowByRowSink.failure(rejected);
      }
      rows = stepwise.withActions(own, stepwise.stored());
    }
    for (int i = 0; i < tasks.size(); i++) {
      tasks.get(i).done.accept(own.get(i));
    }
  }
}
