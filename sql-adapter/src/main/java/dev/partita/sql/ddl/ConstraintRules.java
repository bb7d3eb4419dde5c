package dev.partita.sql.ddl;

import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Constraint;
import dev.partita.sql.catalog.Deferral;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.GuardValue;
import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.Ownership;
import dev.partita.sql.catalog.ReferentialAction;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.UniqueConstraint;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.Limits;
import dev.partita.store.table.Features;
import java.util.List;
import java.util.Set;

/** Refuses a definition under which a UNIQUE or a foreign key could not be kept. */
record ConstraintRules(Namespace namespace, Limits limits) {
  /** Checks a table's own constraints, and those that refer to it. */
  void check(Table table) {
    for (GuardTable guards : table.guards()) {
      checkSeesEveryWrite(table, guards);
      if (guards.constraint() instanceof ForeignKey key) {
        checkParent(guards, key, namespace.parentOf(guards));
      }
      checkAtomic(guards);
    }
    for (GuardTable guards : namespace.referencesTo(table)) {
      checkParent(guards, (ForeignKey) guards.constraint(), table);
    }
  }

  /** Rows that come or go by themselves would leave guard items wrong. */
  private void checkSeesEveryWrite(Table table, GuardTable guards) {
    Features features = table.def().features();
    String remedy =
        guards.constraint() instanceof ForeignKey
            ? "make the foreign key NOT ENFORCED"
            : "leave the constraint out";
    String problem;
    if (!Ownership.isOwn(table, limits)) {
      problem =
          "is another program's, whose writes would not keep %s. Copy it to a table of Partita's";
    } else if (features.ttl() != null) {
      problem =
          "cannot both have a ttl and take part in %s, which its rows would break as they expire. Delete old rows with DELETE";
    } else if (!features.regions().isEmpty()) {
      problem =
          "cannot both have regions and take part in %s, since each region checks only its own copy. Keep it in one region";
    } else {
      return;
    }
    throw ErrorCode.BAD_DEFINITION.error(
        "Table %s %s, or %s.".formatted(table, problem.formatted(guards), remedy));
  }

  private void checkParent(GuardTable guards, ForeignKey key, Table parent) {
    checkSeesEveryWrite(parent, guards);
    UniqueConstraint unique = parent.declaration().referable(key.parentColumns());
    if (unique == null
        && !Set.copyOf(key.parentColumns()).equals(Set.copyOf(parent.key().names()))) {
      throw ErrorCode.BAD_DEFINITION.error(
          "The %s needs (%s) to be the primary key of table %s, or a UNIQUE of it that is not deferrable. Add or keep that constraint, or do without the foreign key."
              .formatted(guards, Expr.list(key.parentColumns()), parent));
    }
    for (int i = 0; i < key.columns().size(); i++) {
      Column own = guards.owner().column(key.columns().get(i));
      Column other = parent.column(key.parentColumns().get(i));
      if (own.isGenerated()
          && (key.onUpdate().changesChildren()
              || (key.onDelete().changesChildren()
                  && key.onDelete() != ReferentialAction.CASCADE))) {
        throw ErrorCode.BAD_DEFINITION.error(
            "The %s has an action that would set %s, which is generated. Leave the action out."
                .formatted(guards, own.name()));
      } else if (unique != null
          && unique.enforcement() == null
          && !parent.key().has(other.name())
          && other.type().kind() == SqlType.Kind.VARCHAR_IGNORECASE) {
        throw ErrorCode.BAD_DEFINITION.error(
            "The %s cannot refer to %s.%s, which ignores case, beside the whole primary key. Refer to the key alone."
                .formatted(guards, parent, other.name()));
      } else if (!GuardValue.areComparable(own.type(), other.type())) {
        throw ErrorCode.TYPE_MISMATCH.error(
            "The %s cannot match %s, which is %s, with %s.%s, which is %s. Give them one type."
                .formatted(guards, own.name(), own.type(), parent, other.name(), other.type()));
      }
    }
  }

  /** A row and its items must fit in one of the store's transactions. */
  private void checkAtomic(GuardTable guards) {
    Table table = guards.owner();
    Constraint constraint = guards.constraint();
    List<String> partition = table.key().partitionColumns();
    if (table.isTemporary()
        && (constraint instanceof ForeignKey || constraint.deferral() != Deferral.NOT_DEFERRABLE)) {
      throw ErrorCode.BAD_DEFINITION.error(
          "A temporary table is written outside the commit, so it cannot have %s. Use a plain UNIQUE, or a foreign key that is NOT ENFORCED."
              .formatted(guards));
    } else if (limits.can(Ability.CROSS_PARTITION)) {
      return;
    }
    boolean within =
        constraint.columns().containsAll(partition)
            && (!(constraint instanceof ForeignKey key)
                || (key.parentTable().equals(table.name())
                    && partition.stream()
                        .allMatch(
                            column ->
                                key.parentColumns().indexOf(column)
                                    == key.columns().indexOf(column))));
    if (!within) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Azure Table Storage has no transaction across partitions or tables, which %s would need. %s"
              .formatted(
                  guards,
                  constraint instanceof ForeignKey
                      ? "Refer only to rows of the same table and partition key, or make it NOT ENFORCED."
                      : table.hasHiddenKey()
                          ? "Give the table a primary key, and include its partition key."
                          : "Include (%s) in it, or make its columns the primary key."
                              .formatted(Expr.list(partition))));
    }
  }
}
