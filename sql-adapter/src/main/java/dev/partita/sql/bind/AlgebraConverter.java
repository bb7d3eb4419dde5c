package dev.partita.sql.bind;

import dev.partita.sql.bounds.PlanningLimits;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlExplainLevel;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Calcite's converter to relational algebra. It leaves each subquery inside its expression. */
final class AlgebraConverter extends SqlToRelConverter {
  private static final Config CONFIG =
      config()
          .withExpand(false)
          .withTrimUnusedFields(false)
          .withRemoveSortInSubQuery(false)
          .addRelBuilderConfigTransform(
              builder ->
                  builder
                      .withSimplify(false)
                      .withSimplifyValues(false)
                      .withBloat(-1)
                      .withPushJoinCondition(false));

  private static final RexBuilder EXPRESSIONS = new RexBuilder(OpaqueOperators.TYPES);

  private final OpaqueOperators opaque;

  AlgebraConverter(QueryValidator validator, OpaqueOperators opaque) {
    super(
        null,
        validator,
        validator.catalog,
        RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), EXPRESSIONS),
        AlgebraConverter::convertlet,
        CONFIG);
    this.opaque = opaque;
    cluster.setMetadataQuerySupplier(NoMetadata::new);
  }

  /**
   * Answers all that the converter asks: whether it can leave out a DISTINCT, and what to show in
   * its debug log. Calcite's own handlers are generated and compiled when a JVM first needs them.
   */
  private static final class NoMetadata extends RelMetadataQuery {
    NoMetadata() {
      super(
          new MetadataHandlerProvider() {
            @Override
            public <H extends MetadataHandler<?>> @Nullable H handler(Class<H> type) {
              return null;
            }
          });
    }

    @Override
    public Boolean isVisibleInExplain(RelNode rel, SqlExplainLevel level) {
      return true;
    }

    @Override
    public @Nullable Boolean areColumnsUnique(RelNode rel, ImmutableBitSet columns) {
      return null;
    }

    @Override
    public @Nullable Double getMaxRowCount(RelNode rel) {
      return null;
    }
  }

  /** Most queries have only labels and opaque calls, and need not wait for Calcite's table. */
  private static @Nullable SqlRexConvertlet convertlet(SqlCall call) {
    if (call.getKind() == SqlKind.AS) {
      return (context, labelled) -> context.convertExpression(labelled.operand(0));
    } else if (!(call.getOperator() instanceof OpaqueOperators.Carrier)) {
      return StandardConvertletTable.INSTANCE.get(call);
    }
    return (context, own) ->
        context
            .getRexBuilder()
            .makeCall(
                own.getOperator(),
                own.getOperandList().stream().map(context::convertExpression).toList());
  }

  /** Every subquery is wrapped in an EXISTS, under which Calcite accepts any query. */
  @Override
  protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard here) {
    PlanningLimits.step();
    if (node.getKind() != SqlKind.EXISTS) {
      return null;
    }
    RelNode query = convertQueryRecursive(((SqlCall) node).operand(0), false, null).project();
    return rexBuilder.makeCall(opaque.operator(new OperatorMeaning.Query(query)));
  }
}
