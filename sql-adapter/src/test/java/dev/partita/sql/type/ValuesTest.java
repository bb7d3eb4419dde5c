package dev.partita.sql.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.partita.sql.type.SqlType.Kind;
import dev.partita.store.error.PartitaException;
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
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TimeZone;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** What must hold for values of every type. Each try draws its values from a seed. */
class ValuesTest {
  private static final List<String> LETTERS = List.of("", "a", "b", "\"", "é", "ｚ", "😀");

  private static Object value(SqlType type, Random random) {
    return Casts.convert(
        switch (type.kind()) {
          case TINYINT, SMALLINT, INTEGER, BIGINT ->
              (Object) (random.nextLong() % type.maxInteger());
          case DECIMAL, NUMBER ->
              BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(12));
          case REAL, DOUBLE ->
              (Object) (random.nextGaussian() * Math.pow(10, random.nextInt(-20, 20)));
          case BOOLEAN -> (Object) random.nextBoolean();
          case UUID -> new UUID(random.nextLong() >> random.nextInt(60, 64), random.nextLong());
          case DATE, TIME, TIMESTAMP, TIMESTAMP_WITH_TIME_ZONE ->
              Temporals.FIRST
                  .plusSeconds(random.nextLong(315_000_000_000L) >> random.nextInt(40))
                  .plusNanos(random.nextInt(1_000_000_000));
          case INTERVAL ->
              new Interval(
                  random.nextInt(-30, 30),
                  random.nextInt(-40, 40),
                  Duration.ofNanos(random.nextLong() >> random.nextInt(64)));
          case JSON -> document(random, 2);
          default -> letter(random) + letter(random);
        },
        type);
  }

  private static String letter(Random random) {
    return LETTERS.get(random.nextInt(LETTERS.size()));
  }

  private static Value document(Random random, int depth) {
    return switch (random.nextInt(depth == 0 ? 3 : 7)) {
      case 0 -> Num.of(random.nextInt(9, 11));
      case 1 -> new Text(letter(random));
      case 2 -> Null.NULL;
      case 3 ->
          new ListValue(
              Stream.generate(() -> document(random, depth - 1)).limit(random.nextInt(3)).toList());
      default -> {
        Map<String, Value> fields = new LinkedHashMap<>();
        random.ints(3, 1, 3).forEach(name -> fields.put(LETTERS.get(name), document(random, 0)));
        yield new MapValue(fields);
      }
    };
  }

  private static List<SqlType> keyTypes(int digits) {
    return Stream.of(Kind.values())
        .map(SqlType::of)
        .filter(type -> Attributes.keyKind(type) != null)
        .map(
            type ->
                switch (type.kind()) {
                  case DECIMAL -> SqlType.decimal(38, digits);
                  case TIME, TIMESTAMP, TIMESTAMP_WITH_TIME_ZONE ->
                      new SqlType(type.kind(), digits, 0);
                  default -> type;
                })
        .toList();
  }

  @Property(seed = "1")
  void storedFormsComeBackAndSortAsTheirValues(
      @ForAll long seed, @ForAll @IntRange(max = 9) int digits) {
    Random random = new Random(seed);
    for (SqlType type : keyTypes(digits)) {
      Object a = value(type, random);
      Object b = value(type, random);
      Scalar stored = (Scalar) Attributes.encode(type, a);
      assertThat(Attributes.decode(type, stored))
          .isInstanceOf(type.kind().valueClass())
          .usingComparator(Ordering::compare)
          .isEqualTo(a);
      assertThat(Integer.signum(stored.compareTo((Scalar) Attributes.encode(type, b))))
          .as("%s and %s", a, b)
          .isEqualTo(Integer.signum(Ordering.compare(a, b)));
    }
  }

  @Property(seed = "2")
  void textComesBackAsTheSameValue(@ForAll long seed, @ForAll @IntRange(max = 9) int digits) {
    Random random = new Random(seed);
    for (SqlType type :
        Iterables.concat(
            keyTypes(digits), List.of(SqlType.BOOLEAN, SqlType.INTERVAL, SqlType.JSON))) {
      if (type.kind() != Kind.VARBINARY) {
        Object value = value(type, random);
        assertThat(Casts.convert(Texts.of(value), type)).isEqualTo(value);
      }
    }
  }

  @Property(seed = "3", tries = 60)
  void theOrderIsTotalAndAgreesWithHashKeys(@ForAll long seed) {
    Random random = new Random(seed);
    List<Object> values =
        new ArrayList<>(
            Arrays.asList(
                null,
                10L,
                10.0,
                10f,
                new BigDecimal("10.00"),
                0.1,
                0.1f,
                -0.0,
                0L,
                Long.MAX_VALUE,
                0x1p63,
                LocalDate.EPOCH,
                LocalDate.EPOCH.atStartOfDay(),
                OffsetDateTime.parse("1970-01-01T01:00+01:00"),
                IntervalText.parse("1 month"),
                IntervalText.parse("30 days"),
                List.of(10L),
                List.of(10.0),
                new SetValue(List.of(Num.of(10)))));
    keyTypes(0).forEach(type -> values.add(value(type, random)));
    Stream.generate(() -> document(random, 2)).limit(30).forEach(values::add);
    Collections.shuffle(values, random);
    values.sort(Ordering::compare);
    for (int i = 0; i < values.size(); i++) {
      Object a = values.get(i);
      for (Object b : values.subList(i, values.size())) {
        int expected = Objects.equals(Ordering.hashKey(a), Ordering.hashKey(b)) ? 0 : 1;
        assertThat(
                List.of(
                    -Integer.signum(Ordering.compare(a, b)),
                    Integer.signum(Ordering.compare(b, a))))
            .as("%s and %s", a, b)
            .containsOnly(expected);
      }
    }
  }

  @Test
  void formsDependOnNeitherZoneNorLocale() {
    Supplier<List<String>> forms =
        () -> {
          Random random = new Random(4);
          return keyTypes(6).stream()
              .map(
                  type -> {
                    Object value = Casts.convert(Texts.of(value(type, random)), type);
                    return Texts.of(value)
                        + Attributes.encode(type, value)
                        + IntervalText.parse("90 MINUTES");
                  })
              .toList();
        };
    List<String> before = forms.get();
    TimeZone zone = TimeZone.getDefault();
    Locale locale = Locale.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Apia"));
      for (String tag : List.of("tr-TR", "ar-EG", "th-TH-u-ca-buddhist-nu-thai")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        assertThat(forms.get()).isEqualTo(before);
      }
    } finally {
      TimeZone.setDefault(zone);
      Locale.setDefault(locale);
    }
  }

  @Test
  void aMessageKeepsWholeCharacters() {
    assertThat(Texts.brief("a" + "😀".repeat(99))).isEqualTo("'a" + "😀".repeat(55) + "...");
  }

  @Test
  void aDocumentTooDeepToWriteIsRefused() {
    Value deep =
        Stream.<Value>iterate(Null.NULL, inner -> new ListValue(List.of(inner)))
            .skip(1001)
            .findFirst()
            .orElseThrow();
    assertThatThrownBy(() -> Json.write(deep))
        .isInstanceOf(PartitaException.class)
        .hasMessageContaining("too deep");
  }
}
