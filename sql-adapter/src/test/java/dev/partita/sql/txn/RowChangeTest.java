package dev.partita.sql.txn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Declaration;
import dev.partita.sql.catalog.DeclarationFormat;
import dev.partita.sql.catalog.KeyLayout;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Item;
import dev.partita.store.item.Text;
import dev.partita.store.limit.Limits;
import dev.partita.store.table.CloudState;
import dev.partita.store.table.Features;
import dev.partita.store.table.KeyPart;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RowChangeTest {
  private static final List<Column> COLUMNS = List.of(Column.plain("id", SqlType.VARCHAR));
  private static final Table TABLE =
      Table.of(
          Schema.NAME,
          new TableDef(
              "t",
              KeyLayout.of(List.of(KeyPart.column("id")), 1, COLUMNS).stored(),
              List.of(),
              null,
              DeclarationFormat.write(new Declaration(COLUMNS, "pk")),
              Features.NONE,
              Map.of(),
              CloudState.OWN));

  private final Random random = new Random(7);

  private String name() {
    return "é".repeat(1 + 40 * random.nextInt(2)) + random.nextInt(30);
  }

  private Item item() {
    Item item = Item.of(Map.of("id", new Text("k")));
    for (int i = random.nextInt(20); i > 0; i--) {
      item = item.with(name(), new Text("x".repeat(1000 * random.nextInt(2))));
    }
    return item;
  }

  @Test
  void theQuickBoundIsNeverBelowTheBytesThatAreSent() {
    for (int round = 0; round < 500; round++) {
      Set<String> basis =
          Stream.generate(this::name).limit(random.nextInt(30)).collect(Collectors.toSet());
      for (RowChange change :
          List.of(
              RowChange.add(TABLE, RowChange.Mode.INSERT, item()),
              RowChange.edit(TABLE, item(), item(), basis),
              RowChange.edit(TABLE, item(), null, basis),
              RowChange.replace(TABLE, item(), item()),
              RowChange.lock(TABLE, item()))) {
        for (Limits limits : List.of(Limits.DYNAMODB, Limits.AZURE)) {
          assertThat(change.mostBytes())
              .isGreaterThanOrEqualTo(LockVersions.fenced(change, limits).bytes(limits));
        }
      }
    }
  }
}
