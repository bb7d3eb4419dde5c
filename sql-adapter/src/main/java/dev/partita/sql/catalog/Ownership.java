package dev.partita.sql.catalog;

import dev.partita.sql.type.SqlType;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.Limits;

/** Tells the tables that Partita created from those of other programs in the same account. */
public final class Ownership {
  private Ownership() {}

  public static boolean isOwn(Table table, Limits limits) {
    return switch (table.def().cloud().creator()) {
      case PARTITA -> true;
      case OTHER -> false;

      case UNRECORDED ->
          limits.can(Ability.ENCODED_KEYS) ? !table.def().isVerbatim() : !mayBeSampled(table);
    };
  }

  /**
   * Whether its columns could be a sample's, which an ALTER TABLE then recorded. Such a table stays
   * schemaless, and its keys keep the widest type of their kind.
   */
  private static boolean mayBeSampled(Table table) {
    return table.isSchemaless()
        && !table.hasHiddenKey()
        && table.key().names().stream().allMatch(key -> isWidest(table.column(key).type()));
  }

  private static boolean isWidest(SqlType type) {
    return (type.family() == SqlType.Family.TEXT || type.family() == SqlType.Family.BINARY)
        ? type.precision() == SqlType.UNBOUNDED
        : type.equals(SqlType.NUMBER);
  }
}
