package dev.partita.sql.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Null;
import dev.partita.store.item.Num;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeyPart;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KeyLayoutTest {
  private static final Column CUSTOMER = Column.plain("customer", SqlType.VARCHAR);
  private static final Column ID = Column.plain("id", SqlType.INTEGER);
  private static final KeyLayout SIMPLE = layout(List.of(ID), 1);
  private static final KeyLayout COMPOSITE = layout(List.of(CUSTOMER, ID), 1);
  private static final Text ANN = new Text("ann");
  private static final Num SEVEN = Num.of(7);
  private static final Item ROW = Item.of(Map.of("customer", ANN, "id", SEVEN, "total", Num.of(3)));

  @Test
  void oneColumnIsThePartitionKey() {
    assertThat(SIMPLE.stored())
        .isEqualTo(new KeySchema(new KeySchema.Attribute("id", Scalar.Kind.NUMBER), null));
    assertThat(SIMPLE.partitionColumns()).containsExactly("id");
    assertThat(SIMPLE.sortColumns()).isEmpty();
    assertThat(SIMPLE.has("customer")).isFalse();
    assertThat(SIMPLE.of(ROW)).isEqualTo(new Key(SEVEN, null));
  }

  @Test
  void aSecondColumnIsTheSortKey() {
    assertThat(COMPOSITE.stored())
        .isEqualTo(
            new KeySchema(
                new KeySchema.Attribute("customer", Scalar.Kind.STRING),
                new KeySchema.Attribute("id", Scalar.Kind.NUMBER)));
    assertThat(COMPOSITE.names()).containsExactly("customer", "id");
    assertThat(COMPOSITE.partitionColumns()).containsExactly("customer");
    assertThat(COMPOSITE.sortColumns()).containsExactly("id");
    assertThat(COMPOSITE.of(ROW)).isEqualTo(new Key(ANN, SEVEN));
  }

  /** This form is in users' tables, and may never change. */
  @Test
  void severalColumnsAreStoredAsATuple() {
    List<Column> columns = List.of(CUSTOMER, ID, Column.plain("total", SqlType.INTEGER));
    KeyLayout longSort = layout(columns, 1);
    KeyLayout longPartition = layout(columns, 2);
    assertThat(longSort.stored().toItem(longSort.of(ROW)).toMap())
        .isEqualTo(Map.of("customer", ANN, "partita_key(id,total)", new Text("p500_7\1p500_3\1")));
    assertThat(longPartition.stored().toItem(longPartition.of(ROW)).toMap())
        .isEqualTo(
            Map.of("partita_key(customer,id)", new Text("sann\1p500_7\1"), "total", Num.of(3)));
    assertThat(longSort.toRow(longSort.of(ROW)).toMap()).isEqualTo(ROW.toMap());
    assertThat(longPartition.describe(longPartition.of(ROW))).isEqualTo("('ann', 7, 3)");
  }

  @Test
  void aDefinitionGivesBackTheLayoutsThatItWasMadeFrom() {
    IndexDef index = new IndexDef("by_id", IndexDef.Kind.GLOBAL, SIMPLE.stored(), null, null);
    TableDef table = new TableDef("t", COMPOSITE.stored(), List.of(index), null, "");
    assertThat(KeyLayout.of(table, null, List.of())).isEqualTo(COMPOSITE);
    assertThat(KeyLayout.of(table, index, List.of())).isEqualTo(SIMPLE);
  }

  @Test
  void aRowThatLacksAColumnHasNoKey() {
    assertThat(COMPOSITE.find(Item.of(Map.of("customer", ANN)))).isNull();
    assertThat(COMPOSITE.find(Item.of(Map.of("customer", Null.NULL, "id", SEVEN)))).isNull();
    assertThat(find(COMPOSITE, ANN, null)).isNull();
    assertThat(find(COMPOSITE, null, SEVEN)).isNull();
    assertThat(find(SIMPLE, (Scalar) null)).isNull();
  }

  @Test
  void argumentsGiveTheKeyThatARowDoes() {
    assertThat(find(SIMPLE, SEVEN)).isEqualTo(SIMPLE.of(ROW));
    assertThat(find(COMPOSITE, ANN, SEVEN)).isEqualTo(COMPOSITE.of(ROW));
  }

  @Test
  void aStoredKeyGivesBackItsColumns() {
    Key key = COMPOSITE.of(ROW);
    assertThat(COMPOSITE.toRow(key).toMap()).isEqualTo(Map.of("customer", ANN, "id", SEVEN));
    assertThat(COMPOSITE.describe(key)).isEqualTo("('ann', 7)");
  }

  @Test
  void aPrefixAndARangeAreARangeOfOnePartition() {
    KeyRange above = KeyRange.above(SEVEN, false);
    assertThat(COMPOSITE.range(List.of(ANN), above)).isEqualTo(new PartitionRange(ANN, above));
    assertThat(COMPOSITE.range(List.of(ANN), KeyRange.only(SEVEN)).range().point())
        .isEqualTo(COMPOSITE.of(ROW).sort());
    assertThat(SIMPLE.range(List.of(SEVEN), KeyRange.ALL))
        .isEqualTo(new PartitionRange(SEVEN, KeyRange.ALL));
  }

  private static KeyLayout layout(List<Column> columns, int partitionSize) {
    List<KeyPart> parts = columns.stream().map(Column::name).map(KeyPart::column).toList();
    return KeyLayout.of(parts, partitionSize, columns);
  }

  private static Key find(KeyLayout layout, Scalar... values) {
    return layout.find(Arrays.asList(values), List::get);
  }
}
