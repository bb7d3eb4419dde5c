package dev.partita.store.request;

import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Scalar;

/** The six ways to compare two values. */
public enum Comparison {
  EQ("="),
  NE("<>"),
  LT("<"),
  LE("<="),
  GT(">"),
  GE(">=");

  private final String symbol;

  Comparison(String symbol) {
    this.symbol = symbol;
  }

  /** Whether it holds for two values whose {@code compareTo} gave {@code order}. */
  public boolean holds(int order) {
    return switch (this) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case LT -> order < 0;
      case LE -> order <= 0;
      case GT -> order > 0;
      case GE -> order >= 0;
    };
  }

  /** The comparison that means the same with its sides exchanged. */
  public Comparison mirrored() {
    return switch (this) {
      case EQ, NE -> this;
      case LT -> GT;
      case LE -> GE;
      case GT -> LT;
      case GE -> LE;
    };
  }

  public Comparison negated() {
    return switch (this) {
      case EQ -> NE;
      case NE -> EQ;
      case LT -> GE;
      case LE -> GT;
      case GT -> LE;
      case GE -> LT;
    };
  }

  /** The least range that holds every key which compares so with {@code value}. */
  public KeyRange range(Scalar value) {
    return switch (this) {
      case EQ -> KeyRange.only(value);
      case NE -> KeyRange.ALL;
      case LT, LE -> KeyRange.below(value, this == LE);
      case GT, GE -> KeyRange.above(value, this == GE);
    };
  }

  public String symbol() {
    return symbol;
  }
}
