package dev.partita.sql.advice;

import org.jspecify.annotations.Nullable;

/**
 * What would narrow a read.
 *
 * @param explanation sentences on the indexes that were passed over, and on what helps where no
 *     index can. May be empty
 * @param index a new index that would serve, or null
 * @param obstacle why making that index is not enough, or not possible, as sentences; or null
 * @param needsHint whether the obstacle is only that the statement lacks ALLOW_STALE
 * @param remedy on a store without indexes, the definition of a table that does an index's work
 * @param call for a read that an SDK sent, the call to send instead; or null
 */
public record Cure(
    String explanation,
    @Nullable ProposedIndex index,
    @Nullable String obstacle,
    boolean needsHint,
    @Nullable String remedy,
    @Nullable CallRewrite call) {
  /** That of a statement. */
  public Cure(
      String explanation,
      @Nullable ProposedIndex index,
      @Nullable String obstacle,
      boolean needsHint,
      @Nullable String remedy) {
    this(explanation, index, obstacle, needsHint, remedy, null);
  }

  public static Cure without(String explanation) {
    return new Cure(explanation, null, null, false, null);
  }

  Cure hindered(String reason) {
    return new Cure(explanation, index, reason, false, null);
  }
}
