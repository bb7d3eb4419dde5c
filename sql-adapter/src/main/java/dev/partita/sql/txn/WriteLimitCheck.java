package dev.partita.sql.txn;

import dev.partita.sql.catalog.Table;
import dev.partita.sql.cost.CostMeter;
import dev.partita.sql.cost.Warning;
import dev.partita.sql.setting.ScanPolicy;
import dev.partita.sql.setting.Settings;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;

/** Refuses a write that the service would not take, or warns where the store can make it anyway. */
public record WriteLimitCheck(Settings settings, Limits limits, CostMeter meter) {
  public static final String SPLIT = "Split it, or put /*+ NON_ATOMIC */ after its first keyword.";

  /** Notes that a statement writes more than a transaction holds. */
  public void tooLarge(Table table, String limit) {
    warnOrRefuse(
        "This statement writes more to table " + table.name() + " than " + limit + ".", SPLIT);
  }

  /** Notes a change that depends on more attributes than one write can test, if it does. */
  public void checkWidth(RowChange change) {
    if (WriteRequests.isTooWide(change, limits)) {
      warnOrRefuse(
          "The write to row %s of table %s depends on %d attributes, which do not fit in the %s and %d operators of a condition or an update."
              .formatted(
                  change.key(),
                  change.table().name(),
                  change.basis().size(),
                  limits.describeBytes(Limit.EXPRESSION_BYTES),
                  limits.get(Limit.EXPRESSION_OPERATORS)),
          "Name fewer columns, or keep the rare ones in one JSON column.");
    }
  }

  private void warnOrRefuse(String problem, String remedy) {
    if (!limits.can(Ability.BULK_WRITES) || settings.scanPolicy() == ScanPolicy.STRICT) {
      throw ErrorCode.LIMIT.error(problem + " " + remedy);
    }
    meter.warn(
        Warning.Kind.PAST_TRANSACTION_LIMIT,
        problem
            + " The embedded store applies it atomically, but the service would not. "
            + remedy);
  }
}
