package dev.partita.store.remote;

import static java.util.Objects.requireNonNull;

import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.item.Value;
import dev.partita.store.table.TableDef;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A table in the account. It is described only once something needs more than its name. */
final class CachedTable {
  private final CloudService service;
  private final String name;
  private final @Nullable Item entry;
  private final IdentityBlocks identities;
  private final Lock describing = new ReentrantLock();
  private volatile @Nullable TableDef def;

  /** {@code entry} is its item in the catalog table, if it has one. */
  CachedTable(CloudService service, String name, @Nullable Item entry, IdentityBlocks identities) {
    this.service = service;
    this.name = name;
    this.entry = entry;
    this.identities = identities;
  }

  IdentityBlocks identities() {
    return identities;
  }

  @Nullable Value stamp() {
    return entry == null ? null : entry.get(CatalogEntries.STAMP);
  }

  /** This table, to be described afresh. */
  CachedTable forgotten() {
    return def == null ? this : new CachedTable(service, name, entry, identities);
  }

  /** For a change that no plan depends on, and that therefore needs no new catalog. */
  void describeAgain() {
    describing.lock();
    try {
      def = null;
    } finally {
      describing.unlock();
    }
  }

  boolean isDeclared() {
    return entry != null && CatalogEntries.hasText(entry);
  }

  /** What its entry says, which costs no request. */
  TableDef outline() {
    return CatalogEntries.table(requireNonNull(entry));
  }

  TableDef def(WaitPolicy waitPolicy) {
    TableDef known = def;
    return known != null ? known : describe(waitPolicy);
  }

  private TableDef describe(WaitPolicy waitPolicy) {
    waitPolicy.lock(describing);
    try {
      TableDef found = def;
      if (found == null) {
        found =
            service.describe(name, entry == null ? null : CatalogEntries.table(entry), waitPolicy);
        if (found == null) {
          throw ErrorCode.NO_SUCH_TABLE.error(
              "Table " + name + " has been dropped. SHOW TABLES lists the others.");
        }
        def = found;
      }
      return found;
    } finally {
      describing.unlock();
    }
  }
}
