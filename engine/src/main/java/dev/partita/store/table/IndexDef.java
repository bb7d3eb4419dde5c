package dev.partita.store.table;

import dev.partita.store.item.Item;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A secondary index.
 *
 * @param included the attributes that it holds besides the keys, or null for all of them
 */
public record IndexDef(
    String name,
    Kind kind,
    KeySchema key,
    @Nullable List<String> included,
    @Nullable Throughput throughput) {
  /** A local index shares its table's partitions; a global one has its own. */
  public enum Kind {
    LOCAL,
    GLOBAL
  }

  public IndexDef {
    included = included == null ? null : List.copyOf(included);
  }

  /** This index once its table has {@code tables}: the two go on demand together. */
  public IndexDef under(@Nullable Throughput tables) {
    return tables == null ? new IndexDef(name, kind, key, included, null) : this;
  }

  /** What it includes other than the columns of its own key and its table's, or null for all. */
  public @Nullable List<String> includedBeside(KeySchema tableKey) {
    return included == null
        ? null
        : included.stream()
            .filter(each -> !key.columns().contains(each) && !tableKey.columns().contains(each))
            .toList();
  }

  /** As DynamoDB's API has it: what it includes other than the attributes of both keys. */
  public List<String> nonKeyAttributes(KeySchema tableKey) {
    return included == null
        ? List.of()
        : included.stream().filter(each -> !key.has(each) && !tableKey.has(each)).toList();
  }

  /** As DynamoDB's API has it: ALL, KEYS_ONLY or INCLUDE. */
  public String projectionType(KeySchema tableKey) {
    return included == null
        ? "ALL"
        : nonKeyAttributes(tableKey).isEmpty() ? "KEYS_ONLY" : "INCLUDE";
  }

  /** A global index of a provisioned table must state capacities: its own, or else the table's. */
  public @Nullable Throughput statedThroughput(@Nullable Throughput tables) {
    return !isGlobal() ? null : throughput != null ? throughput : tables;
  }

  public IndexDef withName(String newName) {
    return new IndexDef(newName, kind, key, included, throughput);
  }

  public boolean isGlobal() {
    return kind == Kind.GLOBAL;
  }

  /** Whether an entry holds {@code attribute}, given the key of the index's table. */
  public boolean projects(KeySchema tableKey, String attribute) {
    return included == null
        || included.contains(attribute)
        || key.has(attribute)
        || tableKey.has(attribute);
  }

  /** The entry for {@code item}, or null when it lacks an index key attribute. */
  public @Nullable Item entry(KeySchema tableKey, Item item) {
    if (key.find(item) == null) {
      return null;
    }
    return included == null ? item : item.select(name -> projects(tableKey, name));
  }
}
