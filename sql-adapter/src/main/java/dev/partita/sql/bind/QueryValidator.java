package dev.partita.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.partita.sql.parse.ParserConformance;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.metadata.JaninoRelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataQueryBase;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.jspecify.annotations.Nullable;

/** Calcite's validator over the leaves of one query. */
final class QueryValidator extends SqlValidatorImpl {
  private static final SqlValidator.Config CONFIG =
      SqlValidator.Config.DEFAULT
          .withIdentifierExpansion(true)
          .withTypeCoercionEnabled(false)
          .withCallRewrite(false)
          .withDefaultNullCollation(NullCollation.LOW)
          .withConformance(ParserConformance.CONFORMANCE);

  final CalciteCatalogReader catalog;
  private final IdentityHashMap<SqlSelect, Boolean> aggregates = new IdentityHashMap<>();

  private QueryValidator(CalciteCatalogReader catalog) {
    super(SqlStdOperatorTable.instance(), catalog, catalog.getTypeFactory(), CONFIG);
    this.catalog = catalog;
  }

  /**
   * An aggregate in ORDER BY makes it one too. Calcite asks for each selected item, and searches
   * them all each time.
   */
  @Override
  public boolean isAggregate(SqlSelect select) {
    return aggregates.computeIfAbsent(
        select, unused -> super.isAggregate(select) || hasAggregate(select.getOrderList()));
  }

  private static boolean hasAggregate(@Nullable SqlNode node) {
    if (node instanceof SqlNodeList list) {
      return list.stream().anyMatch(QueryValidator::hasAggregate);
    }
    return node instanceof SqlCall call
        && !call.isA(SqlKind.QUERY)
        && (call.getOperator().isAggregator()
            || call.getOperandList().stream().anyMatch(QueryValidator::hasAggregate));
  }

  /** Has Calcite validate a rewritten query and convert it. */
  static RelRoot algebra(SqlNode query, RewriteContext rewriting) {
    QueryValidator validator = over(rewriting.leaves);
    // Calcite sets this. Left set, it would tie the driver's class loader to a pooled thread.
    JaninoRelMetadataProvider others = RelMetadataQueryBase.THREAD_PROVIDERS.get();
    try {
      return new AlgebraConverter(validator, rewriting.opaque)
          .convertQuery(validator.validate(query), false, true);
    } catch (RuntimeException e) {
      for (Throwable cause : Throwables.getCausalChain(e)) {
        if (cause instanceof CalciteContextException complaint) {
          throw failure(complaint, rewriting);
        }
      }
      throw e;
    } finally {
      RelMetadataQueryBase.THREAD_PROVIDERS.set(others);
    }
  }

  private static QueryValidator over(Map<String, TableUse> leaves) {
    CalciteSchema root = CalciteSchema.createRootSchema(false, false);
    leaves.forEach(
        (name, leaf) ->
            root.add(
                name,
                new AbstractTable() {
                  @Override
                  public RelDataType getRowType(RelDataTypeFactory types) {
                    int width = leaf.columns().size();
                    return types.createStructType(
                        Collections.nCopies(width, OpaqueOperators.ANY),
                        RewrittenQuery.columns(width));
                  }
                }));
    return new QueryValidator(
        new CalciteCatalogReader(
            root, List.of(), OpaqueOperators.TYPES, CalciteConnectionConfig.DEFAULT));
  }

  /** Names were settled by the rewriters, so what is left for Calcite to find is about grouping. */
  private static PartitaException failure(CalciteContextException e, RewriteContext rewriting) {
    String message = String.valueOf(requireNonNull(e.getCause()).getMessage());
    String problem = rewriting.inUsersWords(message);
    SqlParserPos at = new SqlParserPos(e.getPosLine(), e.getPosColumn());
    if (message.contains("being grouped")) {
      return rewriting.error(
          ErrorCode.BAD_GROUPING, problem, at, "Add it to GROUP BY, or put it in an aggregate.");
    } else if (message.contains("not in the select clause")) {
      return rewriting.error(
          ErrorCode.BAD_GROUPING,
          "SELECT DISTINCT can be ordered only by what it selects",
          at,
          "Select this too, or use GROUP BY.");
    } else if (message.contains("ggregate")) {
      return rewriting.error(ErrorCode.BAD_GROUPING, problem, at, "Compute it in a subquery.");
    }
    return rewriting.error(ErrorCode.SYNTAX, problem, at, "");
  }
}
