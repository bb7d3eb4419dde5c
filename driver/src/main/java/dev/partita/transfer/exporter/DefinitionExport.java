package dev.partita.transfer.exporter;

import dev.partita.jdbc.ExportOptions;
import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.catalog.Table;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.limit.Limits;
import dev.partita.store.table.TableDef;
import dev.partita.transfer.FileName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A table as DynamoDB stores it, for the tools that would create it there. */
final class DefinitionExport {
  private DefinitionExport() {}

  static String text(Table table, ExportOptions.Format format, FileName file, Limits limits)
      throws IOException {
    if (limits.isAzure()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "These formats define DynamoDB tables, and %s is on Azure. Use SHOW CREATE TABLE."
              .formatted(table));
    }
    // The store's own name for a table in a schema has quotes, which DynamoDB does not allow.
    TableDef def = table.def().withName(QualifiedName.of(table.name()).toString());
    return format == ExportOptions.Format.TERRAFORM
        ? TerraformWriter.text(def)
        : CloudFormationWriter.text(def, file.extension().equals("json"));
  }

  /** What the file cannot say. */
  static List<String> warnings(Table table) {
    List<String> warnings = new ArrayList<>();
    if (!table.isSampled()) {
      warnings.add(
          "DynamoDB knows only keys, so the file lacks the other columns, defaults and constraints of %s. SHOW CREATE TABLE gives those."
              .formatted(table));
    }
    table
        .def()
        .cloud()
        .unreadableIndexes()
        .forEach(index -> warnings.add("The file lacks an index: " + index.explanation() + "."));
    return warnings;
  }
}
