package dev.partita.store.remote;

import dev.partita.store.RequestOptions;
import dev.partita.store.Sequences;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Path;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.request.WriteResult;
import dev.partita.store.sequence.Sequence;
import dev.partita.store.sequence.SequenceBlock;
import dev.partita.store.sequence.SequenceDef;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Sequences as items of the catalog table. Each is replaced only if its stamp is still the one that
 * was read, so two processes never reserve the same block.
 */
record RemoteSequences(CloudService service, CatalogCache directory) implements Sequences {
  private static final String REGION = "region";

  /** This process's block of one sequence. Blocks double, so a short run leaves a short gap. */
  static final class Held {
    private final Lock lock = new ReentrantLock();
    private @Nullable SequenceBlock block;
    private long size;
  }

  @Override
  public long next(String name, RequestOptions options) {
    CatalogTable stored = new CatalogTable(service, options.startCall());
    Held held = directory.sequenceBlock(SequenceDef.key(name));
    stored.waitPolicy().lock(held.lock);
    try {
      if (held.block == null || held.block.isSpent()) {
        held.block = reserve(stored, name, held);
      }
      return held.block.take();
    } finally {
      held.lock.unlock();
    }
  }

  private SequenceBlock reserve(CatalogTable stored, String name, Held held) {
    String region = service.region();
    Text here = region == null ? null : new Text(region);
    for (Backoff backoff = new Backoff(stored.waitPolicy()); ; backoff.pause()) {
      Item item = read(stored, name);
      if (item == null) {
        directory.forgetSequenceBlock(SequenceDef.key(name));
        throw SequenceDef.missing(name);
      }
      checkRegion(name, item.get(REGION), here);
      Sequence sequence = Sequence.of(item);
      long size = Math.min(Math.max(1, 2 * held.size), sequence.def().cache());
      SequenceBlock block = sequence.reserve(size);
      if (replace(stored, name, item, block.end().toItem().with(REGION, here))) {
        held.size = size;
        return block;
      }
    }
  }

  /** Each copy of a global table tests conditions alone, so two would reserve the same block. */
  private static void checkRegion(String name, @Nullable Value home, @Nullable Text here) {
    if (home != null && !home.equals(here)) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "Sequence %s is drawn in region %s, and drawing it in %s too would give a value twice. Draw it there. To move it here for good, remove the attribute region from the item %s of partita_catalog."
              .formatted(name, home, here, key(name)));
    }
  }

  @Override
  public @Nullable Sequence find(String name, RequestOptions options) {
    Item item = read(new CatalogTable(service, options.startCall()), name);
    return item == null ? null : Sequence.of(item);
  }

  @Override
  public List<Sequence> all(RequestOptions options) {
    CatalogTable stored = new CatalogTable(service, options.startCall());
    return hasCatalogTable(stored)
        ? stored.all(CatalogTable.Kind.SEQUENCE).values().stream().map(Sequence::of).toList()
        : List.of();
  }

  @Override
  public void change(String name, Change change, RequestOptions options) {
    CatalogTable stored = new CatalogTable(service, options.waitPolicy());
    for (Backoff backoff = new Backoff(stored.waitPolicy()); ; backoff.pause()) {
      Item old = read(stored, name);
      Sequence changed = change.apply(old == null ? null : Sequence.of(old));
      if (changed == null && old == null) {
        return;
      }
      directory.prepare(stored);
      if (changed == null) {
        if (stored.remove(key(name), Path.of(CatalogEntries.STAMP).in(old))) {
          break;
        }
      } else if (replace(
          stored, name, old, changed.toItem().with(REGION, Path.of(REGION).in(old)))) {
        break;
      }
    }
    directory.changedSequence(new CatalogTable(service, WaitPolicy.ENDLESS), SequenceDef.key(name));
  }

  private @Nullable Item read(CatalogTable stored, String name) {
    return hasCatalogTable(stored) ? stored.get(key(name)) : null;
  }

  /** Another process may have made it since this one last looked. */
  private boolean hasCatalogTable(CatalogTable stored) {
    if (!directory.hasCatalogTable()) {
      directory.refresh(stored.waitPolicy());
    }
    return directory.hasCatalogTable();
  }

  /** A request that was sent twice is rejected by its own first sending, which its stamp shows. */
  private static boolean replace(
      CatalogTable stored, String name, @Nullable Item old, Item fields) {
    Path stamp = Path.of(CatalogEntries.STAMP);
    Value fresh = stamp.in(CatalogEntries.stamp());
    WriteResult result =
        stored.replace(
            key(name),
            fields.with(CatalogEntries.STAMP, fresh),
            CatalogEntries.STAMP,
            stamp.in(old));
    return !(result instanceof WriteResult.Rejected rejected)
        || Objects.equals(stamp.in(rejected.found()), fresh);
  }

  private static Key key(String name) {
    return CatalogTable.Kind.SEQUENCE.key(SequenceDef.key(name));
  }
}
