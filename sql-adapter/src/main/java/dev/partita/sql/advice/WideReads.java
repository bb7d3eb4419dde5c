package dev.partita.sql.advice;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.partita.sql.advice.ReadPattern.Wide;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.ConstraintIndex;
import dev.partita.sql.catalog.KeyLayout;
import dev.partita.sql.catalog.Table;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeyPart;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds a table's scans and filters that nothing has cured since they ran.
 *
 * @param table as it is now
 */
record WideReads(Table table, TableReadLog log) {
  /** {@code checked} gives each its cure as things stand. The dearest is asked for first. */
  List<ReadFinding> findings(Function<Wide, Cure> checked) {
    List<ReadFinding> findings = new ArrayList<>();
    log.seen(Wide.class).entrySet().stream()
        .filter(entry -> isCurrent(entry.getKey()) && !entry.getValue().isEmpty())
        .sorted(Comparator.comparingDouble(entry -> -TableReadLog.sum(entry.getValue()).units()))
        .forEach(
            entry ->
                findings.add(
                    finding(entry.getKey(), checked.apply(entry.getKey()), entry.getValue())));
    return findings;
  }

  private static ReadFinding finding(Wide read, Cure cure, Map<String, ReadStatistics> statements) {
    IndexDef index = read.index();
    return new ReadFinding(
        read.table().label(),
        index == null ? null : index.name(),
        read.scan(),
        read.tested(),
        cure,
        Maps.transformValues(
            statements, seen -> new ReadFinding.Runs(seen, read.scan(), cure.index())));
  }

  /**
   * False once the table has an index or a constraint for it. If that does not serve, it will be
   * seen anew.
   */
  private boolean isCurrent(Wide read) {
    ProposedIndex proposed = read.cure().index();
    // A filter may test attributes that no column lists.
    Predicate<String> wasListed = Lists.transform(read.table().columns(), Column::name)::contains;
    List<String> keyed =
        proposed == null ? List.of() : proposed.columns().stream().filter(wasListed).toList();
    List<String> columns = table.columns().stream().map(Column::name).toList();
    List<IndexDef> known = read.table().def().indexes();
    return read.tested().stream().filter(wasListed).allMatch(columns::contains)
        && columns.containsAll(keyed)
        && keyed.stream()
            .allMatch(name -> table.column(name).type().equals(read.table().column(name).type()))
        && (read.index() == null || table.def().indexes().contains(read.index()))
        && table.def().indexes().stream()
            .filter(index -> !known.contains(index))
            .noneMatch(index -> serves(table.key(index), read))
        && !hasNewConstraintFor(read);
  }

  /** A UNIQUE or a foreign key finds rows by all its columns, as an index would. */
  private boolean hasNewConstraintFor(Wide read) {
    List<IndexDef> known = readable(read.table()).map(ConstraintIndex::def).toList();
    return readable(table)
        .filter(constraint -> !known.contains(constraint.def()))
        .anyMatch(
            constraint ->
                (read.scan() || constraint.isUnique())
                    && constraint.key().names().stream().allMatch(part -> isTested(part, read)));
  }

  private static Stream<ConstraintIndex> readable(Table table) {
    return ConstraintIndex.of(table).stream().filter(each -> each.objection() == null);
  }

  /** {@code part} is a column, or an expression such as {@code lower(email)}. */
  private static boolean isTested(String part, Wide read) {
    return read.tested().contains(part)
        || read.key().stream().map(KeyPart::text).anyMatch(part::equalsIgnoreCase);
  }

  private static boolean serves(KeyLayout key, Wide read) {
    List<String> wanted = read.key().stream().map(KeyPart::text).toList();
    if (!read.scan()) {
      return wanted.isEmpty()
          ? key.names().stream().anyMatch(read.tested()::contains)
          : Collections.indexOfSubList(key.names(), wanted) == 0;
    } else if (key.parts().get(0).isColumn()) {
      return read.tested().containsAll(key.partitionColumns());
    }
    if (wanted.isEmpty() && key.parts().get(0).equals(IndexSql.ONE_PARTITION)) {
      return false; // Had a range served, it would have been proposed.
    }
    // Such as ((0), name), (LEFT(name, 1), name) or (lower(name)).
    return key.names().stream()
        .limit(2)
        .anyMatch(
            part ->
                read.tested().contains(part)
                    || (!part.equals(IndexSql.ONE_PARTITION.text())
                        && wanted.stream().anyMatch(part::equalsIgnoreCase)));
  }
}
