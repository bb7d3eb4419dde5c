package dev.partita.store.entity.plan;

import dev.partita.store.item.Item;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One write to one entity, as Azure has them.
 *
 * @param item the key, and the attributes to send
 * @param version the item as it was read, which it must still be; null for any that exists
 * @param copies for each attribute that was copied from another, that one, whose type it keeps
 */
public record EntityAction(
    Verb verb, Item item, @Nullable Item version, Map<String, String> copies) {
  EntityAction(Verb verb, Item item, @Nullable Item version) {
    this(verb, item, version, Map.of());
  }

  /** What is done, and to an entity in which state. */
  public enum Verb {
    INSERT,
    REPLACE,
    MERGE,
    DELETE,
    INSERT_OR_REPLACE,
    INSERT_OR_MERGE
  }
}
