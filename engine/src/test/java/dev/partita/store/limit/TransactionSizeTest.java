package dev.partita.store.limit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Path;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.item.TypeTag;
import dev.partita.store.request.Comparison;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import dev.partita.store.request.Write;
import dev.partita.store.table.KeySchema;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The figures are differences between the payload sizes that DynamoDB's refusals report. */
class TransactionSizeTest {
  private static final KeySchema SCHEMA =
      new KeySchema(new KeySchema.Attribute("pk", Scalar.Kind.STRING), null);
  private static final Key KEY = new Key(new Text("abc"), null);
  private static final int KEY_BYTES = 5;
  private static final Path NOTE = Path.of("note");
  private static final Text X = new Text("x");

  @Test
  void anUpdateCountsItsKeyAndWhatItSets() {
    Edit set = new Edit.Assign(NOTE, new Operand.Literal(X));
    assertThat(size(new Write.Update("t", KEY, List.of(set), Condition.ALWAYS)))
        .isEqualTo(KEY_BYTES + 11 + 24);
    assertThat(size(new Write.Delete("t", KEY, Condition.ALWAYS))).isEqualTo(KEY_BYTES);
  }

  @Test
  void aConditionCountsItsOperatorsPathsAndValues() {
    Condition exists = new Condition.Exists(Path.of("pk"));
    assertThat(size(exists)).isEqualTo(65);
    assertThat(size(new Condition.Not(new Condition.Exists(Path.of("absent"))))).isEqualTo(73);
    assertThat(size(new Condition.Exists(new Path("ab", List.of(new Path.Field("cd"))))))
        .isEqualTo(81);
    assertThat(size(new Condition.All(List.of(exists, exists)))).isEqualTo(145);
    assertThat(size(new Condition.Any(List.of(exists, exists)))).isEqualTo(144);
    assertThat(size(new Condition.BeginsWith(NOTE, X))).isEqualTo(71);
    assertThat(size(new Condition.Contains(NOTE, X))).isEqualTo(68);
    assertThat(size(new Condition.HasType(NOTE, TypeTag.M))).isEqualTo(74);
    assertThat(size(noteIs(new Operand.Literal(X)))).isEqualTo(62);
    assertThat(size(noteIs(new Operand.At(Path.of("alt"))))).isEqualTo(79);
  }

  @Test
  void azureIsSentNoConditionButTheWholeEntityToRemoveAProperty() {
    Write delete = new Write.Delete("t", KEY, noteIs(new Operand.Literal(X)));
    assertThat(TransactionSize.of(Limits.AZURE, SCHEMA, delete)).isEqualTo(KEY_BYTES);
    Item seen = Item.of(Map.of("pk", KEY.partition(), "note", X, "s", new Text("x".repeat(99))));
    Write remove =
        new Write.Update("t", KEY, List.of(new Edit.Remove(NOTE)), Condition.ALWAYS, seen);
    assertThat(TransactionSize.of(Limits.AZURE, SCHEMA, remove)).isEqualTo(KEY_BYTES + 100);
  }

  private static Condition noteIs(Operand value) {
    return new Condition.Compare(new Operand.At(NOTE), Comparison.EQ, value);
  }

  private static long size(Condition condition) {
    return size(new Write.Check("t", KEY, condition)) - KEY_BYTES;
  }

  private static long size(Write write) {
    return TransactionSize.of(Limits.DYNAMODB, SCHEMA, write);
  }
}
