package dev.partita.store.embedded.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Preconditions;
import com.google.common.collect.ImmutableMap;
import dev.partita.store.item.Binary;
import dev.partita.store.item.Bool;
import dev.partita.store.item.Item;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Null;
import dev.partita.store.item.Num;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value as bytes: a tag, then what the tag calls for. */
final class ValueCodec {
  private static final int ABSENT = 0;
  private static final int NULL = 1;
  private static final int FALSE = 2;
  private static final int TRUE = 3;
  private static final int TEXT = 4;
  private static final int WHOLE = 5;
  private static final int DECIMAL = 6;
  private static final int BINARY = 7;
  private static final int LIST = 8;
  private static final int MAP = 9;
  private static final int SET = 10;

  /** Far past what an item may have, and well within any stack. */
  private static final int DEEPEST = 100;

  private ValueCodec() {}

  static void write(ByteWriter out, @Nullable Value value) {
    if (value instanceof Text text) {
      out.put(TEXT).putText(text.value());
    } else if (value instanceof Num number && number.isLong()) {
      out.put(WHOLE).putSigned(number.longValue());
    } else if (value instanceof Num number) {
      BigDecimal decimal = number.decimal();
      out.put(DECIMAL).putSigned(decimal.scale()).putBytes(decimal.unscaledValue().toByteArray());
    } else if (value instanceof Binary binary) {
      out.put(BINARY).putBytes(binary.toByteArray());
    } else if (value instanceof ListValue list) {
      writeAll(out.put(LIST), list.elements());
    } else if (value instanceof SetValue set) {
      writeAll(out.put(SET), set.members());
    } else if (value instanceof MapValue map) {
      out.put(MAP).putVar(map.entries().size());
      map.entries().forEach((name, entry) -> write(out.putText(name), entry));
    } else {
      out.put(
          value == null ? ABSENT : value == Null.NULL ? NULL : value == Bool.TRUE ? TRUE : FALSE);
    }
  }

  private static void writeAll(ByteWriter out, List<? extends Value> values) {
    out.putVar(values.size());
    for (Value value : values) {
      write(out, value);
    }
  }

  /** Reads a value in the form of {@link Item#bare}. */
  static @Nullable Object readBare(ByteReader in) {
    int tag = in.get();
    return switch (tag) {
      case TEXT -> in.getText();
      case WHOLE -> in.getSigned();

      default -> Item.stripped(read(tag, in, 0));
    };
  }

  /** Passes the next value, unless it has parts or is of no known type. */
  static boolean skipScalar(ByteReader in) {
    switch (in.get()) {
      case ABSENT, NULL, FALSE, TRUE -> {}
      case TEXT, BINARY -> in.skipBytes();
      case WHOLE -> in.getVar();
      case DECIMAL -> {
        in.getVar();
        in.skipBytes();
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Value read(ByteReader in, int depth) {
    return read(in.get(), in, depth);
  }

  private static @Nullable Value read(int tag, ByteReader in, int depth) {
    Preconditions.checkArgument(depth < DEEPEST);
    return switch (tag) {
      case ABSENT -> null;
      case NULL -> Null.NULL;
      case FALSE -> Bool.FALSE;
      case TRUE -> Bool.TRUE;
      case TEXT -> new Text(in.getText());
      case WHOLE -> Num.of(in.getSigned());
      case DECIMAL -> Num.of(readDecimal(in));
      case BINARY -> Binary.of(in.getBytes());
      case LIST -> new ListValue(readAll(in, Value.class, depth + 1));
      case SET -> new SetValue(readAll(in, Scalar.class, depth + 1));
      case MAP -> readMap(in, depth + 1);
      default -> throw new IllegalArgumentException("Unknown type " + tag);
    };
  }

  private static BigDecimal readDecimal(ByteReader in) {
    int scale = (int) in.getSigned();
    byte[] digits = in.getBytes();
    if (digits.length > Long.BYTES) {
      return new BigDecimal(new BigInteger(digits), scale);
    }
    long unscaled = digits[0];
    for (int i = 1; i < digits.length; i++) {
      unscaled = unscaled << Byte.SIZE | (digits[i] & 0xFF);
    }
    return BigDecimal.valueOf(unscaled, scale);
  }

  private static <T> List<T> readAll(ByteReader in, Class<T> type, int depth) {
    List<T> values = new ArrayList<>();
    for (int left = in.getCount(); left > 0; left--) {
      values.add(type.cast(requireNonNull(read(in, depth))));
    }
    return values;
  }

  private static MapValue readMap(ByteReader in, int depth) {
    ImmutableMap.Builder<String, Value> entries = ImmutableMap.builder();
    for (int left = in.getCount(); left > 0; left--) {
      entries.put(in.getText(), requireNonNull(read(in, depth)));
    }
    return new MapValue(entries.buildOrThrow());
  }
}
