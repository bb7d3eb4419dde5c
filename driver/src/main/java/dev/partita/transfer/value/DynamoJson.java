package dev.partita.transfer.value;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Binary;
import dev.partita.store.item.Bool;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Null;
import dev.partita.store.item.Num;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.json.Json;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** DynamoDB's JSON, in which each value is tagged with its type: {@code {"N": "5"}}. */
public final class DynamoJson {
  private static final ImmutableSet<String> TAGS =
      ImmutableSet.of("S", "N", "B", "SS", "NS", "BS", "L", "M", "BOOL", "NULL");

  /**
   * Each spelling of a tag. Data Pipeline and EMR write the names of the Java SDK's fields: {@code
   * s}, {@code sS}, {@code bOOL}, and {@code nULL} or {@code nULLValue}.
   */
  private static final ImmutableMap<String, String> SPELLINGS =
      ImmutableMap.<String, String>builder()
          .putAll(Maps.uniqueIndex(TAGS, tag -> tag))
          .putAll(
              Maps.uniqueIndex(TAGS, tag -> Ascii.toLowerCase(tag.charAt(0)) + tag.substring(1)))
          .put("nULLValue", "NULL")
          .buildOrThrow();

  private DynamoJson() {}

  /** Whether this is a map, not empty, of tagged values alone. */
  public static boolean isItem(@Nullable Value json) {
    return json instanceof MapValue map
        && !map.entries().isEmpty()
        && map.entries().values().stream().allMatch(value -> tagOf(value) != null);
  }

  private static @Nullable String tagOf(Value json) {
    String name = json instanceof MapValue map ? onlyName(map) : null;
    return name == null ? null : SPELLINGS.get(name);
  }

  static @Nullable String onlyName(MapValue map) {
    return map.entries().size() == 1 ? map.entries().keySet().iterator().next() : null;
  }

  public static Map<String, Value> attributes(@Nullable Value json) {
    if (!(json instanceof MapValue map)) {
      throw malformed(json, "a map of attributes, such as {\"id\": {\"S\": \"a\"}}");
    }
    Map<String, Value> attributes = new LinkedHashMap<>();
    map.entries()
        .forEach(
            (name, value) -> {
              try {
                attributes.put(name, decode(value));
              } catch (PartitaException e) {
                throw e.at("Attribute " + Ascii.truncate(name, 60, "..."));
              }
            });
    return attributes;
  }

  private static Value decode(Value json) {
    String tag = tagOf(json);
    if (tag == null) {
      throw malformed(json, "one type and its value, such as {\"S\": \"a\"}");
    }
    return decode(tag, ((MapValue) json).entries().values().iterator().next());
  }

  public static Value decode(String tag, Value json) {
    return switch (tag) {
      case "S" -> new Text(text(json));
      case "N" ->
          json instanceof Num
              ? json
              : Num.of((BigDecimal) Casts.convert(text(json), SqlType.NUMBER));
      case "B" -> binary(text(json));
      case "BOOL" -> Bool.of((Boolean) Casts.convert(json, SqlType.BOOLEAN));
      case "NULL" -> Null.NULL;
      case "M" -> new MapValue(attributes(json));
      case "L" -> new ListValue(elements(json).map(DynamoJson::decode).toList());
      default ->
          new SetValue(
              elements(json).map(member -> (Scalar) decode(tag.substring(0, 1), member)).toList());
    };
  }

  public static Binary binary(String base64) {
    try {
      return Binary.of(Base64.getDecoder().decode(base64.strip()));
    } catch (IllegalArgumentException e) {
      throw ErrorCode.BAD_CAST.error(
          "Cannot read " + Texts.brief(base64) + " as binary. Write it in Base64.", e);
    }
  }

  private static String text(Value json) {
    if (json instanceof Text text) {
      return text.value();
    }
    throw malformed(json, "a string in double quotes");
  }

  private static Stream<Value> elements(Value json) {
    if (json instanceof ListValue list) {
      return list.elements().stream();
    }
    throw malformed(json, "an array");
  }

  private static PartitaException malformed(@Nullable Value json, String wanted) {
    return ErrorCode.BAD_VALUE.error(
        "In place of %s, DynamoDB JSON needs %s."
            .formatted(
                json == null ? "nothing" : Ascii.truncate(Json.write(json), 60, "..."), wanted));
  }

  public static MapValue encode(Map<String, Value> attributes) {
    return new MapValue(Maps.transformValues(attributes, DynamoJson::encode));
  }

  private static Value encode(Value value) {
    return new MapValue(Map.of(tag(value), content(value)));
  }

  static String tag(Value value) {
    if (value instanceof Scalar scalar) {
      return scalar.kind().name().substring(0, 1);
    } else if (value instanceof SetValue set) {
      return tag(set.members().get(0)) + "S";
    } else if (value instanceof Bool) {
      return "BOOL";
    }
    return value instanceof MapValue ? "M" : value instanceof ListValue ? "L" : "NULL";
  }

  private static Value content(Value value) {
    if (value instanceof Num) {
      return new Text(value.toString());
    } else if (value instanceof SetValue set) {
      return new ListValue(Lists.transform(set.members(), DynamoJson::content));
    } else if (value instanceof ListValue list) {
      return new ListValue(Lists.transform(list.elements(), DynamoJson::encode));
    } else if (value instanceof MapValue map) {
      return encode(map.entries());
    }
    return value == Null.NULL ? Bool.TRUE : value;
  }
}
