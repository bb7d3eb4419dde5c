package dev.partita.sql.sys;

import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.type.CaselessText;
import dev.partita.sql.type.SqlType;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A view of {@code sys} or {@code information_schema}, and what makes its rows. */
record ViewDefinition(SystemView view, Source source) {
  interface Source extends Function<SystemViews.State, Stream<@Nullable Object[]>> {}

  /** {@code columns} are as in {@code "name, size BIGINT"}, where one with no type is text. */
  static ViewDefinition of(String schema, String name, String columns, Source source) {
    List<Column> declared =
        Stream.of(columns.split(",", -1)).map(each -> column(schema, each.strip())).toList();
    return new ViewDefinition(new SystemView(schema, name, declared, null), source);
  }

  private static Column column(String schema, String written) {
    String[] words = written.split(" ", 2);
    if (words.length == 2) {
      return Column.plain(words[0], SqlType.of(SqlType.Kind.valueOf(words[1])));
    }
    // Queries written for H2 ask for 'PUBLIC', and those for PostgreSQL for 'public'.
    boolean caseless =
        schema.equals(SystemView.INFORMATION_SCHEMA)
            && (written.endsWith("_schema") || written.endsWith("_name"));
    return Column.plain(
        written, caseless ? SqlType.of(SqlType.Kind.VARCHAR_IGNORECASE) : SqlType.VARCHAR);
  }

  Iterator<@Nullable Object[]> rows(SystemViews.State state) {
    return source.apply(state).map(this::typed).toList().iterator();
  }

  private @Nullable Object[] typed(@Nullable Object[] row) {
    for (int i = 0; i < row.length; i++) {
      if (row[i] instanceof String name
          && view.columns().get(i).type().kind() == SqlType.Kind.VARCHAR_IGNORECASE) {
        row[i] = new CaselessText(name);
      }
    }
    return row;
  }
}
