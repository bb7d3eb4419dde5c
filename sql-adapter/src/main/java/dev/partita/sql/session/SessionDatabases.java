package dev.partita.sql.session;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.partita.sql.Deadline;
import dev.partita.sql.advice.ObservedDatabase;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.ast.Statement;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.sys.SystemViews;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A session's databases, and which of them a name or a statement means. */
final class SessionDatabases {
  private static final ImmutableSet<ErrorCode> OF_NAMES =
      Sets.immutableEnumSet(
          ErrorCode.NO_SUCH_TABLE, ErrorCode.NO_SUCH_COLUMN, ErrorCode.ALREADY_EXISTS);

  final NetworkTimeouts timeouts = new NetworkTimeouts();

  /** Its own comes first. */
  private final List<SessionDatabase> all;

  private final SessionDatabase own;

  /** Every JDBC call asks whether they are open, so this is an array. */
  private final SessionDatabase[] attached;

  private volatile SessionDatabase current;
  private volatile @Nullable Schema schema;

  SessionDatabases(List<Attachment> attachments) {
    Database billed = attachments.get(0).database();
    this.all =
        IntStream.range(0, attachments.size())
            .mapToObj(i -> new SessionDatabase(attachments.get(i), i, billed, timeouts))
            .toList();
    this.own = all.get(0);
    this.attached = all.stream().skip(1).toArray(SessionDatabase[]::new);
    this.current = own;
  }

  List<SessionDatabase> all() {
    return all;
  }

  SessionDatabase own() {
    return own;
  }

  boolean hasAttached() {
    return attached.length > 0;
  }

  /** The one in which a bare name is looked up. */
  SessionDatabase current() {
    return current;
  }

  void setCurrent(String name) {
    current = named(name);
  }

  private @Nullable SessionDatabase find(String name) {
    return Names.find(all, each -> each.name, name);
  }

  SessionDatabase named(String name) {
    SessionDatabase found = find(name);
    if (found == null) {
      throw ErrorCode.BAD_VALUE.error(
          "There is no schema %s that holds tables. Use one of %s, or connect with attach.NAME={URL}."
              .formatted(name, String.join(", ", Lists.transform(all, each -> each.name))));
    }
    return found;
  }

  /** The same instance until a definition or the current schema changes. */
  Schema schema() {
    Schema known = schema;
    if (known == null || !isCurrent(known)) {
      known =
          new Schema(
              all.stream().map(SessionDatabase::namespace).toList(), current.name, SystemViews.ALL);
      schema = known;
    }
    return known;
  }

  private boolean isCurrent(Schema known) {
    if (!hasAttached()) {
      return own.namespace().equals(known.home());
    }
    return current.in(known).equals(known.home())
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
    SessionDatabase named = name.size() > 1 ? find(name.get(0)) : null;
    return named == null ? current : named;
  }

  /** The one that a planned statement writes, which is known before it is planned. */
  SessionDatabase writtenBy(Statement statement) {
    if (statement instanceof Statement.Explain explain) {
      return writtenBy(explain.statement());
    }
    return statement instanceof Statement.Change change ? holding(change.target().name()) : current;
  }

  SessionDatabase definedBy(Definition definition) {
    List<SessionDatabase> touched =
        subjects(definition).stream().map(this::holding).distinct().toList();
    if (touched.size() > 1) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "One statement cannot change both %s and %s, which are separate databases. Run one for each."
              .formatted(touched.get(0).name, touched.get(1).name));
    }
    return touched.isEmpty() ? current : touched.get(0);
  }

  private List<List<String>> subjects(Definition definition) {
    if (definition instanceof Definition.CreateTable create) {
      return List.of(create.name());
    } else if (definition instanceof Definition.CreateView create) {
      return List.of(create.name());
    } else if (definition instanceof Definition.CreateIndex create) {
      return List.of(create.table());
    } else if (definition instanceof Definition.AlterTable alter) {
      return List.of(alter.table());
    } else if (definition instanceof Definition.Drop drop) {
      return drop.names();
    } else if (definition instanceof Definition.CreateSequence create) {
      return List.of(create.name());
    } else if (definition instanceof Definition.AlterSequence alter) {
      return List.of(alter.name());
    } else if (definition instanceof Definition.DropSequence drop) {
      return drop.names();
    } else if (definition instanceof Definition.Truncate truncate) {
      return truncate.tables();
    } else if (definition instanceof Definition.DropIndex drop) {
      List<String> table = drop.table();
      return table == null
          ? List.of(drop.name())
          : drop.name().size() == 1 ? List.of(table) : List.of(drop.name(), table);
    }
    return List.of();
  }
}
