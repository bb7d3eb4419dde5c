package dev.partita.transfer.importer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.AbstractIterator;
import dev.partita.jdbc.ImportOptions;
import dev.partita.jdbc.TransferResult;
import dev.partita.jdbc.internal.value.PublicCosts;
import dev.partita.sql.Execution;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.catalog.KeyLayout;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.load.ImportCheckpoint;
import dev.partita.sql.load.ImportRow;
import dev.partita.sql.load.Loader;
import dev.partita.sql.load.RowAction;
import dev.partita.sql.load.RowCounts;
import dev.partita.sql.session.Session;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Text;
import dev.partita.transfer.DatabaseFiles;
import dev.partita.transfer.ProgressReporter;
import dev.partita.transfer.csv.CsvRecords;
import dev.partita.transfer.dump.DumpImport;
import dev.partita.transfer.source.FileRecord;
import dev.partita.transfer.source.ImportSource;
import dev.partita.transfer.source.InputFile;
import dev.partita.transfer.source.RecordReader;
import dev.partita.transfer.value.ColumnFormat;
import dev.partita.transfer.value.FileValue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Imports files. They are read once to learn what their columns hold, and again by the loader. */
public final class Import {
  private final Supplier<Schema> schema;
  private final ImportOptions options;
  private final ProgressReporter progress;
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Map<String, ImportTarget> targets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<ProfiledFile> profiled = new ArrayList<>();
  private final LongConsumer advanced = this::advance;
  private @Nullable ImportCheckpoint checkpoint;
  private boolean onlyAdds;
  private int readings = 1;
  private int readingsDone = 1;
  private long bytesToRead;
  private long bytesRead;

  /**
   * A file after the first reading.
   *
   * @param target for the rows that name no table
   */
  private record ProfiledFile(
      ImportSource source,
      @Nullable ImportTarget target,
      List<String> expected,
      Map<String, ColumnFormat> formats) {
    RecordReader open() {
      return source.file().attempt(() -> requireNonNull(source.opener()).open(expected));
    }
  }

  private Import(Supplier<Schema> schema, ImportOptions options) {
    this.schema = schema;
    this.options = options;
    this.onlyAdds = options.onConflict() == ImportOptions.OnConflict.FAIL;
    this.progress = new ProgressReporter(options.progress());
  }

  public static TransferResult run(Session session, List<Path> files, ImportOptions options) {
    if (files.isEmpty() || options.key().size() > KeyLayout.MOST_COLUMNS) {
      throw ErrorCode.BAD_VALUE.error(
          "An import needs at least one file, and a key has at most %d columns."
              .formatted(KeyLayout.MOST_COLUMNS));
    }
    Execution execution = new Execution();
    String table = options.table();
    List<String> path = table == null ? null : session.schema().pathOf(table);
    String home = path == null ? session.currentSchema() : path.get(0);
    Supplier<Schema> schema = () -> session.schema().in(home);
    Import job = new Import(schema, path == null ? options : options.withTable(path.get(1)));
    try {
      List<TransferResult.Count> counts =
          session.transfer(
              "IMPORT",
              home,
              true,
              execution,
              context -> {
                if (context.transaction() != null) {
                  throw ErrorCode.NOT_SUPPORTED.error(
                      "An import commits by itself, so it cannot be part of a transaction. End the transaction, and turn autocommit on.");
                }
                return job.load(session, context, files);
              });
      // Only now has a store that takes the import whole committed it.
      String remarks = job.checkpoint == null ? "" : job.checkpoint.finish();
      if (!remarks.isEmpty()) {
        job.warnings.add(remarks);
      }
      return new TransferResult(
          counts, List.copyOf(job.warnings), PublicCosts.of(execution.cost()));
    } finally {
      if (job.checkpoint != null) {
        job.checkpoint.close();
      }
    }
  }

  /** Dumps come first, since the other files may be rows for their tables. */
  private List<TransferResult.Count> load(
      Session session, StatementContext context, List<Path> files) {
    Loader loader = new Loader(context, schema, warnings::add);
    readings += loader.readings();
    List<InputFile> dumped = new ArrayList<>();
    List<InputFolders.Input> others = new ArrayList<>();
    List<InputFolders.Input> inputs = InputFolders.expand(files, warnings::add);
    for (InputFolders.Input input : inputs) {
      InputFile file = file(input);
      bytesToRead += readings * file.size();
      if (DumpImport.isDump(file)) {
        dumped.add(file);
      } else {
        others.add(input);
      }
    }
    if (others.isEmpty()
        && !dumped.isEmpty()
        && (options.table() != null || !options.key().isEmpty())) {
      throw ErrorCode.BAD_VALUE.error(
          "A dump names its own tables and keys. Leave out --table and --key.");
    }
    Path checkpointFile = options.checkpoint();
    if (checkpointFile != null) {
      if (!dumped.isEmpty() && !loader.isAtomic()) {
        throw ErrorCode.NOT_SUPPORTED.error(
            "A dump's statements cannot be run twice, so on this store it can keep no checkpoint. Import it into a file: database, and copy its tables from there.");
      }
      DatabaseFiles.refuseToWrite(checkpointFile);
      checkpoint =
          new ImportCheckpoint(checkpointFile, context, ImportIdentity.of(inputs, options));
      if (!checkpoint.hasWorkLeft()) {
        return List.of();
      }
    }
    DumpImport dumps = new DumpImport(session, context, dumped, warnings::add, advanced);
    RowCounts unwritten =
        dumps.around(
            () -> {
              profile(others);
              return loader.load(
                  definitions(),
                  () -> new Rows(dumps.rows(onConflict(), advanced)),
                  onlyAdds && dumps.onlyAdds(),
                  checkpoint);
            });
    List<TransferResult.Count> counts = new ArrayList<>(dumps.counts(unwritten));
    counts.addAll(counts(unwritten));
    unwritten.warnings().forEach(warnings::add);
    if (checkpoint != null && loader.isAtomic()) {
      checkpoint.committing();
    }
    return counts;
  }

  private InputFile file(InputFolders.Input input) {
    return new InputFile(input.path(), options.encoding(), warnings::add);
  }

  private RowAction onConflict() {
    return RowAction.valueOf(options.onConflict().name());
  }

  private void profile(List<InputFolders.Input> inputs) {
    List<ImportSource> sources = inputs.stream().map(input -> identify(file(input))).toList();
    Set<ImportTarget> defined = Set.copyOf(targets.values());
    for (int i = 0; i < inputs.size(); i++) {
      ImportSource source = sources.get(i);
      String stem = requireNonNullElse(inputs.get(i).table(), source.file().name().stem());
      ImportTarget target = null;
      if (source.tables().isEmpty()) {
        // Beside the definition of one table, a file that suggests no other is that table's data.
        boolean follows =
            defined.size() == 1
                && options.key().isEmpty()
                && schema.get().find(List.of(stem)) == null;
        target = follows ? defined.iterator().next() : target(stem);
      }
      List<String> expected = new ArrayList<>(options.key());
      expected.addAll(target == null ? List.of() : target.knownNames());
      ProfiledFile file = new ProfiledFile(source, target, expected, new HashMap<>());
      long rows = 0;
      if (source.opener() != null) {
        rows = profile(file);
        profiled.add(file);
      }
      checkCount(inputs.get(i), file, rows);
      if (rows > 0 && target != null && target.isUnused()) {
        // Each of the file's rows named a table of its own.
        targets.remove(target.name());
      }
    }
  }

  private static void checkCount(InputFolders.Input input, ProfiledFile file, long rows) {
    if (input.rows() == null && rows == 0 && file.target != null) {
      file.source.file().warn(0, "The file has no rows.");
    } else if (input.rows() != null && input.rows() != rows) {
      throw ErrorCode.IO.error(
          "%s has %s, and the manifest of its export says %d. Copy the export again."
              .formatted(input.path(), Amounts.count(rows, "item"), input.rows()));
    }
  }

  private ImportSource identify(InputFile file) {
    try {
      ImportSource source = FormatDetector.detect(file);
      if (options.table() != null && source.tables().size() > 1) {
        throw ErrorCode.BAD_VALUE.error(
            "It holds the tables " + String.join(", ", source.tables()) + ". Leave out --table.");
      }
      source.definitions().forEach(table -> target(table.name()).define(table, file));
      return source;
    } catch (IOException | RuntimeException e) {
      throw file.failure(e, 0);
    }
  }

  private ImportTarget target(String nameInFile) {
    return targets.computeIfAbsent(
        Objects.requireNonNullElse(options.table(), nameInFile),
        name ->
            new ImportTarget(
                name,
                schema.get().find(List.of(name)) == null
                    ? null
                    : schema.get().table(List.of(name))));
  }

  private ImportTarget targetOf(FileRecord entry, ProfiledFile file) {
    return entry.table() != null ? target(entry.table()) : requireNonNull(file.target);
  }

  /** Returns its number of rows. */
  private long profile(ProfiledFile file) {
    long rows = 0;
    try (RecordReader pass = file.open()) {
      if (file.target != null) {
        file.target.expect(pass.header(), pass.key());
      }
      for (FileRecord entry = pass.next(advanced);
          entry != null;
          entry = pass.next(advanced), rows++) {
        targetOf(entry, file).profile(entry, options.key(), pass::place);
        onlyAdds &= entry.change() == null;
        if (!entry.isItem()) {
          entry.fields().forEach((name, field) -> learn(file.formats, name, field));
        }
      }
    }
    return rows;
  }

  private static void learn(
      Map<String, ColumnFormat> formats, String name, @Nullable FileValue field) {
    String text =
        field instanceof FileValue.Cell cell
            ? cell.text()
            : field instanceof FileValue.Typed typed && typed.value() instanceof Text string
                ? string.value()
                : null;
    if (text != null && (formats.size() < CsvRecords.MOST_FIELDS || formats.containsKey(name))) {
      formats.computeIfAbsent(name, each -> new ColumnFormat()).learn(text);
    }
  }

  private List<Definition.CreateTable> definitions() {
    List<String> key = options.key();
    if (!key.isEmpty()
        && !targets.isEmpty()
        && targets.values().stream()
            .noneMatch(
                target -> target.key().isEmpty() || ImportTarget.sameNames(target.key(), key))) {
      ImportTarget target = targets.values().iterator().next();
      throw ErrorCode.BAD_DEFINITION.error(
          "Table %s has the key (%s), not (%s). Leave out --key, or import with --table under another name."
              .formatted(target.name(), String.join(", ", target.key()), String.join(", ", key)));
    }
    targets.values().forEach(target -> target.warnOfUndeclared(warnings::add));
    return targets.values().stream()
        .filter(ImportTarget::isMissing)
        .map(target -> target.definition(key, warnings::add))
        .toList();
  }

  private List<TransferResult.Count> counts(RowCounts unwritten) {
    return targets.values().stream()
        .map(
            target ->
                new TransferResult.Count(
                    target.name(),
                    target.rows() - unwritten.of(schema.get().table(List.of(target.name()))),
                    target.isMissing()))
        .toList();
  }

  private void advance(long bytes) {
    bytesRead += bytes;
    progress.show(bytesRead, bytesToRead);
  }

  /** A later reading, of one file after another. */
  private final class Rows extends AbstractIterator<ImportRow> implements Loader.Rows {
    private final Loader.Rows dumped;
    private @Nullable RecordReader pass;
    private int index;

    Rows(Loader.Rows dumped) {
      this.dumped = dumped;
    }

    @Override
    protected @Nullable ImportRow computeNext() {
      if (dumped.hasNext()) {
        return dumped.next();
      }
      for (; index < profiled.size(); index++) {
        ProfiledFile file = profiled.get(index);
        if (pass == null) {
          pass = file.open();
        }
        FileRecord entry = pass.next(advanced);
        if (entry != null) {
          return new FileRow(
              targetOf(entry, file),
              entry,
              file.source.file(),
              pass.line(),
              entry.change() != null ? entry.change().action() : onConflict(),
              file.formats);
        }
        close();
      }
      if (++readingsDone == readings) {
        progress.showEnd();
      }
      return endOfData();
    }

    @Override
    public void close() {
      dumped.close();
      if (pass != null) {
        pass.close();
        pass = null;
      }
    }
  }
}
