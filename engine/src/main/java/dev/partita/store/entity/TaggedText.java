package dev.partita.store.entity;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Binary;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.json.Json;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Any value as text that says what it is, for when no column's type does. */
final class TaggedText {
  static final String PREFIX = "partita1:";

  private TaggedText() {}

  static String write(Value value) {
    return PREFIX + Json.write(tagged(value));
  }

  /** Null unless {@link #write} gives exactly this text. */
  static @Nullable Value read(String text) {
    if (!text.startsWith(PREFIX)) {
      return null;
    }
    try {
      Value value = untagged(Json.parse(text.substring(PREFIX.length())));
      return write(value).equals(text) ? value : null;
    } catch (PartitaException | IllegalArgumentException notOurs) {
      return null;
    }
  }

  /** JSON lacks binaries and sets. They become objects of one field, and so maps must too. */
  private static Value tagged(Value value) {
    if (value instanceof MapValue map) {
      return tag("map", new MapValue(Maps.transformValues(map.entries(), TaggedText::tagged)));
    } else if (value instanceof ListValue list) {
      return new ListValue(Lists.transform(list.elements(), TaggedText::tagged));
    } else if (value instanceof SetValue set) {
      return tag("set", new ListValue(Lists.transform(set.members(), TaggedText::tagged)));
    }
    return value instanceof Binary ? tag("binary", value) : value;
  }

  private static Value tag(String name, Value value) {
    return new MapValue(Map.of(name, value));
  }

  private static Value untagged(Value value) {
    if (value instanceof ListValue list) {
      return new ListValue(Lists.transform(list.elements(), TaggedText::untagged));
    }
    Map<String, Value> tags = value instanceof MapValue map ? map.entries() : Map.of();
    if (tags.get("map") instanceof MapValue map) {
      return new MapValue(Maps.transformValues(map.entries(), TaggedText::untagged));
    } else if (tags.get("set") instanceof ListValue members) {
      return set(untagged(members));
    }
    return tags.get("binary") instanceof Text text ? binary(text) : value;
  }

  /** The set of those elements of a list that can be members. */
  static SetValue set(Value list) {
    List<Value> elements = list instanceof ListValue some ? some.elements() : List.of();
    return new SetValue(Lists.newArrayList(Iterables.filter(elements, Scalar.class)));
  }

  static Binary binary(Text base64) {
    return Binary.of(Base64.getDecoder().decode(base64.value()));
  }
}
