package dev.partita.sql.advice;

import com.google.common.collect.ImmutableSortedMap;
import dev.partita.sql.forecast.IndexUse;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The scans, or the filtered queries, of one table that have one cure.
 *
 * @param index the one that is read, or null for the table
 * @param tested the columns that all their filters read
 * @param statements what each shape's runs did
 */
public record ReadFinding(
    String table,
    @Nullable String index,
    boolean scan,
    List<String> tested,
    Cure cure,
    Map<String, Runs> statements) {
  /** A table may be scanned by any number of shapes, and a few show what is wrong. */
  private static final int MOST_STATEMENTS = 200;

  /** One shape's runs, and how it would use the index. That differs between shapes. */
  public record Runs(ReadStatistics seen, boolean scan, @Nullable ProposedIndex use) {
    Runs plus(Runs other) {
      return new Runs(seen.plus(other.seen), scan, use);
    }
  }

  public ReadFinding {
    tested = List.copyOf(tested);
    statements = ImmutableSortedMap.copyOf(statements);
  }

  String identity() {
    ProposedIndex proposed = cure.index();
    return (proposed == null
            ? Arrays.asList(table, scan, index, tested, cure)
            : Arrays.asList(table, proposed.key(), cure.obstacle()))
        .toString();
  }

  ReadFinding plus(ReadFinding other) {
    Map<String, Runs> both = new TreeMap<>(statements);
    other.statements.forEach(
        (statement, runs) -> {
          if (both.size() < MOST_STATEMENTS || both.containsKey(statement)) {
            both.merge(statement, runs, Runs::plus);
          }
        });
    return new ReadFinding(
        table,
        scan ? index : other.index,
        scan || other.scan,
        tested.stream().filter(other.tested::contains).toList(),
        // Either serves, and the choice must not depend on which came first.
        cure.toString().compareTo(other.cure.toString()) >= 0 ? cure : other.cure,
        both);
  }

  /** Null if the statement is not one of these, or there is no index to use. */
  @Nullable IndexUse useBy(String statement) {
    Runs runs = statements.get(statement);
    ProposedIndex use = runs == null ? null : runs.use;
    return runs == null || use == null
        ? null
        : new IndexUse(
            runs.scan,
            use.joined(),
            use.ranged(),
            use.takesFilter(),
            use.givesOrder(),
            runs.seen.neededShare());
  }

  ReadStatistics seen() {
    return statements.values().stream()
        .map(Runs::seen)
        .reduce(ReadStatistics.NONE, ReadStatistics::plus);
  }

  /** Such as "Scan by email: 2 runs (1 refused) took 258 read units and kept 2 of 1,040 items." */
  String evidence() {
    ReadStatistics seen = seen();
    String subject =
        (scan ? "Scan" : "Wasteful filter")
            + (index == null ? "" : " of index " + index)
            + (tested.isEmpty() ? "" : (scan ? " by " : " on ") + IndexSql.names(tested));
    if (seen.runs() == 0) {
      return subject + ": no run has reached it, but one would with other rows or other indexes.";
    }
    return subject
        + ": "
        + AdviceText.count(seen.runs(), "run")
        + (seen.refusals() == 0
            ? ""
            : " (" + AdviceText.number((double) seen.refusals()) + " refused)")
        + " took "
        + AdviceText.count(seen.units(), "read unit")
        + (seen.items() == 0
            ? "."
            : " and kept %s of %s."
                .formatted(
                    AdviceText.number((double) seen.kept()),
                    AdviceText.count(seen.items(), "item")));
  }
}
