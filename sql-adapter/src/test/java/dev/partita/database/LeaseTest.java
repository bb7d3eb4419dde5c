package dev.partita.database;

import static dev.partita.sql.query.Queries.rest;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partita.sql.Execution;
import dev.partita.sql.Outcome;
import dev.partita.sql.Rows;
import dev.partita.sql.cost.CostMeter;
import dev.partita.store.item.Item;
import dev.partita.store.item.Num;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.TableDef;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One lease runs SQL, while another on the same URL goes straight to the store. */
class LeaseTest {
  private Lease sql;
  private Lease direct;

  @BeforeEach
  void open(@TempDir Path directory) {
    String url = "jdbc:partita:file:" + directory + ";sync=false;pageSize=10";
    sql = Lease.open(DatabaseUrl.parse(url + ";statementSnapshot=false", null));
    direct = Lease.open(DatabaseUrl.parse(url, null));
    execute("CREATE TABLE t (id INT PRIMARY KEY)");
    execute("CREATE TABLE other (id INT PRIMARY KEY)");
  }

  @AfterEach
  void close() {
    sql.close();
    direct.close();
  }

  private Outcome execute(String text) {
    return sql.session().execute(sql.session().split(text).get(0), new Object[0], new Execution());
  }

  private List<String> rows(String query) {
    return rest(requireNonNull(execute(query).rows()), Integer.MAX_VALUE);
  }

  @Test
  void sqlSeesADirectWriteAndItsCost() {
    Write put = new Write.Put("t", Item.of(Map.of("id", Num.of(7))), Condition.ALWAYS, null);
    CostMeter meter = new CostMeter();
    meter.used(direct.store().write(new WriteRequest.Single(put, false), DEFAULTS).used());
    direct.database().count("PutItem t", "PutItem t", meter);

    assertThat(rows("SELECT id FROM t WHERE id = 7")).containsExactly("7");
    assertThat(
            rows(
                "SELECT calls FROM sys.statements WHERE statement = 'PutItem t' AND write_units = 1"))
        .containsExactly("1");
  }

  @Test
  void aDirectTruncationEndsAQueryOfThatTable() {
    execute("INSERT INTO t VALUES (1), (2), (3), (4), (5), (6), (7), (8), (9)");
    try (Rows rows = requireNonNull(execute("SELECT /*+ ALLOW_SCAN */ id FROM t").rows())) {
      direct.store().alter(new CatalogChange.Truncate("other", false), DEFAULTS);
      assertThat(rest(rows, 5)).hasSize(5);
      direct.store().alter(new CatalogChange.Truncate("t", false), DEFAULTS);
      assertThatThrownBy(() -> rest(rows, 5)).hasMessageContaining("truncated or dropped");
    }
  }

  @Test
  void aTableMadeAnewTakesNoWritesOfAnOlderTransaction() {
    execute("BEGIN");
    execute("INSERT INTO t VALUES (1)");
    TableDef definition = direct.store().catalog().tables().get("t");
    direct.store().alter(new CatalogChange.DropTable("t"), DEFAULTS);
    direct.store().alter(new CatalogChange.CreateTable(definition), DEFAULTS);

    assertThatThrownBy(() -> execute("COMMIT")).hasMessageContaining("truncated or dropped");
    assertThat(rows("SELECT id FROM t WHERE id = 1")).isEmpty();
  }
}
