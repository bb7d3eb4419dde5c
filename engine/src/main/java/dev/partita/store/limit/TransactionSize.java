package dev.partita.store.limit;

import dev.partita.store.expression.Edits;
import dev.partita.store.item.Item;
import dev.partita.store.item.Path;
import dev.partita.store.item.Text;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import dev.partita.store.request.Write;
import dev.partita.store.table.KeySchema;
import java.util.List;

/**
 * What a write counts for in {@link Limit#TRANSACTION_BYTES}. That limit is on the request, not on
 * the items that it meets: setting a counter in a 100 KB item counts a hundred bytes, and testing
 * that a 100 KB value is unchanged counts 100 KB.
 *
 * <p>DynamoDB does not publish what it adds for each operator. These figures fit the sizes that its
 * refusals report.
 */
public final class TransactionSize {
  private static final int UPDATE = 11;
  private static final int ASSIGNMENT = 19;
  private static final int REMOVAL = 1;
  private static final int PATH = 1;
  private static final int PATH_STEP = 14;
  private static final int AND = 15;
  private static final int OR = 14;
  private static final int NOT = 21;
  private static final int COMPARISON = 42;
  private static final int EXISTS = 48;
  private static final int NOT_EXISTS = 52;
  private static final int CONTAINS = 48;
  private static final int BEGINS_WITH = 51;
  private static final int IS_MAP = 55;

  /** No figure is known for arithmetic and an update's functions, so this is the largest seen. */
  private static final int FUNCTION = 55;

  private TransactionSize() {}

  /**
   * The bytes of {@code write} to a table with this {@code key}. Azure is sent versions instead of
   * conditions, and its own encoding comes on top, so there this is the least that it can count.
   */
  public static long of(Limits limits, KeySchema key, Write write) {
    long bytes = limits.isAzure() ? 0 : condition(write.condition());
    if (write instanceof Write.Put put) {
      return bytes + put.item().size();
    }
    if (write instanceof Write.Update update) {
      Item seen = update.seen();
      if (limits.isAzure()
          && seen != null
          && update.edits().stream().anyMatch(Edit.Remove.class::isInstance)) {
        // Only replacing the whole entity removes a property.
        return Edits.apply(update.edits(), seen).size();
      }
      bytes += UPDATE;
      for (Edit edit : update.edits()) {
        bytes += edit(edit);
      }
    }
    return bytes + key.toItem(write.key(key)).size();
  }

  private static long edit(Edit edit) {
    long value;
    if (edit instanceof Edit.Assign assign) {
      value = operand(assign.value());
    } else if (edit instanceof Edit.AddMembers add) {
      value = add.members().size();
    } else if (edit instanceof Edit.DeleteMembers delete) {
      value = delete.members().size();
    } else {
      return REMOVAL;
    }
    return ASSIGNMENT + Text.sizeOf(edit.path().attribute()) + steps(edit.path()) + value;
  }

  private static long condition(Condition condition) {
    if (condition instanceof Condition.All all) {
      return junction(all.conditions(), AND);
    } else if (condition instanceof Condition.Any any) {
      return junction(any.conditions(), OR);
    } else if (condition instanceof Condition.Not not) {
      return not.condition() instanceof Condition.Exists exists
          ? NOT_EXISTS + path(exists.path())
          : NOT + condition(not.condition());
    } else if (condition instanceof Condition.Exists exists) {
      return EXISTS + path(exists.path());
    } else if (condition instanceof Condition.IsMap isMap) {
      return IS_MAP + path(isMap.path());
    } else if (condition instanceof Condition.BeginsWith begins) {
      return BEGINS_WITH + path(begins.path()) + begins.prefix().size();
    } else if (condition instanceof Condition.Contains contains) {
      return CONTAINS + path(contains.path()) + contains.part().size();
    }
    Condition.Compare compare = (Condition.Compare) condition;
    return COMPARISON + operand(compare.left()) + operand(compare.right());
  }

  private static long junction(List<Condition> parts, int joint) {
    long bytes = (long) joint * Math.max(0, parts.size() - 1);
    for (Condition part : parts) {
      bytes += condition(part);
    }
    return bytes;
  }

  private static long operand(Operand operand) {
    if (operand instanceof Operand.Literal literal) {
      return literal.value().size();
    } else if (operand instanceof Operand.At at) {
      return path(at.path());
    } else if (operand instanceof Operand.Plus plus) {
      return FUNCTION + operand(plus.left()) + operand(plus.right());
    } else if (operand instanceof Operand.Minus minus) {
      return FUNCTION + operand(minus.left()) + operand(minus.right());
    } else if (operand instanceof Operand.IfAbsent absent) {
      return FUNCTION + path(absent.path()) + operand(absent.otherwise());
    }
    Operand.ListAppend append = (Operand.ListAppend) operand;
    return FUNCTION + operand(append.left()) + operand(append.right());
  }

  private static long path(Path path) {
    return PATH + PATH_STEP + Text.sizeOf(path.attribute()) + steps(path);
  }

  private static long steps(Path path) {
    long bytes = 0;
    for (Path.Step step : path.steps()) {
      bytes +=
          PATH_STEP
              + (step instanceof Path.Field field ? Text.sizeOf(field.name()) : Integer.BYTES);
    }
    return bytes;
  }
}
