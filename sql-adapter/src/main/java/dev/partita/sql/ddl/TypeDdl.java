package dev.partita.sql.ddl;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.ast.Alteration;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.ast.TableElement;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.DeclarationFormat;
import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.UserType;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.type.EnumLabels;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Texts;
import dev.partita.sql.type.TypeNames;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Creates, extends and drops the enums and domains of a session's own database. */
record TypeDdl(StatementContext context, Schema schema) {
  void create(Definition.CreateType create) {
    String stored = schema.newName(create.name());
    QualifiedName name = QualifiedName.of(stored);
    if (schema.findType(name.parts()) != null || TypeNames.isKnown(name.name())) {
      if (create.ifAbsent()) {
        return;
      }
      throw ErrorCode.ALREADY_EXISTS.error(
          "The type " + name + " already exists. Choose another name, or drop it first.");
    }
    SqlType written = create.type();
    EnumLabels labels = written.labels();
    UserType base =
        labels != null && !labels.typeName().isEmpty()
            ? schema.type(labels.typeName())
            : new UserType(
                stored,
                plain(written, create.domain() ? List.of() : name.parts()),
                true,
                null,
                List.of());
    UserType type =
        new UserType(
            stored,
            base.type(),
            create.nullable() && base.nullable(),
            create.defaultSql() != null ? create.defaultSql() : base.defaultSql(),
            Stream.concat(base.checks().stream(), create.checks().stream()).toList());
    if (type.isEnum() && !type.equals(base)) {
      throw ErrorCode.BAD_DEFINITION.error(
          "The enum " + name + " can have no DEFAULT or constraint. Use CREATE DOMAIN.");
    }
    tryAsColumn(type);
    store(type);
  }

  /** A type that is not itself a name. An ENUM takes {@code enumName}. */
  private SqlType plain(SqlType written, List<String> enumName) {
    if (written.labels() != null) {
      return SqlType.enumOf(new EnumLabels(enumName, written.labels().all()));
    }
    return written.userName().isEmpty()
        ? written
        : schema.type(written.userName()).standingFor(written);
  }

  private void tryAsColumn(UserType type) {
    List<TableElement> elements = new ArrayList<>();
    elements.add(
        new TableElement.Field("VALUE", type.type(), type.nullable(), type.defaultSql(), null));
    type.checks().forEach(check -> elements.add(new TableElement.Check(null, check)));
    TableDef table = TableDraft.create(schema, type.storedName(), elements, List.of());
    new DdlDryRun(context, schema).with(table).checkTable(table);
  }

  private void store(UserType type) {
    context.alter(
        new CatalogChange.SetView(
            UserType.entryFor(type.storedName()), DeclarationFormat.write(type)));
  }

  /** The columns go first, so that running it again finishes one that was interrupted. */
  void addLabel(Definition.AddLabel add) {
    UserType old = schema.type(add.type());
    if (!old.isEnum()) {
      throw ErrorCode.BAD_DEFINITION.error(
          old.name() + " is a domain. Only an enum that CREATE TYPE made takes ADD VALUE.");
    }
    List<String> labels = new ArrayList<>(requireNonNull(old.type().labels()).all());
    if (labels.contains(add.label())) {
      if (add.ifAbsent()) {
        return;
      }
      throw ErrorCode.ALREADY_EXISTS.error(
          "The enum %s already has %s. Add IF NOT EXISTS."
              .formatted(old.name(), Texts.brief(add.label())));
    } else if (add.beside() != null && !labels.contains(add.beside())) {
      throw ErrorCode.BAD_VALUE.error(
          "The enum %s has no label %s. It is %s."
              .formatted(old.name(), Texts.brief(add.beside()), old.type().labels()));
    }
    labels.add(
        add.beside() == null
            ? labels.size()
            : labels.indexOf(add.beside()) + (add.before() ? 0 : 1),
        add.label());
    SqlType longer = SqlType.enumOf(new EnumLabels(old.name().parts(), labels));
    alterColumns(
        old,
        column -> new Alteration.SetType(column.name(), column.type().withInnermost(longer), null));
    typesOver(old)
        .forEach(
            each ->
                store(
                    new UserType(
                        each.storedName(),
                        each.type().withInnermost(longer),
                        each.nullable(),
                        each.defaultSql(),
                        each.checks())));
  }

  /** An enum itself and the domains over it, or just a domain. */
  private List<UserType> typesOver(UserType type) {
    return schema.home().types().stream()
        .filter(each -> each.equals(type) || each.type().userName().equals(type.name().parts()))
        .toList();
  }

  private static List<Column> columnsOf(UserType type, Table table) {
    return table.columns().stream()
        .filter(column -> column.type().userName().equals(type.name().parts()))
        .toList();
  }

  private void alterColumns(UserType type, Function<Column, Alteration> change) {
    for (Table outline : context.databases().latest().home().outlines()) {
      List<Alteration> alterations = columnsOf(type, outline).stream().map(change).toList();
      if (!alterations.isEmpty()) {
        Schema now = context.databases().latest().in(Schema.NAME);
        new TableAlterer(context, now, outline.path(), alterations).run();
      }
    }
  }

  void drop(Definition.DropType drop) {
    List<UserType> types =
        drop.names().stream()
            .filter(name -> !drop.ifExists() || schema.findType(name) != null)
            .map(schema::type)
            .toList();
    for (UserType type : drop.cascade() ? List.<UserType>of() : types) {
      Optional<String> user =
          Stream.concat(
                  schema.home().outlines().stream()
                      .flatMap(
                          table ->
                              columnsOf(type, table).stream()
                                  .map(column -> "Column " + column.name() + " of table " + table)),
                  typesOver(type).stream()
                      .filter(each -> !types.contains(each))
                      .map(each -> "The domain " + each.name()))
              .findFirst();
      if (user.isPresent()) {
        throw ErrorCode.BAD_DEFINITION.error(
            "%s has the type %s. Drop that first, or add CASCADE."
                .formatted(user.get(), type.name()));
      }
    }
    for (UserType type : types) {
      alterColumns(type, column -> new Alteration.DropColumn(column.name(), false, false));
      typesOver(type).forEach(this::remove);
    }
  }

  private void remove(UserType type) {
    context.alter(new CatalogChange.SetView(UserType.entryFor(type.storedName()), null));
  }

  /** For DROP ALL OBJECTS. */
  void dropAll() {
    schema.home().types().forEach(this::remove);
  }
}
