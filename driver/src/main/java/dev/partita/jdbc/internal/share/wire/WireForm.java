package dev.partita.jdbc.internal.share.wire;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.partita.sql.type.EnumLabels;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Binary;
import dev.partita.store.item.Num;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * How the values of one class are written and read. A value starts with a tag: its form's place in
 * {@link #ALL}, or one of the two below zero.
 */
record WireForm<T>(
    Class<T> type, BiConsumer<WireWriter, T> writer, Function<WireReader, T> reader) {
  static final byte NULL = -1;

  /** A record, an enum or a listener, whose number in the {@link WireSchema} follows. */
  static final byte NUMBERED = -2;

  static final ImmutableList<WireForm<?>> ALL =
      ImmutableList.of(
          new WireForm<>(String.class, WireWriter::text, WireReader::text),
          new WireForm<>(Long.class, WireWriter::whole, WireReader::whole),
          new WireForm<>(Integer.class, WireWriter::small, WireReader::small),
          new WireForm<>(
              Boolean.class, (out, truth) -> out.small(truth ? 1 : 0), in -> in.small() != 0),
          new WireForm<>(byte[].class, WireWriter::bytes, WireReader::bytes),
          via(Double.class, Long.class, Double::doubleToRawLongBits, Double::longBitsToDouble),
          via(Float.class, Integer.class, Float::floatToRawIntBits, Float::intBitsToFloat),
          pair(
              BigDecimal.class,
              byte[].class,
              number -> number.unscaledValue().toByteArray(),
              Integer.class,
              BigDecimal::scale,
              (digits, scale) -> new BigDecimal(new BigInteger(digits), scale)),
          pair(
              UUID.class,
              Long.class,
              UUID::getMostSignificantBits,
              Long.class,
              UUID::getLeastSignificantBits,
              UUID::new),
          via(LocalDate.class, Long.class, LocalDate::toEpochDay, LocalDate::ofEpochDay),
          via(LocalTime.class, Long.class, LocalTime::toNanoOfDay, LocalTime::ofNanoOfDay),
          pair(
              LocalDateTime.class,
              LocalDate.class,
              LocalDateTime::toLocalDate,
              LocalTime.class,
              LocalDateTime::toLocalTime,
              LocalDateTime::of),
          pair(
              OffsetDateTime.class,
              LocalDateTime.class,
              OffsetDateTime::toLocalDateTime,
              ZoneOffset.class,
              OffsetDateTime::getOffset,
              OffsetDateTime::of),
          pair(
              Duration.class,
              Long.class,
              Duration::toSeconds,
              Integer.class,
              Duration::toNanosPart,
              (seconds, nanos) -> Duration.ofSeconds(seconds, nanos)),
          via(ZoneId.class, String.class, ZoneId::getId, ZoneId::of),
          via(Charset.class, String.class, Charset::name, Charset::forName),
          via(
              Instant.class,
              OffsetDateTime.class,
              instant -> instant.atOffset(ZoneOffset.UTC),
              OffsetDateTime::toInstant),
          new WireForm<>(
              EnumLabels.class,
              (out, labels) ->
                  out.once(
                      labels,
                      () -> {
                        out.all(labels.typeName());
                        out.all(labels.all());
                      }),
              in -> (EnumLabels) in.once(() -> new EnumLabels(texts(in), texts(in)))),
          via(Binary.class, byte[].class, Binary::toByteArray, Binary::of),
          via(Num.class, BigDecimal.class, Num::decimal, Num::of),
          new WireForm<>(List.class, WireWriter::all, WireReader::all),
          new WireForm<>(Set.class, WireWriter::all, in -> new LinkedHashSet<>(in.all())),
          new WireForm<>(Properties.class, WireWriter::entries, in -> in.entries(new Properties())),
          new WireForm<>(Map.class, WireWriter::entries, in -> in.entries(new LinkedHashMap<>())),
          new WireForm<>(
              String[].class,
              (out, texts) -> out.all(Arrays.asList(texts)),
              in -> in.all().toArray(String[]::new)),
          new WireForm<>(
              Object[].class, (out, row) -> out.all(Arrays.asList(row)), in -> in.all().toArray()),
          new WireForm<>(
              int[].class,
              (out, numbers) -> out.all(Ints.asList(numbers)),
              in -> in.all().stream().mapToInt(Integer.class::cast).toArray()),
          via(Path.class, String.class, WireForm::forAnotherProcess, Path::of));

  /** The tag of a class's form, or {@link #NUMBERED}. */
  static final ClassValue<Byte> TAGS =
      new ClassValue<>() {
        @Override
        protected Byte computeValue(Class<?> type) {
          int index = Iterables.indexOf(ALL, form -> form.type.isAssignableFrom(type));
          return index < 0 ? NUMBERED : (byte) index;
        }
      };

  private static List<String> texts(WireReader in) {
    return in.all().stream().map(String.class::cast).toList();
  }

  /** A value that is sent as another. */
  private static <T, A> WireForm<T> via(
      Class<T> type, Class<A> sent, Function<T, A> to, Function<A, T> from) {
    return new WireForm<>(
        type, (out, value) -> out.value(to.apply(value)), in -> from.apply(in.value(sent)));
  }

  /** A value that is sent as two. */
  private static <T, A, B> WireForm<T> pair(
      Class<T> type,
      Class<A> firstType,
      Function<T, A> first,
      Class<B> secondType,
      Function<T, B> second,
      BiFunction<A, B, T> from) {
    return new WireForm<>(
        type,
        (out, value) -> {
          out.value(first.apply(value));
          out.value(second.apply(value));
        },
        in -> from.apply(in.value(firstType), in.value(secondType)));
  }

  /** The other process has its own working directory, and its own {@code /dev/stdin}. */
  private static String forAnotherProcess(Path file) {
    Path absolute = file.toAbsolutePath();
    try {
      if (!file.getFileSystem().equals(FileSystems.getDefault())) {
        throw new IOException("it is in a file system of this JVM");
      }
      Path plain = absolute.normalize();
      boolean perProcess = plain.startsWith("/dev") || plain.startsWith("/proc");
      return (perProcess && !plain.startsWith("/dev/shm") ? absolute.toRealPath() : absolute)
          .toString();
    } catch (IOException e) {
      throw ErrorCode.IO.error(
          "The process that shares the database cannot reach %s (%s). Name a file on disk."
              .formatted(file, e),
          e);
    }
  }

  void write(WireWriter out, Object value) {
    writer.accept(out, type.cast(value));
  }
}
