package dev.partita.server.operation.item;

import dev.partita.server.protocol.Shape;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;

/**
 * The members that several operations on items share, in the order that the service checks them.
 */
public final class ItemShapes {
  /** Bounds the work that a legacy parameter asks for, as 4 KB does an expression's. */
  static final int MOST_LEGACY_NAMES = 10_000;

  public static final Shape CAPACITY = Shape.oneOf("INDEXES", "TOTAL", "NONE");
  public static final Shape ON_FAILURE = Shape.oneOf("ALL_OLD", "NONE");
  public static final Shape TOKEN =
      Shape.text().length(1, Limits.DYNAMODB.get(Limit.TOKEN_CHARACTERS));
  public static final Shape ON_TABLES = Shape.object().optional("ReturnConsumedCapacity", CAPACITY);
  static final Shape METRICS = Shape.oneOf("SIZE", "NONE");
  static final Shape JUNCTION = Shape.oneOf("OR", "AND");
  static final Shape ATTRIBUTES_TO_GET = Shape.listOf(Shape.text()).length(1, MOST_LEGACY_NAMES);

  private static final Shape COMPARISON =
      Shape.oneOf(
          "IN",
          "NULL",
          "BETWEEN",
          "LT",
          "NOT_CONTAINS",
          "EQ",
          "GT",
          "NOT_NULL",
          "NE",
          "LE",
          "BEGINS_WITH",
          "GE",
          "CONTAINS");
  static final Shape CONDITIONS =
      Shape.mapOf(Shape.object().required("ComparisonOperator", COMPARISON))
          .length(0, MOST_LEGACY_NAMES);

  static final Shape ON_TABLE = Shape.object().required("TableName", Shape.name(1)).first();
  static final Shape BILLED = ON_TABLE.optional("ReturnConsumedCapacity", CAPACITY);
  static final Shape WRITE =
      BILLED
          .optional(
              "Expected",
              Shape.mapOf(Shape.object().optional("ComparisonOperator", COMPARISON))
                  .length(0, MOST_LEGACY_NAMES))
          .optional(
              "ReturnValues",
              Shape.oneOf("ALL_NEW", "UPDATED_OLD", "ALL_OLD", "NONE", "UPDATED_NEW"))
          .optional("ReturnItemCollectionMetrics", METRICS)
          .optional("ConditionalOperator", JUNCTION)
          .optional("ReturnValuesOnConditionCheckFailure", ON_FAILURE);

  private ItemShapes() {}
}
