package dev.partita.sql.expr;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A column and the expression that fills it. */
public record Binding(ColumnRef column, Expr value) {
  public static void apply(List<Binding> bindings, Frame frame) {
    for (int i = 0; i < bindings.size(); i++) {
      Binding binding = bindings.get(i);
      frame.slots[binding.column.slot()] = binding.value.held(frame);
    }
  }

  public static List<Expr> values(List<Binding> bindings) {
    return bindings.stream().map(Binding::value).toList();
  }

  public static List<ColumnRef> columns(List<Binding> bindings) {
    return bindings.stream().map(Binding::column).toList();
  }

  /**
   * The values that a condition may read in place of their columns, by slot: those that cost
   * nothing to evaluate twice, and give the same both times.
   */
  public static Map<Integer, Expr> copies(List<Binding> bindings) {
    return bindings.stream()
        .filter(binding -> isCopy(binding.value))
        .collect(Collectors.toMap(binding -> binding.column.slot(), Binding::value));
  }

  private static boolean isCopy(Expr value) {
    return value instanceof Cast cast
        ? isCopy(cast.operand())
        : value instanceof ColumnRef || value instanceof Constant || value instanceof Parameter;
  }

  @Override
  public String toString() {
    return value.toString();
  }
}
