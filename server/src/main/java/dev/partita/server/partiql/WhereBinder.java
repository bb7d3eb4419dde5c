package dev.partita.server.partiql;

import static dev.partita.server.protocol.ServiceException.validation;

import com.google.common.collect.ImmutableSet;
import dev.partita.server.expression.ConditionParser;
import dev.partita.server.partiql.SyntaxNode.Form;
import dev.partita.server.protocol.ErrorWording;
import dev.partita.store.item.Bool;
import dev.partita.store.item.Text;
import dev.partita.store.item.TypeTag;
import dev.partita.store.request.Comparison;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Operand;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the store's condition of a WHERE. */
record WhereBinder(ValueBinder values) {
  private static final int MOST_CANDIDATES = 100;
  private static final TypeTag[] ORDERED = {TypeTag.S, TypeTag.N, TypeTag.B};
  private static final ImmutableSet<String> TESTS =
      ImmutableSet.of(
          "attribute_exists", "attribute_not_exists", "attribute_type", "begins_with", "contains");

  Condition bind(@Nullable SyntaxNode where) {
    return where == null
        ? Condition.ALWAYS
        : condition(where, "WHERE clause must contain an expression that resolves to a boolean");
  }

  private static boolean isTest(SyntaxNode node) {
    return node.form() == Form.TYPE_TEST
        || (node.form() == Form.CALL && TESTS.contains(node.name()))
        || node.isOperator("AND", "OR", "NOT", "IN", "BETWEEN")
        || comparison(node) != null;
  }

  private static @Nullable Comparison comparison(SyntaxNode node) {
    return node.isOperator("!=")
        ? Comparison.NE
        : Arrays.stream(Comparison.values())
            .filter(each -> node.isOperator(each.symbol()))
            .findFirst()
            .orElse(null);
  }

  /** {@code otherwise} is the error if the node is only a value or a path. */
  private Condition condition(SyntaxNode node, String otherwise) {
    Comparison comparison = comparison(node);
    if (!isTest(node)) {
      // What is no operand either has an error of its own.
      Operand unused = operand(node);
      throw validation(otherwise);
    } else if (comparison != null) {
      return compare(node, comparison);
    } else if (node.form() == Form.CALL) {
      return function(node);
    }
    return switch (node.token().text()) {
      case "AND" -> new Condition.All(parts(node));
      case "OR" -> new Condition.Any(parts(node));
      case "NOT" ->
          new Condition.Not(
              condition(node.operand(0), "The argument to NOT must be a Type or Expression"));
      case "IS" -> typeTest(node.operand(0), node.operand(1).token().text());
      case "IN" -> oneOf(node.operand(0), node.operand(1));
      default -> between(node);
    };
  }

  private List<Condition> parts(SyntaxNode junction) {
    return junction.operands().stream()
        .map(part -> condition(part, "The arguments to AND/OR must be Expressions"))
        .toList();
  }

  private Condition compare(SyntaxNode node, Comparison comparison) {
    SyntaxNode left = node.operand(0);
    SyntaxNode right = node.operand(1);
    if (comparison != Comparison.EQ && comparison != Comparison.NE) {
      return new Condition.Compare(ordered(node, left), comparison, ordered(node, right));
    } else if (isTest(left)
        && ValueBinder.isValue(right)
        && values.value(right) instanceof Bool truth) {
      // As in begins_with(a, 'x') = false.
      Condition test = bind(left);
      return (truth == Bool.TRUE) == (comparison == Comparison.EQ) ? test : new Condition.Not(test);
    }
    return new Condition.Compare(operand(left), comparison, operand(right));
  }

  private Operand ordered(SyntaxNode operator, SyntaxNode side) {
    return ValueBinder.typed(operator.token().text(), operand(side), ORDERED);
  }

  private Condition between(SyntaxNode node) {
    Operand tested = ordered(node, node.operand(0));
    Operand low = ordered(node, node.operand(1));
    Operand high = ordered(node, node.operand(2));
    String fault = ConditionParser.faultOfBounds(low, high);
    if (fault != null) {
      throw validation(fault);
    }
    return new Condition.Between(tested, low, high);
  }

  private Condition oneOf(SyntaxNode tested, SyntaxNode list) {
    if ((list.form() != Form.LIST && list.form() != Form.BAG) || list.operands().isEmpty()) {
      throw validation(
          "IN operator must have a left hand argument of type Variable Reference and right hand argument of type Seq with at least one member");
    } else if (list.operands().size() > MOST_CANDIDATES) {
      throw validation(
          "The IN operator is provided with too many operands; number of operands: "
              + list.operands().size());
    }
    return new Condition.OneOf(
        operand(tested), list.operands().stream().map(this::operand).toList());
  }

  private Condition typeTest(SyntaxNode tested, String type) {
    if (!tested.isPath() && tested.form() != Form.LITERAL) {
      throw validation(
          "The left hand side argument to IS must be a Variable Reference, Literal, or Path");
    } else if (!type.equals("MISSING")) {
      return new Condition.HasType(operand(tested), TestedTypes.of(tested, type));
    }
    Operand operand = operand(tested);
    return operand instanceof Operand.At at
        ? new Condition.Not(new Condition.Exists(at.path()))
        : new Condition.Compare(operand, Comparison.NE, operand);
  }

  private Condition function(SyntaxNode call) {
    String name = call.name();
    call.checkOperandCount(name.endsWith("exists") ? 1 : 2);
    return switch (name) {
      case "attribute_exists" -> new Condition.Exists(ValueBinder.firstPath(call));
      case "attribute_not_exists" ->
          new Condition.Not(new Condition.Exists(ValueBinder.firstPath(call)));
      case "attribute_type" ->
          new Condition.HasType(ValueBinder.firstPath(call), typeNamed(call.operand(1)));
      case "begins_with" ->
          new Condition.BeginsWith(
              ValueBinder.typed(name, operand(call.operand(0)), TypeTag.S, TypeTag.B),
              ValueBinder.typed(name, operand(call.operand(1)), TypeTag.S, TypeTag.B));
      default -> new Condition.Contains(operand(call.operand(0)), operand(call.operand(1)));
    };
  }

  private TypeTag typeNamed(SyntaxNode node) {
    String name = ErrorWording.show(values.value(node));
    TypeTag type = TypeTag.find(name);
    if (type == null) {
      throw validation(ConditionParser.noSuchType(Text.brief(name)));
    }
    return type;
  }

  private Operand operand(SyntaxNode node) {
    if (ValueBinder.isValue(node)) {
      return new Operand.Literal(values.value(node));
    } else if (node.isPath()) {
      return new Operand.At(ValueBinder.path(node));
    } else if (node.isCall("size")) {
      node.checkOperandCount(1);
      return new Operand.Size(new Operand.At(ValueBinder.firstPath(node)));
    } else if (node.form() != Form.CALL) {
      throw validation("Unsupported operator in Condition Expression. Operator: " + node.name());
    }
    throw isTest(node)
        ? validation(
            "The function is not allowed to be used this way in an expression; function: "
                + node.name())
        : node.unrecognized();
  }
}
