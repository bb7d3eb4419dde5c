package dev.partita.sql.parse;

import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlDelegatingConformance;

/** Which of Calcite's optional syntax is on. */
public final class ParserConformance extends SqlDelegatingConformance {
  public static final SqlConformance CONFORMANCE = new ParserConformance();

  private ParserConformance() {
    super(SqlConformanceEnum.LENIENT);
  }

  /** {@code SELECT 'a' 'b'} is more often a missing comma than a label. */
  @Override
  public boolean allowCharLiteralAlias() {
    return false;
  }

  @Override
  public boolean allowExtend() {
    return false;
  }
}
