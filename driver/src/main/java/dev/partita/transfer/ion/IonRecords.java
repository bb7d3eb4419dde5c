package dev.partita.transfer.ion;

import com.amazon.ion.IonException;
import com.amazon.ion.IonReader;
import com.amazon.ion.IonType;
import com.amazon.ion.TextSpan;
import com.amazon.ion.system.IonReaderBuilder;
import com.amazon.ion.util.Spans;
import com.google.common.base.Throwables;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Binary;
import dev.partita.store.item.Bool;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Null;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.Text;
import dev.partita.store.item.TypeTag;
import dev.partita.store.item.Value;
import dev.partita.transfer.source.FileRecord;
import dev.partita.transfer.source.ImportSource;
import dev.partita.transfer.source.InputFile;
import dev.partita.transfer.source.RecordReader;
import dev.partita.transfer.value.LenientDynamoJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads Ion text: {@code $ion_1_0 {Item:{id:"a",tags:$dynamodb_SS::["x"]}}} for each item. */
public final class IonRecords extends RecordReader {
  /** Room for an item's 32 levels, and its wrappers. */
  private static final int MOST_LEVELS = 40;

  private static final Pattern SET = Pattern.compile("\\$dynamodb_[SNB]S");

  private final IonReader ion;

  private IonRecords(InputFile file) throws IOException {
    super(file);
    ion = IonReaderBuilder.standard().build(text);
  }

  public static ImportSource source(InputFile file) {
    return ImportSource.ofRows(file, expected -> new IonRecords(file));
  }

  @Override
  protected @Nullable FileRecord read() {
    text.allow(InputFile.RECORD_CHARACTERS);
    try {
      if (ion.next() == null) {
        return null;
      }
      line = Spans.currentSpan(TextSpan.class, ion).getStartLine();
      if (!(value() instanceof MapValue struct)) {
        throw ErrorCode.BAD_VALUE.error("This is not an item. Write each as {Item:{id:\"a\"}}.");
      }
      Map<String, Value> fields = struct.entries();
      if (fields.size() == 1 && fields.get("Record") instanceof MapValue change) {
        return FileRecord.change(change.entries(), part -> ((MapValue) part).entries());
      }
      return FileRecord.item(
          null,
          fields.size() == 1 && fields.get("Item") instanceof MapValue item
              ? item.entries()
              : fields);
    } catch (IonException e) {
      if (Throwables.getRootCause(e) instanceof IOException) {
        throw e;
      }
      throw ErrorCode.BAD_VALUE.error(
          "This is not valid Ion text (%s). Correct or remove it.".formatted(e.getMessage()), e);
    }
  }

  private Value value() {
    if (ion.isNullValue()) {
      return Null.NULL;
    }
    return switch (ion.getType()) {
      case BOOL -> Bool.of(ion.booleanValue());
      case INT -> number(ion.bigIntegerValue());
      case DECIMAL -> number(ion.bigDecimalValue());
      case FLOAT -> number(ion.doubleValue());
      case STRING, SYMBOL -> new Text(ion.stringValue());
      case TIMESTAMP -> new Text(ion.timestampValue().toString());
      case BLOB, CLOB -> Binary.of(ion.newBytes());
      default -> container();
    };
  }

  private static Value number(Number number) {
    return LenientDynamoJson.READER.decode(TypeTag.N, new Text(number.toString()));
  }

  private Value container() {
    if (ion.getDepth() > MOST_LEVELS) {
      throw ErrorCode.LIMIT.error("This item is nested too deeply. Flatten it.");
    }
    boolean isStruct = ion.getType() == IonType.STRUCT;
    boolean isSet = Stream.of(ion.getTypeAnnotations()).anyMatch(SET.asMatchPredicate());
    Map<String, Value> fields = new LinkedHashMap<>();
    List<Value> elements = new ArrayList<>();
    ion.stepIn();
    while (ion.next() != null) {
      String name = ion.getFieldName();
      if (!isStruct) {
        elements.add(value());
      } else if (fields.put(name, value()) != null) {
        throw ErrorCode.BAD_VALUE.error("This item gives " + name + " twice. Give it once.");
      }
    }
    ion.stepOut();
    if (isSet && !elements.stream().allMatch(Scalar.class::isInstance)) {
      throw ErrorCode.BAD_VALUE.error("A set holds only text, numbers or binary. Make it a list.");
    }
    return isStruct
        ? new MapValue(fields)
        : isSet
            ? new SetValue(elements.stream().map(Scalar.class::cast).toList())
            : new ListValue(elements);
  }
}
