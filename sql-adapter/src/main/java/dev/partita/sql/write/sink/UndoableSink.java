package dev.partita.sql.write.sink;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.txn.UndoLog;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Read;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Writes to a session's temporary tables at once, and logs how a rollback takes that back. */
public record UndoableSink(Store store, UndoLog log) {
  /** An item of a table as that was defined, and had last been emptied. */
  private record Written(TableDef table, long generation, Key key) {}

  private record Undoing(Written item, Runnable step) {}

  public WriteResult write(WriteRequest request) {
    List<Undoing> undo = new ArrayList<>();
    WriteResult result =
        store.write(noting(request, write -> undo.add(undoing(write))), RequestOptions.DEFAULTS);
    if (result instanceof WriteResult.Applied) {
      undo.forEach(each -> log.add(each.item, each.step));
    }
    return result;
  }

  /** Shows {@code note} each write before the store makes it. */
  private static WriteRequest noting(WriteRequest request, Consumer<Write> note) {
    request.knownWrites().forEach(note);
    return request instanceof WriteRequest.Bulk bulk
        ? new WriteRequest.Bulk(
            Iterators.transform(
                bulk.writes(),
                write -> {
                  note.accept(write);
                  return write;
                }),
            bulk.transactional(),
            bulk.alongside())
        : request;
  }

  /**
   * Puts the item back as it is now. No rollback undoes a definition, so one since then keeps it.
   */
  private Undoing undoing(Write write) {
    String name = write.table();
    Catalog then = store.catalog(RequestOptions.DEFAULTS);
    TableDef table = requireNonNull(then.tables().get(name));
    Key key = write.key(table.key());
    Item old =
        store.read(new Read.Get(name, key, Consistency.STRONG), RequestOptions.DEFAULTS).item();
    Runnable step =
        () -> {
          Catalog now = store.catalog(RequestOptions.DEFAULTS);
          if (now.generation(name) == then.generation(name)
              && holdsTheSameItems(table, requireNonNull(now.tables().get(name)))) {
            store.write(
                new WriteRequest.Single(
                    old == null
                        ? new Write.Delete(name, key, Condition.ALWAYS)
                        : new Write.Put(name, old, Condition.ALWAYS),
                    false),
                RequestOptions.DEFAULTS);
          }
        };
    return new Undoing(new Written(table, then.generation(name), key), step);
  }

  private static boolean holdsTheSameItems(TableDef then, TableDef now) {
    return then.equals(now)
        || (then.declaration().equals(now.declaration())
            && Table.of(Schema.TEMPORARY, then)
                .derivedKeys()
                .attributes()
                .equals(Table.of(Schema.TEMPORARY, now).derivedKeys().attributes()));
  }
}
