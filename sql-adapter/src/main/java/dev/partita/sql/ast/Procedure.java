package dev.partita.sql.ast;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableList;
import dev.partita.sql.catalog.Names;
import dev.partita.store.error.ErrorCode;
import java.util.List;
import java.util.Locale;

/** The procedures of {@code sys}, with what their arguments are. */
public enum Procedure {
  ADVANCE_CLOCK("the seconds"),
  SAVE_SNAPSHOT("its name"),
  RESTORE_SNAPSHOT("its name"),
  CHECK_ITEMS,
  REPAIR_ITEMS,
  RESET_STATISTICS,
  EXPECT_ROWS("the table", "its rows"),
  EXPECT_DISTINCT("the table", "its column or columns", "their values"),
  EXPECT_RATE("the statements a second"),
  EXPECT_PRICE("the name in sys.prices", "the amount");

  private final ImmutableList<String> parameters;

  Procedure(String... parameters) {
    this.parameters = ImmutableList.copyOf(parameters);
  }

  public List<String> parameters() {
    return parameters;
  }

  static Procedure named(List<String> name, int arguments) {
    String written = String.join(".", name);
    Procedure procedure = Names.find(List.of(values()), Procedure::toString, written);
    if (procedure == null) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "There is no procedure %s. There are %s."
              .formatted(written, Joiner.on(", ").join(values())));
    } else if (arguments != procedure.parameters.size()) {
      throw ErrorCode.NO_SUCH_FUNCTION.error(
          procedure
              + " takes "
              + switch (procedure.parameters.size()) {
                case 0 -> "no arguments.";
                case 1 -> "one argument: " + procedure.parameters.get(0) + ".";
                default ->
                    procedure.parameters.size()
                        + " arguments: "
                        + String.join(", ", procedure.parameters)
                        + ".";
              });
    }
    return procedure;
  }

  @Override
  public String toString() {
    return "sys." + name().toLowerCase(Locale.ROOT);
  }
}
