package dev.partita.sql.write.planning;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.partita.sql.ast.SqlNodes;
import dev.partita.sql.ast.Statement;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.bounds.KeySet;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.txn.RowChange;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** MERGE: each source row takes the first clause that applies to it. */
record Merges(RowConstraints rules, TargetRows found, List<Clause> clauses)
    implements WriteOperator {
  /**
   * A WHEN. {@code action} gives the change for the matched item, or null for none.
   *
   * @param unmatches whether its row may fail the ON afterwards
   */
  record Clause(
      boolean matched,
      Expr when,
      List<Expr> expressions,
      boolean movesKeys,
      boolean inserts,
      boolean unmatches,
      BiFunction<QueryExecution, @Nullable Item, @Nullable RowChange> action) {}

  static Merges bind(Statement.Merge merge, RowConstraints rules, Binder binder) {
    ExpressionCollector wanted = new ExpressionCollector(binder);
    List<String> compared = namesIn(merge.on()).toList();
    List<Function<WriteDependencies, Clause>> clauses =
        merge.clauses().stream()
            .map(clause -> want(clause, merge.target(), compared, rules, wanted))
            .toList();
    SqlNode target = RowExpressions.from(merge.target());
    TargetRows found =
        TargetRows.bind(
            binder,
            wanted,
            target,
            SqlNodes.join(merge.source(), JoinType.LEFT, target, merge.on()),
            null,
            null,
            merge.with(),
            merge.returning());
    return new Merges(
        rules, found, clauses.stream().map(clause -> clause.apply(found.basis())).toList());
  }

  private static Function<WriteDependencies, Clause> want(
      Statement.MergeClause clause,
      Statement.Target target,
      List<String> compared,
      RowConstraints rules,
      ExpressionCollector wanted) {
    SqlNode condition = clause.when();
    Supplier<Expr> when =
        wanted.condition(clause.matched() || condition == null ? condition : ofSource(condition));
    if (clause.action() instanceof Statement.MergeAction.Change change) {
      Supplier<Assignments> set = Assignments.want(change.assignments(), target, rules, wanted);
      return read -> {
        Assignments assignments = set.get();
        WriteDependencies basis = read.and(assignments);
        return new Clause(
            true,
            when.get(),
            assignments.expressions(),
            assignments.setsKey(),
            false,
            setsAny(assignments, compared),
            (run, item) -> basis.edit(run, requireNonNull(item), assignments));
      };
    } else if (clause.action() instanceof Statement.MergeAction.Add add) {
      Supplier<Expr[]> row =
          NewRows.want(
              Lists.transform(add.values(), Merges::ofSource),
              NewRows.named(rules.table(), add.columns(), add.values().size(), false),
              rules,
              wanted);
      return read -> {
        Expr[] cells = row.get();
        return new Clause(
            false,
            when.get(),
            List.of(cells),
            false,
            true,
            false,
            (run, none) ->
                RowChange.add(
                    rules.table(),
                    RowChange.Mode.INSERT,
                    rules.checked(run, rules.draft(run, cells))));
      };
    }
    boolean deletes = clause.action() instanceof Statement.MergeAction.Remove;
    return read ->
        new Clause(
            clause.matched(),
            when.get(),
            List.of(),
            false,
            false,
            deletes,
            (run, item) -> deletes ? read.edit(run, requireNonNull(item), null) : null);
  }

  /** Every part of every name, whichever table it is of. */
  private static Stream<String> namesIn(@Nullable SqlNode node) {
    if (node instanceof SqlIdentifier name) {
      return name.names.stream();
    } else if (node instanceof SqlCall call) {
      return call.getOperandList().stream().flatMap(Merges::namesIn);
    }
    return node instanceof SqlNodeList list
        ? list.stream().flatMap(Merges::namesIn)
        : Stream.empty();
  }

  private static boolean setsAny(Assignments assignments, List<String> names) {
    Stream<String> columns =
        assignments.rules().table().columns().stream()
            .map(Column::name)
            .filter(column -> names.stream().anyMatch(column::equalsIgnoreCase));
    return Stream.concat(names.stream(), columns).anyMatch(assignments::maySet);
  }

  /** WHEN NOT MATCHED has no row of the target, so its names are those of the source. */
  private static SqlNode ofSource(SqlNode value) {
    return value.isA(Set.of(SqlKind.DEFAULT, SqlKind.LITERAL, SqlKind.DYNAMIC_PARAM))
        ? value
        : SqlNodes.withoutTarget(value);
  }

  @Override
  public Iterator<RowChange> changes(QueryExecution run) {
    return each(run, change -> change);
  }

  @Override
  public Iterator<RedoableChange> redoableChanges(QueryExecution run) {
    KeySet inserted = new KeySet(run.reserve());
    return each(
        run,
        change -> {
          if (change.mode() == RowChange.Mode.INSERT && !inserted.add(change.key())) {
            change.failIfConstraint();
          }
          RedoableChange.Redo redo = found.recheck().redo(run, () -> change(run));
          return new RedoableChange(
              change,
              item -> {
                RowChange again = redo.on(item);
                if (item != null
                    && again != null
                    && again.mode() == RowChange.Mode.INSERT
                    && again.key().equals(rules.table().key().of(item))) {
                  again.failIfConstraint();
                }
                return again;
              });
        });
  }

  /** What {@code make} gives for each change, while its row is in the slots. */
  private <T> Iterator<T> each(QueryExecution run, Function<RowChange, T> make) {
    KeySet changed = new KeySet(run.reserve());
    Iterator<Optional<T>> each =
        found
            .plan()
            .open(run, Operator.ALL_ROWS)
            .map(
                () -> {
                  RowChange change = change(run);
                  if (found.item(run) != null && change != null && !changed.add(change.key())) {
                    throw ErrorCode.TOO_MANY_ROWS.error(
                        "MERGE matched row %s of table %s more than once. Make the source's rows distinct."
                            .formatted(change.describeKey(), rules.table().name()));
                  }
                  return Optional.ofNullable(change).map(make);
                });
    return Iterators.transform(Iterators.filter(each, Optional::isPresent), Optional::orElseThrow);
  }

  private @Nullable RowChange change(QueryExecution run) {
    Item item = found.item(run);
    return clauses.stream()
        .filter(clause -> clause.matched == (item != null) && clause.when.test(run))
        .findFirst()
        .map(clause -> clause.action.apply(run, item))
        .orElse(null);
  }

  @Override
  public @Nullable RowExpressions returning() {
    return found.returning();
  }

  @Override
  public boolean movesKeys() {
    return clauses.stream().anyMatch(Clause::movesKeys);
  }

  @Override
  public boolean mayInsertAfterOwnWrite() {
    return clauses.stream().anyMatch(Clause::inserts)
        && clauses.stream().anyMatch(Clause::unmatches);
  }

  @Override
  public boolean mayMatchDuplicate() {
    return true;
  }

  @Override
  public String describe(boolean mayGoDirect) {
    return "reads the rows first";
  }

  @Override
  public List<Operator> inputs() {
    return List.of(found.plan());
  }

  @Override
  public List<Expr> expressions() {
    return clauses.stream()
        .flatMap(clause -> Stream.concat(Stream.of(clause.when), clause.expressions.stream()))
        .toList();
  }
}
