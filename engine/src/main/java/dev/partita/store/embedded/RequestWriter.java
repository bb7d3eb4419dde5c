package dev.partita.store.embedded;

import com.google.common.collect.Lists;
import dev.partita.store.WaitPolicy;
import dev.partita.store.WriteTrigger;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.embedded.storage.Commit;
import dev.partita.store.entity.plan.EntityWriter;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Key;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.limit.WriteRules;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns one {@link WriteRequest} into changes, and adds up their price. */
final class RequestWriter {
  private final CommitWriter writing;
  private final @Nullable String region;
  private final @Nullable WriteTrigger trigger;
  private final Limits limits;
  private final Commit<StoredCatalog> commit;
  private final IdempotencyTokens tokens;
  private final Capacity.Builder used = new Capacity.Builder();

  RequestWriter(CommitWriter writing, @Nullable String region, @Nullable WriteTrigger trigger) {
    this.trigger = trigger;
    this.writing = writing;
    this.region = region;
    this.limits = writing.limits;
    this.commit = writing.commit;
    this.tokens = writing.service.tokens;
  }

  WriteResult write(WriteRequest request) {
    if (limits.isAzure()) {
      WriteRules.check(limits, this::definition, request);
      return new EntityWriter(
              limits, this::definition, new AzureEntities(writing), WaitPolicy.ENDLESS)
          .write(request);
    }
    return switch (request.kind()) {
      case SINGLE -> single((WriteRequest.Single) request);
      case BATCH -> batch((WriteRequest.Batch) request);
      case TRANSACTION -> transaction((WriteRequest.Transaction) request);
      case BULK -> bulk((WriteRequest.Bulk) request);
    };
  }

  private WriteResult single(WriteRequest.Single request) {
    WriteRules.check(request);
    ItemWrite write = checked(request.write(), request.legacy());
    if (!write.conditionHolds()) {
      write.billNotMade(false, used);
      return write.rejected(0, used.build(1));
    }
    write.apply(false, trigger, used);
    saveIdentity(request.write().table());
    return new WriteResult.Applied(write.returned(), write.met(), List.of(), used.build(1));
  }

  private WriteResult batch(WriteRequest.Batch request) {
    List<Key> keys = WriteRules.checkBatch(limits, this::definition, request);
    for (ItemWrite write : meet(request.writes(), keys)) {
      write.apply(false, trigger, used);
    }
    return applied(Lists.transform(request.writes(), Write::table), 1);
  }

  private WriteResult transaction(WriteRequest.Transaction request) {
    List<Key> keys = WriteRules.checkTransaction(limits, this::definition, request);
    Capacity repeat = tokens.priceOfRepeat(commit, request);
    if (repeat != null) {
      return new WriteResult.Applied(null, List.of(), repeat);
    }
    List<ItemWrite> writes = meet(request.writes(), keys);
    for (int i = 0; i < writes.size(); i++) {
      if (!writes.get(i).conditionHolds()) {
        return cancelled(writes, i);
      }
    }
    double repeatUnits = 0;
    for (ItemWrite write : writes) {
      try {
        write.apply(true, trigger, used);
      } catch (PartitaException e) {
        throw e.inAction(writes.indexOf(write));
      }
      repeatUnits += write.unitsIfRepeated();
    }
    tokens.remember(commit, request, repeatUnits);
    return applied(Lists.transform(request.writes(), Write::table), 1);
  }

  private WriteResult cancelled(List<ItemWrite> writes, int first) {
    writes.forEach(each -> each.billNotMade(true, used));
    List<WriteResult.Rejected> later =
        IntStream.range(first + 1, writes.size())
            .filter(i -> !writes.get(i).conditionHolds())
            .mapToObj(i -> writes.get(i).rejected(i, Capacity.NONE))
            .toList();
    return new WriteResult.Rejected(first, writes.get(first).met(), later, used.build(1));
  }

  private WriteResult bulk(WriteRequest.Bulk request) {
    if (!limits.can(Ability.BULK_WRITES)) {
      throw ErrorCode.LIMIT.error(
          "This store cannot make any number of writes atomically. Send transactions of up to "
              + limits.get(Limit.TRANSACTION_ITEMS)
              + " items.");
    }
    commit.showEarlierCommits();
    boolean transactional = request.transactional();
    long groupSize = limits.get(transactional ? Limit.TRANSACTION_ITEMS : Limit.BATCH_WRITE_ITEMS);
    Set<String> tables = new HashSet<>();
    long grouped = 0;
    long requests = 0;
    for (long position = 0; request.writes().hasNext(); position++) {
      Write next = request.writes().next();
      boolean travelsAlone = !transactional && !WriteRules.fitsBatch(next);
      if (travelsAlone || grouped++ % groupSize == 0) {
        requests++;
      }
      ItemWrite write = checked(next, false);
      if (!write.conditionHolds()) {
        write.billNotMade(transactional, used);
        return write.rejected(position, used.build(requests));
      }
      write.apply(transactional, trigger, used);
      tables.add(next.table());
    }
    if (request.alongside() != null) {
      used.add(new EmbeddedDdl(writing).apply(request.alongside()));
    }
    return applied(tables, requests);
  }

  private ItemWrite checked(Write write, boolean legacy) {
    StoredTable table = commit.state().table(write.table(), region);
    Key key =
        legacy
            ? WriteRules.checkLegacy(limits, table.def(), write)
            : WriteRules.check(limits, table.def(), write);
    return new ItemWrite(writing, table, write, key);
  }

  private List<ItemWrite> meet(List<Write> writes, List<Key> keys) {
    List<ItemWrite> met = new ArrayList<>(writes.size());
    for (int i = 0; i < writes.size(); i++) {
      Write write = writes.get(i);
      met.add(
          new ItemWrite(writing, commit.state().table(write.table(), region), write, keys.get(i)));
    }
    return met;
  }

  private WriteResult applied(Iterable<String> tables, long requests) {
    String previous = null;
    for (String table : tables) {
      if (!table.equals(previous)) {
        saveIdentity(table);
      }
      previous = table;
    }
    return new WriteResult.Applied(null, List.of(), used.build(requests));
  }

  private void saveIdentity(String table) {
    CatalogRecords.saveIdentity(commit, commit.state().table(table));
  }

  private TableDef definition(String table) {
    return commit.state().table(table).def();
  }
}
