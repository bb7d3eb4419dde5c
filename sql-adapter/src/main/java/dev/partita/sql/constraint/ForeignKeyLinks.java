package dev.partita.sql.constraint;

import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.ReferentialAction;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.UniqueConstraint;
import dev.partita.sql.txn.ReferentialIntegrity;
import dev.partita.sql.txn.RowChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The enforced foreign keys of one database, as one statement finds them. */
final class ForeignKeyLinks {
  private final Namespace namespace;
  private final ReferentialIntegrity integrity;
  private final Set<String> emptied;
  private final Map<String, ForeignKeyLink> byGuardTable = new HashMap<>();
  private final Map<Table, List<ForeignKeyLink>> byParent = new HashMap<>();

  /** The rows of the {@code emptied} tables go with their parents, and no others do. */
  ForeignKeyLinks(Namespace namespace, ReferentialIntegrity integrity, Set<String> emptied) {
    this.namespace = namespace;
    this.integrity = integrity;
    this.emptied = emptied;
  }

  /** The one whose child records these are. */
  ForeignKeyLink of(GuardTable guards) {
    return byGuardTable.computeIfAbsent(guards.items().name(), name -> link(guards));
  }

  /** Those whose children may refer to what a change takes away. A new row takes nothing away. */
  List<ForeignKeyLink> toOldValuesOf(RowChange row) {
    return row.before() == null ? List.of() : to(row.table());
  }

  /** Those that refer to a table, and are checked. */
  List<ForeignKeyLink> to(Table parent) {
    return byParent.computeIfAbsent(
        parent,
        same -> {
          List<ForeignKeyLink> checked = new ArrayList<>();
          for (GuardTable outline : namespace.referencesTo(parent)) {
            Table child = namespace.tableFor(outline, outline.owner().name());
            ForeignKeyLink link = of(child.guardsOf(outline.constraint().name()));
            if (link.isChecked()) {
              checked.add(link);
            }
          }
          return checked;
        });
  }

  private ForeignKeyLink link(GuardTable guards) {
    ForeignKey key = (ForeignKey) guards.constraint();
    Table child = guards.owner();
    Table parent = namespace.parentOf(guards);
    UniqueConstraint unique = parent.declaration().referable(key.parentColumns());
    // Until it is built, it does not know all the children that an action would have to reach.
    UnaryOperator<ReferentialAction> action =
        declared ->
            key.isBuilding()
                ? ReferentialAction.NO_ACTION
                : emptied.isEmpty()
                    ? declared
                    : emptied.contains(child.name())
                        ? ReferentialAction.CASCADE
                        : ReferentialAction.NO_ACTION;
    return new ForeignKeyLink(
        guards,
        key,
        parent,
        unique == null || unique.enforcement() == null ? null : parent.guardsOf(unique.name()),
        action.apply(key.onDelete()),
        action.apply(key.onUpdate()),
        integrity.holdsFor(guards));
  }
}
