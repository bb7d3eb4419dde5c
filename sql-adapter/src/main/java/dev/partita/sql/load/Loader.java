package dev.partita.sql.load;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.hash.Hashing;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.checkpoint.RowLog;
import dev.partita.sql.constraint.ConstrainedImport;
import dev.partita.sql.constraint.ConstraintRehearsal;
import dev.partita.sql.constraint.StepwiseWriter;
import dev.partita.sql.ddl.CreateRollback;
import dev.partita.sql.ddl.DdlExecutor;
import dev.partita.sql.exec.Failures;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.parse.Parser;
import dev.partita.sql.txn.Purpose;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.RowId;
import dev.partita.sql.type.Attributes;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.write.mutation.RowExpander;
import dev.partita.sql.write.sink.AtomicSink;
import dev.partita.sql.write.sink.Rejection;
import dev.partita.sql.write.sink.RowByRowSink;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Value;
import dev.partita.store.limit.Ability;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Adds rows to tables: all or none where the store can, and elsewhere only once every row has been
 * checked. The caller keeps this database's other writers out meanwhile.
 */
public final class Loader {
  private final StatementContext context;
  private final Supplier<Schema> schema;
  private final Consumer<String> warnings;
  private final RowCounts counts = new RowCounts();
  private @Nullable ImportCheckpoint checkpoint;

  /** Whether a failure has left rows in a store that cannot take them back. */
  private boolean hasLeftRows;

  /** One reading of the rows. */
  public interface Rows extends Iterator<ImportRow>, AutoCloseable {
    @Override
    void close();
  }

  /** {@code warnings} may be given the same one at each reading. */
  public Loader(StatementContext context, Supplier<Schema> schema, Consumer<String> warnings) {
    this.context = context;
    this.schema = schema;
    this.warnings = warnings;
  }

  /** The stored form, in a column of this type, of an SQL expression that names no column. */
  public static @Nullable Value evaluate(
      StatementContext context, Schema schema, String sql, SqlType type) {
    Binder binder = new Binder(schema);
    Expr expression = binder.values(List.of(Parser.expression(sql))).get(0);
    QueryExecution run = new QueryExecution(context, binder.slotCount(), new Object[0]);
    Object value = Cast.convert(expression.eval(run), expression.type(), type, run.zone());
    return value == null ? null : Attributes.encode(type, value);
  }

  /** How often it reads rows that have no fault. */
  public int readings() {
    return isAtomic() ? 1 : 2;
  }

  /** Whether the store takes all the rows or none. */
  public boolean isAtomic() {
    return context.store().limits().can(Ability.BULK_WRITES);
  }

  /**
   * Creates the tables and adds the rows. A failure takes the new tables away again, unless another
   * run could go on with the rows that they have.
   *
   * @param onlyAdds whether every row's action is {@link RowAction#FAIL}
   * @param resumed of no use to a store that takes all the rows or none
   */
  public RowCounts load(
      List<Definition.CreateTable> tables,
      Supplier<Rows> rows,
      boolean onlyAdds,
      @Nullable ImportCheckpoint resumed) {
    checkpoint = isAtomic() ? null : resumed;
    Set<String> drawing = isAtomic() ? Set.of() : rehearse(tables, rows);
    List<String> created = new ArrayList<>();
    Predicate<Table> lacksKeys =
        table ->
            !isAtomic()
                && !drawing.contains(table.name())
                && (checkpoint == null
                    ? created.contains(table.name())
                    : checkpoint.hasCreated(table));
    try {
      for (Definition.CreateTable table : tables) {
        if (checkpoint != null) {
          checkpoint.checkNotDropped(table.name().get(table.name().size() - 1));
        }
        new DdlExecutor(context, schema.get()).run(table);
        Table made = schema.get().table(table.name());
        created.add(made.name());
        if (checkpoint != null) {
          checkpoint.created(made);
        }
      }
      read(
          context,
          schema.get(),
          rows,
          isAtomic() && onlyAdds ? this::writeAtOnce : puts -> writeOneByOne(puts, lacksKeys));
      return counts;
    } catch (RuntimeException | Error failure) {
      if (checkpoint != null) {
        throw Failures.of(failure).and("Run the same command to go on from its checkpoint.");
      } else if (hasLeftRows && !created.isEmpty() && drawing.isEmpty()) {
        throw Failures.of(failure)
            .and(
                "The new %s kept: %s. To add the rest, import again%s."
                    .formatted(
                        created.size() == 1 ? "table was" : "tables were",
                        String.join(", ", created),
                        onlyAdds ? " with --on-conflict skip" : ""));
      }
      throw CreateRollback.created(context, created, failure);
    }
  }

  private void read(
      StatementContext in, Schema definitions, Supplier<Rows> rows, Consumer<ImportPuts> use) {
    try (Rows reading = rows.get()) {
      ImportPuts puts = new ImportPuts(in, definitions, warnings, reading);
      try {
        use.accept(puts);
      } catch (PartitaException e) {
        throw puts.placed(e);
      }
    }
  }

  private void writeAtOnce(ImportPuts puts) {
    ConstrainedImport constraints = new ConstrainedImport(context, schema.get());
    Rejection rejection =
        new AtomicSink(context)
            .load(
                () -> Iterators.transform(puts, put -> constraints.expand(put, puts.reminder())),
                null);
    if (rejection != null && rejection.change().purpose() instanceof Purpose.OfConstraint) {
      throw RowByRowSink.failure(rejection.change());
    } else if (rejection != null) {
      Table table = rejection.change().table();
      Key key = rejection.change().key();
      Page stored =
          context
              .store()
              .read(new Read.Get(table.name(), key, Consistency.STRONG), context.options());
      context.meter().used(stored.used());
      throw repeated(table, key, stored.items().isEmpty());
    }
    constraints.checkParents();
  }

  /** Puts into a table that is sure to lack their keys go in batches. */
  private void writeOneByOne(ImportPuts puts, Predicate<Table> lacksKeys) {
    RowByRowSink sink = RowByRowSink.parallel(context);
    ConstrainedImport constraints = new ConstrainedImport(context, schema.get());
    ConstrainedImport.RowWriter guarded = constraints.writerTo(sink);
    try {
      while (puts.hasNext()) {
        RowChange put = requireNonNull(puts.next());
        if (checkpoint != null && !checkpoint.admits(put, puts.action(), puts.generatedKey())) {
          counts.earlier.add(put.table().label());
          continue;
        }
        RowLog log = checkpoint == null ? RowLog.NONE : checkpoint.log();
        boolean batched = lacksKeys.test(put.table()) && !constraints.concerns(put);
        StepwiseWriter.Task task = task(put, puts);
        if (batched && puts.action() == RowAction.FAIL) {
          sink.send(RowExpander.expand(context, blind(put)), null, task.done(), log);
        } else if (constraints.concerns(task.change())) {
          guarded.send(task.loggedTo(log));
        } else {
          sink.send(RowExpander.expand(context, task.change()), task.redo(), task.done(), log);
        }
        if (checkpoint != null && checkpoint.isMilestoneDue() && !guarded.hasOrphans()) {
          sink.flush();
          checkpoint.recordMilestone();
        }
      }
      guarded.finish();
    } catch (RuntimeException e) {
      sink.stop();
      hasLeftRows = !isAtomic() && !sink.isClean();
      throw isAtomic()
          ? e
          : Failures.of(e)
              .and(
                  "Rows go to this store %sin the order of the files. %s"
                      .formatted(context.pacesWrites() ? "roughly " : "", sink.progress()));
    }
  }

  /** The latest row, with what becomes of it if it meets another with its key. */
  private StepwiseWriter.Task task(RowChange row, ImportPuts puts) {
    Table table = row.table();
    RowAction action = puts.action();
    if (action != RowAction.FAIL && action != RowAction.SKIP) {
      if (action == RowAction.DELETE) {
        counts.deleted.add(table.label());
      }
      return new StepwiseWriter.Task(blind(row), null, made -> {});
    }
    Runnable recall = puts.reminder();
    return new StepwiseWriter.Task(
        row,
        found -> {
          if (action == RowAction.FAIL) {
            recall.run();
            throw repeated(table, row.key(), false);
          }
          counts.skipped.add(table.label());
          return null;
        },
        made -> {});
  }

  private static RowChange blind(RowChange row) {
    return new RowChange(row.table(), RowChange.Mode.BLIND, row.key(), null, row.after(), Set.of());
  }

  /**
   * Checks every row, and that no two share a key. That takes eight bytes a row, and another
   * reading if two keys have one hash. Returns the tables that have rows whose keys are not yet
   * known.
   */
  private Set<String> rehearse(List<Definition.CreateTable> tables, Supplier<Rows> rows) {
    DryRunStore store = new DryRunStore(context.store(), schema.get());
    StatementContext trial = context.on(store, context.options());
    tables.forEach(table -> new DdlExecutor(trial, store.schema()).run(table));
    Set<String> drawing = new HashSet<>();
    ConstraintRehearsal constraints =
        new ConstraintRehearsal(
            trial,
            store.schema(),
            guards -> true,
            table -> schema.get().home().outline(table.name()) != null);
    LongStream.Builder hashes = LongStream.builder();
    readEach(
        trial,
        store.schema(),
        rows,
        (put, puts) -> {
          RowExpander.expand(trial, put);
          if (put.after() != null) {
            constraints.note(
                put.table(), put.result(), puts.generatedKey(), puts.action() != RowAction.FAIL);
          }
          if (puts.generatedKey()) {
            drawing.add(put.table().name());
          } else {
            hashes.add(hash(put));
          }
        });
    long[] shared = ConstraintRehearsal.repeated(hashes);
    if (shared.length > 0) {
      readEach(trial, store.schema(), rows, repeatFinder(shared));
    }
    BiConsumer<Table, Item> check = constraints.secondReading();
    if (check != null) {
      readEach(
          trial,
          store.schema(),
          rows,
          (put, puts) -> {
            if (put.after() != null) {
              check.accept(put.table(), put.result());
            }
          });
    }
    return drawing;
  }

  private void readEach(
      StatementContext in,
      Schema definitions,
      Supplier<Rows> rows,
      BiConsumer<RowChange, ImportPuts> use) {
    read(in, definitions, rows, puts -> puts.forEachRemaining(put -> use.accept(put, puts)));
  }

  private static BiConsumer<RowChange, ImportPuts> repeatFinder(long[] sortedHashes) {
    Set<RowId> seen = new HashSet<>();
    return (put, puts) -> {
      if (!puts.generatedKey()
          && Arrays.binarySearch(sortedHashes, hash(put)) >= 0
          && !seen.add(RowId.of(put))
          && puts.action() == RowAction.FAIL) {
        throw repeated(put.table(), put.key(), true);
      }
    };
  }

  private static long hash(RowChange put) {
    return Hashing.murmur3_128().hashUnencodedChars(put.table().name() + put.key()).asLong();
  }

  private static PartitaException repeated(Table table, Key key, boolean inTheFiles) {
    return ErrorCode.DUPLICATE_KEY.error(
        (inTheFiles
                ? "An earlier row for table %s also has the key (%s) = %s. Remove one, choose a key that tells them apart, or give --on-conflict."
                : "Table %s already has a row with the key (%s) = %s. Remove one, import into another table, or give --on-conflict.")
            .formatted(
                table.name(), String.join(", ", table.key().names()), table.key().describe(key)));
  }
}
