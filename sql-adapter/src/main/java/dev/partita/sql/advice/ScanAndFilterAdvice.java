package dev.partita.sql.advice;

import dev.partita.sql.advice.ReadPattern.Wide;
import dev.partita.sql.catalog.KeyLayout;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.capacity.Prices;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.Limit;
import dev.partita.store.table.IndexDef;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds repeated or refused scans, and filters that discard most of what they read. */
record ScanAndFilterAdvice(ReviewedTable subject, IndexProposals proposals) {

  /** What makes two patterns one finding. */
  private record Cause(boolean scan, List<String> columns, boolean keyed, boolean hindered) {
    static Cause of(Wide read) {
      boolean keyed = !read.key().isEmpty();
      return new Cause(
          read.scan() && !keyed,
          keyed ? read.key() : read.tested(),
          keyed,
          keyed && read.obstacle() != null);
    }
  }

  /**
   * Some runs, with what they would have cost in read units.
   *
   * @param indexed through the index
   * @param narrowed had they read only what the index would, at their own consistency
   * @param least had they read nothing
   * @param known whether those figures can be trusted
   */
  private record Runs(
      Wide read,
      ReadStatistics seen,
      double indexed,
      double narrowed,
      double least,
      boolean known) {
    static Runs of(Wide read, ReadStatistics seen) {
      long runs = Math.max(1, seen.runs());
      long needed = seen.neededBytes() / runs;
      double indexed =
          Prices.read(needed, Consistency.EVENTUAL)
              + Prices.read(0, Consistency.EVENTUAL) * Math.max(0, read.lookups() - 1);
      // With its order lost, a read that now stops early would have to read all and sort.
      boolean stopsEarly = read.ordered() && seen.finished() < seen.runs();
      return new Runs(
          read,
          seen,
          runs * indexed,
          runs * Prices.read(needed, read.consistency()),
          runs * Prices.read(0, read.consistency()),
          read.lookups() > 0 && !stopsEarly);
    }

    Runs plus(Runs other) {
      return new Runs(
          read.scan() ? read : other.read,
          seen.plus(other.seen),
          indexed + other.indexed,
          narrowed + other.narrowed,
          least + other.least,
          known && other.known);
    }

    boolean isCheaper() {
      return known && Math.max(indexed, narrowed) <= Thresholds.MOST * seen.units();
    }
  }

  /** The dearest first. */
  List<Advice> advice() {
    Map<Cause, Runs> causes = new LinkedHashMap<>();
    subject
        .log()
        .seen(Wide.class)
        .forEach(
            (read, seen) -> {
              if (isCurrent(read)) {
                causes.merge(Cause.of(read), Runs.of(read, seen), Runs::plus);
              }
            });
    return causes.values().stream()
        .filter(this::matters)
        .sorted(
            Comparator.<Runs>comparingDouble(runs -> -runs.seen.units())
                .thenComparing(runs -> Cause.of(runs.read).toString()))
        .map(this::advise)
        .toList();
  }

  /** False once the table has an index for it. If that does not serve, it will be seen anew. */
  private boolean isCurrent(Wide read) {
    return subject.has(read.tested())
        && subject.has(read.key())
        && read.key().stream()
            .allMatch(
                name ->
                    subject.table().column(name).type().equals(read.table().column(name).type()))
        && (read.index() == null || subject.table().def().indexes().contains(read.index()))
        && subject.indexesSince(read).noneMatch(index -> serves(subject.table().key(index), read));
  }

  private static boolean serves(KeyLayout key, Wide read) {
    return read.scan()
        ? read.tested().containsAll(key.partitionColumns())
        : !read.key().isEmpty()
            ? key.names().equals(read.key())
            : key.names().stream().anyMatch(read.tested()::contains);
  }

  private boolean matters(Runs runs) {
    ReadStatistics seen = runs.seen;
    if (runs.read.scan() && seen.refusals() > 0) {
      return true;
    } else if (seen.runs() < Thresholds.RUNS
        || (subject.stats() != null ? subject.size(null).items() : seen.items() / seen.runs())
            < Thresholds.ITEMS
        || (runs.least > Thresholds.MOST * seen.units() && hasIndexes())) {
      return false;
    } else if (runs.read.scan()) {
      return true;
    } else if (!hasIndexes()) {
      // A unit is a request there, so a filter wastes nothing until it takes several.
      return seen.kept() <= Thresholds.MOST * seen.items()
          && seen.items() / seen.runs() > subject.store().limits().get(Limit.PAGE_ITEMS);
    }
    return (runs.read.key().isEmpty() || !runs.known)
        ? seen.kept() <= Thresholds.MOST * seen.items()
            && Prices.read(seen.bytes() / seen.runs(), Consistency.STRONG) > 1
        : runs.isCheaper();
  }

  private boolean hasIndexes() {
    return subject.store().limits().can(Ability.INDEXES);
  }

  private Advice withoutIndexes(Wide read, String evidence) {
    if (read.key().isEmpty() || !read.scan()) {
      return subject.advice(
          evidence
              + (read.scan()
                  ? " Name a partition key, or keep the answer in an item of its own."
                  : " Make what it tests part of the sort key."),
          null);
    }
    String second = LookupTableAdvice.name(subject.table(), read.key());
    if (subject.schema().find(List.of(subject.table().schema(), second)) != null) {
      return subject.advice(evidence + " Find the keys in table " + second + " first.", null);
    }
    return subject.advice(
        evidence
            + " The store has no indexes, but a second table would give it a key. "
            + LookupTableAdvice.upkeep(subject.table(), read.key()),
        LookupTableAdvice.create(subject.table(), read.key()));
  }

  private Advice advise(Runs runs) {
    Wide read = runs.read;
    String evidence = evidence(read, runs.seen);
    if (!hasIndexes()) {
      return withoutIndexes(read, evidence);
    } else if (read.key().isEmpty() || (!read.scan() && !runs.known)) {
      return subject.advice(
          evidence
              + (read.scan()
                  ? " No new index would serve. Name a partition key, or keep the answer in an item of its own."
                  : " No index is sure to help. Make what it tests part of the sort key."),
          null);
    }
    String index = "An index on (" + IndexSql.names(read.key()) + ")";
    if (read.scan() && runs.seen.refusals() > 0) {
      evidence += " " + index + " would give it a key.";
    } else if (runs.isCheaper()) {
      evidence +=
          " %s would cut a run from %s to about %s."
              .formatted(
                  index,
                  AdviceText.number(runs.seen.units() / runs.seen.runs()),
                  AdviceText.count(runs.indexed / runs.seen.runs(), "read unit"));
    } else {
      return subject.advice(
          evidence
              + " "
              + index
              + (runs.known
                  ? " would not narrow it enough."
                  : " pays only if few values are looked up, since each is a request."),
          null);
    }
    return read.obstacle() != null
        ? subject.advice(evidence + " But " + read.obstacle(), null)
        : proposals.advise(evidence, proposals.keyedBy(read.key()));
  }

  private static String evidence(Wide read, ReadStatistics seen) {
    IndexDef index = read.index();
    return (read.scan() ? "Scan" : "Wasteful filter")
        + (index == null ? "" : " of index " + index.name())
        + (read.tested().isEmpty()
            ? ""
            : (read.scan() ? " by " : " on ") + IndexSql.names(read.tested()))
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
