package dev.partita.jdbc.internal.metadata;

import dev.partita.database.DatabaseUrl;
import dev.partita.database.StoreKind;
import dev.partita.jdbc.internal.JdbcConnection;
import dev.partita.jdbc.internal.ProductInfo;
import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.sql.Session;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one connection's database is and holds. */
public final class JdbcDatabaseMetaData extends EmptyListings {
  private final JdbcConnection connection;
  private final String url;

  public JdbcDatabaseMetaData(JdbcConnection connection, String url) {
    this.connection = connection;
    this.url = url;
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public String getURL() {
    return url;
  }

  /** An embedded database has no users, and an access key names none. */
  @Override
  public String getUserName() {
    return "";
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    return connection.isReadOnly();
  }

  @Override
  public boolean usesLocalFiles() {
    return DatabaseUrl.kindOf(url) == StoreKind.FILE;
  }

  /** Those of the current schema's store. */
  private Limits limits() throws SQLException {
    return connection.session().limits(null);
  }

  @Override
  public int getMaxRowSize() throws SQLException {
    return Math.toIntExact(limits().get(Limit.ITEM_BYTES));
  }

  @Override
  public long getMaxLogicalLobSize() throws SQLException {
    return ItemRules.longestBinary(limits());
  }

  @Override
  public boolean supportsSchemasInIndexDefinitions() throws SQLException {
    return limits().can(Ability.INDEXES);
  }

  @Override
  public String getDatabaseProductName() {
    return ProductInfo.NAME;
  }

  @Override
  public String getDatabaseProductVersion() {
    return ProductInfo.VERSION;
  }

  @Override
  public int getDatabaseMajorVersion() {
    return ProductInfo.majorVersion();
  }

  @Override
  public int getDatabaseMinorVersion() {
    return ProductInfo.minorVersion();
  }

  @Override
  public String getDriverName() {
    return ProductInfo.NAME + " JDBC Driver";
  }

  @Override
  public String getDriverVersion() {
    return ProductInfo.VERSION;
  }

  @Override
  public int getDriverMajorVersion() {
    return ProductInfo.majorVersion();
  }

  @Override
  public int getDriverMinorVersion() {
    return ProductInfo.minorVersion();
  }

  @Override
  public ResultSet getTypeInfo() throws SQLException {
    return TypeInfo.list(limits());
  }

  @Override
  public ResultSet getTableTypes() {
    return RelationListings.tableTypes();
  }

  @Override
  public ResultSet getSchemas() throws SQLException {
    return getSchemas(null, null);
  }

  @Override
  public ResultSet getSchemas(@Nullable String catalog, @Nullable String schema)
      throws SQLException {
    return list(
        session -> RelationListings.schemas(new CatalogSearch(session, catalog, schema).schemas()));
  }

  @Override
  public ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      String @Nullable [] types)
      throws SQLException {
    return list(
        session ->
            RelationListings.tables(
                new CatalogSearch(session, catalog, schema).listed(table), types));
  }

  @Override
  public ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String column)
      throws SQLException {
    return list(
        session ->
            RelationListings.columns(
                session, new CatalogSearch(session, catalog, schema).matching(table), column));
  }

  @Override
  public ResultSet getPrimaryKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(
        session -> KeyListings.primary(new CatalogSearch(session, catalog, schema).named(table)));
  }

  @Override
  public ResultSet getBestRowIdentifier(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      int scope,
      boolean nullable)
      throws SQLException {
    return list(
        session ->
            KeyListings.rowIdentifier(
                session, new CatalogSearch(session, catalog, schema).named(table)));
  }

  @Override
  public ResultSet getIndexInfo(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      boolean unique,
      boolean approximate)
      throws SQLException {
    return list(
        session ->
            KeyListings.indexes(
                session, new CatalogSearch(session, catalog, schema).named(table), unique));
  }

  @Override
  public ResultSet getImportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(
        session ->
            KeyListings.foreign(
                    session.schema(),
                    (holder, parent) -> true,
                    new CatalogSearch(session, catalog, schema).outlines(table))
                .sortedBy("PKTABLE_SCHEM", "PKTABLE_NAME", "KEY_SEQ"));
  }

  @Override
  public ResultSet getExportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return getCrossReference(catalog, schema, table, null, null, null);
  }

  @Override
  public ResultSet getCrossReference(
      @Nullable String parentCatalog,
      @Nullable String parentSchema,
      @Nullable String parent,
      @Nullable String childCatalog,
      @Nullable String childSchema,
      @Nullable String child)
      throws SQLException {
    return list(
        session ->
            KeyListings.foreign(
                    session.schema(),
                    new CatalogSearch(session, parentCatalog, parentSchema).test(parent),
                    new CatalogSearch(session, childCatalog, childSchema).outlines(child))
                .sortedBy("FKTABLE_SCHEM", "FKTABLE_NAME", "KEY_SEQ"));
  }

  private ResultSet list(Function<Session, ResultSet> listing) throws SQLException {
    Session session = connection.session();
    return SqlErrors.call(() -> listing.apply(session));
  }
}
