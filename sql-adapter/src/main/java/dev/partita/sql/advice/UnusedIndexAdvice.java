package dev.partita.sql.advice;

import dev.partita.sql.advice.ReadPattern.Wide;
import dev.partita.store.table.IndexDef;
import java.util.ArrayList;
import java.util.List;

/** Finds indexes that are written and never read. */
final class UnusedIndexAdvice {
  private UnusedIndexAdvice() {}

  static List<TableFinding> findings(ReviewedTable subject) {
    List<TableFinding> advice = new ArrayList<>();
    for (IndexDef index : subject.table().def().indexes()) {
      TableReadLog.Birth birth =
          subject.log().births.getOrDefault(index.name(), TableReadLog.Birth.NONE);
      long reads = subject.log().reads() - birth.reads();
      if (reads < Thresholds.READS_WITHOUT_INDEX || isWanted(subject, index)) {
        continue;
      }
      // A local index has no bill of its own.
      double units =
          index.isGlobal()
              ? subject.usage(index.name()).writeUnits() - birth.writeUnits()
              : Math.min(
                  subject.usage(null).writeUnits() / 2, (double) subject.size(index).items());
      if (units < Thresholds.WRITE_UNITS_FOR_INDEX) {
        continue;
      }
      String problem =
          "Unused index %s: none of %s used it, and writing it took %s%s."
              .formatted(
                  index.name(),
                  AdviceText.count(reads, "read"),
                  index.isGlobal() ? "" : "about ",
                  AdviceText.count(units, "write unit"));
      String cure =
          index.isGlobal()
              ? " Drop it unless statements that were not seen here need it."
              : " A local index cannot be dropped. Leave it out of CREATE TABLE.";
      String remedy = index.isGlobal() ? IndexSql.drop(subject.table(), index) : null;
      advice.add(
          subject.finding(Advice.Kind.UNUSED_INDEX, index.name(), units, problem + cure, remedy));
    }
    return advice;
  }

  /** Whether it was read, a view names it, or some scan tests its key and passes it over. */
  private static boolean isWanted(ReviewedTable subject, IndexDef index) {
    return subject.log().indexesRead.contains(index.name())
        || subject.isInView(index)
        || subject.log().seen(Wide.class).keySet().stream()
            .anyMatch(
                read ->
                    read.scan()
                        && read.tested()
                            .containsAll(subject.table().key(index).partitionColumns()));
  }
}
