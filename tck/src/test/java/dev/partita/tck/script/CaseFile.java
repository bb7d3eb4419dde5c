package dev.partita.tck.script;

import dev.partita.tck.Need;
import dev.partita.tck.TestStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file of cases, and the set-ups that they share. */
record CaseFile(List<Case> cases, Map<String, List<Step>> setups) {
  private static final Pattern DIRECTIVE =
      Pattern.compile("-- *(?:\\[(no )?([a-z ]+)] *)?([a-z]+) *(?::(.*))?");
  private static final Pattern ROW = Pattern.compile("-- *\\|(.*)");
  private static final Pattern TRAILING = Pattern.compile(";\\s*" + DIRECTIVE + "$");
  private static final Set<String> CONTROLS =
      Set.of(
          "use",
          "needs",
          "properties",
          "connection",
          "autocommit",
          "commit",
          "rollback",
          "maxrows");
  private static final Set<String> CHECKS =
      Set.of(
          "skip",
          "params",
          "repeat",
          "rows",
          "unordered",
          "columns",
          "types",
          "count",
          "contains",
          "lacks",
          "error",
          "warning",
          "cost");

  /** Steps that run on a fresh database. */
  record Case(String title, Directive.Place place, List<Step> steps) {
    /** Its name in the lists of skips, which stays when lines move. */
    String name() {
      return place.file() + ": " + title;
    }
  }

  /**
   * Fails on any line that it would otherwise have to pass over, so that a misspelt check cannot
   * pass.
   */
  static CaseFile parse(String file, List<String> lines) {
    CaseFile parsed = new CaseFile(new ArrayList<>(), new HashMap<>());
    List<Step> steps = null;
    Directive last = null;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).strip();
      Directive.Place place = new Directive.Place(file, i + 1);
      Matcher row = ROW.matcher(line);
      Matcher comment = DIRECTIVE.matcher(line);
      if (row.matches()) {
        if (last == null || !Set.of("rows", "unordered").contains(last.name())) {
          throw place.failure("a row must follow rows: or unordered:");
        }
        last.rows().add(Cells.split(row.group(1), '|'));
      } else if (comment.matches()) {
        if (comment.group(2) != null && Set.of("case", "setup").contains(comment.group(3))) {
          throw place.failure("to leave a store out of a case or a set-up, put needs: under it");
        }
        last =
            new Directive(
                place,
                comment.group(3),
                Objects.toString(comment.group(4), "").strip(),
                new ArrayList<>(),
                stores(comment.group(2), comment.group(1) == null));
        steps = parsed.add(last, steps);
      } else if (!line.isEmpty() && !line.startsWith("--")) {
        int first = i;
        while (!lines.get(i).strip().endsWith(";")) {
          if (TRAILING.matcher(lines.get(i)).find()) {
            throw new Directive.Place(file, i + 1).failure("a directive needs a line of its own");
          } else if (++i == lines.size() || DIRECTIVE.matcher(lines.get(i).strip()).matches()) {
            throw place.failure("the statement does not end with a semicolon");
          }
        }
        last =
            new Directive(
                place,
                Step.SQL,
                String.join("\n", lines.subList(first, i + 1)),
                List.of(),
                store -> true);
        steps = parsed.add(last, steps);
      }
    }
    return parsed;
  }

  private static Predicate<TestStore> stores(@Nullable String name, boolean having) {
    if (name == null) {
      return store -> true;
    }
    Need need = Need.named(name);
    return store -> store.has(need) == having;
  }

  private static boolean cannotFail(Directive check) {
    return switch (check.name()) {
      case "contains" -> Cells.split(check.text(), '|').contains("");
      case "repeat" -> !check.text().matches("[1-9]\\d*");
      default -> false;
    };
  }

  /** Adds a directive, and gives the steps that the next one belongs to. */
  private List<Step> add(Directive directive, @Nullable List<Step> steps) {
    String name = directive.name();
    if (name.equals("case") || name.equals("setup")) {
      List<Step> fresh = new ArrayList<>();
      if (name.equals("case")) {
        cases.add(new Case(directive.text(), directive.place(), fresh));
      } else if (setups.put(directive.text(), fresh) != null) {
        throw directive.place().failure("there is already a set-up " + directive.text());
      }
      return fresh;
    } else if (steps == null) {
      throw directive.place().failure("start with case: or setup:");
    } else if (name.equals(Step.SQL) || CONTROLS.contains(name)) {
      steps.add(new Step(directive, new ArrayList<>()));
    } else if (!CHECKS.contains(name)) {
      throw directive
          .place()
          .failure("there is no directive " + name + "; start a comment with a capital");
    } else if (cannotFail(directive)) {
      throw directive.place().failure("this would check nothing");
    } else if (steps.isEmpty()) {
      throw directive.place().failure(name + ": must follow a statement");
    } else {
      steps.get(steps.size() - 1).checks().add(directive);
    }
    return steps;
  }
}
