package dev.partita.sql.ddl;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.catalog.UserType;
import dev.partita.sql.exec.StatementContext;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.sequence.Sequence;
import dev.partita.store.table.CatalogChange;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Creates, renames and drops schemas of a session's own database. A schema is only a {@linkplain
 * QualifiedName prefix of names}, and an entry in the catalog that says it exists.
 */
record SchemaDdl(StatementContext context, Schema schema) {
  /** The text of that entry. */
  private static final String ENTRY = "{}";

  void create(Definition.CreateSchema create) {
    if (!(create.ifAbsent() && exists(create.name()))) {
      checkFree(create.name());
      setEntry(create.name(), ENTRY);
    }
  }

  private boolean exists(String name) {
    return schema.exactSchema(name) != null
        || SystemView.isSystemSchema(name)
        || name.equalsIgnoreCase(Schema.TEMPORARY);
  }

  private void checkFree(String name) {
    if (name.isEmpty()) {
      throw ErrorCode.BAD_DEFINITION.error("A schema's name cannot be empty.");
    } else if (exists(name)) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "Schema " + name + " already exists. Choose another name, or add IF NOT EXISTS.");
    }
  }

  private void setEntry(String name, @Nullable String text) {
    context.alter(new CatalogChange.SetView(QualifiedName.ofSchema(name), text));
  }

  /**
   * The exact name of public, or of one that CREATE SCHEMA made. Null if it may be missing, and is.
   */
  private @Nullable String find(String name, boolean ifExists) {
    if (!exists(name) && ifExists) {
      return null;
    } else if (!exists(name)) {
      throw ErrorCode.NO_SUCH_TABLE.error(
          "There is no schema %s.%s"
              .formatted(name, Names.didYouMean(name, schema.schemaNames().stream())));
    } else if (!schema.home().equals(schema.database(name)) || name.equalsIgnoreCase(Schema.NAME)) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "Schema "
              + name
              + " was not made by CREATE SCHEMA, so it cannot be dropped or renamed. To empty the whole database, use DROP ALL OBJECTS.");
    }
    return schema.exactSchema(name);
  }

  private List<Sequence> sequencesIn(String name) {
    return context.store().sequences().all(context.options()).stream()
        .filter(each -> QualifiedName.of(each.def().name()).schema().equals(name))
        .toList();
  }

  private List<String> typesIn(String name) {
    return schema.home().types().stream()
        .filter(type -> type.name().schema().equals(name))
        .map(UserType::storedName)
        .toList();
  }

  void drop(Definition.DropSchema drop) {
    List<String> names =
        drop.names().stream()
            .flatMap(name -> Stream.ofNullable(find(name, drop.ifExists())))
            .toList();
    List<String> relations =
        names.stream().flatMap(name -> schema.namesIn(name).values().stream()).toList();
    List<String> sequences =
        names.stream()
            .flatMap(name -> sequencesIn(name).stream())
            .map(each -> each.def().name())
            .toList();
    List<String> types = names.stream().flatMap(name -> typesIn(name).stream()).toList();
    String held = Iterables.getFirst(Iterables.concat(relations, sequences, types), null);
    if (held != null && !drop.cascade()) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Schema %s holds %s. Drop what it holds first, or add CASCADE."
              .formatted(QualifiedName.of(held).schema(), QualifiedName.of(held).name()));
    }
    for (boolean views : List.of(false, true)) {
      run(
          new Definition.Drop(
              views,
              paths(relations.stream().filter(each -> schema.home().isView(each) == views)),
              true,
              true));
    }
    run(new Definition.DropSequence(paths(sequences.stream()), true, true));
    run(new Definition.DropType(paths(types.stream()), true, true));
    names.forEach(name -> setEntry(name, null));
  }

  private static List<List<String>> paths(Stream<String> stored) {
    return stored.map(each -> QualifiedName.of(each).parts()).toList();
  }

  private void run(Definition step) {
    new DdlExecutor(context, context.databases().latest()).run(step);
  }

  /** For DROP ALL OBJECTS, which has emptied them. */
  void dropAll() {
    schema.home().schemas().forEach(name -> setEntry(name, null));
  }

  /** Moves everything to a new schema, one by one. */
  void rename(Definition.RenameSchema rename) {
    String old = find(rename.name(), rename.ifExists());
    if (old == null) {
      return;
    }
    if (!typesIn(old).isEmpty()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "Schema "
              + old
              + " has an enum or a domain, so it cannot be renamed. Create the new schema, and move each table with ALTER TABLE ... SET SCHEMA.");
    }
    checkFree(rename.newName());
    setEntry(rename.newName(), ENTRY);
    UnaryOperator<String> moved = stored -> Renamer.movedTo(rename.newName(), stored);
    for (Sequence sequence : sequencesIn(old)) {
      new Renamer(context, context.databases().latest())
          .move(sequence, moved.apply(sequence.def().name()));
    }
    for (String stored : schema.namesIn(old).values()) {
      Schema now = context.databases().latest();
      new Renamer(context, now).move(requireNonNull(now.find(stored)), moved.apply(stored));
    }
    setEntry(old, null);
    new Renamer(context, schema).awaitOtherProcesses();
  }
}
