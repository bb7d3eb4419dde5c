package dev.partita.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.partita.sql.ast.SqlNodes;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Relation;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.View;
import dev.partita.sql.function.TableFunctions;
import dev.partita.sql.parse.Parser;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.table.IndexDef;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlPivot;
import org.apache.calcite.sql.SqlTableRef;
import org.apache.calcite.sql.SqlUnnestOperator;
import org.apache.calcite.sql.SqlUnpivot;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Rewrites the items of a FROM, and says what names each brings into reach. */
record FromRewriter(RewriteContext all) {
  record From(SqlNode node, FromColumns heading) {}

  /**
   * Rewrites an item or a join.
   *
   * @param outer the query around this FROM
   * @param lateral the same, and the items to the left of this one
   */
  From from(SqlNode node, NameScope outer, NameScope lateral, Predicate<SqlNode> writes) {
    if (node instanceof SqlJoin join) {
      return all.nested(() -> new JoinRewriter(all, join).rewrite(outer, lateral, writes));
    }
    List<SqlNode> parts =
        node.getKind() == SqlKind.AS ? ((SqlCall) node).getOperandList() : List.of(node);
    SqlNode source = parts.get(0) instanceof SqlTableRef hinted ? hinted.operand(0) : parts.get(0);
    String alias =
        parts.size() > 1
            ? ((SqlIdentifier) parts.get(1)).getSimple()
            : source instanceof SqlIdentifier name ? Util.last(name.names) : null;
    RewrittenQuery rows = source(source, alias, outer, lateral, writes.test(node));
    List<SqlNode> renaming = parts.subList(Math.min(2, parts.size()), parts.size());
    TableUse leaf = rows.node() instanceof SqlIdentifier id ? all.leaves.get(id.getSimple()) : null;
    Relation relation = source instanceof SqlIdentifier name ? relationOf(name, leaf, outer) : null;
    if (relation != null) {
      all.lookups.mention(
          (SqlIdentifier) source, parts.size() > 1, relation, leaf == null ? null : leaf.index());
    }
    FromItem range =
        all.range(
            relation == null ? null : all.lookups.qualifier(relation),
            alias,
            renamed(rows.labels(), renaming, String.valueOf(alias)),
            leaf != null && renaming.isEmpty() && leaf.relation() instanceof Table table
                ? table
                : null);
    if (isFunction(source) && rows.labels().get(0).equals(TableFunctions.VALUE)) {
      all.valueRanges.add(range);
    }
    // Without a list, Calcite would name the only column of either after the alias.
    List<String> columns =
        rows.node().isA(Set.of(SqlKind.UNNEST, SqlKind.VALUES))
            ? RewrittenQuery.columns(rows.labels().size())
            : List.of();
    return new From(
        SqlNodes.aliased(node.getParserPosition(), rows.node(), range.id(), columns),
        FromColumns.of(range));
  }

  /** Null for a CTE. */
  private @Nullable Relation relationOf(
      SqlIdentifier name, @Nullable TableUse leaf, NameScope scope) {
    return leaf != null
        ? leaf.relation()
        : ctes(name, scope).isEmpty() ? all.lookups.find(name.names) : null;
  }

  private static List<NameScope.Cte> ctes(SqlIdentifier name, NameScope scope) {
    return name.isSimple()
        ? ScopeColumn.matching(scope.ctes(), NameScope.Cte::name, name.getSimple())
        : List.of();
  }

  /** The labels after a list such as {@code t (a, b)}, which may name only the first few. */
  List<String> renamed(List<String> labels, List<SqlNode> written, String owner) {
    if (written.size() > labels.size()) {
      throw all.error(
          ErrorCode.SYNTAX,
          "%s has %d column(s), and %d are named".formatted(owner, labels.size(), written.size()),
          written.get(labels.size()).getParserPosition(),
          "Remove the extra names.");
    }
    return Stream.concat(
            written.stream().map(name -> ((SqlIdentifier) name).getSimple()),
            labels.stream().skip(written.size()))
        .toList();
  }

  private RewrittenQuery source(
      SqlNode source,
      @Nullable String alias,
      NameScope outer,
      NameScope lateral,
      boolean forWrite) {
    if (source instanceof SqlIdentifier name) {
      return table(name, requireNonNull(alias), outer, forWrite);
    } else if (source instanceof SqlPivot pivot) {
      return all.queries.query(Pivots.asGrouping(pivot, columns(pivot.query, outer)), outer);
    } else if (source instanceof SqlUnpivot unpivot) {
      return all.queries.query(Pivots.asJoin(unpivot, columns(unpivot.query, outer)), outer);
    }
    SqlCall call = (SqlCall) source;
    if (isFunction(call)) {
      SqlCall table = (SqlCall) SqlNodes.unmarked(call, SqlNodes.WITH_ORDINALITY);
      SqlCall function = table.operand(0);
      return function(
          ScalarRewriter.nameOf(function),
          function,
          SqlNodes.isMarked(call, SqlNodes.WITH_ORDINALITY),
          alias,
          lateral);
    }
    return switch (call.getKind()) {
      case LATERAL -> source(call.operand(0), alias, lateral, lateral, forWrite);
      case JOIN -> all.queries.query(SqlNodes.allOf(call, null), outer, table -> forWrite);
      case UNNEST -> unnest(call, alias, lateral);

      default -> all.queries.query(call, outer, table -> forWrite);
    };
  }

  private static boolean isFunction(SqlNode source) {
    return SqlNodes.unmarked(source, SqlNodes.WITH_ORDINALITY).getKind()
        == SqlKind.COLLECTION_TABLE;
  }

  private List<String> columns(SqlNode source, NameScope scope) {
    return Lists.transform(
        from(source, scope, scope, table -> false).heading.fields(), ScopeColumn::name);
  }

  private RewrittenQuery unnest(SqlCall call, @Nullable String alias, NameScope scope) {
    boolean numbered = ((SqlUnnestOperator) call.getOperator()).withOrdinality;
    if (call.operandCount() != 1) {
      return function("unnest", call, numbered, alias, scope);
    }
    String element = alias == null ? "unnest" : alias;
    return new RewrittenQuery(
        elements(call.getOperator(), all.scalars.value(call.operand(0), scope)),
        numbered ? List.of(element, "ordinality") : List.of(element));
  }

  private RewrittenQuery function(
      String name, SqlCall call, boolean numbered, @Nullable String alias, NameScope scope) {
    List<String> fields =
        TableFunctions.columns(name, call.operandCount(), alias == null ? name : alias);
    List<String> labels =
        numbered
            ? ImmutableList.<String>builder().addAll(fields).add("ordinality").build()
            : fields;
    SqlParserPos position = call.getParserPosition();
    SqlNode rows =
        elements(
            numbered ? SqlStdOperatorTable.UNNEST_WITH_ORDINALITY : SqlStdOperatorTable.UNNEST,
            all.opaque.call(
                new OperatorMeaning.FromFunction(name),
                position,
                all.scalars.values(call.getOperandList(), scope)));
    if (fields.size() == 1) {
      return new RewrittenQuery(rows, labels);
    }
    // Each value is a row, to be spread over columns.
    String id = all.newId();
    SqlNode aliased =
        SqlNodes.aliased(position, rows, id, RewrittenQuery.columns(numbered ? 2 : 1));
    List<SqlNode> items = new ArrayList<>();
    for (int i = 0; i < labels.size(); i++) {
      SqlNode column = SqlNodes.name(List.of(id, RewrittenQuery.column(i < fields.size() ? 0 : 1)));
      SqlNode value = i < fields.size() ? all.opaque.item(column, i + 1L) : column;
      items.add(SqlNodes.as(value, RewrittenQuery.column(i)));
    }
    return new RewrittenQuery(SqlNodes.select(items, aliased, null), labels);
  }

  private SqlNode elements(SqlOperator unnest, SqlNode collection) {
    SqlParserPos position = collection.getParserPosition();
    return unnest.createCall(
        position, all.opaque.call(new OperatorMeaning.Collection(), position, collection));
  }

  private RewrittenQuery table(
      SqlIdentifier name, String alias, NameScope scope, boolean forWrite) {
    all.useTables(1, name.toString());
    List<NameScope.Cte> ctes = ctes(name, scope);
    if (!ctes.isEmpty()) {
      return cte(ctes.get(0), name.getParserPosition());
    }
    Relation relation = all.lookups.find(name.names);
    if (relation instanceof View view) {
      return view(view, forWrite);
    } else if (relation == null && name.isSimple() && name.getSimple().equalsIgnoreCase("dual")) {
      // H2's table of one row and no column.
      return new RewrittenQuery(
          SqlNodes.select(List.of(all.opaque.constant(null)), null, null), List.of());
    }
    TableUse leaf =
        relation instanceof Table table
            ? TableUse.of(table, null, alias, forWrite)
            : relation instanceof SystemView view
                ? new TableUse(view, null, view.columns(), alias, false)
                : index(name.names, alias, forWrite);
    String id = all.newId();
    all.leaves.put(id, leaf);
    return new RewrittenQuery(
        new SqlIdentifier(id, name.getParserPosition()),
        leaf.columns().stream().map(Column::name).toList());
  }

  /** Calcite copies a CTE into each use, so each is marked as a use of the same one. */
  private RewrittenQuery cte(NameScope.Cte cte, SqlParserPos position) {
    if (cte.columns().isEmpty()) {
      throw RewriteContext.misplacedRecursion();
    }
    all.useTables(cte.tables(), cte.name());
    all.cteUses.add(cte);
    SqlNode id = new SqlIdentifier(cte.id(), position);
    SqlNode mark = all.opaque.call(new OperatorMeaning.Use(cte), position);
    return new RewrittenQuery(cte.isOwn() ? id : SqlNodes.allOf(id, mark), cte.columns());
  }

  private TableUse index(List<String> name, String alias, boolean forWrite) {
    if (name.size() < 2
        || !(all.lookups.find(name.subList(0, name.size() - 1)) instanceof Table table)) {
      throw all.lookups.missing(name);
    }
    IndexDef index = table.index(Util.last(name));
    if (forWrite && index.included() != null) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "FOR UPDATE needs whole rows, and index %s holds only some columns. Read FROM %s, which can still use the index."
              .formatted(index.name(), table));
    }
    return TableUse.of(table, index, alias, forWrite);
  }

  /** Its columns are taken by name, so that it stays the same when a table beneath it gains one. */
  private RewrittenQuery view(View view, boolean forWrite) {
    List<SqlNode> columns =
        view.columns().stream()
            .map(column -> SqlNodes.as(SqlNodes.name(List.of(column)), column))
            .toList();
    return all.lookups.inside(
        view,
        () ->
            all.queries.query(
                SqlNodes.select(columns, Parser.query(view.sql()), null),
                NameScope.EMPTY,
                table -> forWrite));
  }
}
