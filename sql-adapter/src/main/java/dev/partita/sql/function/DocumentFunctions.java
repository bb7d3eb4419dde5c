package dev.partita.sql.function;

import dev.partita.sql.expr.Case;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.HasStoredType;
import dev.partita.sql.expr.IsMissing;
import dev.partita.sql.expr.Not;
import dev.partita.sql.type.Attributes;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.CollatedText;
import dev.partita.sql.type.Documents;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Binary;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.SubstringSearch;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** DynamoDB's functions on strings, lists, maps and sets. Writes hand these to the store. */
public final class DocumentFunctions {
  public static final String BEGINS_WITH = "begins_with";
  public static final String CONTAINS = "contains";
  public static final String LIST_APPEND = "list_append";
  public static final String SET_ADD = "set_add";
  public static final String SET_DELETE = "set_delete";

  private DocumentFunctions() {}

  static void declare(FunctionRegistry registry) {
    registry.add(BEGINS_WITH + " starts_with", 2, (name, a) -> beginsWith(a.get(0), a.get(1)));
    registry.add(CONTAINS, 2, DocumentFunctions::contains);
    registry.add(
        "size",
        1,
        (name, a) -> FunctionCall.strict(name, SqlType.INTEGER, a, (v, frame) -> size(v[0])));
    registry.add(
        LIST_APPEND,
        2,
        (name, a) ->
            FunctionCall.takingNulls(
                name,
                SqlType.JSON,
                FunctionArguments.castAll(a, SqlType.JSON),
                (v, frame) -> append(v[0], v[1])));
    registry.add(SET_ADD + " " + SET_DELETE, 2, Integer.MAX_VALUE, DocumentFunctions::changeSet);
    registry.add("attribute_exists", 1, (name, a) -> Not.of(new IsMissing(a.get(0))));
    registry.add("attribute_not_exists", 1, (name, a) -> new IsMissing(a.get(0)));
    registry.add(
        "attribute_type",
        2,
        (name, a) -> new HasStoredType(a.get(0), Cast.to(a.get(1), SqlType.VARCHAR)));
    registry.add(
        "if_not_exists",
        2,
        (name, a) -> Case.of(List.of(new IsMissing(a.get(0)), a.get(1), a.get(0))));
  }

  /** A date or a UUID is tested in its stored form, so a month's rows are one key range. */
  private static Expr beginsWith(Expr value, Expr prefix) {
    SqlType type = value.type();
    if (type.family() == SqlType.Family.NUMBER || type.family() == SqlType.Family.BOOLEAN) {
      throw ErrorCode.TYPE_MISMATCH.error(
          "begins_with takes text or binary, and %s is %s. Use BETWEEN instead."
              .formatted(value, type));
    }
    if (type.isCollated()) {
      return beginsWith(new Cast(value, SqlType.VARCHAR), prefix);
    }
    boolean binary =
        type.family() == SqlType.Family.BINARY
            || (Compare.isMixed(type) && prefix.type().family() == SqlType.Family.BINARY);
    return FunctionCall.strict(
        BEGINS_WITH,
        SqlType.BOOLEAN,
        List.of(value, Cast.to(prefix, binary ? SqlType.VARBINARY : SqlType.VARCHAR)),
        (v, frame) -> {
          Value stored =
              Attributes.keyKind(type) == null
                  ? Documents.toValue(v[0])
                  : Attributes.encode(type, v[0]);
          return binary
              ? stored instanceof Binary bytes && bytes.startsWith((Binary) v[1])
              : stored instanceof Text text && text.value().startsWith((String) v[1]);
        });
  }

  /** As in {@code begins_with}, text that is sought in binary counts as its UTF-8. */
  private static Expr contains(String name, List<Expr> arguments) {
    return FunctionCall.strict(
        name,
        SqlType.BOOLEAN,
        FunctionArguments.isBinary(arguments.get(0))
            ? FunctionArguments.castAll(arguments, SqlType.VARBINARY)
            : arguments,
        (v, frame) -> holds(v[0], v[1], frame.zone()));
  }

  private static boolean holds(Object whole, Object part, ZoneId zone) {
    List<@Nullable Object> elements = Documents.elements(whole);
    if (elements != null) {
      return elements.stream().anyMatch(each -> ArrayFunctions.same(each, part, zone));
    }
    if (plain(whole) instanceof String text) {
      return plain(part) instanceof String piece && SubstringSearch.find(text, piece, 0) >= 0;
    }
    return whole instanceof Binary bytes
        && part instanceof Binary piece
        && SubstringSearch.contains(bytes, piece);
  }

  private static @Nullable Object plain(Object value) {
    return value instanceof CollatedText collated ? collated.text() : Documents.unwrap(value);
  }

  /** Members, elements or fields; for text and binary, bytes. */
  private static @Nullable Long size(Object value) {
    List<@Nullable Object> elements = Documents.elements(value);
    Value stored = Documents.toValue(value);
    if (elements != null) {
      return (long) elements.size();
    } else if (stored instanceof MapValue map) {
      return (long) map.entries().size();
    }
    return stored instanceof Text || stored instanceof Binary ? (Long) (long) stored.size() : null;
  }

  /** NULL counts as an empty list, so that the first append needs no special case. */
  private static Value append(@Nullable Object left, @Nullable Object right) {
    List<Value> elements = new ArrayList<>();
    for (Object side : Arrays.asList(left, right)) {
      if (side instanceof ListValue list) {
        elements.addAll(list.elements());
      } else if (side != null) {
        throw ErrorCode.BAD_VALUE.error(
            "list_append joins two lists, and "
                + Texts.brief(side)
                + " is not one. Write it like '[1]' or ARRAY[1].");
      }
    }
    return ResultSize.checked(LIST_APPEND, new ListValue(elements));
  }

  private static Expr changeSet(String name, List<Expr> arguments) {
    SqlType type = arguments.get(0).type();
    if (type.memberType() == null && !Compare.isMixed(type) && type.kind() != SqlType.Kind.NULL) {
      throw ErrorCode.TYPE_MISMATCH.error(
          "%s takes a set first, and %s is %s.".formatted(name, arguments.get(0), type));
    }
    SqlType result = type.memberType() == null ? SqlType.ANY : type;
    return FunctionCall.takingNulls(
        name,
        result,
        arguments,
        (v, frame) -> {
          if (v[0] != null && !(v[0] instanceof SetValue)) {
            throw ErrorCode.BAD_VALUE.error(
                "%s takes a set first, and %s is not one. For a list, use list_append."
                    .formatted(name, Texts.brief(v[0])));
          }
          Set<Scalar> members =
              new HashSet<>(v[0] instanceof SetValue set ? set.members() : List.of());
          Set<Scalar> given =
              members(
                  v[0] == null ? result : SqlType.ofValue(v[0]),
                  Arrays.asList(v).subList(1, v.length));
          if (name.equals(SET_ADD)) {
            members.addAll(given);
          } else {
            members.removeAll(given);
          }
          return members.isEmpty() ? null : new SetValue(List.copyOf(members));
        });
  }

  /**
   * The members that the later arguments of {@code set_add} and {@code set_delete} name. Each is a
   * member, or a set, list or array of them. Text is always one member.
   */
  public static Set<Scalar> members(SqlType setType, List<@Nullable Object> arguments) {
    Set<Scalar> members = new HashSet<>();
    for (Object argument : arguments) {
      if (argument != null) {
        List<@Nullable Object> several = Documents.elements(argument);
        for (Object member : several == null ? List.of(argument) : several) {
          SqlType type =
              setType.memberType() != null
                  ? setType
                  : Documents.toValue(member) instanceof Scalar scalar
                      ? SqlType.setOf(scalar.kind())
                      : SqlType.of(SqlType.Kind.STRING_SET);
          members.addAll(
              ((SetValue) Casts.convert(Collections.singletonList(member), type)).members());
        }
      }
    }
    return members;
  }
}
