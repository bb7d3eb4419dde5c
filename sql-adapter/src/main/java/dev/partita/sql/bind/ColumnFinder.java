package dev.partita.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Finds the column that a name means. Case is ignored, and an exact match wins.
 *
 * @param given columns from outside the query, by a qualifier such as {@code excluded}
 */
record ColumnFinder(RewriteContext all, Map<String, List<ColumnRef>> given) {
  /**
   * A column, and the scope whose FROM has it.
   *
   * @param path the rest of the name, which leads into a document
   */
  record Found(SqlNode column, NameScope owner, String label, List<String> path) {}

  Found require(SqlIdentifier name, NameScope scope) {
    Found found = find(name, scope);
    if (found == null) {
      throw missing(withoutSchema(name, scope), name.getParserPosition(), scope);
    }
    return found;
  }

  /** {@code a.b} is a table's column if it can be, and else a field of the document {@code a}. */
  @Nullable Found find(SqlIdentifier name, NameScope scope) {
    List<String> parts = withoutSchema(name, scope);
    String schema = schemaOf(name, scope);
    SqlParserPos position = name.getParserPosition();
    List<ColumnRef> outside = parts.size() > 1 ? given.get(NameScope.fold(parts.get(0))) : null;
    if (outside != null) {
      return new Found(
          given(outside, parts, position, scope), scope, Util.last(parts), Util.skip(parts, 2));
    }
    for (int length = Math.min(2, parts.size()); length > 0; length--) {
      Found found = find(parts, length, schema, position, scope);
      if (found != null) {
        return found;
      }
    }
    for (NameScope owner = scope; owner != null; owner = owner.parent()) {
      for (FromItem range : owner.heading().ranges(parts.get(0))) {
        if (name.isSimple() && all.valueRanges.contains(range)) {
          return new Found(
              range.fields().get(0).node(all.opaque, position), owner, parts.get(0), List.of());
        }
      }
    }
    return position.equals(SqlParserPos.ZERO) && name.isSimple() ? dropped(name, scope) : null;
  }

  /**
   * A column of a view's {@code SELECT *} that the sample of its day listed, and today's does not.
   */
  private @Nullable Found dropped(SqlIdentifier column, NameScope scope) {
    List<ScopeColumn> extra = scope.heading().named(Table.EXTRA);
    boolean sampled =
        all.leaves.values().stream()
            .anyMatch(leaf -> leaf.relation() instanceof Table table && table.isSampled());
    return sampled && extra.size() == 1
        ? new Found(
            all.opaque.item(extra.get(0).node(all.opaque, SqlParserPos.ZERO), column.getSimple()),
            scope,
            column.getSimple(),
            List.of())
        : null;
  }

  /** What the first {@code length} parts of a name mean, in the nearest scope that has them. */
  private @Nullable Found find(
      List<String> parts,
      int length,
      @Nullable String schema,
      SqlParserPos position,
      NameScope scope) {
    List<String> name = parts.subList(0, length);
    List<String> path = parts.subList(length, parts.size());
    String written = String.join(".", name);
    for (NameScope owner = scope; owner != null; owner = owner.parent()) {
      FromColumns heading = owner.heading().in(schema);
      List<ScopeColumn> fields = fields(heading, name);
      List<FromItem> sampled =
          (length == 1 ? heading.ranges() : heading.ranges(name.get(0)))
              .stream().filter(FromItem::isSampled).toList();
      if (!sampled.isEmpty()
          && !(length == 1 && heading.isUsing(written))
          && fields.stream()
              .allMatch(
                  field -> sampled.stream().anyMatch(range -> range.listsFromSample(field)))) {
        // Which table has the attribute is no more than a sample's word.
        boolean mayBeOuter =
            length == 1
                && fields.isEmpty()
                && owner.outwards().anyMatch(outer -> outer.heading().hasCertainly(written));
        if (sampled.size() > 1 || mayBeOuter) {
          throw all.error(
              ErrorCode.AMBIGUOUS_NAME,
              "Column " + written + " is ambiguous",
              position,
              "Any name may be an attribute of another program's table, so qualify it.");
        }
        FromItem range = sampled.get(0);
        Column column = requireNonNull(range.table()).resolve(Util.last(name));
        ScopeColumn listed = range.field(column.name());
        SqlNode value =
            listed != null
                ? listed.node(all.opaque, position)
                : all.opaque.item(
                    Util.last(range.fields()).node(all.opaque, position), column.name());
        return new Found(value, owner, path.isEmpty() ? column.name() : Util.last(parts), path);
      } else if (!fields.isEmpty()) {
        ScopeColumn field = only(fields, written, position);
        SqlNode value = field.node(all.opaque, position);
        // A subquery then uses one attribute of the outer row, and not all of them.
        return field.name().equals(Table.EXTRA) && !path.isEmpty()
            ? new Found(
                all.opaque.item(value, path.get(0)), owner, Util.last(parts), Util.skip(path))
            : new Found(value, owner, path.isEmpty() ? field.name() : Util.last(parts), path);
      }
    }
    return null;
  }

  /** The columns of {@code *} or {@code t.*}. */
  List<ScopeColumn> star(SqlIdentifier star, NameScope scope) {
    List<String> parts = withoutSchema(star, scope);
    List<FromItem> ranges =
        parts.size() == 2
            ? scope.heading().in(schemaOf(star, scope)).ranges(parts.get(0))
            : List.of();
    if (ranges.size() > 1) {
      throw all.error(
          ErrorCode.AMBIGUOUS_NAME,
          "Table " + parts.get(0) + " is ambiguous",
          star.getParserPosition(),
          "Put its schema before it, or give it an alias.");
    } else if (!ranges.isEmpty()) {
      return ranges.get(0).fields();
    } else if (parts.size() > 1) {
      throw noTable(
          String.join(".", parts.subList(0, parts.size() - 1)), star.getParserPosition(), scope);
    } else if (scope.heading().ranges().isEmpty()) {
      throw all.error(
          ErrorCode.SYNTAX, "SELECT * has no table", star.getParserPosition(), "Add a FROM.");
    }
    return scope.heading().fields();
  }

  /** The one column of this name on one side of a join. */
  ScopeColumn shared(FromColumns side, String name, SqlParserPos position) {
    List<ScopeColumn> fields = side.named(name);
    if (fields.isEmpty()) {
      throw noColumn(name, side.ranges(), position);
    }
    return only(fields, name, position);
  }

  private static List<ScopeColumn> fields(FromColumns heading, List<String> name) {
    if (name.size() == 1) {
      return heading.named(name.get(0));
    }
    return heading.ranges(name.get(0)).stream()
        .flatMap(
            range -> ScopeColumn.matching(range.fields(), ScopeColumn::name, name.get(1)).stream())
        .toList();
  }

  private ScopeColumn only(List<ScopeColumn> fields, String name, SqlParserPos position) {
    if (fields.size() > 1) {
      throw all.error(
          ErrorCode.AMBIGUOUS_NAME,
          "Column " + name + " is ambiguous",
          position,
          "Qualify it, write its exact case, or give the columns different labels.");
    }
    return fields.get(0);
  }

  /** The first part of the name, if the second is a table of that schema which is in reach. */
  private static @Nullable String schemaOf(SqlIdentifier name, NameScope scope) {
    List<String> parts = name.names;
    return parts.size() > 2
            && scope
                .outwards()
                .anyMatch(each -> !each.heading().in(parts.get(0)).ranges(parts.get(1)).isEmpty())
        ? parts.get(0)
        : null;
  }

  private static List<String> withoutSchema(SqlIdentifier name, NameScope scope) {
    return name.names.subList(schemaOf(name, scope) == null ? 0 : 1, name.names.size());
  }

  private SqlNode given(
      List<ColumnRef> columns, List<String> parts, SqlParserPos position, NameScope scope) {
    Table target = Util.last(inReach(scope)).table();
    if (target != null && target.isSampled()) {
      String name = target.resolve(parts.get(1)).name();
      if (columns.stream().noneMatch(listed -> listed.name().equals(name))) {
        SqlNode extra = all.opaque.call(new OperatorMeaning.Given(Util.last(columns)), position);
        return all.opaque.item(extra, name);
      }
    }
    ColumnRef column = Names.find(columns, ColumnRef::name, parts.get(1));
    if (column == null) {
      FromItem range =
          new FromItem(null, parts.get(0), "", Lists.transform(columns, ColumnRef::name), null);
      throw noColumn(parts.get(1), List.of(range), position);
    }
    return all.opaque.call(new OperatorMeaning.Given(column), position);
  }

  private PartitaException missing(List<String> parts, SqlParserPos position, NameScope scope) {
    List<FromItem> meant = ScopeColumn.matching(inReach(scope), FromItem::alias, parts.get(0));
    if (parts.size() == 1) {
      return meant.isEmpty()
          ? noColumn(parts.get(0), inReach(scope), position)
          : all.wholeRow(parts.get(0), position);
    }
    return meant.isEmpty()
        ? noTable(parts.get(0), position, scope)
        : noColumn(parts.get(1), meant, position);
  }

  private static List<FromItem> inReach(NameScope scope) {
    return scope.outwards().flatMap(each -> each.heading().ranges().stream()).toList();
  }

  private PartitaException noColumn(String name, List<FromItem> ranges, SqlParserPos position) {
    List<String> tables =
        ranges.stream()
            .map(range -> range.table() == null ? range.alias() : range.table().name())
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    boolean unprojected =
        ranges.stream()
            .anyMatch(range -> range.table() != null && range.table().findColumn(name) != null);
    return all.error(
        ErrorCode.NO_SUCH_COLUMN,
        "There is no column " + name + (tables.isEmpty() ? "" : " in " + Expr.list(tables)),
        position,
        unprojected
            ? "The index does not project it. Read the table instead."
            : Names.didYouMean(name, ranges.stream().flatMap(range -> range.columns().stream())));
  }

  private PartitaException noTable(String name, SqlParserPos position, NameScope scope) {
    List<String> aliases =
        inReach(scope).stream().map(FromItem::alias).filter(Objects::nonNull).distinct().toList();
    return all.error(
        ErrorCode.NO_SUCH_TABLE,
        "There is no table or column " + name + " here",
        position,
        aliases.isEmpty()
            ? "Add it to FROM."
            : "Add it to FROM, or use one of " + Expr.list(aliases) + ".");
  }
}
