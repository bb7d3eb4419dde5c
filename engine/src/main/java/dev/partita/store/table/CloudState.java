package dev.partita.store.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a table beyond its definition, in an account that other programs share and where
 * a definition takes time.
 *
 * @param createdId the service's id for the table that Partita created, if it gave one. It tells
 *     that table from a later one of the same name
 * @param ttlPending whether its CREATE TABLE has yet to turn on the ttl that it declares
 * @param frozenFor the table that is being filled to take its place. Until then it takes no write
 */
public record CloudState(
    Creator creator,
    @Nullable String createdId,
    boolean ttlPending,
    List<UnreadableIndex> unreadableIndexes,
    StoredNames storedNames,
    @Nullable String frozenFor) {
  /**
   * In place of a successor: the table has just replaced another, and waits for all to see that.
   */
  public static final String SETTLING = "";

  /** That of every embedded table. */
  public static final CloudState OWN =
      new CloudState(Creator.PARTITA, null, false, List.of(), StoredNames.SAME, null);

  public static final CloudState FOREIGN =
      new CloudState(Creator.OTHER, null, false, List.of(), StoredNames.SAME, null);

  /** Who created a table. The names are stored. */
  public enum Creator {
    PARTITA,
    OTHER,
    /** Its entry in the catalog table does not say. */
    UNRECORDED
  }

  public CloudState {
    unreadableIndexes = List.copyOf(unreadableIndexes);
  }

  public CloudState withStoredNames(StoredNames names) {
    return new CloudState(creator, createdId, ttlPending, unreadableIndexes, names, frozenFor);
  }

  public CloudState withFrozenFor(@Nullable String successor) {
    return new CloudState(
        creator, createdId, ttlPending, unreadableIndexes, storedNames, successor);
  }

  public CloudState withTtlSettled() {
    return new CloudState(creator, createdId, false, unreadableIndexes, storedNames, frozenFor);
  }

  public CloudState withUnreadable(List<UnreadableIndex> indexes) {
    return new CloudState(creator, createdId, ttlPending, indexes, storedNames, frozenFor);
  }
}
