package dev.partita.store.limit;

import dev.partita.store.item.Num;
import dev.partita.store.item.Value;

/** A quantity that a store bounds, with each service's value for it. */
public enum Limit {
  ITEM_BYTES(400 * 1024),
  PARTITION_KEY_BYTES(2048),
  SORT_KEY_BYTES(1024),
  NESTING_LEVELS(Value.MOST_LEVELS),
  NUMBER_DIGITS(Num.MAX_DIGITS),
  PAGE_BYTES(1024 * 1024),
  LOCAL_INDEXES(5),
  GLOBAL_INDEXES(20),
  BATCH_GET_KEYS(100),
  BATCH_WRITE_ITEMS(25),
  TRANSACTION_ITEMS(100),
  TRANSACTION_BYTES(4 * 1024 * 1024),
  EXPRESSION_BYTES(4 * 1024),
  EXPRESSION_VALUE_BYTES(2 * 1024 * 1024),
  EXPRESSION_OPERATORS(300),
  TOKEN_CHARACTERS(36),
  TOKEN_SECONDS(600),
  NAME_BYTES(255),
  ATTRIBUTE_NAME_BYTES(64 * 1024 - 1),
  INDEX_INCLUDED_ATTRIBUTES(20),
  TABLE_INCLUDED_ATTRIBUTES(100),
  ITEM_COLLECTION_BYTES(10L * 1024 * 1024 * 1024),
  BATCH_BYTES(16 * 1024 * 1024),
  BATCH_GET_PARTITION_BYTES(1024 * 1024),
  PARTITION_BYTES(10L * 1024 * 1024 * 1024),
  PARTITION_READ_UNITS(3000),
  PARTITION_WRITE_UNITS(1000),
  TABLE_READ_UNITS(40_000),
  TABLE_WRITE_UNITS(40_000),
  /** For a table and its global indexes together. The service no longer bounds that. */
  COMBINED_READ_UNITS(Long.MAX_VALUE),
  COMBINED_WRITE_UNITS(Long.MAX_VALUE),
  ACCOUNT_READ_UNITS(80_000),
  ACCOUNT_WRITE_UNITS(80_000),
  TABLES(2500),
  REGIONS(20),
  /** This and the rest bound only Azure. */
  PAGE_ITEMS(Long.MAX_VALUE),
  ATTRIBUTES(Long.MAX_VALUE),
  ATTRIBUTE_NAME_CHARACTERS(Long.MAX_VALUE),
  VALUE_BYTES(Long.MAX_VALUE),
  PARTITION_ITEMS_A_SECOND(Long.MAX_VALUE),
  ACCOUNT_ITEMS_A_SECOND(Long.MAX_VALUE);

  private final long dynamoDb;

  Limit(long dynamoDb) {
    this.dynamoDb = dynamoDb;
  }

  long dynamoDb() {
    return dynamoDb;
  }

  /** Azure counts two bytes for a character. Numbers, nesting and names are bounded by Partita. */
  long azure() {
    return switch (this) {
      case ITEM_BYTES -> 1024 * 1024;
      case PARTITION_KEY_BYTES, SORT_KEY_BYTES -> 1024;
      case VALUE_BYTES -> 64 * 1024;
      case ATTRIBUTES -> 252;
      case ATTRIBUTE_NAME_CHARACTERS -> 255;
      case PAGE_ITEMS -> 1000;
      case TRANSACTION_ITEMS, BATCH_WRITE_ITEMS -> 100;
      // Azure has no batch get. So many of its largest entities take about as much as DynamoDB's
      // 100.
      case BATCH_GET_KEYS -> 24;
      case TRANSACTION_BYTES -> 4 * 1024 * 1024;
      case PARTITION_ITEMS_A_SECOND -> 2000;
      case ACCOUNT_ITEMS_A_SECOND -> 20_000;
      case LOCAL_INDEXES, GLOBAL_INDEXES, REGIONS -> 0;
      case NUMBER_DIGITS, NESTING_LEVELS, NAME_BYTES -> dynamoDb;
      default -> Long.MAX_VALUE;
    };
  }
}
