package dev.partita.jdbc.internal.metadata;

import dev.partita.jdbc.internal.value.JdbcType;
import dev.partita.sql.catalog.CandidateKey;
import dev.partita.sql.catalog.CatalogBrowsing;
import dev.partita.sql.catalog.Deferral;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.KeyLayout;
import dev.partita.sql.catalog.ReferentialAction;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.UniqueConstraint;
import dev.partita.sql.session.Session;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeyPart;
import dev.partita.store.table.TableStats;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Lists primary keys, indexes and foreign keys. A hidden key is in none of them. */
final class KeyListings {
  static final String ROW_IDENTIFIER =
      "SCOPE:smallint COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:int DECIMAL_DIGITS:smallint PSEUDO_COLUMN:smallint";

  private KeyListings() {}

  private static List<String> keyColumns(Table table) {
    return table.hasHiddenKey() ? List.of() : table.key().names();
  }

  static ResultSet primary(List<Table> tables) {
    MetadataResult listing =
        new MetadataResult("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:smallint PK_NAME");
    for (Table table : tables) {
      int position = 0;
      for (String column : keyColumns(table)) {
        listing.add(
            null,
            table.qualifiedName().schema(),
            table.qualifiedName().name(),
            column,
            ++position,
            table.declaration().keyName());
      }
    }
    return listing.sortedBy("TABLE_SCHEM", "TABLE_NAME", "COLUMN_NAME");
  }

  /** The primary key, or for a table without one, the first UNIQUE that tells every row apart. */
  private static List<String> identifyingColumns(Table table) {
    return CandidateKey.of(table).stream()
        .filter(key -> key.deferral() == Deferral.NOT_DEFERRABLE)
        .filter(
            key ->
                key.isPrimary()
                    || key.columns().stream().noneMatch(name -> table.column(name).nullable()))
        .findFirst()
        .map(CandidateKey::columns)
        .orElse(List.of());
  }

  static ResultSet rowIdentifier(CatalogSearch search, @Nullable String name) {
    MetadataResult listing = new MetadataResult(ROW_IDENTIFIER);
    for (Table table : search.named(name)) {
      for (String column : identifyingColumns(table)) {
        JdbcType type = JdbcType.of(table.column(column).type());
        listing.add(
            DatabaseMetaData.bestRowSession,
            column,
            type.code(),
            type.name(),
            type.precision(search.session().limits(table.schema())),
            null,
            type.scale(),
            DatabaseMetaData.bestRowNotPseudo);
      }
    }
    return listing.sortedBy();
  }

  static ResultSet indexes(Session session, List<Table> tables, boolean uniqueOnly) {
    MetadataResult listing =
        new MetadataResult(
            "TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE:boolean INDEX_QUALIFIER INDEX_NAME TYPE:smallint ORDINAL_POSITION:smallint COLUMN_NAME ASC_OR_DESC CARDINALITY:bigint PAGES:bigint FILTER_CONDITION");
    for (Table table : tables) {
      TableStats stats = CatalogBrowsing.attempt(() -> session.stats(table)).orElse(null);
      if (!table.hasHiddenKey()) {
        addIndex(
            listing,
            table,
            table.declaration().keyName(),
            table.key(),
            true,
            stats == null ? null : stats.size());
      }
      for (UniqueConstraint unique : table.declaration().uniques()) {
        List<KeyPart> parts = unique.parts();
        KeyLayout key = KeyLayout.of(parts, parts.size(), table.declaration().columns());
        TableStats guards =
            unique.enforcement() == null
                ? stats
                : CatalogBrowsing.attempt(
                        () -> session.stats(table.guardsOf(unique.name()).items()))
                    .orElse(null);
        addIndex(listing, table, unique.name(), key, true, guards == null ? null : guards.size());
      }
      for (IndexDef index : uniqueOnly ? List.<IndexDef>of() : table.def().indexes()) {
        addIndex(
            listing,
            table,
            index.name(),
            table.key(index),
            false,
            stats == null ? null : stats.indexes().get(index.name()));
      }
    }
    return listing.sortedBy(
        "TABLE_SCHEM", "TABLE_NAME", "NON_UNIQUE", "INDEX_NAME", "ORDINAL_POSITION");
  }

  /** A partition key is hashed, so only a sort key has an order. */
  private static void addIndex(
      MetadataResult listing,
      Table table,
      String name,
      KeyLayout key,
      boolean unique,
      TableStats.@Nullable Size size) {
    List<String> columns = key.names();
    for (int i = 0; i < columns.size(); i++) {
      listing.add(
          null,
          table.qualifiedName().schema(),
          table.qualifiedName().name(),
          !unique,
          null,
          name,
          DatabaseMetaData.tableIndexHashed,
          i + 1,
          columns.get(i),
          i < key.partitionColumns().size() ? null : "A",
          size == null ? null : size.items(),
          null,
          key.filter());
    }
  }

  /** The foreign keys from any of the children to any of the parents. */
  static MetadataResult foreign(
      Schema schema, BiPredicate<String, String> isParent, List<Table> children) {
    MetadataResult listing =
        new MetadataResult(
            "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ:smallint UPDATE_RULE:smallint DELETE_RULE:smallint FK_NAME PK_NAME DEFERRABILITY:smallint");
    for (Table child : children) {
      for (ForeignKey key : child.declaration().foreignKeys()) {
        if (isParent.test(child.schema(), key.parentTable())
            && CatalogBrowsing.attempt(
                        () -> schema.find(List.of(child.schema(), key.parentTable())))
                    .orElse(null)
                instanceof Table parent) {
          List<String> targets =
              key.parentColumns().isEmpty() ? keyColumns(parent) : key.parentColumns();
          String parentKey = CandidateKey.on(parent, targets).map(CandidateKey::name).orElse(null);
          for (int i = 0; i < Math.min(targets.size(), key.columns().size()); i++) {
            listing.add(
                null,
                parent.qualifiedName().schema(),
                parent.qualifiedName().name(),
                targets.get(i),
                null,
                child.qualifiedName().schema(),
                child.qualifiedName().name(),
                key.columns().get(i),
                i + 1,
                rule(key.onUpdate()),
                rule(key.onDelete()),
                key.name(),
                parentKey,
                deferrability(key.deferral()));
          }
        }
      }
    }
    return listing;
  }

  private static int rule(ReferentialAction action) {
    return switch (action) {
      case NO_ACTION -> DatabaseMetaData.importedKeyNoAction;
      case RESTRICT -> DatabaseMetaData.importedKeyRestrict;
      case CASCADE -> DatabaseMetaData.importedKeyCascade;
      case SET_NULL -> DatabaseMetaData.importedKeySetNull;
      case SET_DEFAULT -> DatabaseMetaData.importedKeySetDefault;
    };
  }

  private static int deferrability(Deferral deferral) {
    return switch (deferral) {
      case NOT_DEFERRABLE -> DatabaseMetaData.importedKeyNotDeferrable;
      case INITIALLY_IMMEDIATE -> DatabaseMetaData.importedKeyInitiallyImmediate;
      case INITIALLY_DEFERRED -> DatabaseMetaData.importedKeyInitiallyDeferred;
    };
  }
}
