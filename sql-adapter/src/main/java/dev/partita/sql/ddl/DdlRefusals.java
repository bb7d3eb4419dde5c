package dev.partita.sql.ddl;

import dev.partita.sql.ast.TableElement;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.parse.Parser;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.List;
import org.apache.calcite.util.Util;

/** Definitions that the store cannot honour, each with the idiom to use instead. */
final class DdlRefusals {
  private DdlRefusals() {}

  static PartitaException unique(String table, List<String> columns) {
    return ErrorCode.BAD_DEFINITION.error(
        "The store cannot keep UNIQUE (%s) on table %s: only a primary key is unique. Keep a second table whose primary key is (%s), and write both in one transaction."
            .formatted(Expr.list(columns), table, Expr.list(columns)));
  }

  static PartitaException foreignKey(String table, TableElement.Reference reference) {
    return ErrorCode.BAD_DEFINITION.error(
        "The store cannot enforce a foreign key of table %s, nor act on it. To keep it in metadata, write FOREIGN KEY %s REFERENCES %s%s NOT ENFORCED. To be sure of a parent row, read it FOR UPDATE in the transaction that writes the child."
            .formatted(
                table,
                DdlPrinter.names(reference.columns()),
                Parser.quote(Util.last(reference.parent())),
                reference.parentColumns().isEmpty()
                    ? ""
                    : " " + DdlPrinter.names(reference.parentColumns())));
  }

  static PartitaException rebuild(String problem) {
    return ErrorCode.BAD_DEFINITION.error(
        problem
            + " Create a new table as it should be, fill it with INSERT INTO ... SELECT, and drop the old one.");
  }
}
