package dev.partita.sql.ddl;

import static dev.partita.sql.ast.SequenceOptions.Name.CACHE;
import static dev.partita.sql.ast.SequenceOptions.Name.INCREMENT;
import static dev.partita.sql.ast.SequenceOptions.Name.MAXVALUE;
import static dev.partita.sql.ast.SequenceOptions.Name.MINVALUE;
import static dev.partita.sql.ast.SequenceOptions.Name.RESTART;
import static dev.partita.sql.ast.SequenceOptions.Name.START;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.partita.sql.ast.Alteration;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.ast.SequenceOptions;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.IdentitySequence;
import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.TypeNames;
import dev.partita.store.Sequences;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.sequence.Sequence;
import dev.partita.store.sequence.SequenceDef;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Creates, alters, moves and drops the sequences of its schema's home. */
record SequenceDdl(StatementContext context, Schema schema) {
  private static final long USUAL_CACHE = 32;

  void create(Definition.CreateSequence create) {
    String name = schema.newName(create.name());
    checkNoCounterTable(name);
    Sequence created = created(name, create.options());
    List<String> owner = checkedOwner(create.options());
    boolean isNew = owner != null && find(name) == null;
    change(
        name,
        old -> {
          if (old != null && !create.ifAbsent()) {
            throw ErrorCode.ALREADY_EXISTS.error(
                "Sequence "
                    + old.def().name()
                    + " already exists. Drop it first, or add IF NOT EXISTS.");
          }
          return old == null ? created : old;
        });
    if (owner != null && isNew) {
      new OwnedSequences(context).setOwner(name, owner);
    }
  }

  private @Nullable List<String> checkedOwner(SequenceOptions options) {
    List<String> owner = options.owner();
    if (owner != null) {
      new OwnedSequences(context).check(owner);
    }
    return owner;
  }

  /** Hibernate counts in such a table where it has no sequence. A new one would repeat its ids. */
  private void checkNoCounterTable(String name) {
    if (schema.find(name) instanceof Table table
        && table.columns().size() == 1
        && table.declares("next_val")) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "Table %1$s counts in place of a sequence of that name. Read its next_val, drop it, and CREATE SEQUENCE %1$s START WITH that value, and with the generator's allocation size as its increment."
              .formatted(table.name()));
    }
  }

  private static Sequence created(String name, SequenceOptions options) {
    SqlType type = options.type(SqlType.BIGINT);
    long step = options.number(INCREMENT, 1, 1);
    // As in H2, START WITH 0 needs no MINVALUE 0.
    long edge = step > 0 ? 1 : -1;
    long start = options.number(START, edge, edge);
    long least = least(type, step, start);
    long most = most(type, step, start);
    long min = options.number(MINVALUE, least, least);
    long max = options.number(MAXVALUE, most, most);
    start = options.number(START, start, step > 0 ? min : max);
    SequenceDef def =
        new SequenceDef(
            name,
            type.toString(),
            start,
            step,
            min,
            max,
            options.cycles(false),
            options.number(CACHE, USUAL_CACHE, USUAL_CACHE));
    return new Sequence(checked(def, type), options.number(RESTART, start, start), false);
  }

  void alter(Definition.AlterSequence alter) {
    String name = nameOf(alter.name());
    IdentitySequence identity = IdentitySequence.find(schema.home(), name);
    if (identity != null && find(name) == null) {
      restart(identity, alter.options());
      return;
    }

    List<String> owner = checkedOwner(alter.options());
    change(
        name,
        old -> {
          if (old == null && !alter.ifExists()) {
            throw SequenceDef.missing(name);
          }
          return old == null ? null : altered(old, alter.options());
        });
    Sequence found = owner == null ? null : find(name);
    if (owner != null && found != null) {
      new OwnedSequences(context).setOwner(found.def().name(), owner);
    }
  }

  private void restart(IdentitySequence identity, SequenceOptions options) {
    Table table = schema.table(identity.table().path());
    if (!options.onlyRestarts()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "%s stands for the identity of table %s, which takes only RESTART. For other options, use CREATE SEQUENCE and DEFAULT nextval('name')."
              .formatted(QualifiedName.of(identity.name()), table));
    }
    long start = table.declaration().identityStart();
    Alteration restart =
        new Alteration.Restart(identity.column().name(), options.number(RESTART, start, start));
    new TableAlterer(context, schema, table, List.of(restart)).run();
  }

  /** A bound that was the type's own follows a change of type. */
  private static Sequence altered(Sequence old, SequenceOptions options) {
    SequenceDef was = old.def();
    SqlType oldType = TypeNames.resolve(was.type(), List.of());
    SqlType type = options.type(oldType);
    long step = options.number(INCREMENT, 1, was.step());
    long start = options.number(START, 1, was.start());
    SequenceDef def =
        new SequenceDef(
            was.name(),
            type.toString(),
            start,
            step,
            options.number(
                MINVALUE,
                least(type, step, start),
                was.min() == ~oldType.maxInteger() ? ~type.maxInteger() : was.min()),
            options.number(
                MAXVALUE,
                most(type, step, start),
                was.max() == oldType.maxInteger() ? type.maxInteger() : was.max()),
            options.cycles(was.cycles()),
            options.number(CACHE, USUAL_CACHE, was.cache()));
    return new Sequence(
        checked(def, type),
        options.number(RESTART, start, old.value()),
        old.used() && !options.has(RESTART));
  }

  private static long least(SqlType type, long step, long start) {
    return step > 0 ? Math.min(1, start) : ~type.maxInteger();
  }

  private static long most(SqlType type, long step, long start) {
    return step > 0 ? type.maxInteger() : Math.max(-1, start);
  }

  private static SequenceDef checked(SequenceDef def, SqlType type) {
    if (!type.isInteger() || def.max() > type.maxInteger() || def.min() < ~type.maxInteger()) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Sequence %s cannot be AS %s. Give it an integer type that holds its MINVALUE and MAXVALUE."
              .formatted(def.name(), type));
    }
    return def;
  }

  void drop(Definition.DropSequence drop) {
    List<String> names = drop.names().stream().map(this::nameOf).toList();
    for (String name : names) {
      if (!drop.ifExists() && find(name) == null) {
        throw SequenceDef.missing(name);
      }
    }
    schema.home().outlines().forEach(table -> dropDefaults(table, names, drop.cascade()));
    names.forEach(name -> new OwnedSequences(context).setOwner(name, List.of()));
    names.forEach(this::remove);
  }

  void dropAll() {
    context.store().sequences().all(context.options()).forEach(each -> remove(each.def().name()));
  }

  /** Whether the default of any column draws from it. */
  boolean isUsed(String name) {
    DdlDryRun trial = new DdlDryRun(context, schema);
    return schema.home().outlines().stream()
        .flatMap(table -> table.columns().stream())
        .flatMap(column -> trial.sequencesOf(column).stream())
        .anyMatch(used -> schema.storedName(used.schema(), used.name()).equalsIgnoreCase(name));
  }

  void remove(String name) {
    change(name, old -> null);
    context.databases().sequences(schema.home().name()).forget(name);
  }

  /** Removes the table's defaults that use these sequences, or without CASCADE refuses. */
  private void dropDefaults(Table outline, List<String> sequences, boolean cascade) {
    DdlDryRun trial = new DdlDryRun(context, schema);
    List<Alteration> drops = new ArrayList<>();
    for (Column column : outline.columns()) {
      for (QualifiedName used : trial.sequencesOf(column)) {
        if (sequences.stream()
            .anyMatch(schema.storedName(used.schema(), used.name())::equalsIgnoreCase)) {
          if (!cascade) {
            throw ErrorCode.BAD_DEFINITION.error(
                "The DEFAULT of column %s of table %s uses sequence %s. Drop that default first, or add CASCADE."
                    .formatted(column.name(), outline.name(), used.name()));
          }
          drops.add(new Alteration.SetDefault(column.name(), null));
        }
      }
    }
    if (!drops.isEmpty()) {
      new TableAlterer(context, schema, outline.path(), drops).run();
    }
  }

  /** The store's name for a sequence, whether or not it exists. */
  String nameOf(List<String> name) {
    String own = Util.last(name);
    String holder =
        name.size() == 1 ? schema.schemaOfSequence(own) : String.join(".", Util.skipLast(name));
    return schema.database(holder) == null
        ? new QualifiedName(holder, own).stored()
        : schema.storedName(holder, own);
  }

  /**
   * Moves a sequence's count to a free name. The new one is made first, so that no crash loses it,
   * and then takes in what others have drawn meanwhile.
   */
  void move(Sequence old, String newName) {
    String name = old.def().name();
    if (name.equalsIgnoreCase(newName)) {
      change(name, now -> now == null ? null : now.withName(newName));
      return;
    }
    change(
        newName,
        taken -> {
          if (taken != null) {
            throw ErrorCode.ALREADY_EXISTS.error(
                "Sequence "
                    + QualifiedName.of(newName)
                    + " already exists. Drop it first, or choose another name.");
          }
          return old.withName(newName);
        });
    AtomicReference<Sequence> last = new AtomicReference<>(old);
    change(
        name,
        now -> {
          last.set(requireNonNullElse(now, old));
          return null;
        });
    change(newName, made -> requireNonNull(last.get()).withName(newName));
    context.databases().sequences(schema.home().name()).forget(name);
  }

  @Nullable Sequence find(String stored) {
    return context.store().sequences().find(stored, context.options());
  }

  private void change(String name, Sequences.Change change) {
    context.store().sequences().change(name, change, context.options());
  }
}
