package dev.partita.store.dynamodb;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.literal;
import static dev.partita.store.Fixtures.set;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.Fixtures.value;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.partita.store.item.Binary;
import dev.partita.store.item.Bool;
import dev.partita.store.item.Item;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Num;
import dev.partita.store.item.Path;
import dev.partita.store.item.PrefixRange;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.limit.ExpressionRules;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Comparison;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Operand;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Ranges and conditions keep their meaning when they are put in a form that DynamoDB accepts. */
class RewritingTest {
  private static final int LONGEST = 1024;
  private static final int[] POINTS = {
    0, 1, 'a', 0x7f, 0x80, 0x7ff, 0x800, 0xd7ff, 0xe000, 0xffff, 0x10000, 0x10ffff
  };

  private final Random random = new Random(1);

  @ParameterizedTest
  @EnumSource(Scalar.Kind.class)
  void aLegalRangeHoldsExactlyTheSameKeys(Scalar.Kind kind) {
    for (int round = 0; round < 3000; round++) {
      int stem = pick(List.of(0, 0, LONGEST - 5, LONGEST - 2, LONGEST - 1));
      Supplier<Scalar> values = () -> near(kind, stem);
      KeyRange range = KeyRange.ALL;
      if (random.nextInt(4) > 0) {
        range = range.intersect(KeyRange.above(values.get(), random.nextBoolean()));
      }
      if (random.nextInt(4) > 0) {
        range = range.intersect(KeyRange.below(values.get(), random.nextBoolean()));
      }
      KeyRange legal = legal(range);
      List<Scalar> ends = legal == null ? List.of() : ends(legal);
      assertThat(ends).allMatch(RewritingTest::isKey);
      if (ends.size() == 2
          && KeyConditions.test("k", legal, new DynamoExpressions()).contains("BETWEEN")) {
        assertThat(legal.lowIncluded() && legal.highIncluded() && !legal.isEmpty()).isTrue();
      }
      for (Scalar key :
          Iterables.concat(ends, ends(range), Stream.generate(values).limit(30).toList())) {
        if (isKey(key) && range.contains(key) != (legal != null && legal.contains(key))) {
          throw new AssertionError(range + " and " + legal + " differ on " + key);
        }
      }
    }
  }

  @Test
  void anOpenEndBecomesTheVeryNextKey() {
    assertThat(legal(new KeyRange(Num.of(0), false, Num.of(10), false)))
        .isEqualTo(
            new KeyRange(
                Num.of(new BigDecimal("1E-130")),
                true,
                Num.of(new BigDecimal("9." + "9".repeat(37))),
                true));
    assertThat(legal(new KeyRange(new Text("a"), false, new Text("c"), false)))
        .isEqualTo(
            new KeyRange(
                new Text("a\0"),
                true,
                new Text("b" + Character.toString(0x10ffff).repeat(255) + "\uffff"),
                true));
    assertThat(
            KeyConditions.test("k", legal(KeyRange.prefix(new Text("a"))), new DynamoExpressions()))
        .isEqualTo("begins_with(#0,:0)");
  }

  private static List<Scalar> ends(KeyRange range) {
    return Stream.of(range.low(), range.high()).filter(Objects::nonNull).toList();
  }

  private static boolean isKey(Scalar value) {
    return value.size() > 0 && value.size() <= LONGEST;
  }

  /** One of a crowd of values that differ only at their ends. */
  private Scalar near(Scalar.Kind kind, int stem) {
    if (kind == Scalar.Kind.NUMBER) {
      String nines = "9." + "9".repeat(37);
      String digits = pick(List.of("0", "1", "1." + "0".repeat(36) + "1", nines));
      int exponent = pick(List.of(-130, -129, 0, 1, 125));
      return Num.of(new BigDecimal(pick(List.of("", "-")) + digits + "E" + exponent));
    }
    StringBuilder text = new StringBuilder("m".repeat(stem));
    for (int left = random.nextInt(4); left > 0; left--) {
      text.appendCodePoint(
          kind == Scalar.Kind.STRING
              ? POINTS[random.nextInt(POINTS.length)]
              : pick(List.of(0, 1, 254, 255)));
    }
    return kind == Scalar.Kind.STRING
        ? new Text(text.toString())
        : Binary.of(text.toString().getBytes(ISO_8859_1));
  }

  @Test
  void aSimplifiedConditionMeansTheSameAndHasNothingThatTheServiceRefuses() {
    for (int round = 0; round < 5000; round++) {
      Condition condition = condition(3);
      Item item = random.nextInt(8) == 0 ? null : item("a", someValue(), "b", someValue());
      assertThat(ConditionSimplifier.simplify(condition).holds(item))
          .as("%s of %s", condition, item)
          .isEqualTo(condition.holds(item));
      String written = new DynamoExpressions().requiredCondition(table(PK), condition);
      assertThat(written)
          .doesNotContain("()", "NOT NOT", "[-")
          .doesNotContainPattern("\\(\\([^()]*\\)\\)|:\\w+[<=>]+:|(#\\w+)[<=>]+\\1(?![\\w.\\[])");
    }
  }

  @Test
  void theLongestConditionThatTheRulesAllowIsShortEnough() {
    Limits byLength = Limits.DYNAMODB.with(Limit.EXPRESSION_OPERATORS, Long.MAX_VALUE);
    for (int round = 0; round < 20; round++) {
      List<Condition> parts = new ArrayList<>();
      while (ExpressionRules.fits(byLength, new Condition.All(parts), List.of())) {
        Path path = Path.of("a" + random.nextInt(60));
        Condition test = new Condition.Compare(new Operand.At(path), Comparison.LE, literal(1));
        parts.add(
            pick(
                List.of(
                    test,
                    new Condition.Not(new Condition.Exists(path)),
                    new Condition.Any(List.of(test, test)))));
      }
      parts.remove(parts.size() - 1);
      assertThat(new DynamoExpressions().condition(table(PK), new Condition.All(parts)).length())
          .isBetween(4060, 4096);
    }
  }

  private Condition condition(int depth) {
    Supplier<List<Condition>> parts =
        () -> Stream.generate(() -> condition(depth - 1)).limit(random.nextInt(4)).toList();
    return switch (random.nextInt(depth == 0 ? 5 : 10)) {
      case 0 -> new Condition.Exists(path());
      case 1 -> new Condition.BeginsWith(path(), pick(List.of(new Text("x"), Num.of(1))));
      case 2 -> new Condition.Contains(path(), someValue());
      case 3, 4 -> new Condition.Compare(operand(), pick(List.of(Comparison.values())), operand());
      case 5, 6 -> new Condition.Not(condition(depth - 1));
      case 7 -> new Condition.All(parts.get());
      default -> new Condition.Any(parts.get());
    };
  }

  private Operand operand() {
    return random.nextBoolean() ? new Operand.At(path()) : new Operand.Literal(someValue());
  }

  private Path path() {
    String attribute = pick(List.of("a", "b", "absent"));
    return random.nextInt(4) > 0
        ? Path.of(attribute)
        : new Path(attribute, List.of(new Path.Element(random.nextInt(2) - 1)));
  }

  private Value someValue() {
    return value(
        pick(List.of(-1, 1, "", "x", Binary.of(new byte[1]), Bool.TRUE, List.of(1), set("x"))));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static KeyRange legal(KeyRange range) {
    PrefixRange test = KeyConditions.legal(new PrefixRange(List.of(), range));
    return test == null ? null : test.next();
  }
}
