package dev.partita.sql.expr;

import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Documents;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.Path;
import dev.partita.store.item.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step into a document, by a field's name or an element's position from zero. */
public record PathRef(Expr parent, Expr step) implements Expr {
  public static Expr of(Expr parent, Expr step) {
    if (!Compare.isMixed(parent.type()) && parent.type().family() != SqlType.Family.NULL) {
      throw ErrorCode.TYPE_MISMATCH.error(
          "%s is %s, which has no fields or elements. Paths need a JSON column."
              .formatted(parent, parent.type()));
    }
    return new PathRef(parent, step);
  }

  @Override
  public SqlType type() {
    return SqlType.ANY;
  }

  @Override
  public @Nullable Object eval(Frame frame) {
    return Placeholder.value(held(frame));
  }

  @Override
  public @Nullable Object held(Frame frame) {
    Object document = parent.held(frame);
    if (document instanceof List<?> array) {
      // Where types are mixed, it shows only here that the parent is an SQL array.
      return Subscript.in(array, step.eval(frame));
    }
    Path.Step resolved = step(step.eval(frame));
    if (document instanceof ExtraAttributes extra) {
      return resolved instanceof Path.Field field ? extra.attribute(field.name()) : null;
    }
    return document == null || document instanceof StoredNull || resolved == null
        ? null
        : StoredNull.orValue(from(Documents.toValue(document), resolved));
  }

  /** What a step leads to. A negative position counts back from the end of a list. */
  public static @Nullable Value from(Value document, Path.Step step) {
    return step instanceof Path.Element element
            && element.index() < 0
            && document instanceof ListValue list
        ? new Path.Element(list.elements().size() + element.index()).in(list)
        : step.in(document);
  }

  /** A place in an item. A field of {@code _extra} is an attribute of its own. */
  public static Path resolve(Column column, List<Expr> steps, Frame frame) {
    List<Path.Step> resolved = new ArrayList<>();
    for (Expr step : steps) {
      Path.Step next = step(step.eval(frame));
      if (next == null || (next instanceof Path.Element element && element.index() < 0)) {
        throw ErrorCode.BAD_VALUE.error(
            "A path in "
                + column.name()
                + " needs a field's name or a position from 0 at each step.");
      }
      resolved.add(next);
    }
    if (column.role() != Column.Role.EXTRA) {
      return new Path(column.name(), resolved);
    } else if (resolved.get(0) instanceof Path.Field field) {
      return new Path(field.name(), resolved.subList(1, resolved.size()));
    }
    throw ErrorCode.BAD_VALUE.error(Table.EXTRA + " has fields, not elements.");
  }

  /** The step that a value in square brackets names, or null for NULL. */
  public static Path.@Nullable Step step(@Nullable Object value) {
    if (value instanceof Number) {
      return new Path.Element(((Long) Casts.convert(value, SqlType.INTEGER)).intValue());
    }
    return value == null ? null : new Path.Field(Texts.of(value));
  }

  @Override
  public List<Expr> operands() {
    return List.of(parent, step);
  }

  @Override
  public Expr with(List<Expr> operands) {
    return new PathRef(operands.get(0), operands.get(1));
  }

  @Override
  public String toString() {
    return step instanceof Constant constant && constant.value() instanceof String name
        ? parent + "." + name
        : parent + "[" + step + "]";
  }
}
