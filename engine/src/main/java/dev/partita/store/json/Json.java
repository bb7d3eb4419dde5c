package dev.partita.store.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Binary;
import dev.partita.store.item.Bool;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Null;
import dev.partita.store.item.Num;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Stored values as JSON text. Numbers are exact; a set is written as an array, binary as Base64.
 */
public final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  private Json() {}

  public static Value parse(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      parser.nextToken();
      Value value = read(parser);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "There is more after the first value");
      }
      return value;
    } catch (StreamConstraintsException e) {
      throw tooLarge(e);
    } catch (JsonProcessingException e) {
      throw ErrorCode.BAD_CAST.error(
          "Cannot read %s as JSON. %s. A JSON string needs double quotes."
              .formatted(Text.brief(new Text(text).toString()), e.getOriginalMessage()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static PartitaException tooLarge(StreamConstraintsException cause) {
    return ErrorCode.LIMIT.error(
        "JSON is too deep or too long. The store holds %d levels: flatten or shorten it."
            .formatted(Value.MOST_LEVELS),
        cause);
  }

  /** The value that starts at the parser's current token. */
  public static Value read(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == null) {
      throw new JsonParseException(parser, "It is empty");
    }
    return switch (token) {
      case START_OBJECT -> {
        Map<String, Value> entries = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String name = parser.currentName();
          parser.nextToken();
          entries.put(name, read(parser));
        }
        yield new MapValue(entries);
      }
      case START_ARRAY -> {
        List<Value> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(read(parser));
        }
        yield new ListValue(elements);
      }
      case VALUE_STRING -> new Text(parser.getText());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Num.of(parser.getDecimalValue());
      case VALUE_TRUE, VALUE_FALSE -> Bool.of(parser.getBooleanValue());
      default -> Null.NULL;
    };
  }

  public static String write(Value value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(value, out);
    } catch (StreamConstraintsException e) {
      throw tooLarge(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  public static void write(Value value, JsonGenerator out) throws IOException {
    if (value instanceof MapValue map) {
      out.writeStartObject();
      for (Map.Entry<String, Value> entry : map.entries().entrySet()) {
        out.writeFieldName(entry.getKey());
        write(entry.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof ListValue list) {
      writeArray(list.elements(), out);
    } else if (value instanceof SetValue set) {
      writeArray(set.members(), out);
    } else if (value instanceof Text text) {
      out.writeString(text.value());
    } else if (value instanceof Num number) {
      out.writeNumber(number.toString());
    } else if (value instanceof Binary binary) {
      out.writeBinary(binary.toByteArray());
    } else if (value instanceof Bool) {
      out.writeBoolean(value == Bool.TRUE);
    } else {
      out.writeNull();
    }
  }

  private static void writeArray(List<? extends Value> values, JsonGenerator out)
      throws IOException {
    out.writeStartArray();
    for (Value value : values) {
      write(value, out);
    }
    out.writeEndArray();
  }
}
