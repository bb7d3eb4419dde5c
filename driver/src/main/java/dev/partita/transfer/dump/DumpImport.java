package dev.partita.transfer.dump;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.partita.jdbc.TransferResult;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.exec.Failures;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.load.ImportRow;
import dev.partita.sql.load.Loader;
import dev.partita.sql.load.RowAction;
import dev.partita.sql.load.RowCounts;
import dev.partita.sql.session.Session;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.limit.Ability;
import dev.partita.store.sequence.Sequence;
import dev.partita.transfer.dump.DumpStep.Stage;
import dev.partita.transfer.source.InputFile;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Imports SQL dumps. They are read once for their statements, so that each table is created with
 * its key, and again for their rows.
 */
public final class DumpImport {
  private static final Pattern HEADING =
      Pattern.compile(
          "(--\\s*)+(PostgreSQL database|H2 \\d|MySQL dump|MariaDB dump)|PRAGMA foreign_keys");

  private final Session session;
  private final StatementContext context;
  private final List<InputFile> files;
  private final DumpPlan plan;
  private final Multiset<DumpName> rowCounts = LinkedHashMultiset.create();
  private final Set<DumpName> skipping = new HashSet<>();
  private final List<DumpStep> steps;

  /** The steps that have made something new, last first. */
  private final Deque<DumpStep> made = new ArrayDeque<>();

  /** The sequences that steps may have changed, as they were, by their stored names. */
  private final Map<String, Optional<Sequence>> sequences = new HashMap<>();

  /** Reads the files' statements. {@code advanced} is told of the bytes read since it last was. */
  public DumpImport(
      Session session,
      StatementContext context,
      List<InputFile> files,
      Consumer<String> warnings,
      LongConsumer advanced) {
    this.session = session;
    this.context = context;
    this.files = files;
    this.plan = new DumpPlan(warnings);
    files.forEach(file -> readAhead(file, advanced));
    this.steps = plan.steps();
  }

  /** By its name, or by the heading that the tools write. */
  public static boolean isDump(InputFile file) {
    if (file.name().extension().matches("csv|tsv|json|jsonl|ndjson")) {
      return false;
    }
    InputFile undecoded = new InputFile(file.path(), StandardCharsets.ISO_8859_1, file.warnings());
    String start = file.attempt(() -> undecoded.start(100)).toString();
    if (start.startsWith("PGDMP")) {
      throw ErrorCode.NOT_SUPPORTED
          .error("This is pg_dump's custom format. Import what pg_restore -f dump.sql makes of it.")
          .at(file.place(0));
    }
    return file.name().extension().equals("sql") || HEADING.matcher(start).lookingAt();
  }

  private void readAhead(InputFile file, LongConsumer advanced) {
    try (DumpReader reader = DumpReader.open(file)) {
      DumpReader.Entry entry = reader.next(advanced);
      if (entry == null && file.size() == 0) {
        throw ErrorCode.BAD_VALUE
            .error("The file is empty. Make the dump again.")
            .at(file.place(0));
      }
      for (; entry != null; entry = reader.next(advanced)) {
        if (entry instanceof DumpReader.Values row) {
          rowCounts.add(row.table());
        } else if (entry instanceof DumpReader.SkipsConflicts insert) {
          skipping.add(insert.table());
        } else {
          try {
            plan.read(reader.place(), ((DumpReader.Words) entry).tokens());
          } catch (PartitaException e) {
            throw e.at(reader.place().toString());
          }
        }
      }
    }
  }

  /** Whether no INSERT says ON CONFLICT. */
  public boolean onlyAdds() {
    return skipping.isEmpty();
  }

  /** Creates the tables, runs {@code loading}, and adds the indexes, constraints and views. */
  public <T> T around(Supplier<T> loading) {
    try {
      steps.stream().filter(step -> step.stage().precedesRows()).forEach(this::run);
      T loaded = loading.get();
      steps.stream().filter(step -> !step.stage().precedesRows()).forEach(this::run);
      return loaded;
    } catch (RuntimeException failure) {
      throw undone(Failures.of(failure));
    }
  }

  private boolean isAtomic() {
    return context.store().limits().can(Ability.BULK_WRITES);
  }

  private void run(DumpStep step) {
    try {
      boolean isNew = isNew(step);
      boolean hasSequence = step.stage().mayChangeSequence() && rememberSequence(step.subject());
      if (step.stage() == Stage.DROP && !isNew && !isAtomic()) {
        throw ErrorCode.NOT_SUPPORTED.error(
            "The dump drops %s, which this store could not undo if the import failed. Drop it yourself first."
                .formatted(step.subject()));
      } else if (step.stage() == Stage.SETVAL) {
        Loader.evaluate(context, session.schema(), step.sql(), SqlType.BIGINT);
      } else if (step.stage() != Stage.DROP || !isNew || hasSequence) {
        session.defineWithin(context, step.sql(), step.place().line());
      }
      if (isNew && step.stage() != Stage.DROP) {
        made.push(step);
      }
    } catch (PartitaException e) {
      if (!mayPass(step, e.code())) {
        throw e.at(step.place().toString());
      }
      step.place().warn(step.label() + " was left out. " + e.getMessage());
    }
  }

  /** Whether it names a table, a view, a type or a schema of its own that does not yet exist. */
  private boolean isNew(DumpStep step) {
    Schema schema = session.schema();
    return switch (step.stage()) {
      case SCHEMA -> schema.exactSchema(step.subject().schema()) == null;
      case TYPE -> true;
      case DROP, TABLE, VIEW -> schema.find(step.subject().path()) == null;
      default -> false;
    };
  }

  /** Notes how a sequence of this name stands, and says whether there is one. */
  private boolean rememberSequence(DumpName name) {
    Schema schema = session.schema();
    return schema.exactSchema(name.schema()) != null
        && sequences
            .computeIfAbsent(
                schema.storedName(name.schema(), name.name()),
                stored ->
                    Optional.ofNullable(
                        context.store().sequences().find(stored, context.options())))
            .isPresent();
  }

  /**
   * What Partita cannot define is left out. Rows that break a rule, or a store that fails, are not.
   */
  private static boolean mayPass(DumpStep step, ErrorCode failure) {
    String state = failure.sqlState();
    return step.stage().isOptional()
        && (state.matches("HYC00|42(?!501).*|22.*|54000")
            || (state.startsWith("23") && step.stage() == Stage.UNCHECKED_RULE));
  }

  /** The embedded store takes back all but the sequences by itself. */
  private PartitaException undone(PartitaException failure) {
    try {
      for (DumpStep step : isAtomic() ? List.<DumpStep>of() : made) {
        String name =
            step.stage() == Stage.SCHEMA
                ? DumpToken.quoted(step.subject().name())
                : step.subject().sql();
        session.defineWithin(
            context,
            "DROP %s IF EXISTS %s CASCADE".formatted(step.stage(), name),
            step.place().line());
      }
      sequences.forEach(
          (name, was) ->
              context.store().sequences().change(name, now -> was.orElse(null), context.options()));
    } catch (PartitaException e) {
      return failure.and("What the dump had created could not all be dropped: " + e.getMessage());
    }
    return isAtomic() || made.isEmpty()
        ? failure
        : failure.and("What the dump had created was then dropped, with any rows.");
  }

  /** The rows of each table, and whether the dump has created it. */
  public List<TransferResult.Count> counts(RowCounts unwritten) {
    Map<DumpName, Long> rows = new LinkedHashMap<>();
    Set<DumpName> created = new HashSet<>();
    for (DumpStep step : steps) {
      if (step.stage() == Stage.TABLE) {
        rows.put(step.subject(), 0L);
        if (made.contains(step)) {
          created.add(step.subject());
        }
      }
    }
    rowCounts.forEachEntry(
        (table, count) -> rows.merge(plan.holderOf(table), (long) count, Long::sum));
    return rows.entrySet().stream()
        .map(
            each ->
                new TransferResult.Count(
                    each.getKey().toString(),
                    each.getValue() - unwritten.of(session.schema().table(each.getKey().path())),
                    created.contains(each.getKey())))
        .toList();
  }

  /** A reading of the rows, which do {@code onConflict} unless their INSERT says otherwise. */
  public Loader.Rows rows(RowAction onConflict, LongConsumer advanced) {
    return new DumpRows(onConflict, advanced);
  }

  /** One reading of the rows, whose tables exist by then. */
  private final class DumpRows extends AbstractIterator<ImportRow> implements Loader.Rows {
    private final Schema schema = session.schema();
    private final Iterator<InputFile> rest = files.iterator();
    private final RowAction onConflict;
    private final LongConsumer advanced;
    private @Nullable DumpReader reader;

    DumpRows(RowAction onConflict, LongConsumer advanced) {
      this.onConflict = onConflict;
      this.advanced = advanced;
    }

    @Override
    protected @Nullable ImportRow computeNext() {
      while (reader != null || rest.hasNext()) {
        DumpReader current = reader == null ? DumpReader.open(rest.next()) : reader;
        reader = current;
        DumpReader.Entry entry = current.next(advanced);
        if (entry instanceof DumpReader.Values row) {
          try {
            return row(row, current.place().toString());
          } catch (PartitaException e) {
            throw e.at(current.place().toString());
          }
        } else if (entry == null) {
          close();
        }
      }
      return endOfData();
    }

    private ImportRow row(DumpReader.Values row, String place) {
      List<String> table = plan.holderOf(row.table()).path();
      List<String> columns =
          row.columns().isEmpty()
              ? schema.table(table).columns().stream()
                  .filter(column -> column.role() != Column.Role.EXTRA)
                  .map(Column::name)
                  .toList()
              : row.columns();
      if (columns.size() != row.values().size()) {
        throw ErrorCode.BAD_VALUE.error(
            "This row of table %s has %s for %s. Correct it, or make the dump again."
                .formatted(
                    row.table(),
                    Amounts.count(row.values().size(), "value"),
                    Amounts.count(columns.size(), "column")));
      }
      Map<String, DumpValue> values = new LinkedHashMap<>();
      for (int i = 0; i < columns.size(); i++) {
        if (row.values().get(i) != DumpValue.Absent.DEFAULT) {
          values.put(columns.get(i), row.values().get(i));
        }
      }
      return new DumpRow(
          table,
          place,
          skipping.contains(row.table()) ? RowAction.SKIP : onConflict,
          values,
          (sql, type) -> Loader.evaluate(context, schema, sql, type));
    }

    @Override
    public void close() {
      if (reader != null) {
        reader.close();
        reader = null;
      }
    }
  }
}
