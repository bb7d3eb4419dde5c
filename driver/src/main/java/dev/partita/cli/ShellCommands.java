package dev.partita.cli;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the shell takes beside SQL, each on a line by itself: {@code help}, and psql's commonest.
 */
final class ShellCommands {
  private static final Pattern COMMAND =
      Pattern.compile(
          "(?i)\\s*(?:(quit|exit|help|\\?)|(\\\\(?:\\w+|\\?))\\+?(?:[ \\t]+([^;\\n]*?))?)\\s*;?\\s*");

  private static final String HELP =
      """
      SQL may span lines, and runs at its semicolon.
        SHOW TABLES;              or \\dt       the tables and views
        DESCRIBE name;            or \\d name   the columns, types and keys of one
        SHOW INDEXES FROM name;   or \\di name  its indexes
        SHOW CREATE TABLE name;                its whole definition
        EXPLAIN SELECT ...;                    how a query would read, without running it
        SELECT * FROM sys.statements;          what each statement has cost so far
        SELECT * FROM sys.advice;              the indexes and changes that would cost less
        SET scanPolicy = warn;                 allow large scans on this connection
        BEGIN; ... COMMIT;                     a transaction
      Commands need no semicolon.
        \\x [on|off|auto]   a line for each value; with auto, only when a table would wrap
        help, \\?           this text
        quit, \\q, Ctrl-D   leave
      Tab completes, Up and Ctrl-R recall, and Ctrl-C cancels.""";

  private final StatementRunner runner;
  private final IntSupplier screenWidth;

  /** What {@code --format} gave, which {@code \\x off} goes back to. */
  private final Format horizontal;

  /** Whether every result is vertical, none is, or those that would wrap. */
  private String vertical;

  ShellCommands(StatementRunner runner, IntSupplier screenWidth) {
    this.runner = runner;
    this.screenWidth = screenWidth;
    boolean asked = runner.format() == Format.VERTICAL;
    this.horizontal = asked ? Format.TABLE : runner.format();
    this.vertical = asked ? "on" : "auto";
  }

  static boolean isCommand(String text) {
    return COMMAND.matcher(text).matches();
  }

  /** Runs a command or SQL, and gives false to leave. */
  boolean run(String text) throws SQLException, IOException {
    Matcher command = COMMAND.matcher(text);
    if (!command.matches()) {
      runSql(text);
      return true;
    }
    String name = Ascii.toLowerCase(Objects.requireNonNullElse(command.group(1), command.group(2)));
    String argument = Strings.nullToEmpty(command.group(3)).strip();
    switch (name) {
      case "quit", "exit", "\\q" -> {
        return false;
      }
      case "help", "?", "\\?", "\\h" -> StandardStreams.note(HELP);
      case "\\d", "\\dt" -> runSql(argument.isEmpty() ? "SHOW TABLES" : "DESCRIBE " + argument);
      case "\\di" ->
          runSql(
              argument.isEmpty() ? "SELECT * FROM sys.indexes" : "SHOW INDEXES FROM " + argument);
      case "\\x" -> setVertical(Ascii.toLowerCase(argument));
      default ->
          StandardStreams.note(
              "There is no command " + name + ". Type help for those that there are.");
    }
    return true;
  }

  private void setVertical(String mode) {
    if (!List.of("", "on", "off", "auto").contains(mode)) {
      StandardStreams.note("\\x takes on, off or auto.");
      return;
    }
    vertical = !mode.isEmpty() ? mode : vertical.equals("on") ? "off" : "on";
    StandardStreams.note("Vertical display is " + vertical + ".");
  }

  private void runSql(String sql) throws SQLException, IOException {
    runner.display(
        vertical.equals("on") ? Format.VERTICAL : horizontal,
        vertical.equals("auto") ? screenWidth.getAsInt() : 0);
    runner.runScript(sql, null, null);
  }
}
