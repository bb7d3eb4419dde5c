package dev.partita.sql.advice;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code sys.advice}.
 *
 * @param evidence what was seen
 * @param explanation what that comes to in production, and what would help
 * @param remedy statements that run as they are and suffice, or null when no SQL alone can help
 * @param rewrite where the application must change: what it should run instead, if that is known
 * @param monthlySaving net of what the remedy itself costs, or null if it is not known
 * @param statements the shapes that it is about, if it is about some and not a whole table
 */
public record Advice(
    Kind kind,
    String table,
    String evidence,
    String explanation,
    @Nullable String remedy,
    @Nullable String rewrite,
    @Nullable Double monthlySaving,
    List<String> statements) {
  /** What is wrong. */
  public enum Kind {
    SCAN,
    WASTEFUL_FILTER,
    QUERY_IN_LOOP,
    NARROW_INDEX,
    UNUSED_INDEX,
    HOT_KEY,
    FEW_KEY_VALUES,
    LARGE_COLLECTION
  }

  public String problem() {
    return explanation.isEmpty() ? evidence : evidence + " " + explanation;
  }
}
