package dev.partita.transfer.json;

import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.MapValue;
import dev.partita.transfer.source.FileRecord;
import dev.partita.transfer.source.InputFile;
import org.jspecify.annotations.Nullable;

/**
 * An array for each table: of puts in the request of batch-write-item, or of items in the reply of
 * batch-get-item.
 *
 * @param wrapper the field that holds the tables, or null if they are at the top
 */
record TableBatches(InputFile file, @Nullable String wrapper) implements JsonRecords.Layout {
  static final String REQUEST = "RequestItems";
  static final String REPLY = "Responses";

  @Override
  public boolean isRow(JsonStreamContext container, JsonToken token) {
    int at = container.getNestingDepth();
    int depth = wrapper == null ? 1 : 2;
    String field = at == 0 ? null : JsonRecords.ancestor(container, 1).getCurrentName();
    if (wrapper != null && field != null && !field.equals(wrapper)) {
      if (at == 2 && field.equals("UnprocessedKeys")) {
        file.warn(0, "The reply has UnprocessedKeys, whose items are not in this file.");
      }
      return false;
    } else if (at <= depth
        && token != (at == depth ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)) {
      throw ErrorCode.BAD_VALUE.error(
          "The file starts as a batch-write request or a batch-get reply, and this is not part of one. Give each table an array of "
              + SavedRequest.PUT
              + "s.");
    }
    return at > depth;
  }

  @Override
  public FileRecord entry(JsonStreamContext container, MapValue json) {
    String table = container.getParent().getCurrentName();
    return REPLY.equals(wrapper) ? JsonRows.itemOf(table, json) : SavedRequest.put(table, json);
  }
}
