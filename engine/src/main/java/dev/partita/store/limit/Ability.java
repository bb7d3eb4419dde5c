package dev.partita.store.limit;

/** What one store can do and another cannot. */
public enum Ability {
  /** It applies any number of writes atomically. */
  BULK_WRITES,
  /** It knows how much a table holds, at least roughly. */
  SIZES,
  /** Those sizes are up to the latest commit. */
  EXACT_SIZES,
  /** It gains from a read's selection, and reports what that left out. */
  SELECTIONS,
  /**
   * It can narrow a scan by a selection, but does not say what that left out. So a scan that is
   * guarded must have none.
   */
  UNREPORTED_FILTERS,
  /** It gains from scanning a table in segments, side by side. */
  SEGMENTS,
  /** A transaction that is sent again with its token is made only once. */
  IDEMPOTENCY_TOKENS,
  /** A transaction is billed as one write, so it is the cheapest way to send several. */
  FREE_GROUPING,
  /** One transaction may write to several tables and partition keys. */
  CROSS_PARTITION,
  /** Its tables may have secondary indexes. */
  INDEXES,
  /**
   * It bills capacity units by size, and half for an eventual read. Otherwise a unit is a request.
   */
  CAPACITY_UNITS,
  /**
   * The service gives every item a version, whoever wrote it, that a write can be conditional on.
   */
  ETAGS,
  /** The keys of Partita's tables are encoded, while those of another program's are verbatim. */
  ENCODED_KEYS
}
