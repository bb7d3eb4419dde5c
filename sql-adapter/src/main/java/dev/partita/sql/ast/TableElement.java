package dev.partita.sql.ast;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.partita.sql.catalog.Deferral;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.table.KeyPart;
import dev.partita.store.table.TupleAttribute;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column, a constraint or an index, as written. A constraint on a column is an element of its
 * own.
 */
public sealed interface TableElement {
  /**
   * A column.
   *
   * @param sampled whether it copies a column whose type a sample suggested
   * @param generatedSql the expression that it is GENERATED ALWAYS AS
   */
  record Field(
      String name,
      SqlType type,
      boolean nullable,
      @Nullable String defaultSql,
      @Nullable Identity identity,
      @Nullable String comment,
      boolean sampled,
      @Nullable String generatedSql)
      implements TableElement {
    public Field(
        String name,
        SqlType type,
        boolean nullable,
        @Nullable String defaultSql,
        @Nullable Identity identity) {
      this(name, type, nullable, defaultSql, identity, null, false, null);
    }
  }

  /** A constraint, with the name after any CONSTRAINT. */
  sealed interface Named extends TableElement {
    @Nullable String name();
  }

  /** How an identity column is numbered. */
  record Identity(boolean always, long start, long step) {
    public static final Identity BY_DEFAULT = new Identity(false, 1, 1);
  }

  /** PRIMARY KEY. The first {@code partitionSize} columns make the partition key. */
  record PrimaryKey(@Nullable String name, List<String> columns, int partitionSize)
      implements Named {
    public PrimaryKey(@Nullable String name, List<String> columns) {
      this(name, columns, 1);
    }
  }

  /** UNIQUE, or with {@code isIndex} what a CREATE UNIQUE INDEX makes. */
  record Unique(@Nullable String name, List<String> columns, Deferral deferral, boolean isIndex)
      implements Named {
    /**
     * Its {@code columns}, among which an expression or a WHERE has the name of a derived
     * attribute.
     */
    public static List<String> columnsFor(List<KeyPart> parts, @Nullable String where) {
      return Stream.concat(parts.stream(), Stream.ofNullable(where).map(KeyPart::filter))
          .map(TupleAttribute::nameFor)
          .toList();
    }
  }

  /** LIKE, which stands for another table's columns, and for what it includes. */
  record Like(List<String> table, Set<Part> included) implements TableElement {
    /** A word after INCLUDING or EXCLUDING. */
    public enum Part {
      COMMENTS,
      CONSTRAINTS,
      DEFAULTS,
      GENERATED,
      IDENTITY,
      INDEXES,
      COMPRESSION,
      STATISTICS,
      STORAGE
    }

    /** This, with the parts that a word names included or not. */
    public Like with(String word, boolean includes) {
      Set<Part> named = EnumSet.allOf(Part.class);
      named.removeIf(part -> !word.equalsIgnoreCase("ALL") && !word.equalsIgnoreCase(part.name()));
      if (named.isEmpty()) {
        throw ErrorCode.SYNTAX.error(
            "LIKE cannot include or exclude %s. Write ALL or one of %s."
                .formatted(word, List.of(Part.values())));
      }
      return new Like(
          table,
          Set.copyOf(includes ? Sets.union(included, named) : Sets.difference(included, named)));
    }
  }

  /** CHECK. */
  record Check(@Nullable String name, String sql) implements Named {}

  /** FOREIGN KEY or REFERENCES. */
  record Reference(
      @Nullable String name,
      List<String> columns,
      List<String> parent,
      List<String> parentColumns,
      ConstraintOptions options)
      implements Named {}

  /** An index. With no list of included columns it includes them all. */
  record Index(
      @Nullable String name,
      boolean local,
      List<KeyPart> parts,
      int partitionSize,
      @Nullable List<String> included,
      List<Definition.Option> options,
      @Nullable String where)
      implements TableElement {
    /** One of every row, by plain columns. */
    public Index(
        @Nullable String name,
        boolean local,
        List<String> columns,
        int partitionSize,
        @Nullable List<String> included,
        List<Definition.Option> options) {
      this(
          name,
          local,
          Lists.transform(columns, KeyPart::column),
          partitionSize,
          included,
          options,
          null);
    }

    /** The names of its columns, and the texts of its expressions. */
    public List<String> columns() {
      return Lists.transform(parts, KeyPart::text);
    }
  }
}
