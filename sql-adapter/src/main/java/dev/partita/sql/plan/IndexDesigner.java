package dev.partita.sql.plan;

import com.google.common.collect.Sets;
import dev.partita.sql.access.ColumnTest;
import dev.partita.sql.access.KeyColumns;
import dev.partita.sql.access.Pushdown;
import dev.partita.sql.advice.IndexSql;
import dev.partita.sql.advice.ProposedIndex;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.exec.Subplan;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Direction;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.expr.SortKey;
import dev.partita.sql.parse.Parser;
import dev.partita.sql.type.Attributes;
import dev.partita.sql.type.KeyForms;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Text;
import dev.partita.store.table.KeyPart;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TupleAttribute;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out the index that would serve a read.
 *
 * <table>
 *   <caption>Statements and their keys</caption>
 *   <tr><td>{@code city = ? AND born > ?}<td>{@code (city, born)}
 *   <tr><td>{@code lower(email) = ?}<td>{@code ((lower(email)))}
 *   <tr><td>{@code name LIKE 'Dav%'}, or {@code ORDER BY name LIMIT 5}<td>{@code ((0), name)}
 * </table>
 */
final class IndexDesigner {
  private static final Set<String> FOLDS = Set.of("lower", "upper");
  private static final int MOST_ORDER_COLUMNS = 4;

  private final Node.Source source;
  private final Requirements need;

  /** What a key could be made of: the table's columns, and a stand-in for each folded one. */
  private final Map<ColumnRef, Operand> operands = new LinkedHashMap<>();

  private final List<Expr> written;

  /** Each of those over the operands. */
  private final List<Expr> conditions;

  private final Set<Integer> row;

  private record Operand(KeyPart part, String column) {}

  /**
   * An index, and what it does for the read.
   *
   * @param taken the conditions, as they were written, that it tests in full
   */
  record Design(List<KeyPart> key, ProposedIndex index, List<Expr> taken) {}

  /**
   * {@code written} are the conditions that a key may take. Those that it may not are in {@code
   * need}.
   */
  IndexDesigner(Node.Source source, List<Expr> written, Requirements need) {
    this.source = source;
    this.need = need;
    this.written = written;
    Map<Integer, ColumnRef> listed = new LinkedHashMap<>();
    for (int i = 0; i < source.shown().size(); i++) {
      ColumnRef shown = source.shown().get(i);
      Column declared = source.table().columns().get(i);
      // An index would make a sampled column the type that it is listed with.
      String name = declared.name();
      ColumnRef column =
          new ColumnRef(
              shown.slot(), declared.type(), shown.name(), shown.nullable(), shown.origin());
      if (declared.isSampled()) {
        listed.put(column.slot(), column);
      }
      if ((mayDerive() ? KeyForms.kind(column.type()) : Attributes.keyKind(column.type()))
          != null) {
        operands.put(
            listed.getOrDefault(shown.slot(), shown), new Operand(KeyPart.column(name), name));
      }
    }
    this.conditions =
        written.stream()
            .map(each -> listed.isEmpty() ? each : each.substitute(listed))
            .map(each -> Implication.asComparison(withStandIns(each)))
            .toList();
    this.row = Sets.union(source.produces(), Expr.slotsOf(operands.keySet())).immutableCopy();
  }

  /** Another program would not write a derived attribute with its items. */
  private boolean mayDerive() {
    return !source.table().isSampled();
  }

  private Expr withStandIns(Expr expression) {
    if (mayDerive()
        && expression instanceof FunctionCall call
        && FOLDS.contains(call.name())
        && Cast.uncastText(call.operands().get(0)) instanceof ColumnRef column
        && source.produces().contains(column.slot())
        && column.type().family() == SqlType.Family.TEXT) {
      String name = source.declared(column).name();
      String sql = call.name() + "(" + Parser.quote(name) + ")";
      int slot = Integer.MIN_VALUE + 2 * column.slot() + (call.name().equals("lower") ? 0 : 1);
      ColumnRef standIn = new ColumnRef(slot, call.type(), sql, true, null);
      operands.put(
          standIn,
          new Operand(new KeyPart(KeyPart.Kind.EXPRESSION, sql, KeyPart.Nulls.LEFT_OUT), name));
      return standIn;
    }
    return Implication.mapOperands(expression, this::withStandIns);
  }

  /**
   * The operands that the conditions tie to values with = or IN. A boolean has few, so comes last.
   */
  private List<ColumnRef> named(List<Expr> among) {
    return operands.keySet().stream()
        .filter(
            column -> Pushdown.of(among, new KeyColumns(List.of(column), 1, row)).namesPartitions())
        .sorted(Comparator.comparing(column -> column.type().kind() == SqlType.Kind.BOOLEAN))
        .toList();
  }

  /** The same by name. */
  List<String> named() {
    return named(conditions).stream().map(column -> part(column).text()).toList();
  }

  /** A name for each branch of an OR whose branches could each have a key, or none. */
  List<String> alternatives() {
    for (Expr condition : conditions) {
      if (condition instanceof Logic logic && logic.isOr()) {
        List<List<ColumnRef>> branches =
            logic.operands().stream().map(branch -> named(List.of(branch))).toList();
        if (branches.stream().noneMatch(List::isEmpty)) {
          return branches.stream()
              .map(columns -> IndexSql.part(part(columns.get(0))))
              .distinct()
              .toList();
        }
      }
    }
    return List.of();
  }

  private List<ColumnRef> ranged(List<Expr> among) {
    return operands.keySet().stream().filter(column -> hasRange(column, among, row)).toList();
  }

  /** Whether one of the conditions on a {@code row} gives the column a range. */
  static boolean hasRange(ColumnRef column, List<Expr> conditions, Set<Integer> row) {
    return conditions.stream()
        .map(condition -> ColumnTest.of(condition, row))
        .filter(test -> test != null && test.column().slot() == column.slot())
        .anyMatch(test -> test.form() == ColumnTest.Form.RANGE);
  }

  /** The columns of the order that is wanted, or none if a key cannot give it. */
  private List<ColumnRef> ordered() {
    List<ColumnRef> columns = new ArrayList<>();
    for (SortKey key : need.order()) {
      ColumnRef column =
          operands.keySet().stream()
              .filter(each -> key.value() instanceof ColumnRef value && value.slot() == each.slot())
              .findFirst()
              .orElse(null);
      if (column == null
          || columns.contains(column)
          || key.direction().descending() != need.order().get(0).direction().descending()) {
        return List.of();
      }
      columns.add(column);
    }
    return columns.size() <= MOST_ORDER_COLUMNS ? columns : List.of();
  }

  /**
   * For a read that has no key. Null if no index would give it one. An {@code open} range gives
   * none, unless a LIMIT in its order ends the read.
   */
  @Nullable Design forScan(List<Expr> open) {
    List<ColumnRef> named = named(conditions);
    List<ColumnRef> ordered = ordered();
    boolean ends =
        need.wantsFirstRows()
            && conditions.size() == 1
            && (need.order().isEmpty()
                || Collections.indexOfSubList(ordered, ranged(conditions)) == 0);
    List<ColumnRef> ranged =
        ranged(
            IntStream.range(0, written.size())
                .filter(i -> ends || !open.contains(written.get(i)))
                .mapToObj(conditions::get)
                .toList());
    if (!named.isEmpty()) {
      ColumnRef partition = named.get(0);
      List<ColumnRef> next =
          Stream.concat(named.stream(), ranged.stream())
              .filter(each -> !each.equals(partition))
              .limit(1)
              .toList();
      // An index of one or two plain columns is the store's own, and needs no derived attribute.
      boolean plain = ordered.size() == 1 && !ordered.get(0).nullable();
      boolean sorts =
          !ordered.contains(partition) && (plain || (need.wantsFirstRows() && mayDerive()));
      return design(partition, next.isEmpty() && sorts ? ordered : next);
    } else if (!mayDerive()) {
      return null;
    } else if (!ranged.isEmpty()) {
      boolean leadsOrder = !ordered.isEmpty() && ranged.contains(ordered.get(0));
      return design(null, leadsOrder ? ordered : ranged.subList(0, 1));
    }
    return need.wantsFirstRows()
            && !ordered.isEmpty()
            && need.filters().stream().noneMatch(each -> each.reads(row))
        ? design(null, ordered)
        : null;
  }

  /** For a query by {@code partition}: an index that also has a sort key for its filter. */
  @Nullable Design forFilter(String partition, List<String> keyed) {
    ColumnRef leading =
        operands.keySet().stream()
            .filter(each -> part(each).equals(KeyPart.column(partition)))
            .findFirst()
            .orElse(null);
    List<ColumnRef> next =
        Stream.concat(named(conditions).stream(), ranged(conditions).stream())
            .filter(each -> !keyed.contains(part(each).text()))
            .limit(1)
            .toList();
    return leading == null || next.isEmpty() ? null : design(leading, next);
  }

  private int derivedNameBytes(List<KeyPart> key) {
    KeySchema stored = IndexSql.layout(source.table(), key).stored();
    return Stream.of(stored.partition(), stored.sort())
        .filter(Objects::nonNull)
        .map(KeySchema.Attribute::name)
        .filter(TupleAttribute::isOne)
        .mapToInt(Text::sizeOf)
        .sum();
  }

  private KeyPart part(ColumnRef column) {
    return Objects.requireNonNull(operands.get(column)).part();
  }

  private List<String> columns(List<ColumnRef> some) {
    return some.stream().map(each -> Objects.requireNonNull(operands.get(each)).column()).toList();
  }

  /** With no {@code partition}, a constant stands in its place. */
  private Design design(@Nullable ColumnRef partition, List<ColumnRef> sort) {
    List<ColumnRef> leading = partition == null ? List.of() : List.of(partition);
    List<ColumnRef> all = Stream.concat(leading.stream(), sort.stream()).toList();
    List<KeyPart> key =
        new ArrayList<>(List.of(partition == null ? IndexSql.ONE_PARTITION : part(partition)));
    sort.forEach(
        column ->
            key.add(part(column).withNulls(nulls(column, partition != null && sort.size() == 1))));

    // A join or a subquery that gives a key column its values makes a request for each.
    List<Expr> fixed = new ArrayList<>();
    for (int i = 0; i < written.size(); i++) {
      boolean varies =
          need.probes().contains(written.get(i)) || !Subplan.in(List.of(written.get(i))).isEmpty();
      if (!varies) {
        fixed.add(conditions.get(i));
      }
    }
    Pushdown alone = Pushdown.of(fixed, new KeyColumns(new ArrayList<>(all), leading.size(), row));
    Pushdown whole =
        Pushdown.of(conditions, new KeyColumns(new ArrayList<>(all), leading.size(), row));
    boolean givesOrder = !sort.isEmpty() && ordered().equals(sort);
    List<Expr> taken =
        IntStream.range(0, written.size())
            .filter(
                i ->
                    alone.taken().contains(conditions.get(i))
                        && !alone.leftover().contains(conditions.get(i)))
            .mapToObj(written::get)
            .toList();
    return new Design(
        key,
        new ProposedIndex(
            IndexSql.freeName(source.table().def(), columns(all).get(0)),
            Parser.quoteQualified(source.table().qualifiedName()),
            IndexSql.columns(key, 1),
            columns(leading),
            columns(sort),
            derivedNameBytes(key),
            !alone.namesPartitions(),
            whole.boundsSort(),
            whole.leftover().isEmpty()
                && need.filters().stream()
                    .allMatch(each -> written.contains(each) || !each.reads(row)),
            givesOrder),
        taken);
  }

  /**
   * What must be said of a sort column's NULLs. An index that is not {@code plain} puts them first.
   */
  private KeyPart.Nulls nulls(ColumnRef column, boolean plain) {
    int position = ordered().indexOf(column);
    if (position < 0
        || !column.nullable()
        || Logic.rejectsNull(conditions, Set.of(column.slot()))) {
      return KeyPart.Nulls.LEFT_OUT;
    }
    Direction direction = need.order().get(position).direction();
    return direction.nullsFirst() == direction.descending()
        ? KeyPart.Nulls.HIGH
        : plain ? KeyPart.Nulls.LOW : KeyPart.Nulls.LEFT_OUT;
  }
}
