package dev.partita.store.expression;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.assign;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.literal;
import static dev.partita.store.Fixtures.map;
import static dev.partita.store.Fixtures.set;
import static dev.partita.store.Fixtures.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.item.Num;
import dev.partita.store.item.Path;
import dev.partita.store.item.Text;
import dev.partita.store.item.TypeTag;
import dev.partita.store.item.Value;
import dev.partita.store.json.Json;
import dev.partita.store.request.Comparison;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExpressionsTest {
  private static final Item ITEM =
      item(
          "pk",
          "a",
          "n",
          5,
          "s",
          "hello",
          "l",
          List.of("x", "y", "z"),
          "m",
          map("b", 1, "a", 2),
          "tags",
          set("p", "q"));

  private static Operand at(String attribute) {
    return new Operand.At(Path.of(attribute));
  }

  private static Path element(int index) {
    return new Path("l", List.of(new Path.Element(index)));
  }

  private static Path field(String attribute, String name) {
    return new Path(attribute, List.of(new Path.Field(name)));
  }

  private static Item edited(Edit... edits) {
    Edits.check(PK, List.of(edits));
    return Edits.apply(List.of(edits), ITEM);
  }

  private static List<Comparison> holding(String attribute, Object value) {
    return Stream.of(Comparison.values())
        .filter(how -> new Condition.Compare(at(attribute), how, literal(value)).holds(ITEM))
        .toList();
  }

  @Test
  void onlyScalarsOfOneKindHaveAnOrder() {
    assertThat(holding("n", 5.0)).containsExactly(Comparison.EQ, Comparison.LE, Comparison.GE);
    assertThat(holding("n", 10)).containsExactly(Comparison.NE, Comparison.LT, Comparison.LE);
    assertThat(holding("n", "5")).containsExactly(Comparison.NE);
    assertThat(holding("absent", 5)).containsExactly(Comparison.NE);
    assertThat(holding("m", map("a", 2, "b", 1))).containsExactly(Comparison.EQ);
  }

  @Test
  void functionsAndConnectives() {
    Condition yes = new Condition.Exists(field("m", "a"));
    Condition no = new Condition.Exists(element(3));
    assertThat(
            List.of(
                yes,
                Condition.ALWAYS,
                new Condition.HasType(Path.of("m"), TypeTag.M),
                new Condition.BeginsWith(Path.of("s"), new Text("he")),
                new Condition.Contains(Path.of("s"), new Text("ell")),
                new Condition.Contains(Path.of("l"), new Text("y")),
                new Condition.Contains(Path.of("tags"), new Text("q")),
                new Condition.Any(List.of(no, yes)),
                new Condition.Not(no)))
        .allMatch(condition -> condition.holds(ITEM));
    assertThat(
            List.of(
                no,
                new Condition.HasType(Path.of("l"), TypeTag.M),
                new Condition.BeginsWith(Path.of("n"), Num.of(5)),
                new Condition.Contains(Path.of("m"), new Text("a")),
                new Condition.All(List.of(yes, no)),
                new Condition.Any(List.of())))
        .noneMatch(condition -> condition.holds(ITEM));
    assertThat(yes.holds(null)).isFalse();
  }

  @Test
  void aConditionCannotDoArithmetic() {
    Operand sum = new Operand.Plus(at("n"), literal(1));
    Condition unreached =
        new Condition.Any(
            List.of(Condition.ALWAYS, new Condition.Compare(sum, Comparison.EQ, sum)));
    assertFails(() -> Conditions.check(unreached), ErrorCode.BAD_VALUE);
  }

  @Test
  void operandsAreReadFromTheItemAsItWas() {
    assertThat(
            edited(new Edit.Assign(Path.of("n"), at("s")), new Edit.Assign(Path.of("s"), at("n"))))
        .isEqualTo(ITEM.with("n", value("hello")).with("s", value(5)));
  }

  @Test
  void arithmeticIsExactAndTakesDefaults() {
    Operand counter = new Operand.IfAbsent(Path.of("c"), literal(0.1));
    Item item =
        edited(
            new Edit.Assign(Path.of("c"), new Operand.Plus(counter, literal(0.2))),
            new Edit.Assign(Path.of("n"), new Operand.Minus(at("n"), literal(7))),
            new Edit.Assign(Path.of("l"), new Operand.ListAppend(literal(List.of("w")), at("l"))));
    assertThat(item.toMap())
        .containsEntry("c", value(0.3))
        .containsEntry("n", value(-2))
        .containsEntry("l", value(List.of("w", "x", "y", "z")));
    assertFails(
        () -> edited(new Edit.Assign(Path.of("n"), new Operand.Plus(at("n"), literal(1e100)))),
        ErrorCode.OUT_OF_RANGE);
  }

  @Test
  void listPositionsAreThoseBeforeTheUpdate() {
    Item item =
        edited(
            new Edit.Remove(element(0)),
            new Edit.Assign(element(10), literal("last")),
            new Edit.Remove(element(2)),
            new Edit.Remove(element(3)),
            new Edit.Assign(element(9), literal("new")),
            new Edit.Assign(element(1), literal("Y")));
    assertThat(item.get("l")).isEqualTo(value(List.of("Y", "new", "last")));
  }

  @Test
  void aMapKeepsItsOrder() {
    Item item =
        edited(
            new Edit.Assign(field("m", "b"), literal(9)),
            new Edit.Assign(field("m", "0"), literal(3)));
    assertThat(item.get("m")).hasToString(map("b", 9, "a", 2, "0", 3).toString());
    assertThat(edited(new Edit.Remove(field("m", "b"))).get("m")).isEqualTo(map("a", 2));
  }

  @Test
  void documentsAreTheSameOnlyWithTheirFieldsInOneOrder() {
    Value document = value(List.of(map("b", 1, "a", map("x", 1, "y", 2))));
    Value reordered = value(List.of(map("b", 1, "a", map("y", 2, "x", 1))));
    assertThat(document.isSameAs(Json.parse(Json.write(document)))).isTrue();
    assertThat(document.isSameAs(reordered)).isFalse();
    assertThat(document).isEqualTo(reordered);
  }

  @Test
  void anItemPassesItsOriginOn() {
    Item.Origin origin = new Item.Origin() {};
    Item item = ITEM.from(origin);
    assertThat(item).isEqualTo(ITEM);
    for (int i = 0; i < 200; i++) {
      item =
          Edits.apply(List.of(assign("a" + i, i), new Edit.Remove(Path.of("a" + (i - 1)))), item);
    }
    assertThat(item.select(PK::has).origin()).isSameAs(origin);
  }

  @Test
  void setsAppearAndDisappear() {
    assertThat(edited(new Edit.AddMembers(Path.of("tags"), set("q", "r"))).get("tags"))
        .isEqualTo(set("p", "q", "r"));
    assertThat(edited(new Edit.AddMembers(Path.of("new"), set(1))).get("new")).isEqualTo(set(1));
    assertThat(edited(new Edit.DeleteMembers(Path.of("tags"), set("p", "q", "z"))).get("tags"))
        .isNull();
    assertThat(
            edited(
                new Edit.DeleteMembers(Path.of("new"), set(1)), new Edit.Remove(Path.of("none"))))
        .isEqualTo(ITEM);
  }

  @Test
  void badEditsAreRefusedByName() {
    Operand sum = new Operand.Plus(at("n"), at("n"));
    assertRefused("part of the key", assign("pk", "b"));
    assertRefused(
        "also changes m", new Edit.Remove(field("m", "a")), assign("n", 1), assign("m", 1));
    assertRefused("also changes n", assign("n", 1), assign("n", 2));
    assertRefused("no map at none", new Edit.Assign(field("none", "a"), literal(1)));
    assertRefused("no map at l", new Edit.Remove(field("l", "a")));
    assertRefused("from zero", new Edit.Assign(element(-1), literal(1)));
    assertRefused("no none", new Edit.Assign(Path.of("n"), at("none")));
    assertRefused(
        "two numbers", new Edit.Assign(Path.of("n"), new Operand.Plus(at("s"), literal(1))));
    assertRefused(
        "two lists", new Edit.Assign(Path.of("l"), new Operand.ListAppend(at("l"), at("n"))));
    assertRefused("nest", new Edit.Assign(Path.of("n"), new Operand.Plus(sum, literal(1))));
    assertRefused("not a set", new Edit.AddMembers(Path.of("tags"), set(1)));
  }

  private static void assertRefused(String reason, Edit... edits) {
    assertFails(() -> edited(edits), ErrorCode.BAD_VALUE, reason);
  }
}
