package dev.partita.jdbc.internal.metadata;

import dev.partita.database.DatabaseUrl;
import dev.partita.database.StoreKind;
import dev.partita.jdbc.internal.base.ProductInfo;
import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.sql.session.Session;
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
public final class JdbcDatabaseMetaData extends ConstantMetaData {
  private static final String TABLE = "TABLE_CAT TABLE_SCHEM TABLE_NAME ";
  private static final String PRIVILEGE = "GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE";
  private static final String PARAMETER =
      "COLUMN_NAME COLUMN_TYPE:smallint DATA_TYPE:int TYPE_NAME PRECISION:int LENGTH:int SCALE:smallint RADIX:smallint NULLABLE:smallint REMARKS ";
  private static final String POSITION = "CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE ";

  /** Gives the connection's session, and fails once that is closed. */
  public interface SessionSource {
    Session get() throws SQLException;
  }

  private final Connection connection;
  private final SessionSource sessionSource;
  private final String url;

  public JdbcDatabaseMetaData(Connection connection, SessionSource sessionSource, String url) {
    this.connection = connection;
    this.sessionSource = sessionSource;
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
    return sessionSource.get().limits(null);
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
    return list(catalog, schema, search -> RelationListings.schemas(search.schemas()));
  }

  @Override
  public ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      String @Nullable [] types)
      throws SQLException {
    return list(catalog, schema, search -> RelationListings.tables(search.listed(table), types));
  }

  @Override
  public ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String column)
      throws SQLException {
    return list(catalog, schema, search -> RelationListings.columns(search, table, column));
  }

  @Override
  public ResultSet getPrimaryKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(catalog, schema, search -> KeyListings.primary(search.named(table)));
  }

  @Override
  public ResultSet getBestRowIdentifier(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      int scope,
      boolean nullable)
      throws SQLException {
    return list(catalog, schema, search -> KeyListings.rowIdentifier(search, table));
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
        catalog,
        schema,
        search -> KeyListings.indexes(search.session(), search.named(table), unique));
  }

  @Override
  public ResultSet getImportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(
        catalog,
        schema,
        children ->
            KeyListings.foreign(
                    children.session().schema(), (holder, parent) -> true, children.outlines(table))
                .sortedBy("PKTABLE_SCHEM", "PKTABLE_NAME", "KEY_SEQ"));
  }

  @Override
  public ResultSet getExportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(
        catalog,
        schema,
        parents ->
            KeyListings.foreign(
                    parents.session().schema(), parents.test(table), parents.childrenOf(table))
                .sortedBy("FKTABLE_SCHEM", "FKTABLE_NAME", "KEY_SEQ"));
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
        parentCatalog,
        parentSchema,
        parents ->
            KeyListings.foreign(
                    parents.session().schema(),
                    parents.test(parent),
                    new CatalogSearch(parents.session(), childCatalog, childSchema).outlines(child))
                .sortedBy("FKTABLE_SCHEM", "FKTABLE_NAME", "KEY_SEQ"));
  }

  private ResultSet list(
      @Nullable String catalog, @Nullable String schema, Function<CatalogSearch, ResultSet> listing)
      throws SQLException {
    CatalogSearch search = new CatalogSearch(sessionSource.get(), catalog, schema);
    return SqlErrors.call(() -> listing.apply(search));
  }

  // What Partita has none of. Tools expect the standard columns and no rows, not a failure.

  @Override
  public ResultSet getCatalogs() {
    return MetadataResult.empty("TABLE_CAT");
  }

  @Override
  public ResultSet getProcedures(String catalog, String schema, String name) {
    return MetadataResult.empty(
        "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED1 RESERVED2 RESERVED3 REMARKS PROCEDURE_TYPE:smallint SPECIFIC_NAME");
  }

  @Override
  public ResultSet getProcedureColumns(String catalog, String schema, String name, String column) {
    return MetadataResult.empty(
        "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME "
            + PARAMETER
            + "COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int "
            + POSITION
            + "SPECIFIC_NAME");
  }

  @Override
  public ResultSet getFunctions(String catalog, String schema, String name) {
    return MetadataResult.empty(
        "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:smallint SPECIFIC_NAME");
  }

  @Override
  public ResultSet getFunctionColumns(String catalog, String schema, String name, String column) {
    return MetadataResult.empty(
        "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME " + PARAMETER + POSITION + "SPECIFIC_NAME");
  }

  @Override
  public ResultSet getColumnPrivileges(String catalog, String schema, String table, String column) {
    return MetadataResult.empty(TABLE + "COLUMN_NAME " + PRIVILEGE);
  }

  @Override
  public ResultSet getTablePrivileges(String catalog, String schema, String table) {
    return MetadataResult.empty(TABLE + PRIVILEGE);
  }

  @Override
  public ResultSet getVersionColumns(String catalog, String schema, String table) {
    return MetadataResult.empty(KeyListings.ROW_IDENTIFIER);
  }

  @Override
  public ResultSet getPseudoColumns(String catalog, String schema, String table, String column) {
    return MetadataResult.empty(
        TABLE
            + "COLUMN_NAME DATA_TYPE:int COLUMN_SIZE:int DECIMAL_DIGITS:int NUM_PREC_RADIX:int COLUMN_USAGE REMARKS CHAR_OCTET_LENGTH:int IS_NULLABLE");
  }

  @Override
  public ResultSet getSuperTables(String catalog, String schema, String table) {
    return MetadataResult.empty(TABLE + "SUPERTABLE_NAME");
  }

  @Override
  public ResultSet getUDTs(String catalog, String schema, String name, int[] types) {
    return MetadataResult.empty(
        "TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME DATA_TYPE:int REMARKS BASE_TYPE:smallint");
  }

  @Override
  public ResultSet getSuperTypes(String catalog, String schema, String name) {
    return MetadataResult.empty(
        "TYPE_CAT TYPE_SCHEM TYPE_NAME SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME");
  }

  @Override
  public ResultSet getAttributes(String catalog, String schema, String name, String attribute) {
    return MetadataResult.empty(
        "TYPE_CAT TYPE_SCHEM TYPE_NAME ATTR_NAME DATA_TYPE:int ATTR_TYPE_NAME ATTR_SIZE:int DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS ATTR_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int "
            + POSITION
            + "SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:smallint");
  }

  @Override
  public ResultSet getClientInfoProperties() {
    return MetadataResult.empty("NAME MAX_LEN:int DEFAULT_VALUE DESCRIPTION");
  }
}
