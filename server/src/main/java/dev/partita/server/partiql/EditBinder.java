package dev.partita.server.partiql;

import static dev.partita.server.protocol.ServiceException.validation;

import com.google.common.base.Ascii;
import dev.partita.store.item.Path;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.TypeTag;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import org.jspecify.annotations.Nullable;

/** Makes the store's edits of an UPDATE's SET and REMOVE. */
record EditBinder(ValueBinder values) {
  /** With no value it removes. */
  Edit bind(SyntaxNode place, @Nullable SyntaxNode value) {
    Path path = ValueBinder.path(place);
    if (value == null) {
      return new Edit.Remove(path);
    } else if (value.isCall("set_add")) {
      return new Edit.AddMembers(path, members(path, value));
    } else if (value.isCall("set_delete")) {
      return new Edit.DeleteMembers(path, members(path, value));
    }
    return new Edit.Assign(path, operand(value));
  }

  private SetValue members(Path path, SyntaxNode call) {
    String function = Ascii.toUpperCase(call.name());
    if (call.operands().size() != 2) {
      throw call.token().refusal(function + " must have exactly two arguments");
    }
    SyntaxNode set = call.operand(0);
    SyntaxNode given = call.operand(1);
    if (!set.isPath() || !ValueBinder.path(set).equals(path)) {
      throw call.token()
          .refusal("The first argument to " + function + " must equal the assignment value");
    } else if (ValueBinder.isValue(given) && values.value(given) instanceof SetValue members) {
      return members;
    }
    throw set.token()
        .refusal("The second argument to " + function + " must be a value with type SET");
  }

  private Operand operand(SyntaxNode node) {
    if (ValueBinder.isValue(node)) {
      return new Operand.Literal(values.value(node));
    } else if (node.isPath()) {
      return new Operand.At(ValueBinder.path(node));
    } else if (node.isOperator("+")) {
      return new Operand.Plus(side(node, 0, TypeTag.N), side(node, 1, TypeTag.N));
    } else if (node.isOperator("-")) {
      return new Operand.Minus(side(node, 0, TypeTag.N), side(node, 1, TypeTag.N));
    } else if (node.isCall("list_append")) {
      return new Operand.ListAppend(side(node, 0, TypeTag.L), side(node, 1, TypeTag.L));
    } else if (node.isCall("if_not_exists")) {
      node.checkOperandCount(2);
      return new Operand.IfAbsent(ValueBinder.firstPath(node), operand(node.operand(1)));
    }
    throw node.form() == SyntaxNode.Form.CALL
        ? node.unrecognized()
        : validation(node.token().text() + " operator is not supported in update expressions");
  }

  private Operand side(SyntaxNode operator, int position, TypeTag type) {
    operator.checkOperandCount(2);
    return ValueBinder.typed(operator.name(), operand(operator.operand(position)), type);
  }
}
