package dev.partita.sql.advice;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.partita.sql.advice.ReadPattern.Fetching;
import dev.partita.sql.catalog.Column;
import dev.partita.store.limit.Limit;
import dev.partita.store.table.IndexDef;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds indexes that hold too few columns, so that their readers must also read the table. */
record ProjectionAdvice(ReviewedTable subject, IndexProposals proposals) {
  List<TableFinding> findings() {
    Map<Fetching, ReadStatistics> all =
        Maps.transformValues(subject.log().seen(Fetching.class), TableReadLog::sum);
    List<TableFinding> advice = new ArrayList<>();
    for (IndexDef index : subject.table().def().indexes()) {
      Map<Fetching, ReadStatistics> reads =
          Maps.filterKeys(all, read -> read.index().equals(index) && isCurrent(read));
      ReadStatistics seen =
          reads.values().stream().reduce(ReadStatistics.NONE, ReadStatistics::plus);
      long fetched = index.isGlobal() ? seen.kept() : seen.items();
      if (seen.runs() >= Thresholds.RUNS && fetched >= Thresholds.ITEMS) {
        advice.add(advise(index, reads.keySet(), seen.runs(), fetched));
      }
    }
    return advice;
  }

  private boolean isCurrent(Fetching read) {
    List<String> missing = read.missing();

    Predicate<IndexDef> holdsAll =
        index ->
            index.included() == null
                || (missing != null
                    && missing.stream().allMatch(name -> subject.table().projects(index, name)));
    return (missing == null || subject.has(missing))
        && subject
            .indexesSince(read)
            .noneMatch(index -> index.key().equals(read.index().key()) && holdsAll.test(index));
  }

  private TableFinding advise(IndexDef index, Set<Fetching> reads, long runs, long fetched) {
    boolean whole = reads.stream().anyMatch(read -> read.missing() == null);
    List<String> missing =
        subject.table().columns().stream()
            .map(Column::name)
            .filter(
                name ->
                    reads.stream()
                        .anyMatch(read -> read.missing() != null && read.missing().contains(name)))
            .toList();
    String problem =
        "Narrow index %s: %s fetched %s from the table, one by one, for %s. An index that holds %s would spare that."
            .formatted(
                index.name(),
                AdviceText.count(runs, "run"),
                AdviceText.count(fetched, "item"),
                whole ? "their other columns" : IndexSql.names(missing),
                whole || missing.size() > 1 ? "them" : "it");
    String obstacle = reads.iterator().next().obstacle();
    if (obstacle != null && reads.stream().allMatch(read -> read.obstacle() != null)) {
      return finding(
          index, fetched, problem + " But a local index cannot be changed, and " + obstacle, null);
    }
    boolean replaces = index.isGlobal() && !subject.isInView(index);
    IndexDef wider =
        new IndexDef(
            replaces ? index.name() : proposals.nameFor(subject.table().key(index)),
            IndexDef.Kind.GLOBAL,
            index.key(),
            whole ? null : included(index, missing),
            index.throughput());
    Optional<String> refusal = proposals.add(wider);
    if (refusal.isPresent()) {
      return finding(index, fetched, problem + " " + refusal.get(), null);
    }
    String drop = replaces ? IndexSql.drop(subject.table(), index) + "; " : "";
    return finding(index, fetched, problem, drop + IndexSql.create(subject.table(), wider));
  }

  private TableFinding finding(
      IndexDef index, long fetched, String problem, @Nullable String remedy) {
    return subject.finding(
        Advice.Kind.NARROW_INDEX, index.name(), (double) fetched, problem, remedy);
  }

  /** Null for every column, when there are more than an index may name. */
  private @Nullable List<String> included(IndexDef index, List<String> missing) {
    List<String> included =
        Stream.concat(requireNonNull(index.included()).stream(), missing.stream()).toList();
    return included.size() > subject.store().limits().get(Limit.INDEX_INCLUDED_ATTRIBUTES)
        ? null
        : included;
  }
}
