package dev.partita.sql.expr;

import dev.partita.sql.type.SqlType;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An expression that uses a value several times, and evaluates it once. BETWEEN, NULLIF and their
 * like are built of comparisons that repeat an operand, and each must see the same {@code
 * random()}.
 */
public record CommonSubexpression(Expr value, Use use, Expr body) implements Expr {
  /** {@code expression}, in which each part that {@code varies} is evaluated only once. */
  public static Expr of(Expr expression, Predicate<Expr> varies) {
    IdentityHashMap<Expr, Use> uses = new IdentityHashMap<>();
    findRepeats(expression, varies, Collections.newSetFromMap(new IdentityHashMap<>()), uses);
    if (uses.isEmpty()) {
      return expression;
    }
    Expr result = replace(expression, varies, uses);
    for (Map.Entry<Expr, Use> each : uses.entrySet()) {
      result = new CommonSubexpression(each.getKey(), each.getValue(), result);
    }
    return result;
  }

  private static void findRepeats(
      Expr part, Predicate<Expr> varies, Set<Expr> seen, IdentityHashMap<Expr, Use> uses) {
    if (!varies.test(part)) {
      part.operands().forEach(operand -> findRepeats(operand, varies, seen, uses));
    } else if (!seen.add(part)) {
      uses.computeIfAbsent(part, Use::new);
    }
  }

  private static Expr replace(Expr part, Predicate<Expr> varies, IdentityHashMap<Expr, Use> uses) {
    if (varies.test(part)) {
      Use use = uses.get(part);
      return use == null ? part : use;
    }
    return part.with(part.operands().stream().map(each -> replace(each, varies, uses)).toList());
  }

  /** Stands for the value in the body. */
  static final class Use implements Expr {
    private final SqlType type;

    private Use(Expr value) {
      this.type = value.type();
    }

    private @Nullable Object[] cell(Frame frame) {
      return frame.once(this, () -> new Object[1]);
    }

    @Override
    public SqlType type() {
      return type;
    }

    @Override
    public @Nullable Object eval(Frame frame) {
      return cell(frame)[0];
    }

    @Override
    public boolean isStable() {
      return false;
    }

    @Override
    public String toString() {
      return "that";
    }
  }

  @Override
  public SqlType type() {
    return body.type();
  }

  @Override
  public @Nullable Object eval(Frame frame) {
    use.cell(frame)[0] = value.eval(frame);
    return body.eval(frame);
  }

  @Override
  public List<Expr> operands() {
    return List.of(value, body);
  }

  @Override
  public Expr with(List<Expr> operands) {
    return new CommonSubexpression(operands.get(0), use, operands.get(1));
  }

  @Override
  public String toString() {
    return "(" + value + ", then " + body + ")";
  }
}
