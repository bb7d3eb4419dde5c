package dev.partita.store.embedded;

import dev.partita.store.capacity.Capacity;
import dev.partita.store.embedded.traffic.RequestCharges;
import dev.partita.store.entity.plan.EntityAction;
import dev.partita.store.entity.plan.EntityAction.Verb;
import dev.partita.store.entity.plan.EntityOperations;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Value;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.request.Page;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Azure's own writes, made in one commit. An item is its own version. */
record AzureEntities(CommitWriter writing) implements EntityOperations {
  @Override
  public @Nullable Item get(TableDef def, Key key) {
    RequestCharges reads = new RequestCharges(writing.service.reads);
    Page page =
        new AzureReader(writing.limits, table(def), writing.commit.contents(), reads)
            .gets(List.of(key));
    reads.settle(false, writing.now);
    return page.item();
  }

  @Override
  public boolean isVersion(Item item) {
    return true;
  }

  @Override
  public @Nullable Mismatch send(List<TableDef> tables, List<EntityAction> actions) {
    TableDef def = tables.get(0);
    StoredTable table = table(def);
    Scalar partition = def.key().of(actions.get(0).item()).partition();
    writing.bill.add(table.shards(), 0, partition, 1, 0);
    writing.bill.addItems(table.shards(), partition, actions.size());
    for (int i = 0; i < actions.size(); i++) {
      Found found = mismatch(actions.get(i), stored(table(tables.get(i)), actions.get(i)));
      if (found != null) {
        return new Mismatch(i, found);
      }
    }
    for (int i = 0; i < actions.size(); i++) {
      take(table(tables.get(i)), actions.get(i));
    }
    CatalogRecords.saveIdentity(writing.commit, table);
    return null;
  }

  private static @Nullable Found mismatch(EntityAction action, @Nullable Item stored) {
    return switch (action.verb()) {
      case INSERT_OR_REPLACE, INSERT_OR_MERGE -> null;
      case INSERT -> stored == null ? null : Found.AN_ENTITY;
      case REPLACE, MERGE, DELETE ->
          stored == null
              ? Found.NOTHING
              : action.version() == null || stored.equals(action.version())
                  ? null
                  : Found.ANOTHER_VERSION;
    };
  }

  private void take(StoredTable table, EntityAction action) {
    Item before = stored(table, action);
    Item after = action.verb() == Verb.DELETE ? null : action.item();
    if (before != null && (action.verb() == Verb.MERGE || action.verb() == Verb.INSERT_OR_MERGE)) {
      Map<String, Value> merged = before.toMap();
      action.item().forEach(merged::put);
      after = Item.of(merged);
      ItemRules.check(writing.limits, table.def(), after);
    }
    Key key = table.def().key().of(action.item());
    // Azure's unit is the request, which EntityWriter counts.
    writing.replace(
        table,
        key,
        table.items().key(key),
        before,
        after,
        0,
        CommitWriter.Cause.REQUEST,
        new Capacity.Builder());
  }

  private @Nullable Item stored(StoredTable table, EntityAction action) {
    return writing.commit.contents().get(table.items().key(table.def().key().of(action.item())));
  }

  private StoredTable table(TableDef def) {
    return writing.commit.state().table(def.name());
  }
}
