package dev.partita.sql.constraint;

import com.google.common.collect.Iterators;
import com.google.common.collect.Sets;
import dev.partita.sql.catalog.DerivedKeys;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.RowId;
import dev.partita.sql.write.sink.ConflictRetries;
import dev.partita.sql.write.sink.RowByRowSink;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.table.CatalogChange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks what Partita derives from a database's rows against those rows: derived attributes, and
 * the items of constraints. It can repair them, and others may write meanwhile. It holds one batch
 * of items at a time.
 */
public final class ItemCheck {
  private static final int BATCH = 100;

  private final StatementContext context;
  private final Schema schema;
  private final boolean repairs;
  private final ConstraintEnforcer enforcer;
  private final CheckReport report = new CheckReport();

  private ItemCheck(StatementContext context, boolean repairs) {
    this.context = context;
    this.schema = context.databases().latest();
    this.repairs = repairs;
    ConstraintEnforcer reader = new ConstraintEnforcer(context, schema);
    this.enforcer = repairs ? reader.live() : reader;
  }

  /** The embedded store checks one snapshot, and repairs in one commit. */
  public static CheckReport run(StatementContext context, boolean repairs) {
    context.execution().setFree(false); // Unlike the other procedures, it is billed.
    context.store().remoteCatalog().ifPresent(remote -> remote.refresh(context.options()));
    return repairs
        ? context.store().atomically(context.options(), () -> new ItemCheck(context, true).all())
        : new ItemCheck(context, false).all();
  }

  /** Guards are made from generated columns, and a foreign key may find its parent by a guard. */
  private CheckReport all() {
    Namespace home = schema.home();
    List<Table> tables =
        home.outlines().stream()
            .filter(outline -> !outline.derivedKeys().isEmpty() || !outline.guards().isEmpty())
            .map(outline -> schema.table(outline.path()))
            .sorted(Comparator.comparing(Table::name))
            .toList();
    tables.forEach(this::derivedAttributes);
    tables.stream()
        .flatMap(table -> table.guards().stream())
        .sorted(Comparator.comparing(guards -> guards.constraint() instanceof ForeignKey))
        .forEach(this::constraint);
    leftOverTables();
    return report;
  }

  private void constraint(GuardTable guards) {
    if (guards.constraint().isBuilding()) {
      report.add(
          "The %s is still being built. If that was interrupted, ALTER TABLE ... VALIDATE CONSTRAINT finishes it."
              .formatted(guards),
          false);
      return;
    } else if (!schema.home().guardTableNames().contains(guards.items().name())) {
      report.add("The %s has lost its table %s.".formatted(guards, guards.items().name()), repairs);
      if (!repairs) {
        return;
      }
      context.alter(new CatalogChange.CreateTable(guards.items().def()));
    }
    new GuardCheck(this, enforcer, guards).run();
  }

  /** An unfinished ALTER TABLE leaves rows in two forms, and says so itself to those who read. */
  private void derivedAttributes(Table table) {
    if (!table.derivedKeys().isEmpty() && table.unfinished() == null) {
      each(
          enforcer.scan(table),
          row -> Stream.of(),
          (row, items) -> derivedFault(table, row),
          row -> RowId.of(table, row));
    }
  }

  private static @Nullable CheckFinding derivedFault(Table table, Item row) {
    DerivedKeys derived = table.derivedKeys();
    String subject = describe(RowId.of(table, row));
    Item wanted;
    try {
      wanted = derived.addTo(row);
    } catch (PartitaException e) {
      return new CheckFinding(subject + " has a bad value. " + e.getMessage(), List.of(), null);
    }
    // Older rows are still being given the attributes that an index has announced.
    Set<String> wrong = new TreeSet<>(Sets.union(row.toMap().keySet(), wanted.toMap().keySet()));
    wrong.removeIf(
        name ->
            derived.announced().contains(name) || Objects.equals(row.get(name), wanted.get(name)));
    if (wrong.isEmpty()) {
      return null;
    }
    return new CheckFinding(
        "%s has %s out of step with its other columns."
            .formatted(subject, String.join(", ", wrong)),
        List.of(),
        wrong.stream().anyMatch(table.storedKey()::has)
            ? null
            : RowChange.edit(table, row, wanted, wrong));
  }

  /** A definition makes its guard tables first, so one that is under way gets time to name them. */
  private void leftOverTables() {
    Set<String> unused = unusedGuardTables(schema);
    if (!unused.isEmpty() && context.store().remoteCatalog().isPresent()) {
      context.awaitOtherProcesses();
      context.store().remoteCatalog().get().refresh(context.options());
      unused.retainAll(unusedGuardTables(context.databases().latest()));
    }
    for (String name : unused) {
      if (repairs) {
        context.alter(new CatalogChange.DropTable(name));
      }
      report.add("The hidden table " + name + " belongs to no constraint.", repairs);
    }
  }

  private static Set<String> unusedGuardTables(Schema schema) {
    Set<String> names = new TreeSet<>(schema.home().guardTableNames());
    schema.home().guards().forEach(guards -> names.remove(guards.items().name()));
    return names;
  }

  /** Says what is wrong with an item, given the others as they are read. */
  interface Inspection {
    @Nullable CheckFinding of(Item item, PendingItems others);
  }

  /**
   * Inspects each item that a scan gives. {@code related} are the others that are worth reading in
   * batches.
   */
  void each(
      Iterator<Item> scan,
      Function<Item, Stream<RowId>> related,
      Inspection inspection,
      Function<Item, RowId> id) {
    Iterators.partition(scan, BATCH)
        .forEachRemaining(
            batch -> {
              PendingItems others = enforcer.stored();
              others.prefetch(batch.stream().flatMap(related).toList());
              for (Item item : batch) {
                if (inspection.of(item, others) != null) {
                  RowId suspect = id.apply(item);
                  settle(
                      suspect.table(),
                      fresh -> {
                        Item now = fresh.get(suspect);
                        return now == null ? null : inspection.of(now, fresh);
                      });
                }
              }
            });
  }

  /** Reads a suspect afresh, until it is sound or its fault is confirmed. */
  void settle(Table table, Function<PendingItems, @Nullable CheckFinding> inspection) {
    ConflictRetries retries = new ConflictRetries(context);
    do {
      CheckFinding finding = inspection.apply(enforcer.stored());
      if (finding == null) {
        return;
      }
      RowChange repair = finding.repair();
      List<RowChange> changes = new ArrayList<>(finding.evidence());
      if (repair != null) {
        changes.add(repairs ? repair : asTest(repair));
      }
      boolean writes = repairs && repair != null;
      boolean isCertain = changes.size() <= 1 || enforcer.readsOneMoment(table);
      if ((isCertain && !writes) || new RowByRowSink(context).tryTogether(changes, 1) == null) {
        report.add(finding.message(), writes);
        return;
      }
      // Whoever keeps changing the items is passing their conditions, so they are hardly faulty.
    } while (retries.again());
  }

  private static RowChange asTest(RowChange repair) {
    return unchanged(RowId.of(repair), repair.before(), repair.basis());
  }

  /** The test that an item still has these attributes as they were read, or is still absent. */
  static RowChange unchanged(RowId id, @Nullable Item read, Set<String> attributes) {
    return read == null
        ? new RowChange(id.table(), RowChange.Mode.CHECK, id.key(), null, null, Set.of())
        : RowChange.check(id.table(), id.key(), read.select(attributes::contains))
            .basedOn(attributes);
  }

  static String describe(RowId row) {
    return "Row %s of table %s"
        .formatted(row.table().key().describe(row.key()), row.table().label());
  }
}
