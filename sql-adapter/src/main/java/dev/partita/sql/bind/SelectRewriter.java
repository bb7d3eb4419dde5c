package dev.partita.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.partita.sql.ast.SqlNodes;
import dev.partita.store.error.ErrorCode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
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

  private final RewriteContext all;
  private final SqlSelect select;
  private final @Nullable SqlNode from;
  private final NameScope outer;
  private final NameScope scope;
  private final List<String> labels = new ArrayList<>();
  private final List<SqlNode> values = new ArrayList<>();
  private final List<Map.Entry<String, SqlNode>> written = new ArrayList<>();

  /** The selected items that hold a call such as {@code random()}, as written, by position. */
  private final Map<Integer, SqlNode> volatileItems = new TreeMap<>();

  /** Likewise those that hold a subquery. Calcite takes no two of these for equal. */
  private final Map<Integer, SqlNode> nesting = new TreeMap<>();

  SelectRewriter(RewriteContext all, SqlSelect select, NameScope outer, Predicate<SqlNode> writes) {
    this.all = all;
    this.select = select;
    this.outer = outer;
    FromRewriter.From source =
        select.getFrom() == null ? null : all.froms.from(select.getFrom(), outer, outer, writes);
    this.from = source == null ? null : source.node();
    this.scope = outer.inner(source == null ? FromColumns.EMPTY : source.heading(), windows());
  }

  private List<SqlWindow> windows() {
    List<SqlWindow> windows = select.getWindowList().stream().map(SqlWindow.class::cast).toList();
    all.checkUnique("WINDOW", Lists.transform(windows, each -> requireNonNull(each.getDeclName())));
    return windows;
  }

  RewrittenQuery rewrite(@Nullable SqlOrderBy order) {
    listed(select.getSelectList()).forEach(this::addItem);
    if (values.isEmpty()) {
      // SELECT * FROM dual, which has no column.
      addItem(SqlLiteral.createNull(SqlParserPos.ZERO));
    }
    SqlNode where = all.scalars.condition(select.getWhere(), scope);
    SqlNodeList group = select.getGroup();
    GroupingSets sets =
        group == null ? null : new GroupingSets(listed(group), this::groupKey, this::valueOf);
    List<SqlNode> keyValues = sets == null ? List.of() : sets.values();
    NameScope grouped = afterGrouping(keyValues);
    RepeatedKeys groupKeys = new RepeatedKeys(keyValues, all.parameters);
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
    List<SqlNode> distinctOn =
        SqlNodes.distinctOn(select).stream()
            .map(key -> groupKeys.unified(key(key, true, grouped)))
            .toList();
    volatileItems.forEach((at, item) -> values.set(at, all.scalars.once(values.get(at), item)));
    values.addAll(distinctOn.stream().map(this::valueOf).toList());
    SqlNodeList groupBy = null;
    if (group != null && sets != null) {
      List<@Nullable SqlNode> uses = new ArrayList<>(values);
      uses.addAll(Arrays.asList(having, qualify, orderBy));
      DependentColumns.of(scope.heading(), sets.commonValues(), uses).forEach(sets::addDependent);
      groupBy = new SqlNodeList(sets.keys(), group.getParserPosition());
      having = carrying(having, sets.sets());
    }
    SqlParserPos position = select.getParserPosition();
    SqlNodeList keywords = new SqlNodeList(position);
    if (select.isDistinct()) {
      keywords.add(SqlSelectKeyword.DISTINCT.symbol(position));
    }
    SqlNodeList items = new SqlNodeList(position);
    for (int i = 0; i < values.size(); i++) {
      items.add(SqlNodes.as(values.get(i), RewrittenQuery.column(i)));
    }
    SqlSelect sorted =
        new SqlSelect(
            position, keywords, items, from, where, groupBy, having, null, qualify, orderBy, null,
            null, null);
    if (!distinctOn.isEmpty()
        || (order != null
            && !(RowLimits.isPlain(order.offset) && RowLimits.isPlain(order.fetch)))) {
      return RowLimits.mark(all, sorted, labels, order, outer);
    } else if (order != null) {
      sorted.setOffset(order.offset);
      sorted.setFetch(order.fetch);
    }
    return new RewrittenQuery(sorted, labels);
  }

  /** HAVING takes the sets past Calcite, as an aggregate that nothing reads. */
  private @Nullable SqlNode carrying(@Nullable SqlNode having, List<List<Integer>> sets) {
    if (sets.size() == 1 && !sets.get(0).isEmpty()) {
      return having;
    }
    SqlParserPos position = select.getParserPosition();
    return all.opaque.call(
        new OperatorMeaning.Truth(),
        position,
        having == null ? all.opaque.constant(true) : having,
        all.opaque.call(new OperatorMeaning.Groups(sets), position));
  }

  private void addItem(SqlNode item) {
    boolean narrowed = SqlNodes.isMarked(item, SqlNodes.WITHOUT_TARGET);
    if (SqlNodes.unmarked(item, SqlNodes.WITHOUT_TARGET) instanceof SqlIdentifier star
        && star.isStar()) {
      for (ScopeColumn field :
          all.columns.star(star, narrowed ? scope.withoutLastRange() : scope)) {
        labels.add(field.name());
        values.add(field.node(all.opaque, star.getParserPosition()));
      }
      return;
    }
    SqlNode value = SqlUtil.stripAs(item);
    int volatileCalls = all.scalars.volatileCalls();
    int subqueries = all.scalars.subqueries();
    SqlNode rewritten = expanding(value, scope);
    if (all.scalars.volatileCalls() > volatileCalls) {
      rewritten =
          positionIn(volatileItems, value) < 0 ? rewritten : all.scalars.apart(rewritten, value);
      volatileItems.put(values.size(), value);
    } else if (all.scalars.subqueries() > subqueries) {
      nesting.put(values.size(), value);
    }
    values.add(rewritten);
    String label = label(item);
    labels.add(label);
    written.add(Map.entry(label, value));
  }

  /**
   * A value that may call a function that gives rows, unless a write assigns it. Under DISTINCT ON,
   * the rows that PostgreSQL gives for one depend on its plan.
   */
  private SqlNode expanding(SqlNode value, NameScope where) {
    return all.scalars.allowingRows(
        SqlNodes.isWritten(select) && SqlNodes.distinctOn(select).isEmpty(),
        () -> all.scalars.value(value, where));
  }

  /** The position of the first of the items that is written like this, or -1. */
  private static int positionIn(Map<Integer, SqlNode> items, SqlNode node) {
    return items.entrySet().stream()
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

  private static SqlNodeList keys(SqlNodeList keys, UnaryOperator<SqlNode> rewrite) {
    return new SqlNodeList(Lists.transform(listed(keys), rewrite::apply), keys.getParserPosition());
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
    boolean isColumn =
        key instanceof SqlIdentifier name
            && name.isSimple()
            && scope.columnBehindLabel(name.getSimple(), written) != null;
    return key(key, !isColumn, scope.withLabels(new NameScope.Labels(written, field -> false)));
  }

  /** In ORDER BY, a label wins over a column. */
  private SqlNode orderKey(SqlNode key, NameScope grouped) {
    return switch (key.getKind()) {
      case DESCENDING, NULLS_FIRST, NULLS_LAST ->
          ScalarRewriter.keeping((SqlCall) key, inner -> orderKey(inner, grouped));
      default -> key(key, true, grouped);
    };
  }

  /**
   * An ordinal if the key is one, is a label or repeats a volatile or nesting item, and else its
   * value.
   */
  private SqlNode key(SqlNode key, boolean mayBeLabel, NameScope where) {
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
            : Math.max(positionIn(volatileItems, key), positionIn(nesting, key));
    return at < 0
        ? expanding(key, where)
        : SqlLiteral.createExactNumeric(String.valueOf(at + 1), position);
  }

  /** The position of the selected value with this label, or -1. */
  private int labelled(SqlIdentifier name) {
    List<Integer> found =
        ScopeColumn.matching(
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

  /** A rewritten key, or the selected value if it is an ordinal. */
  private SqlNode valueOf(SqlNode key) {
    return key instanceof SqlLiteral ordinal ? values.get(ordinal.intValue(true) - 1) : key;
  }

  /** In the later clauses a column wins over a label, unless grouping has removed the column. */
  private NameScope afterGrouping(List<SqlNode> keys) {
    Set<List<String>> kept =
        keys.stream()
            .filter(SqlIdentifier.class::isInstance)
            .<List<String>>map(key -> ((SqlIdentifier) key).names)
            .collect(Collectors.toSet());
    boolean groups = select.getGroup() != null || select.getHaving() != null;
    return scope.withLabels(
        new NameScope.Labels(written, field -> groups && !kept.containsAll(field.sources())));
  }

  /** Calcite wants to see a window function in QUALIFY, so it is given one that nothing reads. */
  private @Nullable SqlNode qualify(NameScope grouped) {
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
        new OperatorMeaning.Truth(), position, all.scalars.value(condition, grouped), decoy);
  }
}
