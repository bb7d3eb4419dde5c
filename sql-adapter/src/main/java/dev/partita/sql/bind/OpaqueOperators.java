package dev.partita.sql.bind;

import dev.partita.sql.ast.SqlNodes;
import dev.partita.sql.bounds.PlanningLimits;
import dev.partita.sql.expr.Constant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/**
 * Makes the operators of one query. Equal meanings get one operator, so GROUP BY can match them.
 */
final class OpaqueOperators {
  /** Calcite interns its types, so one factory serves every thread. */
  static final RelDataTypeFactory TYPES = new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT);

  /** The one type that Calcite is told of. */
  static final RelDataType ANY = nullable(SqlTypeName.ANY);

  private static final RelDataType CONDITION = nullable(SqlTypeName.BOOLEAN);
  private static final RelDataType COLLECTION = TYPES.createArrayType(ANY, -1);

  private final Map<OperatorMeaning, SqlOperator> operators = new HashMap<>();

  /** An operator with a meaning. */
  interface Carrier {
    OperatorMeaning meaning();
  }

  /** What a call stands for, or null for one of Calcite's own. */
  static @Nullable OperatorMeaning meaningOf(RexNode rex) {
    return rex instanceof RexCall call && call.getOperator() instanceof Carrier carrier
        ? carrier.meaning()
        : null;
  }

  SqlOperator operator(OperatorMeaning meaning) {
    String name = "$" + operators.size();
    return operators.computeIfAbsent(
        meaning,
        unused ->
            meaning instanceof OperatorMeaning.Aggregation
                    || meaning instanceof OperatorMeaning.Groups
                ? new Aggregator(name, meaning)
                : new Scalar(name, meaning));
  }

  SqlNode call(OperatorMeaning meaning, SqlParserPos position, List<SqlNode> operands) {
    return operator(meaning).createCall(position, operands);
  }

  SqlNode call(OperatorMeaning meaning, SqlParserPos position, SqlNode... operands) {
    return operator(meaning).createCall(position, operands);
  }

  /** {@code parent[step]}, for a field's name or a position. */
  SqlNode item(SqlNode parent, Object step) {
    return call(
        new OperatorMeaning.Named(SqlNodes.ITEM),
        parent.getParserPosition(),
        parent,
        constant(step));
  }

  SqlNode constant(@Nullable Object value) {
    return call(new OperatorMeaning.Given(Constant.of(value)), SqlParserPos.ZERO);
  }

  private static RelDataType nullable(SqlTypeName name) {
    return TYPES.createTypeWithNullability(TYPES.createSqlType(name), true);
  }

  private static RelDataType typeOf(OperatorMeaning meaning) {
    if (meaning instanceof OperatorMeaning.Truth
        || meaning instanceof OperatorMeaning.On
        || meaning instanceof OperatorMeaning.Use
        || meaning instanceof OperatorMeaning.Limit) {
      return CONDITION;
    }
    return meaning instanceof OperatorMeaning.Collection ? COLLECTION : ANY;
  }

  private static RelDataType derive(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    PlanningLimits.step();
    call.getOperandList().forEach(operand -> validator.deriveType(scope, operand));
    return call.getOperator().validateOperands(validator, scope, call);
  }

  private static final class Scalar extends SqlOperator implements Carrier {
    private final OperatorMeaning meaning;

    Scalar(String name, OperatorMeaning meaning) {
      super(
          name,
          SqlKind.OTHER_FUNCTION,
          100,
          100,
          binding -> typeOf(meaning),
          null,
          OperandTypes.VARIADIC);
      this.meaning = meaning;
    }

    @Override
    public OperatorMeaning meaning() {
      return meaning;
    }

    @Override
    public SqlSyntax getSyntax() {
      return SqlSyntax.FUNCTION;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
      return derive(validator, scope, call);
    }
  }

  private static final class Aggregator extends SqlAggFunction implements Carrier {
    private final OperatorMeaning meaning;

    Aggregator(String name, OperatorMeaning meaning) {
      super(
          name,
          null,
          SqlKind.OTHER_FUNCTION,
          binding -> ANY,
          null,
          OperandTypes.VARIADIC,
          SqlFunctionCategory.SYSTEM,
          false,
          false,
          Optionality.FORBIDDEN);
      this.meaning = meaning;
    }

    @Override
    public OperatorMeaning meaning() {
      return meaning;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
      return derive(validator, scope, call);
    }
  }
}
