package dev.partita.sql.advice;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fault of a table or an index, such as a hot key, that rests on what one database really did.
 *
 * @param subject what tells it from the table's others of its kind, such as an index's name
 * @param weight how much evidence it has, so that the best case can stand for several databases
 */
public record TableFinding(
    Advice.Kind kind,
    String table,
    String subject,
    double weight,
    String problem,
    @Nullable String remedy) {
  String identity() {
    return List.of(table, kind, subject).toString();
  }

  TableFinding weightier(TableFinding other) {
    return other.weight > weight ? other : this;
  }

  Advice advice(@Nullable Double monthlySaving) {
    return new Advice(kind, table, problem, "", remedy, null, monthlySaving, List.of());
  }
}
