package dev.partita.sql.bind;

import dev.partita.sql.catalog.Column;
import dev.partita.sql.type.CalendarUnit;
import dev.partita.sql.type.SqlType;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/**
 * A first argument that parses as a column but may be a unit, as in {@code date_trunc(month, d)}. A
 * column of that name wins if it can hold a unit.
 *
 * @param isKeyword whether it is a unit whatever the columns are, as in {@code dateadd(day, 1, d)}
 */
public record BareUnit(String name, boolean isKeyword) {
  private static final Set<String> TAKE_KEYWORDS = Set.of("dateadd", "datediff");
  private static final Set<String> TAKE_TEXT = Set.of("date_trunc", "date_part");

  /** Null when the call has none. */
  public static @Nullable BareUnit of(SqlCall call) {
    String function = ScalarRewriter.nameOf(call);
    if ((TAKE_KEYWORDS.contains(function) || TAKE_TEXT.contains(function))
        && call.operandCount() > 0
        && call.operand(0) instanceof SqlIdentifier word
        && word.isSimple()
        && !word.getParserPosition().isQuoted()) {
      String name = NameScope.fold(word.getSimple());
      CalendarUnit unit = CalendarUnit.find(name);
      return unit == null
          ? null
          : new BareUnit(
              name, TAKE_KEYWORDS.contains(function) && unit.name().equalsIgnoreCase(name));
    }
    return null;
  }

  /** Whether a column of this name and type is what is meant. */
  public boolean yieldsTo(SqlType column) {
    return !isKeyword
        && (column.family() == SqlType.Family.TEXT || column.family() == SqlType.Family.ANY);
  }

  /**
   * False when the tables of {@code owner} show that their column of this name is not meant. Naming
   * it anyway would fail where it is not grouped. A subquery's types are known only later.
   */
  boolean mayYieldIn(NameScope owner) {
    return !isKeyword
        && owner.heading().ranges().stream()
            .map(FromItem::table)
            .filter(Objects::nonNull)
            .map(table -> table.findColumn(name))
            .filter(Objects::nonNull)
            .map(Column::type)
            .allMatch(this::yieldsTo);
  }
}
