package dev.partita.sql.txn;

import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.Ownership;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Path;
import dev.partita.store.item.Text;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Condition;
import dev.partita.store.table.LockVersion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps row locks exclusive where the {@link LockManager} does not reach: between processes, and
 * with {@code locks=false}. A commit needs the {@link LockVersion} of each row to be the one that
 * it read, and raises it. So of two transactions that hold one row, the second fails, even if the
 * first changed nothing in it.
 */
public final class LockVersions {
  private static final String ATTRIBUTE = LockVersion.ATTRIBUTE;

  private static final int SMALL_BYTES = 8 * 1024;
  private static final int FEW_ATTRIBUTES = 64;

  private LockVersions() {}

  /** The change as a transaction commits it. */
  public static RowChange fenced(RowChange change, Limits limits) {
    Item before = change.before();
    if (before == null
        || change.mode() == RowChange.Mode.CHECK
        || GuardTable.isOne(change.table().name())) {
      return change;
    } else if (Ownership.isOwn(change.table(), limits)) {
      return raising(change, before);
    }
    String etag = before.origin() == null ? null : before.origin().etag();
    return etag == null ? change : needingEtag(change, etag);
  }

  /** Whether a change is so small that it passes no store's limit, with its version or without. */
  public static boolean fitsEasily(RowChange change) {
    Item after = change.after();
    return change.basis().size() < FEW_ATTRIBUTES
        && (after == null || (after.width() < FEW_ATTRIBUTES && after.size() < SMALL_BYTES));
  }

  /** Fails the statement, and not the whole commit, if a fenced row has no room for its version. */
  public static void checkRoom(RowChange fenced, Limits limits) {
    Item after = fenced.after();
    if (after == null || fenced.before() == null || !Ownership.isOwn(fenced.table(), limits)) {
      return;
    }
    try {
      ItemRules.check(limits, fenced.table().def(), after);
    } catch (PartitaException full) {
      throw full.at(
          "Row %s has no room for the attribute %s, which a transaction adds to each row that it holds"
              .formatted(fenced.describeKey(), ATTRIBUTE));
    }
  }

  private static RowChange raising(RowChange change, Item before) {
    Item after = change.after();
    return change
        .becoming(
            change.mode() == RowChange.Mode.LOCK ? RowChange.Mode.EDIT : change.mode(),
            after == null ? null : after.with(ATTRIBUTE, LockVersion.next(before)))
        .basedOn(Set.of(ATTRIBUTE));
  }

  /** Azure tests the attribute against the entity's ETag, which any write changes. */
  private static RowChange needingEtag(RowChange change, String etag) {
    Condition same = Condition.is(Path.of(ATTRIBUTE), new Text(etag));
    Map<String, PartialChange> parts = new HashMap<>(change.parts());
    parts.put(ATTRIBUTE, new PartialChange(List.of(same), List.of()));
    return change.basedOn(Set.of(ATTRIBUTE)).narrowedTo(parts);
  }
}
