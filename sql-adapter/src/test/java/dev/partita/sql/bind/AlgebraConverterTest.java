package dev.partita.sql.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.sql.parse.Parser;
import dev.partita.sql.parse.ScriptPosition;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelMetadataQueryBase;
import org.apache.calcite.sql.SqlNode;
import org.junit.jupiter.api.Test;

class AlgebraConverterTest {
  /** It does so for every query of a program that logs at the level DEBUG. */
  @Test
  void calciteCanPrintItsAlgebraWithoutMetadata() {
    assertThat(RelOptUtil.toString(convert())).contains("LogicalSort", "LogicalAggregate");
  }

  @Test
  void nothingIsLeftOnTheThread() {
    convert();
    assertThat(RelMetadataQueryBase.THREAD_PROVIDERS.get()).isNull();
  }

  private static RelNode convert() {
    // The query names no table.
    RewriteContext rewriting =
        new RewriteContext(
            new CatalogLookups(null), new Parameters(List.of()), ScriptPosition.START, Map.of());
    SqlNode query = Parser.query("SELECT DISTINCT a FROM (VALUES (1), (2)) t (a) ORDER BY a");
    SqlNode rewritten = rewriting.queries.query(query, NameScope.EMPTY, table -> false).node();
    return QueryValidator.algebra(rewritten, rewriting).rel;
  }
}
