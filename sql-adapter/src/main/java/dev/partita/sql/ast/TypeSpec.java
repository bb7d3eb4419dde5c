package dev.partita.sql.ast;

import dev.partita.sql.type.SqlType;
import org.apache.calcite.sql.SqlUserDefinedTypeNameSpec;
import org.apache.calcite.sql.parser.SqlParserPos;

/** One of Partita's types, where Calcite's tree holds a type's name. */
public final class TypeSpec extends SqlUserDefinedTypeNameSpec {
  private final SqlType type;

  /** {@code name} is the first word of the type, as it was written. */
  public TypeSpec(String name, SqlType type, SqlParserPos position) {
    super(name, position);
    this.type = type;
  }

  /** Whether it is binary under PostgreSQL's name, which has a text form of its own. */
  public boolean isBytea() {
    return getTypeName().getSimple().equalsIgnoreCase("bytea");
  }

  public SqlType type() {
    return type;
  }
}
