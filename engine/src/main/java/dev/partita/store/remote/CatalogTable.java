package dev.partita.store.remote;

import com.google.common.collect.Lists;
import dev.partita.store.WaitPolicy;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Path;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.TableRules;
import dev.partita.store.limit.WriteRules;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Read;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The table {@code partita_catalog}, which keeps what a service does not. */
record CatalogTable(CloudService service, WaitPolicy waitPolicy) {
  static final TableDef DEF =
      new TableDef(
          TableRules.CATALOG_TABLE,
          new KeySchema(
              new KeySchema.Attribute("kind", Scalar.Kind.STRING),
              new KeySchema.Attribute("id", Scalar.Kind.STRING)),
          List.of(),
          null,
          "{}");

  /** Its partitions. */
  enum Kind {
    TABLE,
    VIEW,
    IDENTITY,
    SEQUENCE,
    REVISION;

    Key key(String id) {
      return new Key(new Text(name()), new Text(id));
    }
  }

  /** Makes the table, or waits for whoever is making it. */
  void create() {
    try {
      service.define(null, DEF, waitPolicy).run();
    } catch (PartitaException e) {
      if (e.code() != ErrorCode.ALREADY_EXISTS) {
        throw e;
      }
      service.define(DEF, DEF, waitPolicy).run();
    }
  }

  @Nullable Item get(Key key) {
    return service.read(DEF, new Read.Get(DEF.name(), key, Consistency.STRONG), waitPolicy).item();
  }

  /** The items of one kind, by id. */
  Map<String, Item> all(Kind kind) {
    Map<String, Item> items = new HashMap<>();
    service.readAll(
        DEF,
        after ->
            new Read.Query(
                DEF.name(),
                new Text(kind.name()),
                KeyRange.ALL,
                Read.NO_LIMIT,
                after,
                Consistency.STRONG),
        waitPolicy,
        page -> page.items().forEach(item -> items.put(CatalogEntries.text(item, "id"), item)));
    return items;
  }

  /** Stores {@code fields} under the key, or deletes what is there when they are null. */
  void set(Key key, @Nullable Item fields) {
    write(
        fields == null
            ? new Write.Delete(DEF.name(), key, Condition.ALWAYS)
            : put(key, fields, Condition.ALWAYS));
  }

  /**
   * Stores {@code fields} only if the attribute still holds {@code expected}, or is absent when
   * that is null.
   */
  WriteResult replace(Key key, Item fields, String attribute, @Nullable Value expected) {
    return write(put(key, fields, holds(attribute, expected)));
  }

  /** Stores an entry only if the one there still has this stamp. False if it has not. */
  boolean replace(Key key, Item entry, @Nullable Value stamp) {
    return replace(key, entry, CatalogEntries.STAMP, stamp) instanceof WriteResult.Applied;
  }

  /** Fields to store under a key, if its item still has this stamp. */
  record Replacement(Key key, Item fields, @Nullable Value stamp) {}

  /** Makes all the replacements or none. They are one transaction, which they must fit in. */
  boolean replaceAll(List<Replacement> all) {
    List<Write> writes =
        Lists.transform(
            all, each -> put(each.key, each.fields, holds(CatalogEntries.STAMP, each.stamp)));
    String token =
        service.limits().can(Ability.IDEMPOTENCY_TOKENS) ? UUID.randomUUID().toString() : null;
    WriteResult result =
        all.size() == 1
            ? write(writes.get(0))
            : service.write(
                name -> DEF, new WriteRequest.Transaction(List.copyOf(writes), token), waitPolicy);
    return result instanceof WriteResult.Applied;
  }

  /** Deletes an item on the same condition. False if it is still there. */
  boolean remove(Key key, @Nullable Value stamp) {
    return !(write(new Write.Delete(DEF.name(), key, holds(CatalogEntries.STAMP, stamp)))
            instanceof WriteResult.Rejected)
        || get(key) == null;
  }

  private static Condition holds(String attribute, @Nullable Value expected) {
    return Condition.is(Path.of(attribute), expected);
  }

  /** Throws if the service would not store these fields. */
  void check(Key key, Item fields) {
    WriteRules.check(service.limits(), DEF, put(key, fields, Condition.ALWAYS));
  }

  private static Write put(Key key, Item fields, Condition condition) {
    return new Write.Put(
        DEF.name(), fields.with("kind", key.partition()).with("id", key.sort()), condition);
  }

  private WriteResult write(Write write) {
    WriteRules.check(service.limits(), DEF, write);
    return service.write(
        name -> DEF, new WriteRequest.Single(write, write instanceof Write.Put), waitPolicy);
  }
}
