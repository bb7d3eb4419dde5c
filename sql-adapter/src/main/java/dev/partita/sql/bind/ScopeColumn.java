package dev.partita.sql.bind;

import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * A column that can be named.
 *
 * @param sources Calcite's names for it: several for a column that a FULL JOIN is USING
 */
record ScopeColumn(String name, List<List<String>> sources) {
  SqlNode node(OpaqueOperators opaque, SqlParserPos position) {
    List<SqlNode> names =
        sources.stream().<SqlNode>map(source -> new SqlIdentifier(source, position)).toList();
    return names.size() == 1
        ? names.get(0)
        : opaque.call(new OperatorMeaning.Named("coalesce"), position, names);
  }

  /** Those with exactly this name, or else those that differ from it only in case. */
  static <T> List<T> matching(List<T> all, Function<T, @Nullable String> nameOf, String name) {
    List<T> exact = all.stream().filter(each -> name.equals(nameOf.apply(each))).toList();
    return exact.isEmpty()
        ? all.stream().filter(each -> name.equalsIgnoreCase(nameOf.apply(each))).toList()
        : exact;
  }
}
