package dev.partita.sql.write.planning;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.access.ColumnTest;
import dev.partita.sql.access.GetPath;
import dev.partita.sql.access.TableRead;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.Subplan;
import dev.partita.sql.expr.Arithmetic;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.plan.ConditionPushdown;
import dev.partita.sql.plan.Node;
import dev.partita.sql.txn.ConditionalWrites;
import dev.partita.sql.type.SqlType;
import dev.partita.store.expression.Edits;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.limit.ExpressionRules;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import dev.partita.store.request.Write;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An UPDATE or DELETE of one key, as one conditional write.
 *
 * @param rules null for a DELETE
 * @param constantChecks the CHECKs whose columns are all set to values known beforehand
 */
record DirectWrite(
    TableRead read,
    GetPath path,
    Function<Frame, Condition> where,
    List<Function<Frame, EditPushdown.Guarded>> edits,
    @Nullable RowConstraints rules,
    List<RowConstraints.Rule> constantChecks) {
  /** Null when the rows must be read first. */
  static @Nullable DirectWrite of(TargetRows found, @Nullable Assignments assignments) {
    if (!(found.plan() instanceof TableRead read
        && read.path() instanceof GetPath path
        && path.isSingle()
        && read.pushdown().loose().isEmpty())) {
      return null;
    }
    Table table = found.target().table();
    List<Expr> expressions =
        Stream.concat(
                read.filter().stream(),
                assignments == null ? Stream.empty() : assignments.expressions().stream())
            .toList();
    // A subquery may read the row itself, and the write would not notice a change to that.
    // Another program's entity has types of its own, and Azure reads it first anyway.
    if (table.def().isVerbatim()
        || (assignments != null && assignments.changesDerivedKey())
        || !Subplan.in(read.expressions()).isEmpty()
        || !Subplan.in(expressions).isEmpty()) {
      return null;
    }
    ConditionPushdown conditions = new ConditionPushdown(found.target());
    Function<Frame, Condition> where = conditions.of(Logic.and(read.filter()));
    if (where == null || mayMeetMisfit(found.target(), expressions)) {
      return null;
    } else if (assignments == null) {
      return new DirectWrite(read, path, where, List.of(), null, List.of());
    }
    return update(
        read, path, where, assignments, new EditPushdown(assignments.rules(), conditions));
  }

  /** The store would take a stored 1.5 for an INT's value, where SQL must refuse it. */
  static boolean mayMeetMisfit(Node.Source source, List<Expr> expressions) {
    Table table = source.table();
    List<Expr> unguarded =
        expressions.stream()
            .filter(each -> !isTypedByStore(each) && !isEquality(each, source))
            .toList();
    return table.isSchemaless()
        && WriteDependencies.columnsRead(source, unguarded).stream()
            .anyMatch(name -> mayMisfit(table, table.column(name)));
  }

  /** A stored value that equals one of its column's type fits that column. */
  private static boolean isEquality(Expr condition, Node.Source source) {
    ColumnTest test = ColumnTest.ofAttribute(condition, source.produces());
    return test != null && test.namesValues();
  }

  /** A sum of NUMBERs or a change to a set, which the store makes only of a value that fits. */
  private static boolean isTypedByStore(Expr value) {
    return (value instanceof Arithmetic || value instanceof FunctionCall)
        && value.type().kind() != SqlType.Kind.BOOLEAN
        && value
            .parts()
            .filter(ColumnRef.class::isInstance)
            .allMatch(
                column ->
                    column.type().kind() == SqlType.Kind.NUMBER
                        || column.type().memberType() != null);
  }

  private static boolean mayMisfit(Table table, Column column) {
    return !column.isSampled()
        && column.type().kind() != SqlType.Kind.JSON
        && !table.key().names().contains(column.name());
  }

  private static @Nullable DirectWrite update(
      TableRead read,
      GetPath path,
      Function<Frame, Condition> where,
      Assignments assignments,
      EditPushdown pushdown) {
    Set<String> known = new HashSet<>(path.table().key().names());
    // A key does not tell the case of its text.
    known.removeIf(
        name -> !path.table().hasHiddenKey() && path.table().column(name).type().isCollated());
    assignments.entries().stream()
        .filter(pushdown::isConstant)
        .forEach(entry -> known.add(entry.column().name()));
    List<RowConstraints.Rule> constantChecks = new ArrayList<>();
    Map<String, List<ColumnTest>> tests = new HashMap<>();
    for (RowConstraints.Rule rule : assignments.checks()) {
      if (known.containsAll(rule.reads())) {
        constantChecks.add(rule);
        continue;
      }
      for (Expr part : Logic.conjuncts(rule.condition())) {
        ColumnTest test = ColumnTest.of(part, rule.row());
        if (test == null
            || rule.reads().size() > 1
            || test.column().type().family() != SqlType.Family.NUMBER) {
          return null;
        }
        tests.computeIfAbsent(test.column().name(), unused -> new ArrayList<>()).add(test);
      }
    }
    List<Function<Frame, EditPushdown.Guarded>> edits = new ArrayList<>();
    for (Assignments.Entry entry : assignments.entries()) {
      Function<Frame, EditPushdown.Guarded> edit =
          pushdown.of(entry, tests.getOrDefault(entry.column().name(), List.of()));
      if (edit == null) {
        return null;
      }
      edits.add(edit);
    }
    return new DirectWrite(read, path, where, edits, assignments.rules(), constantChecks);
  }

  /** Null when these arguments need a read after all, or none. */
  @Nullable Write write(QueryExecution run) {
    Iterator<Key> keys = read.isOpen(run) ? path.keys(run) : Collections.emptyIterator();
    if (!keys.hasNext()) {
      return null;
    }
    Key key = keys.next();
    Table table = path.table();
    List<Condition> conditions =
        new ArrayList<>(List.of(ConditionalWrites.exists(table), where.apply(run)));
    List<Edit> made = new ArrayList<>();
    for (Function<Frame, EditPushdown.Guarded> edit : edits) {
      EditPushdown.Guarded guarded = edit.apply(run);
      made.add(guarded.edit());
      conditions.add(guarded.guard());
    }
    Condition condition = ConditionPushdown.all(conditions);
    if (condition.equals(ConditionPushdown.NEVER)
        || !passesChecks(run, key, made)
        || !ExpressionRules.fits(run.limits(), condition, made)) {
      return null;
    }
    return rules == null
        ? new Write.Delete(table.name(), key, condition)
        : new Write.Update(table.name(), key, made, condition);
  }

  private boolean passesChecks(QueryExecution run, Key key, List<Edit> made) {
    if (constantChecks.isEmpty()) {
      return true;
    }
    List<Edit> constants =
        made.stream()
            .filter(
                edit ->
                    edit instanceof Edit.Assign assign
                        && assign.value() instanceof Operand.Literal
                        && edit.path().steps().isEmpty())
            .toList();
    Item known = Edits.apply(constants, path.table().key().toRow(key));
    return constantChecks.stream().allMatch(rule -> requireNonNull(rules).passes(rule, run, known));
  }
}
