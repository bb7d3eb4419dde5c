package dev.partita.sql.function;

import dev.partita.store.error.PartitaException;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An SQL/JSON path of fields, positions and wildcards, such as {@code $.actors[0].name}. */
final class JsonPath {
  private static final Pattern START = Pattern.compile("\\s*(?:(?i:(strict)|lax)\\s+)?\\$");
  private static final Pattern STEP =
      Pattern.compile(
          "\\G\\s*(?:\\.(?:(?<name>[\\p{L}\\d_$]++|\\*)|(?<quoted>\"(?:[^\"\\\\]++|\\\\.)*+\"))|\\[\\s*(?<index>\\d{1,9}|\\*|last)\\s*])\\s*");

  /** A field or an element; a null {@code which} means all of them. */
  private record Step(boolean element, @Nullable String which) {}

  private final List<Step> steps = new ArrayList<>();
  private final boolean strict;

  JsonPath(String text) {
    Matcher start = START.matcher(text);
    if (!start.lookingAt()) {
      throw unreadable(text);
    }
    strict = start.group(1) != null;
    String rest = text.substring(start.end()).strip();
    int end = 0;
    for (Matcher step = STEP.matcher(rest); step.find(); end = step.end()) {
      boolean element = step.group("index") != null;
      String word = step.group(element ? "index" : "name");
      steps.add(
          new Step(
              element,
              word == null
                  ? ((Text) Json.parse(step.group("quoted"))).value()
                  : word.equals("*") ? null : word));
    }
    if (end < rest.length()) {
      throw unreadable(text);
    }
  }

  private static PartitaException unreadable(String text) {
    return FunctionArguments.refuse(
        "A JSON path",
        text,
        "Write it like '$.actors[0].name', with * for any field or element, and no filters.");
  }

  /** The values that the path finds. A strict one fails where a step finds nothing. */
  List<Value> in(Value document) {
    List<Value> found = List.of(document);
    for (Step step : steps) {
      List<Value> next = new ArrayList<>();
      for (Value value : found) {
        List<Value> children =
            step.element ? elements(value, step.which) : fields(value, step.which);
        if (strict && step.which != null && children.isEmpty()) {
          throw FunctionArguments.refuse(
              "A strict path", value, "It has no " + step.which + ". Use a lax path.");
        }
        next.addAll(children);
      }
      found = next;
    }
    return found;
  }

  /** A lax path takes any value for an array of one. */
  private List<Value> elements(Value value, @Nullable String which) {
    List<Value> all = JsonFunctions.elements(value).orElse(strict ? List.of() : List.of(value));
    if (which == null) {
      return all;
    }
    int at = which.equals("last") ? all.size() - 1 : Integer.parseInt(which);
    return at >= 0 && at < all.size() ? List.of(all.get(at)) : List.of();
  }

  /** A lax path looks for a field in each element of an array. */
  private List<Value> fields(Value value, @Nullable String which) {
    return (strict ? List.of(value) : elements(value, null))
        .stream()
            .filter(MapValue.class::isInstance)
            .map(each -> ((MapValue) each).entries())
            .flatMap(
                entries ->
                    which == null
                        ? entries.values().stream()
                        : Stream.ofNullable(entries.get(which)))
            .toList();
  }
}
