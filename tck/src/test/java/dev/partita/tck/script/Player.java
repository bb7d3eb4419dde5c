package dev.partita.tck.script;

import dev.partita.tck.Need;
import dev.partita.tck.TestDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.opentest4j.TestAbortedException;

/** Plays one case against one database. */
final class Player {
  private static final int LONGEST_MESSAGE = 3000;

  private final TestDatabase database;
  private final Map<String, List<Step>> setups;
  private final Map<String, Connection> connections = new HashMap<>();
  private String current = "main";
  private String properties = "";
  private int maxRows;
  private int reruns;

  Player(TestDatabase database, Map<String, List<Step>> setups) {
    this.database = database;
    this.setups = setups;
  }

  /** How many statements have been run again as NON_ATOMIC. */
  int reruns() {
    return reruns;
  }

  void play(List<Step> steps) {
    for (Step step : steps.stream().flatMap(each -> each.on(database.store()).stream()).toList()) {
      try {
        int times =
            step.all("repeat")
                .mapToInt(repeat -> Integer.parseInt(repeat.text()))
                .findFirst()
                .orElse(1);
        for (int i = 0; i < times; i++) {
          verify(step, answer(step, i), i == times - 1);
        }
      } catch (TestAbortedException e) {
        throw e;
      } catch (SQLException | RuntimeException e) {
        throw new AssertionError(step.action().place() + ": " + e, e);
      }
    }
  }

  private Answer answer(Step step, int counter) {
    try {
      if (step.action().name().equals(Step.SQL)) {
        return execute(step, counter);
      }
      control(step.action());
      return Answer.DONE;
    } catch (SQLException e) {
      return Answer.failed(e);
    }
  }

  private void verify(Step step, Answer answer, boolean lastTime) throws SQLException {
    Directive action = step.action();
    String subject =
        "\n  in " + clip(action.name().equals(Step.SQL) ? action.text() : action.name());
    if (answer.error() != null && (!lastTime || step.all("error").findAny().isEmpty())) {
      throw new AssertionError(
          action.place() + ": " + Checks.describe(answer.error()) + subject, answer.error());
    }
    for (Directive check : lastTime ? step.checks() : List.<Directive>of()) {
      Optional<String> found = Checks.mismatch(check, answer, connection());
      if (found.isPresent()) {
        String wanted =
            (check.name() + ": " + check.text() + (check.rows().isEmpty() ? "" : check.rows()))
                .strip();
        throw new AssertionError(
            check.place()
                + ": expected "
                + clip(wanted)
                + "\n  but found "
                + clip(found.get())
                + subject,
            answer.error());
      }
    }
  }

  private static String clip(String text) {
    return text.length() <= LONGEST_MESSAGE ? text : text.substring(0, LONGEST_MESSAGE) + "...";
  }

  /**
   * One that the store refuses for its many partitions, and that should succeed, is run again as
   * NON_ATOMIC. The store's list of skips says how often a case may need that.
   */
  private Answer execute(Step step, int counter) throws SQLException {
    String sql = Cells.expand(step.action().text(), counter);
    try {
      return execute(step, sql, counter);
    } catch (SQLException e) {
      if (!Need.CROSS_PARTITION.isRefusedBy(e)
          || database.store().has(Need.CROSS_PARTITION)
          || !connection().getAutoCommit()
          || step.all("error").findAny().isPresent()) {
        throw e;
      }
      reruns++;
      return execute(
          step,
          sql.replaceFirst(
              "(?i)\\b(CREATE(?=.* AS SELECT)|INSERT|UPSERT|UPDATE|DELETE|MERGE)\\b",
              "$1 /*+ NON_ATOMIC */"),
          counter);
    }
  }

  private Answer execute(Step step, String sql, int counter) throws SQLException {
    Optional<Directive> parameters = step.all("params").findFirst();
    try (Statement statement =
        parameters.isPresent()
            ? connection().prepareStatement(sql)
            : connection().createStatement()) {
      statement.setMaxRows(maxRows);
      if (parameters.isPresent()) {
        PreparedStatement prepared = (PreparedStatement) statement;
        int index = 0;
        for (String cell : Cells.split(Cells.expand(parameters.get().text(), counter), '|')) {
          prepared.setObject(++index, Cells.parameter(cell));
        }
        prepared.execute();
      } else {
        statement.execute(sql);
      }
      return Answer.read(statement);
    }
  }

  private void control(Directive control) throws SQLException {
    String text = control.text();
    switch (control.name()) {
      case "use" -> {
        if (!setups.containsKey(text)) {
          throw control.place().failure("there is no set-up " + text);
        }
        play(setups.get(text));
      }
      case "properties" -> {
        properties = ";" + text;
        connections.put(current, database.connect(properties));
      }
      case "needs" ->
          Cells.split(text, ',').forEach(name -> database.store().assume(Need.named(name)));
      case "connection" -> current = text;
      case "autocommit" -> {
        if (!text.equals("on") && !text.equals("off")) {
          throw control.place().failure("autocommit is on or off");
        }
        connection().setAutoCommit(text.equals("on"));
      }
      case "commit" -> connection().commit();
      case "rollback" -> connection().rollback();
      case "maxrows" -> maxRows = Integer.parseInt(text);
      default -> throw new IllegalArgumentException(control.name());
    }
  }

  private Connection connection() throws SQLException {
    if (!connections.containsKey(current)) {
      connections.put(current, database.connect(properties));
    }
    return connections.get(current);
  }
}
