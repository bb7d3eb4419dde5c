package dev.partita.sql.ddl;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.partita.sql.advice.IndexSql;
import dev.partita.sql.ast.TableElement;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.KeyLayout;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.catalog.RowFormula;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.parse.Parser;
import dev.partita.sql.parse.Script;
import dev.partita.sql.type.KeyForms;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeyPart;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.Throughput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** Makes the store's keys and indexes from the columns of the table called {@code name}. */
record KeyBuilder(String name, List<Column> columns, List<String> keyColumns, int partitionSize) {
  KeyLayout primary() {
    return key(
        "The primary key of table " + name,
        Lists.transform(keyColumns, KeyPart::column),
        partitionSize,
        null);
  }

  IndexDef index(TableElement.Index index, List<String> others) {
    String given = index.name();
    if (given != null && others.stream().anyMatch(given::equalsIgnoreCase)) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "Table %s already has an index %s. Choose another name, or add IF NOT EXISTS."
              .formatted(name, given));
    }
    String indexName =
        given != null
            ? given
            : Names.unused(IndexSql.usualName(name, index.parts().get(0)), others);
    KeyLayout own = multiAttribute(index);
    KeyLayout key =
        key(
            "Index " + indexName,
            own == null ? parts(index) : own.parts(),
            index.partitionSize(),
            own);
    List<String> included =
        index.included() == null
            ? null
            : names(index.included()).stream()
                .distinct()
                .filter(each -> !keyColumns.contains(each) && !key.has(each))
                .toList();
    if (included != null && included.contains(Table.EXTRA)) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Index %s can include %s only with everything else. Leave out INCLUDE."
              .formatted(indexName, Table.EXTRA));
    }
    Throughput throughput =
        new TableOptions(index.options(), TableOptions.OF_INDEX).throughput(null);
    return new IndexDef(
        indexName,
        index.local() ? IndexDef.Kind.LOCAL : IndexDef.Kind.GLOBAL,
        key.stored(),
        included == null ? null : withTupleColumns(included, key),
        throughput);
  }

  /** An index of a table that had another primary key. It keeps every column that it held. */
  IndexDef inherit(Table old, IndexDef index) {
    if (index.included() == null) {
      return index;
    }
    KeyLayout key = old.key(index);
    List<String> held =
        columns.stream()
            .filter(column -> column.role() != Column.Role.HIDDEN_KEY)
            .map(Column::name)
            .filter(each -> old.projects(index, each))
            .toList();
    return new IndexDef(
        index.name(), index.kind(), index.key(), withTupleColumns(held, key), index.throughput());
  }

  /** Null unless the store's own multi-attribute key serves. */
  private @Nullable KeyLayout multiAttribute(TableElement.Index index) {
    return index.local() || index.where() != null
        ? null
        : KeyLayout.multiAttribute(
            Lists.transform(index.parts(), this::resolved), index.partitionSize(), columns);
  }

  /**
   * An index that is the store's own, of one or two plain columns, leaves out a row with a NULL.
   * One that needs a tuple anyway keeps it under its partition key, so that every prefix finds
   * every row.
   */
  private List<KeyPart> parts(TableElement.Index index) {
    // NULLS FIRST is how a long index asks for a derived key, so it stays even on a NOT NULL
    // column.
    boolean isLong =
        !index.local()
            && Math.max(index.partitionSize(), index.parts().size() - index.partitionSize()) > 1;
    List<KeyPart> parts = new ArrayList<>();
    for (KeyPart written : index.parts()) {
      KeyPart part = resolved(written);
      boolean mayBeNull = parts.size() >= index.partitionSize() && (isLong || isNullable(part));
      parts.add(part.withNulls(mayBeNull ? part.nulls() : KeyPart.Nulls.LEFT_OUT));
    }
    if (index.where() != null) {
      parts.add(filter(index.where()));
    }
    // A local index has no choice of its partition key, which may be a tuple.
    List<KeyPart> chosen =
        index.local() ? parts.subList(index.partitionSize(), parts.size()) : parts;
    boolean derived =
        parts.size() - index.partitionSize() > 1
            || (!index.local() && index.partitionSize() > 1)
            || chosen.stream()
                .anyMatch(part -> !part.isColumn() || KeyForms.isConverted(typeOf(part)));
    for (int i = index.partitionSize(); derived && i < index.parts().size(); i++) {
      if (!parts.get(i).keepsNulls() && isNullable(parts.get(i))) {
        parts.set(i, parts.get(i).withNulls(KeyPart.Nulls.LOW));
      }
    }
    return parts;
  }

  /**
   * With a column's exact name, even if it is in parentheses, and an expression without its own.
   */
  KeyPart resolved(KeyPart part) {
    if (part.isFilter()) {
      return filter(part.text());
    } else if (part.isColumn()) {
      return new KeyPart(
          part.kind(), Table.column(name, columns, part.text()).name(), part.nulls());
    } else if (Parser.expression(part.text()) instanceof SqlIdentifier column
        && column.isSimple()
        && Names.find(columns, Column::name, column.getSimple()) != null) {
      return resolved(new KeyPart(KeyPart.Kind.COLUMN, column.getSimple(), part.nulls()));
    }
    return new KeyPart(part.kind(), Script.unbracketed(part.text()), part.nulls());
  }

  private KeyPart filter(String where) {
    SqlType type = RowFormula.of(name, columns, where).type();
    if (type.kind() != SqlType.Kind.BOOLEAN) {
      throw ErrorCode.TYPE_MISMATCH.error(
          "The WHERE of an index needs a condition, and %s is %s. Compare it with something."
              .formatted(where, type));
    }
    return KeyPart.filter(Script.unbracketed(where));
  }

  private boolean isNullable(KeyPart part) {
    return !part.isColumn() || Table.column(name, columns, part.text()).nullable();
  }

  SqlType typeOf(KeyPart part) {
    return part.isColumn()
        ? Table.column(name, columns, part.text()).type()
        : RowFormula.of(name, columns, part.text()).type();
  }

  private Stream<String> sources(KeyPart part) {
    return part.isColumn()
        ? Stream.of(part.text())
        : RowFormula.of(name, columns, part.text()).reads().stream().sorted();
  }

  /** An entry has the key attributes in any case, but not the columns that a tuple is made of. */
  private List<String> withTupleColumns(List<String> included, KeyLayout key) {
    KeySchema tableKey = primary().stored();
    return Stream.of(
            included, keyColumns, key.stored().parts().stream().flatMap(this::sources).toList())
        .flatMap(List::stream)
        .distinct()
        .filter(each -> !tableKey.has(each) && !key.stored().has(each))
        .toList();
  }

  /** Checks the parts, and lays them out unless a layout is {@code chosen}. */
  private KeyLayout key(
      String what, List<KeyPart> parts, int partitionColumns, @Nullable KeyLayout chosen) {
    List<String> keyNames =
        parts.stream().filter(part -> !part.isFilter()).map(KeyPart::text).toList();
    if (keyNames.size() > KeyLayout.MOST_COLUMNS) {
      throw ErrorCode.BAD_DEFINITION.error(
          "%s has %d columns, and a key may have %d. Leave some out."
              .formatted(what, keyNames.size(), KeyLayout.MOST_COLUMNS));
    }
    for (String each : keyNames) {
      if (Collections.frequency(keyNames, each) > 1) {
        throw ErrorCode.BAD_DEFINITION.error(what + " names " + each + " twice. Name it once.");
      }
    }
    for (KeyPart part : parts) {
      SqlType type = typeOf(part);
      if (KeyForms.kind(type) == null) {
        throw ErrorCode.BAD_DEFINITION.error(
            "%s cannot hold %s, which is %s: a key is stored as a string, a number or binary. Use a column of such a type, or in an index a CAST to one."
                .formatted(what, part.text(), type));
      }
    }
    KeyLayout layout = chosen != null ? chosen : KeyLayout.of(parts, partitionColumns, columns);
    for (KeyPart part : Iterables.filter(parts, KeyPart::isColumn)) {
      Column column = Table.column(name, columns, part.text());
      if (column.isSampled()
          && !keyColumns.contains(column.name())
          && !layout.stored().has(column.name())) {
        throw ErrorCode.BAD_DEFINITION.error(
            "%s cannot hold %s, whose type comes from a sample. Declare its type first."
                .formatted(what, column.name()));
      }
    }
    return layout;
  }

  private List<String> names(List<String> written) {
    return written.stream().map(each -> Table.column(name, columns, each).name()).toList();
  }
}
