package dev.partita.sql.ast;

import com.google.common.collect.Lists;
import dev.partita.store.error.ErrorCode;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Says PartiQL's forms in SQL's terms: {@code [1, 2]} is {@code json_build_array(1, 2)}. */
public final class PartiqlForms {
  private static final String MAP = "json_build_object";

  /** Marks each item of a RETURNING that shows the row as it was before an UPDATE. */
  private static final SqlOperator OLD = SqlNodes.postfix("OLD");

  /** The writes that take PartiQL's RETURNING. */
  public enum Verb {
    INSERT,
    UPDATE,
    DELETE
  }

  private PartiqlForms() {}

  public static SqlNode list(List<SqlNode> elements) {
    return SqlNodes.call("json_build_array", elements.toArray(SqlNode[]::new));
  }

  /** {@code fields} are keys and values in turn. */
  public static SqlNode map(List<SqlNode> fields) {
    return SqlNodes.call(MAP, fields.toArray(SqlNode[]::new));
  }

  public static SqlNode set(List<SqlNode> members) {
    SqlNode none = SqlLiteral.createNull(members.get(0).getParserPosition());
    return SqlNodes.call(
        "set_add", Stream.concat(Stream.of(none), members.stream()).toArray(SqlNode[]::new));
  }

  /** The attributes of {@code INSERT ... VALUE {...}}, or null for any other source of rows. */
  public static @Nullable Map<String, SqlNode> attributes(SqlNode source) {
    if (!(source instanceof SqlCall call && call.getOperator().getName().equals(MAP))) {
      return null;
    }
    Map<String, SqlNode> attributes = new LinkedHashMap<>();
    for (List<SqlNode> field : Lists.partition(call.getOperandList(), 2)) {
      String name = ((SqlLiteral) field.get(0)).getValueAs(String.class);
      if (attributes.put(name, field.get(1)) != null) {
        throw ErrorCode.SYNTAX.error(
            "Attribute " + name + " is listed more than once. List it once.");
      }
    }
    return attributes;
  }

  /** The items of {@code RETURNING ALL|MODIFIED OLD|NEW *}. */
  public static List<SqlNode> returning(
      Statement.Target target,
      Verb verb,
      List<Statement.Assignment> assignments,
      boolean all,
      boolean old) {
    if (verb != Verb.UPDATE && !(all && old == (verb == Verb.DELETE))) {
      throw ErrorCode.SYNTAX.error(
          "%s has no such image of its row. Write RETURNING ALL %s *, or list the columns."
              .formatted(verb, verb == Verb.DELETE ? "OLD" : "NEW"));
    }
    Stream<SqlNode> items =
        all ? Stream.of(SqlNodes.star(target.alias())) : modified(assignments).stream();
    return items
        .map(item -> old && verb == Verb.UPDATE ? OLD.createCall(SqlParserPos.ZERO, item) : item)
        .toList();
  }

  /** Each place that is set or removed, as far as its first subscript. */
  private static Collection<SqlNode> modified(List<Statement.Assignment> assignments) {
    Map<List<String>, SqlNode> places = new LinkedHashMap<>();
    for (Statement.Assignment assignment : assignments) {
      SqlNode place = assignment.place();
      while (place instanceof SqlCall step) {
        place = step.operand(0);
      }
      places.putIfAbsent(((SqlIdentifier) place).names, place);
    }
    return places.values();
  }

  /** Whether a statement's RETURNING shows rows as they were before it changed them. */
  public static boolean returnsOld(Statement.Change statement) {
    return statement.returning().stream().anyMatch(item -> SqlNodes.isMarked(item, OLD));
  }

  /** What a statement's RETURNING selects, from whichever image. */
  public static List<SqlNode> returned(Statement.Change statement) {
    return statement.returning().stream().map(item -> SqlNodes.unmarked(item, OLD)).toList();
  }
}
