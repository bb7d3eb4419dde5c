package dev.partita.sql.constraint;

import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.txn.DeferredCheck;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.RowId;
import dev.partita.sql.txn.WriteSet;
import dev.partita.sql.write.mutation.Mutation;
import dev.partita.sql.write.mutation.RowExpander;
import dev.partita.sql.write.sink.RowByRowSink;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps constraints through an import, whose files may bring a child before its parent. */
public final class ConstrainedImport {
  private final ConstraintEnforcer enforcer;
  private final Reservation memory;

  /**
   * The values whose parents must be there in the end, each with what names the first row that had
   * it.
   */
  private final Map<DeferredCheck, Runnable> unchecked = new LinkedHashMap<>();

  public ConstrainedImport(StatementContext context, Schema schema) {
    this.enforcer = new ConstraintEnforcer(context, schema).live();
    this.memory = context.reserve();
  }

  /** Whether a put or a delete has a constraint to keep. */
  public boolean concerns(RowChange row) {
    return !row.table().guards().isEmpty()
        || (row.mode() == RowChange.Mode.BLIND && !enforcer.links().to(row.table()).isEmpty());
  }

  /**
   * A new row's mutation, for a store that applies the import whole. Its parents are checked by
   * {@link #checkParents}, which runs {@code recall} before it fails.
   */
  public Mutation expand(RowChange put, Runnable recall) {
    if (put.table().guards().isEmpty()) {
      return RowExpander.expand(enforcer.context(), put);
    }
    WriteSet writes = new WriteSet();
    ChangedRows rows = enforcer.rows();
    rows.add(put);
    GuardWriter guards =
        enforcer.writer(
            writes, enforcer.items(writes), false, each -> each.constraint() instanceof ForeignKey);
    guards.note(rows);
    guards.write();
    for (DeferredCheck check : writes.deferred()) {
      if (unchecked.putIfAbsent(check, recall) == null) {
        memory.add(HeapSize.ofChange(put.result()));
      }
    }
    return RowExpander.expand(enforcer.context(), put, writes.changes());
  }

  /** Follows the last {@link #expand}, once the rows have been written. */
  public void checkParents() {
    unchecked.forEach(
        (check, recall) -> {
          recall.run();
          enforcer.requireStoredParent(enforcer.links().of(check.guards()), check.value());
        });
  }

  /** For a store that takes rows one at a time. */
  public RowWriter writerTo(RowByRowSink sink) {
    return new RowWriter(sink);
  }

  /** Sends each row with its items. One whose parent is missing waits for {@link #finish}. */
  public final class RowWriter {
    private final RowByRowSink sink;
    private final StepwiseWriter steps;
    private final Map<RowId, StepwiseWriter.Task> orphans = new LinkedHashMap<>();

    private RowWriter(RowByRowSink sink) {
      this.sink = sink;
      this.steps = new StepwiseWriter(enforcer, sink);
    }

    public void send(StepwiseWriter.Task task) {
      RowChange row = task.change();
      if (orphans.containsKey(RowId.of(row))) {
        finish();
      }
      // Its parent may be waiting in a batch.
      sink.flush();
      if (row.after() == null) {
        delete(task);
        return;
      }
      try {
        steps.writeAlone(task);
      } catch (PartitaException e) {
        if (e.code() != ErrorCode.FOREIGN_KEY) {
          throw e;
        }
        memory.add(HeapSize.ofChange(row.result()));
        orphans.put(RowId.of(row), task);
      }
    }

    /** The files give only the key, and the items depend on the rest of the row. */
    private void delete(StepwiseWriter.Task task) {
      Item stored = enforcer.stored().get(RowId.of(task.change()));
      if (stored != null) {
        steps.writeAlone(
            StepwiseWriter.Task.deleting(task.change().table(), stored).loggedTo(task.log()));
      }
    }

    /** Whether a row is waiting for its parent. */
    public boolean hasOrphans() {
      return !orphans.isEmpty();
    }

    /** Sends all that is waiting. */
    public void finish() {
      sink.flush();
      steps.write(List.copyOf(orphans.values()));
      orphans.clear();
      memory.release();
    }
  }
}
