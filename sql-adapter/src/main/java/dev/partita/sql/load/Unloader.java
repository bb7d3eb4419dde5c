package dev.partita.sql.load;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.access.ResumePosition;
import dev.partita.sql.access.ScanPath;
import dev.partita.sql.access.TableRead;
import dev.partita.sql.ast.SqlNodes;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.bind.BoundQuery;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.ScanGuard;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.parse.Parser;
import dev.partita.sql.parse.Script;
import dev.partita.sql.plan.Node;
import dev.partita.sql.plan.Planner;
import dev.partita.sql.type.Attributes;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Null;
import dev.partita.store.item.Value;
import dev.partita.store.request.Selection;
import dev.partita.store.table.ReservedAttributes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Takes items out of a table, and can say where another reading would go on. */
public final class Unloader implements Iterator<Item> {
  private final Iterator<Item> stored;
  private final @Nullable ResumePosition position;
  private @Nullable Object mark;

  private Unloader(Iterator<Item> stored, @Nullable ResumePosition position) {
    this.stored = stored;
    this.position = position;
  }

  /**
   * Every item, by a scan that is metered. The context's hints must allow it.
   *
   * @param after a {@link #position}, or null to start at the first
   */
  public static Unloader items(StatementContext context, Table table, @Nullable String after) {
    table.checkSettled();
    ScanPath scan = new ScanPath(table, "An export reads every item.");
    ResumePosition position = new ResumePosition(scan, after);
    return new Unloader(
        scan.items(
            new QueryExecution(context, 0, new Object[0]),
            Operator.ALL_ROWS,
            position,
            Selection.ALL),
        position);
  }

  /** The items that meet an SQL condition, found as a query would find them. */
  public static Unloader items(
      StatementContext context,
      Schema schema,
      Table table,
      String condition,
      @Nullable String after) {
    table.checkSettled();
    if (Script.split(condition).stream().anyMatch(piece -> piece.parameterCount() > 0)) {
      throw ErrorCode.SYNTAX.error("A ? cannot be part of the condition. Write the value itself.");
    }
    Binder binder = new Binder(schema, new Planner(context.settings().consistency(), true));
    SqlNode from = new SqlIdentifier(table.qualifiedName().parts(), SqlParserPos.ZERO);
    BoundQuery bound =
        binder.query(
            SqlNodes.select(List.of(Parser.expression("1")), from, Parser.expression(condition)),
            from::equals,
            Map.of());
    Node.Source source = bound.written().get(0);
    Operator plan =
        binder.planner().plan(bound.node(), List.of(source.item()), ScanGuard.Bound.NONE);
    QueryExecution run = new QueryExecution(context, binder.slotCount(), new Object[0]);
    TableRead read = TableRead.streamedBy(plan);
    ResumePosition position = read == null ? null : read.resume(run, after);
    if (position != null) {
      position.checkWithinKeys(run);
    }
    return new Unloader(
        plan.open(run, Operator.ALL_ROWS)
            .map(() -> (Item) requireNonNull(run.slots[source.item().slot()])),
        position);
  }

  @Override
  public boolean hasNext() {
    return stored.hasNext();
  }

  @Override
  public Item next() {
    Item item = stored.next();
    mark = position == null ? null : position.mark(item);
    return ReservedAttributes.hidden(item);
  }

  /** Fails unless it has a {@link #position}. */
  public void checkResumable() {
    if (position == null) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "A checkpoint cannot be kept: this condition is read through an index or a join, where a second run could not find its place. Leave out --checkpoint, or use a condition that reads the table itself.");
    }
  }

  /** The place after the latest item. */
  public String position() {
    return requireNonNull(position).token(mark);
  }

  /**
   * An item's stored values, one for each column. What a column cannot show, a stored NULL
   * included, is in {@code _extra}, so that a {@link ImportRow} of them makes the same item.
   */
  public static List<@Nullable Value> row(Table table, Item item) {
    Map<String, Value> rest = item.toMap();
    List<@Nullable Value> row = new ArrayList<>();
    for (Column column : table.columns()) {
      Value value = rest.get(column.name());
      if (column.role() == Column.Role.EXTRA) {
        if (table.hasHiddenKey()) {
          table.key().names().forEach(rest::remove);
        }
        row.add(rest.isEmpty() ? null : new MapValue(rest));
      } else {
        boolean shows =
            value != null
                && !(table.isSchemaless()
                    && (value == Null.NULL || Attributes.decode(column.type(), value) == null));
        row.add(shows ? rest.remove(column.name()) : null);
      }
    }
    return row;
  }
}
