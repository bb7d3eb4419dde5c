package dev.partita.sql.session;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.partita.sql.Deadline;
import dev.partita.sql.advice.ObservedDatabase;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.ast.Statement;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.sys.SystemViews;
import dev.partita.sql.txn.Transaction;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's databases, and which of them a name or a statement means. */
final class SessionDatabases {
  private static final ImmutableSet<ErrorCode> OF_NAMES =
      Sets.immutableEnumSet(
          ErrorCode.NO_SUCH_TABLE, ErrorCode.NO_SUCH_COLUMN, ErrorCode.ALREADY_EXISTS);

  final NetworkTimeouts timeouts = new NetworkTimeouts();

  private static final List<String> DEFAULT_PATH = List.of(Schema.NAME);

  /** Its own comes first, and that of its temporary tables last, once there is one. */
  private volatile List<SessionDatabase> all;

  private final SessionDatabase own;

  /** Every JDBC call asks whether they are open, so this is an array. */
  private final SessionDatabase[] attached;

  private volatile List<String> searchPath = DEFAULT_PATH;
  private @Nullable TemporaryStore temporary;
  private volatile @Nullable Schema schema;

  SessionDatabases(List<Attachment> attachments) {
    Database billed = attachments.get(0).database();
    this.all =
        IntStream.range(0, attachments.size())
            .mapToObj(i -> new SessionDatabase(attachments.get(i), i, billed, timeouts))
            .toList();
    this.own = all.get(0);
    this.attached = all.stream().skip(1).toArray(SessionDatabase[]::new);
  }

  List<SessionDatabase> all() {
    return all;
  }

  SessionDatabase own() {
    return own;
  }

  /** The one in which a table with a bare name is created. */
  SessionDatabase current() {
    return all.size() == 1 ? own : named(schema().home().name());
  }

  List<String> searchPath() {
    return searchPath;
  }

  /** Null for the default. */
  void setSearchPath(@Nullable List<String> schemas, Deadline deadline) {
    if (schemas != null && schemas.stream().anyMatch(each -> find(each) == null)) {
      own.refresh(deadline);
    }
    searchPath = schemas == null ? DEFAULT_PATH : List.copyOf(schemas);
    schema = null;
  }

  /** Makes one schema, which must exist, the whole search path. */
  void setCurrent(String name, Deadline deadline) {
    if (find(name) == null) {
      own.refresh(deadline);
    }
    named(name);
    setSearchPath(List.of(requireNonNull(schema().exactSchema(name))), deadline);
  }

  /** Null until it has had a temporary table. */
  @Nullable TemporaryStore temporary() {
    return temporary;
  }

  TemporaryStore openTemporary(Supplier<@Nullable Transaction> open) {
    if (temporary == null) {
      temporary = new TemporaryStore(own.database.scratch.get(), open);
      Attachment tables =
          new Attachment(
              Schema.TEMPORARY, new Database(() -> {}, own.database.scratch), temporary, false);
      all =
          Stream.concat(
                  all.stream(),
                  Stream.of(new SessionDatabase(tables, all.size(), own.database, timeouts)))
              .toList();
      schema = null;
    }
    return temporary;
  }

  /** The one that is, or holds, a schema. */
  private @Nullable SessionDatabase find(String name) {
    SessionDatabase found = Names.find(all, each -> each.name, name);
    return found == null && schema().exactSchema(name) != null ? own : found;
  }

  SessionDatabase named(String name) {
    SessionDatabase found = find(name);
    if (found == null) {
      throw ErrorCode.BAD_VALUE.error(
          "There is no schema %s that holds tables. Use one of %s, make it with CREATE SCHEMA, or connect with attach.NAME={URL}."
              .formatted(name, String.join(", ", schema().schemaNames())));
    }
    return found;
  }

  /** The same instance until a definition or the current schema changes. */
  Schema schema() {
    Schema known = schema;
    if (known == null || !isCurrent(known)) {
      known =
          new Schema(
              List.copyOf(Lists.transform(all, SessionDatabase::namespace)),
              searchPath,
              SystemViews.ALL);
      schema = known;
    }
    return known;
  }

  private boolean isCurrent(Schema known) {
    if (all.size() == 1) {
      return own.namespace().equals(known.home());
    }
    return known.namespaces().size() == all.size()
        && all.stream().allMatch(each -> each.namespace().equals(each.in(known)));
  }

  /** Whether {@code failure} is about a name, and another process has changed what was known. */
  boolean mayBeOutdated(Schema known, PartitaException failure, Deadline deadline) {
    if (!OF_NAMES.contains(failure.code())) {
      return false;
    }
    all.forEach(each -> each.refresh(deadline));
    return !schema().equals(known);
  }

  /** With {@code only}, just the table of that label. */
  List<ObservedDatabase> observed(@Nullable String only) {
    Schema now = schema();
    return all.stream()
        .map(
            each ->
                new ObservedDatabase(
                    each.store,
                    timeouts.ambient,
                    now.in(each.name),
                    each.database.workload(),
                    only))
        .toList();
  }

  boolean isAnyShutDown() {
    for (SessionDatabase each : attached) {
      if (each.database.isShutDown()) {
        return true;
      }
    }
    return own.database.isShutDown();
  }

  /** The one that holds a table of this name. A wrong name is left for its lookup to report. */
  SessionDatabase holding(List<String> name) {
    Namespace holder = schema().holderOf(name);
    return holder == null ? current() : named(holder.name());
  }

  /** The one that a planned statement writes, which is known before it is planned. */
  SessionDatabase writtenBy(Statement statement) {
    if (all.size() == 1) {
      return own;
    } else if (statement instanceof Statement.Explain explain) {
      return writtenBy(explain.statement());
    }
    return statement instanceof Statement.Change change
        ? holding(change.target().name())
        : current();
  }

  SessionDatabase definedBy(Definition definition) {
    List<SessionDatabase> touched =
        subjects(definition).stream().map(this::holding).distinct().toList();
    if (touched.size() > 1) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "One statement cannot change both %s and %s, which are separate databases. Run one for each."
              .formatted(touched.get(0).name, touched.get(1).name));
    }
    return touched.isEmpty() ? current() : touched.get(0);
  }

  /** A new name is in the current schema, whatever the search path would find by it. */
  private List<String> created(List<String> name) {
    String current = schema().currentSchema();
    if (name.size() == 1 && current == null) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Cannot create %s: no schema of the search path (%s) exists. Make one with CREATE SCHEMA, or choose one with SET SCHEMA."
              .formatted(name.get(0), String.join(", ", searchPath)));
    }
    return name.size() == 1 ? List.of(requireNonNull(current), name.get(0)) : name;
  }

  /** The index of a temporary table hides any other of its name. */
  private List<String> index(List<String> name) {
    Namespace tables = name.size() == 1 ? schema().database(Schema.TEMPORARY) : null;
    return tables != null
            && tables.outlines().stream().anyMatch(table -> table.findIndex(name.get(0)) != null)
        ? List.of(Schema.TEMPORARY, name.get(0))
        : name;
  }

  private List<List<String>> subjects(Definition definition) {
    if (definition instanceof Definition.CreateTable create) {
      return List.of(created(create.name()));
    } else if (definition instanceof Definition.CreateView create) {
      return List.of(created(create.name()));
    } else if (definition instanceof Definition.Rename rename) {
      return List.of(
          rename.kind() == Definition.Rename.Kind.INDEX ? index(rename.name()) : rename.name());
    } else if (definition instanceof Definition.CreateSchema
        || definition instanceof Definition.DropSchema
        || definition instanceof Definition.CreateType
        || definition instanceof Definition.AddLabel
        || definition instanceof Definition.DropType
        || definition instanceof Definition.RenameSchema) {
      return List.of(List.of(own.name, ""));
    } else if (definition instanceof Definition.CreateIndex create) {
      return List.of(create.table());
    } else if (definition instanceof Definition.AlterTable alter) {
      return List.of(alter.table());
    } else if (definition instanceof Definition.Drop drop) {
      return drop.names();
    } else if (definition instanceof Definition.CreateSequence create) {
      return List.of(created(create.name()));
    } else if (definition instanceof Definition.AlterSequence alter) {
      return List.of(alter.name());
    } else if (definition instanceof Definition.DropSequence drop) {
      return drop.names();
    } else if (definition instanceof Definition.Truncate truncate) {
      return truncate.tables();
    } else if (definition instanceof Definition.DropIndex drop) {
      List<String> table = drop.table();
      return table == null
          ? List.of(index(drop.name()))
          : drop.name().size() == 1 ? List.of(table) : List.of(drop.name(), table);
    }
    return List.of();
  }
}
