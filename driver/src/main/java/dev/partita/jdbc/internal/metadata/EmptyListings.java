package dev.partita.jdbc.internal.metadata;

import java.sql.ResultSet;

/** What Partita has none of. Tools expect the standard columns and no rows, not a failure. */
abstract class EmptyListings extends FixedLimits {
  private static final String TABLE = "TABLE_CAT TABLE_SCHEM TABLE_NAME ";
  private static final String PRIVILEGE = "GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE";
  private static final String PARAMETER =
      "COLUMN_NAME COLUMN_TYPE:smallint DATA_TYPE:int TYPE_NAME PRECISION:int LENGTH:int SCALE:smallint RADIX:smallint NULLABLE:smallint REMARKS ";
  private static final String POSITION = "CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE ";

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
