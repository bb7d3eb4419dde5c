package dev.partita.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.partita.sql.parse.Forms;
import dev.partita.store.error.ErrorCode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Litmus;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Rewrites one SELECT, and settles what its labels and ordinals mean in each clause. */
final class SelectRewriter {
  private static final int MOST_LISTED = 4096;
  private static final int MOST_GROUPING_SETS = 4096;

  private final Rewriting all;
  private final SqlSelect select;
  private final @Nullable SqlNode from;
  private final Scope scope;
  private final List<String> labels = new ArrayList<>();
  private final List<SqlNode> values = new ArrayList<>();
  private final List<Map.Entry<String, SqlNode>> written = new ArrayList<>();

  /** The selected items that hold a call such as {@code random()}, as written, by position. */
  private final Map<Integer, SqlNode> drawn = new TreeMap<>();

  SelectRewriter(Rewriting all, SqlSelect select, Scope outer, Predicate<SqlNode> writes) {
    this.all = all;
    this.select = select;
    FromRewriter.From source =
        select.getFrom() == null ? null : all.froms.from(select.getFrom(), outer, outer, writes);
    this.from = source == null ? null : source.node();
    this.scope = outer.inner(source == null ? Heading.EMPTY : source.heading(), windows());
  }

  private List<SqlWindow> windows() {
    List<SqlWindow> windows = select.getWindowList().stream().map(SqlWindow.class::cast).toList();
    all.checkUnique("WINDOW", Lists.transform(windows, each -> requireNonNull(each.getDeclName())));
    return windows;
  }

  Rewritten rewrite(@Nullable SqlOrderBy order) {
    listed(select.getSelectList()).forEach(this::addItem);
    SqlNode where = all.scalars.condition(select.getWhere(), scope);
    SqlNodeList groupBy = keys(select.getGroup(), this::groupKey);
    Scope grouped = afterGrouping(groupBy);
    RepeatedKeys groupKeys =
        new RepeatedKeys(groupBy == null ? List.of() : plainKeys(groupBy), all.parameters);
    values.replaceAll(groupKeys::unified);
    RepeatedKeys distinctKeys =
        new RepeatedKeys(select.isDistinct() ? values : List.of(), all.parameters);
    SqlNode having = all.scalars.condition(select.getHaving(), grouped);
    having = having == null ? null : groupKeys.unified(having);
    SqlNode qualify = qualify(grouped);
    qualify = qualify == null ? null : groupKeys.unified(qualify);
    SqlNodeList orderBy =
        order == null || order.orderList.isEmpty()
            ? null
            : keys(
                order.orderList,
                key -> distinctKeys.unified(groupKeys.unified(orderKey(key, grouped))));
    if (groupBy != null) {
      if (setCount(groupBy) > MOST_GROUPING_SETS) {
        throw ErrorCode.LIMIT.error(
            "GROUP BY may make "
                + MOST_GROUPING_SETS
                + " grouping sets. Put fewer columns in CUBE.");
      } else if (setCount(groupBy) > 1 && groupBy.stream().allMatch(SelectRewriter::isEmptySet)) {
        // Without an aggregate, Calcite would make one row of them.
        throw ErrorCode.NOT_SUPPORTED.error(
            "GROUP BY has several grouping sets, and all are empty. Give () once.");
      }
      List<@Nullable SqlNode> uses = new ArrayList<>(values);
      uses.add(having);
      uses.add(qualify);
      uses.add(orderBy);
      groupBy.addAll(DependentColumns.of(scope.heading(), plainKeys(groupBy), uses));
    }
    SqlParserPos position = select.getParserPosition();
    SqlNodeList keywords = new SqlNodeList(position);
    if (select.isDistinct()) {
      keywords.add(SqlSelectKeyword.DISTINCT.symbol(position));
    }
    SqlNodeList items = new SqlNodeList(position);
    for (int i = 0; i < values.size(); i++) {
      items.add(Forms.as(values.get(i), Rewritten.column(i)));
    }
    return new Rewritten(
        new SqlSelect(
            position,
            keywords,
            items,
            from,
            where,
            groupBy,
            having,
            null,
            qualify,
            orderBy,
            order == null ? null : order.offset,
            order == null ? null : order.fetch,
            null),
        labels);
  }

  private void addItem(SqlNode item) {
    if (item instanceof SqlIdentifier star && star.isStar()) {
      for (Field field : all.columns.star(star, scope)) {
        labels.add(field.name());
        values.add(field.node(all.opaque, star.getParserPosition()));
      }
      return;
    }
    SqlNode value = SqlUtil.stripAs(item);
    int draws = all.scalars.draws();
    SqlNode rewritten = all.scalars.value(value, scope);
    if (all.scalars.draws() > draws) {
      rewritten = drawnAt(value) < 0 ? rewritten : all.scalars.apart(rewritten, value);
      drawn.put(values.size(), value);
    }
    values.add(rewritten);
    String label = label(item);
    labels.add(label);
    written.add(Map.entry(label, value));
  }

  /** The position of the first of {@link #drawn} that is written like this, or -1. */
  private int drawnAt(SqlNode node) {
    return drawn.entrySet().stream()
        .filter(item -> item.getValue().equalsDeep(node, Litmus.IGNORE))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(-1);
  }

  /** A column keeps the name that it was declared with, whatever case the query gives it. */
  private String label(SqlNode item) {
    if (item instanceof SqlIdentifier name) {
      ColumnFinder.Found column = all.columns.find(name, scope);
      return column == null ? Util.last(name.names) : column.label();
    }
    return item.getKind() == SqlKind.AS
        ? ((SqlCall) item).<SqlIdentifier>operand(1).getSimple()
        : "column" + (labels.size() + 1);
  }

  private static @Nullable SqlNodeList keys(
      @Nullable SqlNodeList keys, UnaryOperator<SqlNode> rewrite) {
    return keys == null
        ? null
        : new SqlNodeList(Lists.transform(listed(keys), rewrite::apply), keys.getParserPosition());
  }

  /** Calcite compares each of such a list with each other. */
  private static SqlNodeList listed(SqlNodeList items) {
    if (items.size() > MOST_LISTED) {
      throw ErrorCode.LIMIT.error(
          "SELECT, GROUP BY and ORDER BY may each list " + MOST_LISTED + " items. List fewer.");
    }
    return items;
  }

  /** In GROUP BY, a column wins over a label. */
  private SqlNode groupKey(SqlNode key) {
    if (key instanceof SqlNodeList empty) {
      return empty.clone(empty.getParserPosition());
    }
    return switch (key.getKind()) {
      case ROLLUP, CUBE, GROUPING_SETS, GROUP_BY_DISTINCT, ROW ->
          ScalarRewriter.keeping((SqlCall) key, this::groupKey);
      default -> {
        boolean isColumn =
            key instanceof SqlIdentifier name
                && name.isSimple()
                && scope.columnBehindLabel(name.getSimple(), written) != null;
        yield key(key, !isColumn, scope.withLabels(new Scope.Labels(written, field -> false)));
      }
    };
  }

  private static boolean isEmptySet(SqlNode key) {
    return switch (key.getKind()) {
      case GROUPING_SETS, ROW ->
          ((SqlCall) key).getOperandList().stream().allMatch(SelectRewriter::isEmptySet);
      default -> key instanceof SqlNodeList;
    };
  }

  /** How many grouping sets these keys make together. */
  private static double setCount(List<SqlNode> keys) {
    double count = 1;
    for (SqlNode key : keys) {
      List<SqlNode> inner = key instanceof SqlCall call ? call.getOperandList() : List.of();
      count *=
          switch (key.getKind()) {
            case CUBE -> Math.pow(2, inner.size());
            case ROLLUP -> inner.size() + 1;
            case GROUPING_SETS -> inner.stream().mapToDouble(set -> setCount(List.of(set))).sum();
            case GROUP_BY_DISTINCT, ROW -> setCount(inner);
            default -> 1;
          };
    }
    return count;
  }

  /** In ORDER BY, a label wins over a column. */
  private SqlNode orderKey(SqlNode key, Scope grouped) {
    return switch (key.getKind()) {
      case DESCENDING, NULLS_FIRST, NULLS_LAST ->
          ScalarRewriter.keeping((SqlCall) key, inner -> orderKey(inner, grouped));
      default -> key(key, true, grouped);
    };
  }

  /** An ordinal if the key is one, is a label or repeats a drawn item, and else its value. */
  private SqlNode key(SqlNode key, boolean mayBeLabel, Scope where) {
    SqlParserPos position = key.getParserPosition();
    if (key instanceof SqlNumericLiteral number && number.isInteger()) {
      BigDecimal ordinal = number.getValueAs(BigDecimal.class);
      if (ordinal.signum() <= 0 || ordinal.compareTo(BigDecimal.valueOf(values.size())) > 0) {
        throw all.error(
            ErrorCode.NO_SUCH_COLUMN,
            "The select list has no column " + ordinal,
            position,
            "Give a number from 1 to " + values.size() + ".");
      }
      return key.clone(position);
    }
    int at =
        mayBeLabel && key instanceof SqlIdentifier name && name.isSimple()
            ? labelled(name)
            : drawnAt(key);
    return at < 0
        ? all.scalars.value(key, where)
        : SqlLiteral.createExactNumeric(String.valueOf(at + 1), position);
  }

  /** The position of the selected value with this label, or -1. */
  private int labelled(SqlIdentifier name) {
    List<Integer> found =
        Field.matching(
            IntStream.range(0, labels.size()).boxed().toList(), labels::get, name.getSimple());
    for (int other : found) {
      if (!values.get(other).equalsDeep(values.get(found.get(0)), Litmus.IGNORE)) {
        throw all.error(
            ErrorCode.AMBIGUOUS_NAME,
            "The label " + name + " is ambiguous",
            name.getParserPosition(),
            "Qualify it, or give the columns different labels.");
      }
    }
    return found.isEmpty() ? -1 : found.get(0);
  }

  /** The keys of GROUP BY with their ordinals looked up. */
  private List<SqlNode> plainKeys(SqlNodeList groupBy) {
    return groupBy.stream()
        .map(
            key -> key instanceof SqlLiteral ordinal ? values.get(ordinal.intValue(true) - 1) : key)
        .toList();
  }

  /** In the later clauses a column wins over a label, unless grouping has removed the column. */
  private Scope afterGrouping(@Nullable SqlNodeList groupBy) {
    Set<List<String>> kept = new HashSet<>();
    if (groupBy != null) {
      plainKeys(groupBy).forEach(key -> addGrouped(key, kept));
    }
    boolean groups = groupBy != null || select.getHaving() != null;
    return scope.withLabels(
        new Scope.Labels(written, field -> groups && !kept.containsAll(field.sources())));
  }

  private static void addGrouped(SqlNode key, Set<List<String>> columns) {
    if (key instanceof SqlIdentifier column) {
      columns.add(column.names);
    } else if (key instanceof SqlCall sets && !(sets.getOperator() instanceof Opaque.Carrier)) {
      sets.getOperandList().forEach(inner -> addGrouped(inner, columns));
    }
  }

  /** Calcite wants to see a window function in QUALIFY, so it is given one that nothing reads. */
  private @Nullable SqlNode qualify(Scope grouped) {
    SqlNode condition = select.getQualify();
    if (condition == null) {
      return null;
    }
    SqlParserPos position = condition.getParserPosition();
    SqlNode window =
        SqlWindow.create(
            null,
            null,
            SqlNodeList.EMPTY,
            SqlNodeList.EMPTY,
            SqlLiteral.createBoolean(false, position),
            null,
            null,
            null,
            SqlWindow.createExcludeNoOthers(position),
            position);
    SqlNode decoy =
        SqlStdOperatorTable.OVER.createCall(
            position,
            SqlStdOperatorTable.COUNT.createCall(position, SqlIdentifier.star(position)),
            window);
    return all.opaque.call(
        new Meaning.Truth(), position, List.of(all.scalars.value(condition, grouped), decoy));
  }
}
