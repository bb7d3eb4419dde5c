package dev.partita.transfer.dump;

import com.google.common.collect.AbstractIterator;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.load.ImportRow;
import dev.partita.sql.load.Loader;
import dev.partita.sql.load.RowAction;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.transfer.source.InputFile;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One reading of the rows of dumps, whose tables exist by then. */
final class DumpRows extends AbstractIterator<ImportRow> implements Loader.Rows {
  private final StatementContext context;
  private final Schema schema;
  private final Iterator<InputFile> rest;
  private final DumpPlan plan;
  private final Function<DumpName, RowAction> onConflict;
  private final LongConsumer advanced;
  private @Nullable DumpReader reader;

  DumpRows(
      StatementContext context,
      Schema schema,
      List<InputFile> files,
      DumpPlan plan,
      Function<DumpName, RowAction> onConflict,
      LongConsumer advanced) {
    this.context = context;
    this.schema = schema;
    this.rest = files.iterator();
    this.plan = plan;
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
        onConflict.apply(row.table()),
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
