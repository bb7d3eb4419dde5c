package dev.partita.sql.catalog;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.List;
import java.util.stream.Collectors;

/**
 * An ALTER TABLE that has begun to rewrite items one by one, and not yet ended.
 *
 * @param goal the columns that the table will have
 */
public record UnfinishedAlter(List<Column> goal) {
  /** Fails if some items may already have lost the column, or hold it in its new form. */
  public void checkSettled(Table table, Column column) {
    if (!goal.contains(column)) {
      throw refusal(table, "Column " + column.name() + " cannot be read, nor a row written");
    }
  }

  public PartitaException refusal(Table table, String consequence) {
    List<Column> now = table.declaration().columns();
    return ErrorCode.BAD_DEFINITION.error(
        "An ALTER TABLE %s that concerns %s is under way, or was interrupted. %s, until it has ended. Run it again to finish it."
            .formatted(
                table.name(),
                Sets.symmetricDifference(ImmutableSet.copyOf(now), ImmutableSet.copyOf(goal))
                    .stream()
                    .map(Column::name)
                    .distinct()
                    .collect(Collectors.joining(" and ")),
                consequence));
  }
}
