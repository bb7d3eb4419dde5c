package dev.partita.sql.setting;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.partita.sql.catalog.Names;
import dev.partita.store.error.ErrorCode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A connection property. */
public enum Setting {
  SCAN_POLICY(
      "scanPolicy",
      "refuse",
      "What happens to a statement that reads more than scanBudget without a key.",
      "warn",
      "allow",
      "strict"),
  SCAN_BUDGET("scanBudget", "1MB", "Bytes of items that one statement may read without a key."),
  MAX_READ_UNITS("maxReadUnits", "none", "A statement that would read more units fails."),
  READ_RATE("readRate", "none", "The most read units that the connection consumes in a second."),
  WRITE_RATE("writeRate", "none", "The most write units that the connection consumes in a second."),
  CONSISTENCY(
      "consistency",
      "auto",
      "How fresh reads are, and whether they may use global indexes.",
      "strong",
      "eventual"),
  MAX_TRANSACTION_ITEMS(
      "maxTransactionItems",
      "100",
      "The most items in a transaction. 0 lifts the item and size limits."),
  NON_ATOMIC("nonAtomic", "false", "As if every statement carried the NON_ATOMIC hint.", "true"),
  TIME_ZONE(
      "timeZone",
      "local",
      "The session's time zone, such as UTC or Europe/Paris. With local, the JVM's."),
  STATEMENT_SNAPSHOT(
      "statementSnapshot",
      "true",
      "Whether a statement on the embedded store reads one moment, however many requests it makes.",
      "false"),
  LOCKS(
      "locks",
      "true",
      "Whether transactions of this process wait for each other's rows, or meet only at commit.",
      "false"),
  LOCK_TIMEOUT("lockTimeout", "10s", "How long a statement waits for locked rows."),
  SETUP(
      "setup",
      "false",
      "Whether the statements are set-up, which the embedded store exempts from the scan guard and the transaction limits.",
      "true"),

  // From here on they are fixed once a connection is open, but for throttle.
  READ_ONLY("readOnly", "false", "Every write and DDL statement fails.", "true"),
  // From here on they belong to the embedded store.
  SYNC("sync", "true", "Whether a commit is on disk when it returns.", "false"),
  THROTTLE(
      "throttle",
      "off",
      "What the embedded store does past a table's or a partition's throughput.",
      "wait",
      "fail"),
  REGION("region", "", "Which copy of a global table to use. With none, its first."),
  SHARE(
      "share",
      "false",
      "Whether other processes of this user may connect while the database is open.",
      "true"),

  // From here on they belong to the database, and not to one connection.
  CLOCK(
      "clock",
      "system",
      "With manual, time moves only by CALL sys.advance_clock(seconds).",
      "manual"),
  PROFILE(
      "profile",
      "dynamodb",
      "Whose rules the embedded store keeps. Fixed when the database is created.",
      "azure"),
  REPLICA_LAG("replicaLag", "0", "How far the slow replica trails, such as 500ms."),
  INDEX_LAG("indexLag", "0", "How far global indexes trail their tables."),
  REGION_LAG("regionLag", "0", "How long a write takes to reach a table's other regions."),
  TTL_LAG("ttlLag", "0", "How long an expired item stays before it is deleted."),
  ADAPTIVE_LAG("adaptiveLag", "0", "How long a hot partition is held to its even share."),
  SEED("seed", "0", "Decides which eventual reads go to the slow replica."),
  PAGE_SIZE("pageSize", "1MB", "The size that ends a page of a query or scan."),
  PARTITION_SIZE("partitionSize", "10GB", "The size past which a partition splits."),
  COLLECTION_SIZE(
      "collectionSize",
      "10GB",
      "The most that one partition key may hold in a table with a local index."),
  TABLE_QUOTA("tableQuota", "40000", "The most read or write units for a table or a global index."),
  ACCOUNT_QUOTA(
      "accountQuota", "80000", "The most read or write units provisioned in the database."),
  COMBINED_QUOTA(
      "combinedQuota",
      "false",
      "Whether tableQuota counts a table and its global indexes together.",
      "true");

  /** The settings with which pg_dump's output opens. */
  private static final String OF_PG_DUMP =
      "(?i)(statement|idle_in_transaction_session|transaction)_timeout|client_(encoding|min_messages)"
          + "|standard_conforming_strings|escape_string_warning|check_function_bodies|xmloption"
          + "|row_security|default_(tablespace|with_oids|table_access_method)";

  private final String key;
  private final String defaultValue;
  private final String description;
  private final ImmutableList<String> choices;

  /** {@code others} are the values beside the default, where those are a list. */
  Setting(String key, String defaultValue, String description, String... others) {
    this.key = key;
    this.defaultValue = defaultValue;
    this.description = description;
    this.choices =
        others.length == 0
            ? ImmutableList.of()
            : ImmutableList.copyOf(Lists.asList(defaultValue, others));
  }

  /** The setting of this name, ignoring case, or null. */
  public static @Nullable Setting find(String name) {
    return Names.find(List.of(values()), Setting::key, name);
  }

  /** As {@link #find}, but an unknown name is an error that suggests the nearest. */
  public static Setting named(String name) {
    Setting setting = find(name);
    if (setting == null && name.matches(OF_PG_DUMP)) {
      throw ErrorCode.BAD_VALUE.error(
          "PostgreSQL's setting "
              + name
              + " is not supported. Take the line out, or load the dump with partita import.");
    } else if (setting == null) {
      List<String> keys = Stream.of(values()).map(Setting::key).toList();
      String suggestion = Names.didYouMean(name, keys.stream());
      String remedy =
          suggestion.isEmpty() ? " Use one of " + String.join(", ", keys) + "." : suggestion;
      throw ErrorCode.BAD_VALUE.error("There is no property " + name + "." + remedy);
    }
    return setting;
  }

  /** The name as users write it. */
  public String key() {
    return key;
  }

  /** Whether {@code SET} may change it. */
  public boolean isChangeable() {
    return compareTo(READ_ONLY) < 0 || this == THROTTLE;
  }

  /** Whether the connection that opens a database sets it for all the others. */
  public boolean isDatabaseWide() {
    return compareTo(CLOCK) >= 0;
  }

  /** Whether it sets something that only the embedded store has. */
  public boolean isEmbeddedOnly() {
    return compareTo(SYNC) >= 0;
  }

  public String defaultValue() {
    return defaultValue;
  }

  public String description() {
    return description;
  }

  /** Its values, or none when they are not a list. */
  public List<String> choices() {
    return choices;
  }
}
