package dev.partita.store.expression;

import dev.partita.store.item.Path;
import dev.partita.store.request.Condition;
import dev.partita.store.request.ExpressionPrinter;
import dev.partita.store.request.Operand;
import java.util.ArrayList;
import java.util.List;

/** Questions about a whole {@link Condition}, whatever the item. */
public final class Conditions {
  private static final ExpressionPrinter CHECKER =
      new ExpressionPrinter() {
        @Override
        protected void symbol(Symbol symbol) {
          if (symbol == Symbol.ARITHMETIC
              || symbol == Symbol.IF_NOT_EXISTS
              || symbol == Symbol.LIST_APPEND) {
            throw Operand.onlyInUpdates();
          }
        }
      };

  private Conditions() {}

  /** Throws if {@code condition} is malformed, whether or not evaluation would reach the fault. */
  public static void check(Condition condition) {
    CHECKER.print(condition);
  }

  /** The conditions that must all hold, however they were bracketed. */
  public static List<Condition> conjuncts(Condition condition) {
    List<Condition> parts = new ArrayList<>();
    addConjuncts(condition, parts);
    return parts;
  }

  private static void addConjuncts(Condition condition, List<Condition> parts) {
    if (condition instanceof Condition.All all) {
      all.conditions().forEach(part -> addConjuncts(part, parts));
    } else {
      parts.add(condition);
    }
  }

  /** The paths that a condition reads, repeats included. */
  public static List<Path> paths(Condition condition) {
    List<Path> paths = new ArrayList<>();
    new ExpressionPrinter() {
      @Override
      protected void path(Path path) {
        paths.add(path);
      }
    }.print(condition);
    return paths;
  }
}
