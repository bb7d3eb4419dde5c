package dev.partita.sql.bind;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.partita.sql.expr.Binding;
import dev.partita.sql.expr.Case;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Coalesce;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Parameter;
import dev.partita.sql.plan.Node;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code ?} of one statement: the types of their arguments, and the types that they meet. */
public final class Parameters {
  private final List<SqlType> given;

  /** For each argument, the position of the first that equals it. The values are not kept. */
  private final int[] firstEqual;

  private final Set<Likeness> likenesses = new LinkedHashSet<>();
  private final SqlType[] met;
  private final BitSet typed = new BitSet();
  private final List<Map.Entry<Expr, SqlType>> indirect = new ArrayList<>();
  private final ListMultimap<Integer, Expr> sources = ArrayListMultimap.create();

  /** A value for a {@code ?}. */
  public record Argument(SqlType type, @Nullable Object value) {}

  /** That two arguments are equal, or are not, where a plan depends on it. */
  public record Likeness(int one, int other, boolean equal) {
    public boolean holdsFor(@Nullable Object[] arguments) {
      return Objects.equals(arguments[one], arguments[other]) == equal;
    }
  }

  Parameters(List<Argument> arguments) {
    this.given = arguments.stream().map(Argument::type).toList();
    this.met = Collections.nCopies(given.size(), SqlType.ANY).toArray(SqlType[]::new);
    this.firstEqual = new int[given.size()];
    Map<@Nullable Object, Integer> firsts = new HashMap<>();
    Arrays.setAll(firstEqual, i -> firsts.computeIfAbsent(arguments.get(i).value, unused -> i));
  }

  /** Whether two arguments are equal. The plan will serve only those that answer the same. */
  boolean areEqual(int one, int other) {
    checkExists(Math.max(one, other));
    boolean equal = firstEqual[one] == firstEqual[other];
    likenesses.add(new Likeness(one, other, equal));
    return equal;
  }

  private void checkExists(int index) {
    if (index >= given.size()) {
      throw ErrorCode.SYNTAX.error("A ? cannot be part of a definition. Write the value itself.");
    }
  }

  /** A parameter in an expression, whose plan then depends on its argument's type. */
  Parameter typed(int index) {
    checkExists(index);
    typed.set(index);
    return new Parameter(index, given.get(index));
  }

  /**
   * A parameter that is cast to {@code type} when it is used, so that any argument shares the plan.
   */
  Parameter untyped(int index, SqlType type) {
    met[index] = type;
    return new Parameter(index, SqlType.NULL);
  }

  /** Notes that the parameters among some operands meet the type of another of them. */
  void meet(List<Expr> operands) {
    operands.stream()
        .map(Expr::type)
        .filter(type -> type.kind() != SqlType.Kind.NULL)
        .findFirst()
        .ifPresent(type -> operands.forEach(operand -> meet(operand, type)));
  }

  /** Notes that an expression is compared with, or cast to, {@code type}. */
  public void meet(Expr expression, SqlType type) {
    if (expression instanceof Parameter parameter) {
      met[parameter.index()] = type;
    } else if (met.length > 0) {
      indirect.add(Map.entry(expression, type));
    }
  }

  /** Notes the values of a tree's computed columns, through which a parameter may reach a type. */
  void trace(Node node) {
    List<List<Binding>> rows =
        node instanceof Node.Rows values
            ? values.rows()
            : node instanceof Node.Project extend ? List.of(extend.bindings()) : List.of();
    rows.forEach(
        row -> row.forEach(binding -> sources.put(binding.column().slot(), binding.value())));
    node.inputs().forEach(this::trace);
  }

  /**
   * Gives {@code type} to the parameters that an expression passes on unchanged, unless they have
   * one.
   */
  private void follow(Expr expression, SqlType type) {
    if (expression instanceof Parameter parameter && met[parameter.index()].equals(SqlType.ANY)) {
      met[parameter.index()] = type;
    } else if (expression instanceof ColumnRef column) {
      sources.removeAll(column.slot()).forEach(value -> follow(value, type));
    } else if (expression instanceof Cast
        || expression instanceof Coalesce
        || expression instanceof Case) {
      expression.operands().forEach(operand -> follow(operand, type));
    }
  }

  /** The positions whose argument types shaped the plan. */
  public int[] typedPositions() {
    return typed.stream().toArray();
  }

  public List<Likeness> likenesses() {
    return List.copyOf(likenesses);
  }

  public List<SqlType> met() {
    indirect.forEach(use -> follow(use.getKey(), use.getValue()));
    for (Likeness pair : likenesses) {
      if (pair.equal && met[pair.one].equals(SqlType.ANY)) {
        met[pair.one] = met[pair.other];
      }
    }
    return List.of(met);
  }
}
