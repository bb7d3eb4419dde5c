package dev.partita.sql.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.partita.sql.type.TypeNames;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Scalar;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * What names mean to a session at one moment. A schema is public, one that CREATE SCHEMA has made
 * in the session's own database, an attached database, its temporary tables, or a system schema.
 */
public final class Schema {
  /** The name of the session's own database, and of that database's first schema. */
  public static final String NAME = "public";

  /** The name of the database that holds a session's temporary tables. */
  public static final String TEMPORARY = "pg_temp";

  private final List<Namespace> namespaces;
  private final List<SystemView> systemViews;

  /** The session's, as it was set. It may name schemas that do not exist. */
  private final List<String> searchPath;

  /** The schemas in which a bare name is looked up, by their exact names. */
  private final List<String> searched;

  private final Namespace home;

  /** As a session's queries see them. Its own database is the first of {@code namespaces}. */
  public Schema(List<Namespace> namespaces, List<String> searchPath, List<SystemView> systemViews) {
    this.namespaces = namespaces;
    this.searchPath = searchPath;
    this.systemViews = systemViews;
    // As in PostgreSQL, temporary tables come first unless the path says where.
    boolean placed = Iterables.any(searchPath, TEMPORARY::equalsIgnoreCase);
    this.searched =
        existing(placed ? searchPath : Iterables.concat(List.of(TEMPORARY), searchPath));
    this.home = requireNonNull(database(requireNonNullElse(currentSchema(), NAME)));
  }

  private Schema(Schema like, List<Namespace> namespaces, List<String> searched, Namespace home) {
    this.namespaces = namespaces;
    this.searchPath = like.searchPath;
    this.systemViews = like.systemViews;
    this.searched = searched;
    this.home = home;
  }

  /** The exact names of those that exist, each once. */
  private List<String> existing(Iterable<String> schemas) {
    List<String> found = new ArrayList<>(2);
    for (String each : schemas) {
      String exact = exactSchema(each);
      if (exact != null && !found.contains(exact)) {
        found.add(exact);
      }
    }
    return Collections.unmodifiableList(found);
  }

  /**
   * A schema of one table with these columns and no key, and of their enums, in which to bind an
   * expression.
   */
  public static Schema ofColumns(String table, List<Column> columns) {
    Declaration declared = new Declaration(columns, "");
    KeySchema key = new KeySchema(new KeySchema.Attribute("", Scalar.Kind.STRING), null);
    Map<String, String> entries = new HashMap<>();
    List<String> path = new ArrayList<>(List.of(NAME));
    for (Column column : columns) {
      List<String> name = column.type().userName();
      if (!name.isEmpty()) {
        String stored = new QualifiedName(name.get(0), name.get(1)).stored();
        entries.put(
            UserType.entryFor(stored),
            DeclarationFormat.write(
                new UserType(stored, column.type().innermost(), true, null, List.of())));
        if (!path.contains(name.get(0))) {
          path.add(name.get(0));
          entries.put(QualifiedName.ofSchema(name.get(0)), "");
        }
      }
    }
    Namespace empty =
        new Namespace(
            NAME,
            new Catalog(Map.of(), entries, Map.of(), Map.of()),
            false,
            false,
            name -> {},
            def -> declared,
            sequence -> false);
    return new Schema(List.of(empty), path, List.of())
        .with(new TableDef(table, key, List.of(), null, DeclarationFormat.write(declared)));
  }

  /** The session's own database, then the others. */
  public List<Namespace> namespaces() {
    return namespaces;
  }

  /** Those that can hold tables. An attached database hides a schema of its name. */
  public List<String> schemaNames() {
    return existing(
        Iterables.concat(
            Lists.transform(namespaces, Namespace::name), namespaces.get(0).schemas()));
  }

  /** The exact name of the schema that {@code written} means, or null. */
  public @Nullable String exactSchema(String written) {
    Namespace database = Names.find(namespaces, Namespace::name, written);
    return database != null
        ? database.name()
        : Names.find(namespaces.get(0).schemas(), each -> each, written);
  }

  /** The database that is, or holds, a schema. */
  public @Nullable Namespace database(String schema) {
    Namespace database = Names.find(namespaces, Namespace::name, schema);
    return database == null && exactSchema(schema) != null ? namespaces.get(0) : database;
  }

  /** The database that definitions change. */
  public Namespace home() {
    return home;
  }

  /** Where a new table with a bare name goes. Null if no schema of the search path exists. */
  public @Nullable String currentSchema() {
    return Iterables.getFirst(existing(searchPath), null);
  }

  /** The schemas in which a bare name is looked up, in order. */
  public List<String> searched() {
    return searched;
  }

  /** The store's names of the tables and views of a schema, by their own. */
  public Map<String, String> namesIn(String schema) {
    Namespace database = database(schema);
    String exact = exactSchema(schema);
    return database == null || exact == null ? Map.of() : database.namesIn(exact);
  }

  public List<SystemView> systemViews(String schema) {
    return systemViews.stream().filter(view -> view.schema().equalsIgnoreCase(schema)).toList();
  }

  /** The same, with bare names looked up in just one schema. */
  public Schema in(String schema) {
    return new Schema(
        this, namespaces, existing(List.of(schema)), requireNonNull(database(schema)));
  }

  /**
   * The same, for a definition in one database. Bare names are looked up in the schemas of the
   * search path that are in that database, if there are any.
   */
  public Schema defining(String name) {
    Namespace target = requireNonNull(database(name));
    if (name.equals(TEMPORARY)) {
      return new Schema(
          this, namespaces, existing(Iterables.concat(List.of(name), searched)), target);
    }
    List<String> within = new ArrayList<>(searched);
    within.removeIf(each -> !target.equals(database(each)));
    return within.isEmpty() ? in(name) : new Schema(this, namespaces, within, target);
  }

  /** The same, with bare names meaning what they do in the session's queries. */
  public Schema asInQueries() {
    return new Schema(namespaces, searchPath, systemViews);
  }

  /** This schema as it would be with a table of its home added or changed. */
  public Schema with(TableDef table) {
    return withHome(home.with(table));
  }

  public Schema with(View view) {
    return withHome(home.with(view));
  }

  public Schema without(Relation relation) {
    return withHome(home.without(relation.name()));
  }

  private Schema withHome(Namespace changed) {
    return new Schema(
        this,
        namespaces.stream().map(each -> each.equals(home) ? changed : each).toList(),
        searched,
        changed);
  }

  /** The table that a definition would make in its home. */
  public Table tableOf(TableDef def) {
    return Table.of(home.name(), def);
  }

  /** What its home's store has under this name. */
  public @Nullable Relation find(String stored) {
    return home.find(stored);
  }

  /** What a name as it is written refers to, or null. */
  public @Nullable Relation find(List<String> name) {
    if (name.size() == 1) {
      for (int i = 0; i < searched.size(); i++) {
        Relation found = findIn(searched.get(i), name.get(0));
        if (found != null) {
          return found;
        }
      }
      return null;
    } else if (name.size() == 2) {
      return SystemView.isSystemSchema(name.get(0))
          ? Names.find(systemViews(name.get(0)), SystemView::name, name.get(1))
          : findIn(name.get(0), name.get(1));
    }
    // A view in an attached database may name that database's own schemas.
    Namespace database =
        name.size() == 3 ? Names.find(namespaces, Namespace::name, name.get(0)) : null;
    String stored = database == null ? null : database.storedName(name.get(1), name.get(2));
    return stored == null ? null : requireNonNull(database).find(stored);
  }

  /** The enum or domain that a name means, or null. Only the session's own database has any. */
  public @Nullable UserType findType(List<String> name) {
    Namespace own = namespaces.get(0);
    List<String> schemas =
        name.size() == 1
            ? existing(Iterables.concat(searched, searchPath))
            : existing(Util.skipLast(name));
    return schemas.stream()
        .filter(each -> name.size() <= 2 && own.equals(database(each)))
        .flatMap(each -> Stream.ofNullable(own.findType(storedName(each, Util.last(name)))))
        .findFirst()
        .orElse(null);
  }

  /** The same, for a type that must be there. */
  public UserType type(List<String> name) {
    UserType type = findType(name);
    if (type == null) {
      throw TypeNames.unknown(String.join(".", name));
    }
    return type;
  }

  private @Nullable Relation findIn(String schema, String name) {
    Namespace database = database(schema);
    Relation found = database == null ? null : database.find(storedName(schema, name));
    Namespace temporary = found == null ? temporaryTables() : null;
    return temporary == null ? found : temporary.find(QualifiedName.ofTemporary(schema, name));
  }

  private @Nullable Namespace temporaryTables() {
    Namespace last = Util.last(namespaces);
    return last.name().equals(TEMPORARY) ? last : null;
  }

  /**
   * The database that holds what a name finds, or else that of its schema. It describes no table.
   */
  public @Nullable Namespace holderOf(List<String> name) {
    String schema = name.size() > 1 ? name.get(0) : schemaOfRelation(name.get(0));
    Namespace holder = schema == null || name.size() > 2 ? null : holderIn(schema, Util.last(name));
    return holder != null || schema == null ? holder : database(schema);
  }

  private @Nullable Namespace holderIn(String schema, String name) {
    Namespace database = database(schema);
    Namespace temporary = temporaryTables();
    if (database != null && database.exactName(storedName(schema, name)) != null) {
      return database;
    }
    return temporary != null && temporary.exactName(QualifiedName.ofTemporary(schema, name)) != null
        ? temporary
        : null;
  }

  /** What a name in a schema is called in the store of that schema's {@link #database}. */
  public String storedName(String schema, String name) {
    return Names.find(namespaces, Namespace::name, schema) != null
        ? name
        : requireNonNullElse(namespaces.get(0).storedName(schema, name), name);
  }

  /** The schema in which a bare name finds a table or a view, or null. It describes none. */
  private @Nullable String schemaOfRelation(String name) {
    return searched.stream().filter(each -> holderIn(each, name) != null).findFirst().orElse(null);
  }

  /** The schema in which a bare name finds a sequence, or else the first that is searched. */
  public String schemaOfSequence(String name) {
    List<String> schemas =
        searched.size() == 1 && !searched.contains(TEMPORARY)
            ? searched
            : searched.stream().filter(each -> !each.equals(TEMPORARY)).toList();
    if (schemas.size() > 1) {
      for (String each : schemas) {
        if (requireNonNull(database(each)).hasSequence(storedName(each, name))) {
          return each;
        }
      }
    }
    return schemas.isEmpty() ? NAME : schemas.get(0);
  }

  /** The name in its home's store for a new table, view or sequence. */
  public String newName(List<String> name) {
    String own = Util.last(name);
    String schema = name.size() == 1 ? searched.get(0) : name.size() == 2 ? name.get(0) : null;
    if (home.equals(temporaryTables())
        && schema != null
        && namespaces.get(0).equals(database(schema))) {
      return QualifiedName.ofTemporary(schema, own);
    } else if (schema == null || !home.equals(database(schema))) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Cannot create %s: there is no schema %s that holds tables. Make it with CREATE SCHEMA, or show another database as a schema with attach.NAME={URL}."
              .formatted(String.join(".", name), String.join(".", Util.skipLast(name))));
    } else if (!QualifiedName.of(own).name().equals(own)
        || own.isEmpty()
        || UserType.inEntry(own) != null) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Cannot create %s: a name cannot be empty, or begin with partita_type: or with a quoted schema and a dot. Put the schema before the name, outside its quotes."
              .formatted(own));
    }
    return storedName(schema, own);
  }

  /**
   * The schema and the name in a table's name that was given as plain text. A dot is part of the
   * name unless a schema's name precedes it and no table is called just that.
   */
  public List<String> pathOf(String text) {
    String[] parts = text.split("\\.", 2);
    String named = parts.length == 2 ? exactSchema(parts[0]) : null;
    String found = schemaOfRelation(text);
    return named == null || found != null
        ? List.of(found != null ? found : requireNonNullElse(currentSchema(), NAME), text)
        : List.of(named, parts[1]);
  }

  /** The table that a statement changes. */
  public Table table(List<String> name) {
    Relation relation = find(name);
    if (relation instanceof Table table) {
      return table;
    }
    throw relation == null
        ? missing(name)
        : ErrorCode.NOT_SUPPORTED.error(
            String.join(".", name) + " is a view, which can only be read. Name a table.");
  }

  /** The enforced foreign keys that have a table as their parent. */
  public List<GuardTable> referencesTo(Table parent) {
    return requireNonNull(database(parent.schema())).referencesTo(parent);
  }

  public PartitaException missing(List<String> name) {
    String schema =
        name.size() == 1 ? searched.isEmpty() ? NAME : Util.last(searched) : name.get(0);
    Namespace holder = name.size() > 2 ? null : database(schema);
    PartitaException noStream =
        holder == null ? null : holder.missingStream(storedName(schema, Util.last(name)));
    if (noStream != null) {
      return noStream;
    }
    String dotted = String.join(".", name);
    Stream<String> bare = searched.stream().flatMap(each -> namesIn(each).keySet().stream());
    List<QualifiedName> all =
        namespaces.stream()
            .flatMap(each -> each.names().stream().map(own -> QualifiedName.of(each.name(), own)))
            .toList();
    Stream<String> qualified =
        Stream.concat(
            all.stream().map(each -> each.schema() + "." + each.name()),
            systemViews.stream().map(Relation::label));
    String suggestion =
        all.stream()
            .filter(
                each ->
                    name.size() == 1
                        && each.name().equalsIgnoreCase(dotted)
                        && !searched.contains(each.schema()))
            .findFirst()
            .map(each -> " Did you mean %s.%s?".formatted(each.schema(), each.name()))
            .orElseGet(() -> Names.didYouMean(dotted, Stream.concat(bare, qualified)));
    String remedy =
        !SystemView.isSystemSchema(schema) && database(schema) == null
            ? " If %1$s is another database, connect with attach.%1$s={URL}.".formatted(schema)
            : name.size() == 1 ? " SHOW TABLES lists them." : " sys.tables lists them.";
    if (namespaces.stream().anyMatch(Namespace::isPartial)) {
      suggestion +=
          " Or these credentials may not use it. They may not list the tables, so write its name in its own case.";
    }
    return ErrorCode.NO_SUCH_TABLE.error(
        "There is no table " + dotted + "." + (suggestion.isEmpty() ? remedy : suggestion));
  }
}
