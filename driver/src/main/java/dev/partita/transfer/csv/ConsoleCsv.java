package dev.partita.transfer.csv;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.Text;
import dev.partita.store.item.TypeTag;
import dev.partita.store.item.Value;
import dev.partita.store.json.Json;
import dev.partita.transfer.source.FileRecord;
import dev.partita.transfer.value.FileValue;
import dev.partita.transfer.value.LenientDynamoJson;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The DynamoDB console's CSV. Its older form has types in the header, as {@code id (S)}; the newer
 * has none. Both write a set in braces, and a list or a map as DynamoDB JSON.
 */
record ConsoleCsv(List<String> headings, List<String> named) implements CsvReader.Form {
  private static final Pattern TYPED = Pattern.compile("(.+) \\((S|N|B|SS|NS|BS|L|M|BOOL|NULL)\\)");

  /** A unit, as in "Force (N)", is no type; and someone may have added a column of notes. */
  static boolean isTyped(List<String> headings) {
    return headings.stream().filter(TYPED.asMatchPredicate()).count() * 2 > headings.size()
        && TYPED.matcher(headings.get(0)).matches();
  }

  static String withoutType(String heading) {
    Matcher typed = TYPED.matcher(heading.strip());
    return typed.matches() ? typed.group(1) : heading.strip();
  }

  @Override
  public List<String> columns() {
    return named.stream().map(ConsoleCsv::withoutType).distinct().toList();
  }

  @Override
  public FileRecord entry(
      List<CsvRecords.Token> tokens, IntFunction<FileValue.@Nullable Cell> cells) {
    Map<String, Value> attributes = new LinkedHashMap<>();
    for (int i = 0; i < headings.size(); i++) {
      FileValue.Cell cell = cells.apply(i);
      if (cell == null) {
        continue;
      }
      Matcher typed = TYPED.matcher(headings.get(i));
      try {
        Value value = value(typed.matches() ? typed.group(2) : "S", cell.text());
        if (attributes.put(withoutType(headings.get(i)), value) != null) {
          throw ErrorCode.BAD_VALUE.error("The row has a value of another type too. Keep one.");
        }
      } catch (PartitaException e) {
        throw e.at("Column " + headings.get(i));
      }
    }
    return FileRecord.item(null, attributes);
  }

  private static Value value(String tag, String text) {
    return LenientDynamoJson.READER.decode(
        TypeTag.valueOf(tag),
        switch (tag) {
          case "L", "M" -> Json.parse(text);
          case "SS" -> Json.parse("[" + members(text) + "]");
          case "NS", "BS" ->
              new ListValue(
                  Splitter.on(',')
                      .trimResults(CharMatcher.whitespace().or(CharMatcher.is('"')))
                      .splitToStream(members(text))
                      .<Value>map(Text::new)
                      .toList());
          default -> new Text(text);
        });
  }

  private static String members(String text) {
    String set = text.strip();
    if (!set.startsWith("{") || !set.endsWith("}")) {
      throw ErrorCode.BAD_VALUE.error(
          Texts.brief(text) + " is not a set. Write its members in braces, as { 1, 2 }.");
    }
    return set.substring(1, set.length() - 1);
  }

  /** The list, map or set in a cell of the newer form, or null when it holds none. */
  static @Nullable Value untypedCollection(String text) {
    for (String tag : text.startsWith("[") ? List.of("L") : List.of("M", "SS", "NS")) {
      try {
        return value(tag, text);
      } catch (PartitaException notOfThisType) {
        // The next may fit.
      }
    }
    return null;
  }
}
