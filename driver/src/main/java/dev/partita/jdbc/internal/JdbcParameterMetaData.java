package dev.partita.jdbc.internal;

import dev.partita.jdbc.internal.base.JdbcWrapper;
import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.jdbc.internal.value.JdbcType;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.limit.Limits;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;

/** The types that a statement's parameters meet. */
public final class JdbcParameterMetaData extends JdbcWrapper implements ParameterMetaData {
  private final List<SqlType> types;
  private final Limits limits;

  JdbcParameterMetaData(List<SqlType> types, Limits limits) {
    this.types = types;
    this.limits = limits;
  }

  static void checkIndex(int index, int count) throws SQLException {
    if (index < 1 || index > count) {
      throw SqlErrors.of(
          ErrorCode.BAD_PARAMETER,
          "There is no parameter " + index + ": the statement has " + count + ", counted from 1.");
    }
  }

  private JdbcType type(int index) throws SQLException {
    checkIndex(index, types.size());
    return JdbcType.of(types.get(index - 1));
  }

  @Override
  public int getParameterCount() {
    return types.size();
  }

  @Override
  public int isNullable(int index) throws SQLException {
    checkIndex(index, types.size());
    return parameterNullableUnknown;
  }

  @Override
  public boolean isSigned(int index) throws SQLException {
    return type(index).isNumber();
  }

  @Override
  public int getPrecision(int index) throws SQLException {
    return type(index).precision(limits);
  }

  @Override
  public int getScale(int index) throws SQLException {
    return type(index).scale();
  }

  @Override
  public int getParameterType(int index) throws SQLException {
    return type(index).code();
  }

  @Override
  public String getParameterTypeName(int index) throws SQLException {
    return type(index).name();
  }

  @Override
  public String getParameterClassName(int index) throws SQLException {
    return type(index).javaClass().getName();
  }

  @Override
  public int getParameterMode(int index) throws SQLException {
    checkIndex(index, types.size());
    return parameterModeIn;
  }
}
