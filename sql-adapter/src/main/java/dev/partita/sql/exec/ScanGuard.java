package dev.partita.sql.exec;

import com.google.common.collect.Sets;
import dev.partita.sql.catalog.CatalogBrowsing;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.cost.Warning;
import dev.partita.sql.parse.Hint;
import dev.partita.sql.setting.ScanPolicy;
import dev.partita.store.Store;
import dev.partita.store.capacity.Prices;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.TableStats;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds a statement's unkeyed reads to its scan budget. All its scans share the one budget. */
public final class ScanGuard {
  /** Capacity tells a page's size only to 4 KB, which is too rough for a smaller budget. */
  private static final long LEAST_ROUGH_BUDGET = 256 * 1024;

  private final StatementContext context;
  private final ScanPolicy policy;
  private final Set<Scan> unfinished = Sets.newIdentityHashSet();
  private long bytes;
  private long unboundedBytes;

  /** What stands between a scan and the end of the statement. */
  public enum Bound {
    /** A filter, a sort, an aggregate or a join. */
    NONE,
    /** Nothing, so the caller's row limit bounds it, if there is one. */
    CALLER,
    /** Only a LIMIT. */
    LIMIT
  }

  /** An unkeyed read in a plan. */
  public interface Scan {
    Table table();

    @Nullable IndexDef index();

    Bound bound();

    /** Sentences on the key or the index that would avoid it. */
    String remedy(Limits limits);
  }

  ScanGuard(StatementContext context) {
    this.context = context;
    this.policy =
        context.hints().contains(Hint.ALLOW_SCAN)
            ? ScanPolicy.ALLOW
            : context.settings().scanPolicy();
  }

  /** Whether it is known before the plan starts that no limit will end the scan. */
  public static boolean isUnbounded(Scan scan, boolean callerLimited) {
    return scan.bound() == Bound.NONE || (scan.bound() == Bound.CALLER && !callerLimited);
  }

  /** Under {@code strict} an unbounded scan fails here, even if no row would reach it. */
  public void starting(Scan scan, boolean bounded) {
    if (scan.table().isTemporary()) {
      return;
    }
    if (!bounded && policy == ScanPolicy.STRICT) {
      throw refusal(scan, "scanPolicy=strict allows no read without a key");
    }
    if (!bounded && policy != ScanPolicy.ALLOW) {
      unfinished.add(scan);
    }
  }

  /** Whether it lets any scan run to its end. */
  public boolean isAllowing() {
    return policy == ScanPolicy.ALLOW;
  }

  /**
   * Whether a scan may have the service leave things out, so that only its price shows its size.
   */
  public boolean canCountByCapacity() {
    return isAllowing() || context.settings().scanBudget() >= LEAST_ROUGH_BUDGET;
  }

  /** Counts a page, which may be the scan's {@code last}. */
  public void charge(Scan scan, boolean bounded, long pageBytes, boolean last) {
    if (scan.table().isTemporary()) {
      return;
    }
    long budget = context.settings().scanBudget();
    bytes += pageBytes;
    unboundedBytes += bounded ? 0 : pageBytes;
    if (last) {
      unfinished.remove(scan);
    }
    if (bytes <= budget || policy == ScanPolicy.ALLOW) {
      return;
    }
    String passed =
        "this statement read more than the scanBudget of "
            + Amounts.bytes(budget)
            + " without a key";
    if (unboundedBytes > budget && policy != ScanPolicy.WARN) {
      throw refusal(scan, passed);
    }
    if (!context.meter().hasWarned(Warning.Kind.SCAN)) {
      String warning = "Scan of %s: %s. %s".formatted(subject(scan), passed, advice(scan));
      context.meter().warn(Warning.Kind.SCAN, warning);
    }
  }

  /** Whether the statement may yet be refused or warned of, so that no row may be returned. */
  public boolean isUndecided() {
    return !unfinished.isEmpty()
        && !(policy == ScanPolicy.WARN && context.meter().hasWarned(Warning.Kind.SCAN));
  }

  private PartitaException refusal(Scan scan, String reason) {
    return ErrorCode.SCAN_REFUSED.error(
        "Scan of %s refused: %s. %s To scan anyway, put /*+ ALLOW_SCAN */ after the first keyword, or set scanPolicy to warn or allow."
            .formatted(subject(scan), reason, advice(scan)));
  }

  private String advice(Scan scan) {
    Limits limits = context.store(scan.table()).limits();
    return price(scan, limits) + " " + scan.remedy(limits);
  }

  private static String subject(Scan scan) {
    IndexDef index = scan.index();
    return (index == null ? "" : "index " + index.name() + " of ") + "table " + scan.table();
  }

  /** What the store says that a scan would read, or null if it cannot or may not say. */
  public TableStats.@Nullable Size size(Scan scan) {
    Store store = context.store(scan.table());
    if (!store.limits().can(Ability.SIZES)) {
      return null;
    }
    IndexDef index = scan.index();
    return CatalogBrowsing.attempt(() -> store.stats(scan.table().name(), context.options()))
        .map(
            stats ->
                index == null
                    ? stats.size()
                    : stats.indexes().getOrDefault(index.name(), stats.size()))
        .orElse(null);
  }

  private String price(Scan scan, Limits limits) {
    TableStats.Size size = size(scan);
    boolean exact = limits.can(Ability.EXACT_SIZES);
    if (size == null) {
      return "The service does not tell its size, so the cost of a whole scan is unknown.";
    } else if (!exact && size.items() == 0) {
      return "The service, which counts about every six hours, has no size for it yet.";
    }
    double units =
        limits.can(Ability.CAPACITY_UNITS)
            ? Prices.read(size.bytes(), context.consistency(scan.index()))
            : Math.max(1, Math.ceil((double) size.items() / limits.get(Limit.PAGE_ITEMS)));
    return "%s %s in %s, so a whole scan costs about %s."
        .formatted(
            exact ? "It holds" : "At the service's last count, up to six hours ago, it held",
            Amounts.bytes(size.bytes()),
            Amounts.count(size.items(), "item"),
            Amounts.count(units, "read unit"));
  }
}
