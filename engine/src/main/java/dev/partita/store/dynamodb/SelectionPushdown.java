package dev.partita.store.dynamodb;

import static java.util.stream.Collectors.joining;

import dev.partita.store.expression.Conditions;
import dev.partita.store.item.Path;
import dev.partita.store.limit.ExpressionRules;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Read;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * As much of a {@link Selection} as the service can apply with the same meaning and at the same
 * price. Either part is null if it is left to the reader.
 */
record SelectionPushdown(@Nullable String filter, @Nullable String projection) {
  /** A placeholder and a comma take at most four bytes. */
  private static final long MOST_ATTRIBUTES = Limits.DYNAMODB.get(Limit.EXPRESSION_BYTES) / 4;

  static SelectionPushdown of(
      TableDef table, @Nullable IndexDef index, Read read, DynamoExpressions out) {
    // Naming what a local index lacks would fetch each item, and a global index would refuse.
    Predicate<String> held = name -> index == null || index.projects(table.key(), name);
    String filter =
        isUsable(table, index, read, held) ? out.condition(table, read.selection().filter()) : null;
    Set<String> wanted = read.selection().attributes();
    if (wanted == null || wanted.size() > MOST_ATTRIBUTES || DynamoReads.fetches(read, index)) {
      return new SelectionPushdown(filter, null);
    }
    return new SelectionPushdown(
        filter,
        Stream.concat(table.key().names().stream(), wanted.stream().filter(held).sorted())
            .distinct()
            .map(out::name)
            .collect(joining(",")));
  }

  private static boolean isUsable(
      TableDef table, @Nullable IndexDef index, Read read, Predicate<String> held) {
    if (read instanceof Read.Get
        || read instanceof Read.BatchGet
        || !ExpressionRules.fits(Limits.DYNAMODB, read.selection().filter(), List.of())) {
      return false;
    }
    List<Path> paths = Conditions.paths(ConditionSimplifier.simplify(read.selection().filter()));
    KeySchema key = index == null ? table.key() : index.key();
    return !paths.isEmpty()
        && paths.stream()
            .allMatch(
                path ->
                    held.test(path.attribute())
                        && !(read instanceof Read.Query && key.has(path.attribute()))
                        && isAddressable(table, path));
  }

  /** The service refuses a path into any key attribute. */
  private static boolean isAddressable(TableDef table, Path path) {
    return path.steps().isEmpty() || !table.isInAnyKey(path.attribute());
  }
}
