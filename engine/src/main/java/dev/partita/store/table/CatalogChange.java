package dev.partita.store.table;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.error.StoreRule;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One atomic, durable change to a store's definitions. Names are exact. */
public sealed interface CatalogChange {
  /** The failure of a change to a definition that is no longer the table's. */
  static PartitaException overtaken(String table) {
    return ErrorCode.CONFLICT.error(
        "Another connection altered table "
            + table
            + " at the same time. See SHOW CREATE TABLE, and run this again if it is still needed.");
  }

  static PartitaException taken(String table) {
    return ErrorCode.ALREADY_EXISTS
        .error("Table " + table + " already exists. Drop it, or choose another name.")
        .breaking(StoreRule.TABLE_EXISTS, table);
  }

  void accept(Visitor visitor);

  /** Handles every kind, so that a new one cannot be overlooked. */
  interface Visitor {
    void createTable(CreateTable change);

    void dropTable(DropTable change);

    void renameTable(RenameTable change);

    void replaceTable(ReplaceTable change);

    void renameIndex(RenameIndex change);

    void truncate(Truncate change);

    void restartIdentity(RestartIdentity change);

    void updateTable(UpdateTable change);

    void createIndex(CreateIndex change);

    void awaitIndex(AwaitIndex change);

    void settleTtl(SettleTtl change);

    void dropIndex(DropIndex change);

    void setView(SetView change);
  }

  /** Makes an empty table, with its local and global indexes. */
  record CreateTable(TableDef table) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.createTable(this);
    }
  }

  /** Removes a table, its items and its indexes. */
  record DropTable(String table) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.dropTable(this);
    }
  }

  /**
   * Gives a table a name that is free. No item moves. Other processes may use the old name until
   * {@link dev.partita.store.RemoteCatalog#awaitPropagation} has returned.
   *
   * @param alongside new declarations that take effect with the name: those whose foreign keys hold
   *     it. The table's own is under its new name
   */
  record RenameTable(String table, String newName, List<UpdateTable> alongside)
      implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.renameTable(this);
    }
  }

  /**
   * Drops a table, and gives its name and its identity counter to {@code successor}. In a cloud
   * account it must have been {@linkplain dev.partita.store.RemoteCatalog#freeze frozen} for that.
   *
   * @param declaration the successor's from then on
   * @param settles whether it must take no write until every process has seen that declaration
   */
  record ReplaceTable(String table, String successor, String declaration, boolean settles)
      implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.replaceTable(this);
    }
  }

  /** Gives an index a name that no other of its table has. No entry moves. */
  record RenameIndex(String table, String index, String newName) implements CatalogChange {
    public TableDef applyTo(TableDef old) {
      old.requireIndex(index);
      return old.withIndexNames(name -> name.equals(index) ? newName : name);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.renameIndex(this);
    }
  }

  /** Empties a table, as dropping and creating it would, but its stream runs on. */
  record Truncate(String table, boolean restartsIdentity) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.truncate(this);
    }
  }

  /**
   * Replaces a table's declaration, its throughput unless it keeps that, and its features and types
   * unless those are null.
   *
   * @param derivedFrom the declaration that the new one was made from, or null to replace any
   */
  record UpdateTable(
      String table,
      boolean keepsThroughput,
      @Nullable Throughput throughput,
      @Nullable String derivedFrom,
      String declaration,
      @Nullable Features features,
      @Nullable Map<String, AttributeType> types)
      implements CatalogChange {
    /**
     * The change from one definition to another, but for the indexes. What the two share is left as
     * it is by then, since another program may have changed it meanwhile.
     */
    public static UpdateTable between(TableDef was, TableDef wanted) {
      return new UpdateTable(
          wanted.name(),
          Objects.equals(was.throughput(), wanted.throughput()),
          wanted.throughput(),
          was.declaration(),
          wanted.declaration(),
          was.features().equals(wanted.features()) ? null : wanted.features(),
          wanted.types());
    }

    /** Throws if that would lose a declaration that someone else has made meanwhile. */
    public TableDef applyTo(TableDef old) {
      // What an undeclared table's change derives from is a sample, and was never stored.
      if (derivedFrom != null
          && !List.of("", derivedFrom, declaration).contains(old.declaration())) {
        throw overtaken(table);
      }
      Throughput units = keepsThroughput ? old.throughput() : throughput;
      return new TableDef(
              old.name(),
              old.key(),
              old.indexes().stream().map(index -> index.under(units)).toList(),
              units,
              declaration,
              Objects.requireNonNullElse(features, old.features()),
              old.types(),
              old.cloud())
          .withTypes(Objects.requireNonNullElse(types, old.types()));
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.updateTable(this);
    }
  }

  /** Sets a table's identity counter, so that the next identity is {@code given + 1}. */
  record RestartIdentity(String table, long given) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.restartIdentity(this);
    }
  }

  /**
   * Adds a global index. It enters the catalog once it holds every item.
   *
   * @param skipsViolations whether an item whose attribute cannot be the index's key is left out,
   *     as the service leaves it. Otherwise there is no index
   */
  record CreateIndex(String table, IndexDef index, boolean skipsViolations)
      implements CatalogChange {
    public CreateIndex(String table, IndexDef index) {
      this(table, index, false);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.createIndex(this);
    }
  }

  /** Waits for a global index that is {@link UnreadableIndex.Reason#BUILDING}. */
  record AwaitIndex(String table, String index) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.awaitIndex(this);
    }
  }

  /**
   * Turns on the ttl that a table's creation has left {@linkplain CloudState#ttlPending pending}.
   */
  record SettleTtl(String table) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.settleTtl(this);
    }
  }

  /** Removes a global index, readable or not. */
  record DropIndex(String table, String index) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.dropIndex(this);
    }
  }

  /** Keeps a view's text, or forgets it when that is null. */
  record SetView(String name, @Nullable String text) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.setView(this);
    }
  }
}
