package dev.partita.store.dynamodb;

import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Binary;
import dev.partita.store.item.Bool;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Null;
import dev.partita.store.item.Num;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.table.TableDef;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ScalarAttributeType;

/** Items and values in the SDK's form, and back. */
final class AttributeValues {
  static final ImmutableBiMap<Scalar.Kind, ScalarAttributeType> KEY_TYPES =
      ImmutableBiMap.of(
          Scalar.Kind.STRING,
          ScalarAttributeType.S,
          Scalar.Kind.NUMBER,
          ScalarAttributeType.N,
          Scalar.Kind.BINARY,
          ScalarAttributeType.B);

  private AttributeValues() {}

  static Map<String, AttributeValue> encode(Item item) {
    return encode(item.toMap());
  }

  static Map<String, AttributeValue> encode(TableDef table, Key key) {
    return encode(table.key().toItem(key));
  }

  static AttributeValue encode(Value value) {
    if (value instanceof Text text) {
      Text.sizeOf(text.value()); // Refuses text that would be changed on its way into UTF-8.
      return AttributeValue.fromS(text.value());
    }
    if (value instanceof Num number) {
      return AttributeValue.fromN(number.toString());
    }
    if (value instanceof Binary binary) {
      return AttributeValue.fromB(SdkBytes.fromByteArrayUnsafe(binary.toByteArray()));
    }
    if (value instanceof Bool) {
      return AttributeValue.fromBool(value == Bool.TRUE);
    }
    if (value instanceof ListValue list) {
      return AttributeValue.fromL(Lists.transform(list.elements(), AttributeValues::encode));
    }
    if (value instanceof MapValue map) {
      return AttributeValue.fromM(encode(map.entries()));
    }
    if (value instanceof SetValue set) {
      List<AttributeValue> members = Lists.transform(set.members(), AttributeValues::encode);
      return switch (set.kind()) {
        case STRING -> AttributeValue.fromSs(Lists.transform(members, AttributeValue::s));
        case NUMBER -> AttributeValue.fromNs(Lists.transform(members, AttributeValue::n));
        case BINARY -> AttributeValue.fromBs(Lists.transform(members, AttributeValue::b));
      };
    }
    return AttributeValue.fromNul(true);
  }

  private static Map<String, AttributeValue> encode(Map<String, Value> entries) {
    return Maps.transformValues(entries, AttributeValues::encode);
  }

  /** At least the length of a value's JSON, which can be several times its stored size. */
  static long wireBytes(Value value) {
    long content = 0;
    if (value instanceof Text text) {
      content = wireBytes(text.value());
    } else if (value instanceof Num number) {
      content = number.toString().length();
    } else if (value instanceof Binary binary) {
      content = (binary.size() + 2L) / 3 * 4;
    } else if (value instanceof ListValue list) {
      content = list.elements().stream().mapToLong(AttributeValues::wireBytes).sum();
    } else if (value instanceof SetValue set) {
      content = set.members().stream().mapToLong(AttributeValues::wireBytes).sum();
    } else if (value instanceof MapValue map) {
      content = wireBytes(map.entries());
    }
    return "{'BOOL':false},".length() + content;
  }

  static long wireBytes(Map<String, Value> entries) {
    return entries.entrySet().stream()
        .mapToLong(
            entry -> wireBytes(entry.getKey()) + "'':".length() + wireBytes(entry.getValue()))
        .sum();
  }

  /** An escape takes six bytes. */
  private static long wireBytes(String text) {
    return text.chars()
        .mapToLong(c -> c < ' ' || c > '~' ? 6 : c == '"' || c == '\\' ? 2 : 1)
        .sum();
  }

  /** Null for no attributes, which is how the SDK says that there is no item. */
  static @Nullable Item find(Map<String, AttributeValue> attributes) {
    return attributes.isEmpty() ? null : item(attributes);
  }

  static Item item(Map<String, AttributeValue> attributes) {
    return Item.of(decode(attributes));
  }

  private static Map<String, Value> decode(Map<String, AttributeValue> entries) {
    return Maps.transformValues(entries, AttributeValues::decode);
  }

  private static Value decode(AttributeValue value) {
    return switch (value.type()) {
      case S -> new Text(value.s());
      case N -> number(value.n());
      case B -> binary(value.b());
      case BOOL -> Bool.of(value.bool());
      case NUL -> Null.NULL;
      case L -> new ListValue(Lists.transform(value.l(), AttributeValues::decode));
      case M -> new MapValue(decode(value.m()));
      case SS -> new SetValue(Lists.transform(value.ss(), Text::new));
      case NS -> new SetValue(Lists.transform(value.ns(), AttributeValues::number));
      case BS -> new SetValue(Lists.transform(value.bs(), AttributeValues::binary));
      case UNKNOWN_TO_SDK_VERSION ->
          throw ErrorCode.NOT_SUPPORTED.error(
              "An item holds a type of value that this version does not know. Upgrade Partita.");
    };
  }

  private static Num number(String digits) {
    return Num.of(new BigDecimal(digits));
  }

  private static Binary binary(SdkBytes bytes) {
    return Binary.of(bytes.asByteArrayUnsafe());
  }
}
