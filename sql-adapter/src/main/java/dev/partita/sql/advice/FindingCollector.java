package dev.partita.sql.advice;

import dev.partita.sql.catalog.CatalogBrowsing;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.setting.ReadMode;
import dev.partita.store.limit.Ability;
import java.util.ArrayList;
import java.util.List;

/**
 * Applies every rule to every table.
 *
 * @param consistency that of the connection which asks
 * @param showsValues whether a finding may quote a row's value, as one that is put in a file may
 *     not
 */
public record FindingCollector(ReadMode consistency, boolean showsValues) {
  public Findings collect(List<ObservedDatabase> databases) {
    List<Findings> all = new ArrayList<>();
    for (ObservedDatabase database : databases) {
      if (database.schema().home().name().equals(Schema.TEMPORARY)) {
        continue;
      }
      for (String name : database.tableNames()) {
        // Looking at a cloud table costs requests, and only its reads could lead to advice.
        if (database.isSimulated() || database.workload().hasSeen(name)) {
          CatalogBrowsing.attempt(() -> collect(database, name)).ifPresent(all::add);
        }
      }
    }
    return new Findings(
        all.stream().flatMap(each -> each.reads().stream()).toList(),
        all.stream().flatMap(each -> each.loops().stream()).toList(),
        all.stream().flatMap(each -> each.tables().stream()).toList());
  }

  private Findings collect(ObservedDatabase database, String table) {
    ReviewedTable subject =
        new ReviewedTable(
            database.store(),
            database.schema(),
            database.schema().table(List.of(table)),
            database.workload().of(table),
            database.store().limits().can(Ability.EXACT_SIZES) ? database.stats(table) : null);
    IndexProposals proposals = new IndexProposals(subject, showsValues);
    List<ReadFinding> reads =
        new WideReads(subject.table(), subject.log()).findings(proposals::checked);
    List<TableFinding> others =
        new ArrayList<>(new ProjectionAdvice(subject, proposals).findings());
    if (database.isSimulated()) {
      HotKeyAdvice keys = new HotKeyAdvice(subject, showsValues);
      others.addAll(UnusedIndexAdvice.findings(subject));
      others.addAll(keys.hot(consistency));
      others.addAll(keys.fewValues());
      others.addAll(keys.collections());
    }
    return new Findings(reads, subject.log().loops(), others);
  }
}
