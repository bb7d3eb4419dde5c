package dev.partita.transfer.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.google.common.base.Ascii;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Value;
import dev.partita.store.json.Json;
import dev.partita.transfer.source.FileRecord;
import dev.partita.transfer.source.InputFile;
import dev.partita.transfer.source.RecordReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Streams through JSON, and holds in memory only the values that its layout takes for rows. */
public final class JsonRecords extends RecordReader {
  /** DynamoDB JSON spends two levels on each of an item's 32, and has wrappers of its own. */
  static final int MOST_LEVELS = 100;

  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(MOST_LEVELS).build())
          .build();

  /** Where one kind of file keeps its rows. */
  interface Layout {
    /** Whether the value that starts with {@code token}, inside {@code container}, is a row. */
    boolean isRow(JsonStreamContext container, JsonToken token);

    /** The row, or null to pass over it. */
    @Nullable FileRecord entry(JsonStreamContext container, MapValue json);

    default void end() {}
  }

  private final JsonParser parser;
  private final Layout layout;

  JsonRecords(InputFile file, Layout layout) throws IOException {
    super(file);
    this.parser = FACTORY.createParser(text);
    this.layout = layout;
  }

  @Override
  protected @Nullable FileRecord read() throws IOException {
    while (true) {
      text.allow(InputFile.RECORD_CHARACTERS);
      line = 0;
      JsonToken token = parser.nextToken();
      if (token == null) {
        layout.end();
        return null;
      }
      line = parser.currentTokenLocation().getLineNr();
      JsonStreamContext container = container(parser);
      if ((token.isStructStart() || token.isScalarValue()) && layout.isRow(container, token)) {
        Value value = Json.read(parser);
        if (!(value instanceof MapValue json)) {
          throw ErrorCode.BAD_VALUE.error(
              Ascii.truncate(Json.write(value), 60, "...")
                  + " is not a row. Write each as an object, such as {\"id\": 1}.");
        }
        FileRecord entry = layout.entry(container, json);
        if (entry != null) {
          return entry;
        }
      }
    }
  }

  /** What holds the value at which the parser stands. */
  static JsonStreamContext container(JsonParser parser) {
    JsonStreamContext context = parser.getParsingContext();
    return parser.currentToken().isStructStart() ? context.getParent() : context;
  }

  static JsonStreamContext ancestor(JsonStreamContext context, int depth) {
    return context.getNestingDepth() <= depth ? context : ancestor(context.getParent(), depth);
  }
}
