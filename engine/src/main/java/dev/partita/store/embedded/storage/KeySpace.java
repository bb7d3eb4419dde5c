package dev.partita.store.embedded.storage;

import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import dev.partita.store.item.Binary;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Num;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.RoundingMode;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The stored keys of one table or index: its id, the hash of the partition key, then the key's
 * values. Compared as unsigned bytes, they keep the order of those values.
 */
public record KeySpace(int id, PartitionOrder order) {
  /** The ids below this one are storage's own. */
  public static final int FIRST_ID = 1;

  /** How many hashes there are, counted from zero. */
  public static final long HASHES = 1L << Integer.SIZE;

  /** The length of the id and the hash. */
  static final int HEAD_BYTES = 8;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private static final int USUAL_BYTES = 32;

  /** Ten times a smaller number still fits in a long. */
  private static final long USUAL_WHOLE = Long.MAX_VALUE / 10;

  private static final int NEGATIVE = 1;
  private static final int ZERO = 2;
  private static final int POSITIVE = 3;

  public byte[] key(Key key) {
    return start(key).toArray();
  }

  /** The key of an index entry: the index's key, then its item's. */
  public byte[] key(Key key, Key itemKey) {
    ByteWriter out = start(key);
    return append(append(out, itemKey.partition()), itemKey.sort()).toArray();
  }

  public KeySpan all() {
    return all(id);
  }

  static KeySpan all(int id) {
    byte[] prefix = new ByteWriter(Integer.BYTES).putInt(id).toArray();
    return new KeySpan(prefix, KeySpan.past(prefix));
  }

  /** The keys whose hashes are from one, which is included, to another, which is not. */
  public KeySpan hashes(long from, long to) {
    long base = (long) id << Integer.SIZE;
    return new KeySpan(Longs.toByteArray(base + from), Longs.toByteArray(base + to));
  }

  /** The keys under one partition key whose sort keys are in {@code range}. */
  public KeySpan partition(Scalar partition, KeyRange range) {
    byte[] low = key(new Key(partition, range.low()));
    byte[] high =
        range.low() == null && range.high() == null ? low : key(new Key(partition, range.high()));
    return new KeySpan(
        range.low() == null || range.lowIncluded() ? low : KeySpan.past(low),
        range.high() == null || range.highIncluded() ? KeySpan.past(high) : high);
  }

  /** The unsigned hash in a stored key. */
  public static long hashOf(byte[] key) {
    return head(key) & 0xFFFF_FFFFL;
  }

  static int idOf(byte[] key) {
    return (int) (head(key) >>> Integer.SIZE);
  }

  /** The first bytes of a key as one number, which settles most comparisons. */
  static long head(byte[] key) {
    return (long) LONGS.get(key.length < HEAD_BYTES ? Arrays.copyOf(key, HEAD_BYTES) : key, 0);
  }

  private ByteWriter start(Key key) {
    ByteWriter out = new ByteWriter(USUAL_BYTES);
    append(out.putInt(id).putInt(0), key.partition());
    if (order == PartitionOrder.HASH) {
      CRC32C crc = new CRC32C();
      crc.update(out.array(), HEAD_BYTES, out.size() - HEAD_BYTES);
      // A CRC is linear, so similar keys would fall into patterns without the multiplication.
      out.setInt(Integer.BYTES, (int) ((crc.getValue() * 0x9E37_79B9_7F4A_7C15L) >>> Integer.SIZE));
    }
    return append(out, key.sort());
  }

  /** No value's bytes begin with another's, so values can follow one another. */
  private static ByteWriter append(ByteWriter out, @Nullable Scalar value) {
    if (value instanceof Text text) {
      appendBytes(out, text.value().getBytes(StandardCharsets.UTF_8));
    } else if (value instanceof Num number) {
      appendNumber(out, number);
    } else if (value instanceof Binary binary) {
      appendBytes(out, binary.toByteArray());
    }
    return out;
  }

  private static void appendBytes(ByteWriter out, byte[] bytes) {
    int start = 0;
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] == 0) {
        out.put(bytes, start, i + 1 - start).put(0xFF);
        start = i + 1;
      }
    }
    out.put(bytes, start, bytes.length - start).put(0).put(1);
  }

  private static void appendNumber(ByteWriter out, Num number) {
    if (number.isLong() && number.longValue() == 0) {
      out.put(ZERO);
      return;
    } else if (number.isLong() && number.longValue() > 0 && number.longValue() < USUAL_WHOLE) {
      appendUsualWhole(out, number.longValue());
      return;
    }
    String digits =
        number.isLong()
            ? Long.toString(number.longValue())
            : number.decimal().unscaledValue().toString();
    boolean negative = digits.charAt(0) == '-';
    int first = negative ? 1 : 0;
    int end = digits.length();
    int exponent = end - first - 1 - (number.isLong() ? 0 : number.decimal().scale());
    while (digits.charAt(end - 1) == '0') {
      end--;
    }
    int flip = negative ? 0xFF : 0;
    out.put(negative ? NEGATIVE : POSITIVE).put((exponent - Num.MIN_EXPONENT) ^ flip);
    for (int i = first; i < end; i += 2) {
      int pair = (digits.charAt(i) - '0') * 10 + (i + 1 < end ? digits.charAt(i + 1) - '0' : 0);
      out.put((pair + 1) ^ flip);
    }
    out.put(flip);
  }

  /** The same bytes for the commonest keys, without their text: 123 is the pairs 12 and 30. */
  private static void appendUsualWhole(ByteWriter out, long whole) {
    int exponent = LongMath.log10(whole, RoundingMode.FLOOR);
    out.put(POSITIVE).put(exponent - Num.MIN_EXPONENT);
    long rest = exponent % 2 == 0 ? 10 * whole : whole;
    for (long pair = LongMath.pow(100, exponent / 2); rest != 0; rest %= pair, pair /= 100) {
      out.put((int) (rest / pair) + 1);
    }
    out.put(0);
  }
}
