package dev.partita.sql.query;

import com.google.common.collect.ImmutableList;
import dev.partita.sql.Execution;
import dev.partita.sql.Outcome;
import dev.partita.sql.ResultColumn;
import dev.partita.sql.Rows;
import dev.partita.sql.access.IndexFetch;
import dev.partita.sql.access.TableRead;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.cost.Cost;
import dev.partita.sql.cost.CostMeter;
import dev.partita.sql.exec.Executable;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.PlanProfile;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * EXPLAIN: one line for each operator. With ANALYZE the statement runs, and each read shows its
 * cost.
 */
public record Explain(Executable plan, boolean analyze) implements Executable {
  private static final List<ResultColumn> COLUMNS =
      ImmutableList.of(new ResultColumn("plan", SqlType.VARCHAR, false, null));
  private static final String INDENT = "  ";

  @Override
  public List<ResultColumn> columns() {
    return COLUMNS;
  }

  @Override
  public @Nullable String heading() {
    return plan.heading();
  }

  @Override
  public List<Operator> roots() {
    return plan.roots();
  }

  @Override
  public boolean writes() {
    return analyze && plan.writes();
  }

  @Override
  public List<Table> lockedTables() {
    return analyze ? plan.lockedTables() : List.of();
  }

  @Override
  public Outcome execute(Supplier<QueryExecution> runs) {
    PlanProfile profile = new PlanProfile();
    String total = analyze ? analyze(runs, profile) : null;
    List<String> lines = new ArrayList<>(Stream.ofNullable(plan.heading()).toList());
    String indent = lines.isEmpty() ? "" : INDENT;
    plan.roots().forEach(root -> print(root, indent, profile, lines));
    plan.notes().forEach(note -> lines.add(indent + note));
    if (total != null) {
      lines.add(total);
    }
    return Outcome.of(Rows.of(COLUMNS, lines.stream().map(line -> new Object[] {line}).toList()));
  }

  private String analyze(Supplier<QueryExecution> runs, PlanProfile profile) {
    StatementContext context = runs.get().context();
    context.scope().setProfile(profile);
    Execution execution = context.execution();
    // A tool's row limit is meant for the plan's lines, and must not change what is measured.
    execution.setMaxRows(0);
    Outcome outcome = plan.execute(runs);
    long count = outcome.rows() == null ? outcome.count() : 0;
    for (Rows rows = outcome.rows(); rows != null && rows.next(); ) {
      count++;
    }
    Cost cost = execution.cost();
    return "TOTAL rows=%s %s write_units=%s"
        .formatted(count, amounts(cost), Amounts.units(cost.writeUnits()));
  }

  private void print(Operator operator, String indent, PlanProfile profile, List<String> lines) {
    boolean reads = analyze && (operator instanceof TableRead || operator instanceof IndexFetch);
    CostMeter meter = profile.of(operator instanceof TableRead read ? read.path() : operator);
    long spilled = profile.spilledBy(operator);
    lines.add(
        indent
            + operator.describe()
            + (reads ? " (" + amounts((meter == null ? new CostMeter() : meter).cost()) + ")" : "")
            + (spilled > 0 ? " (spilled=" + Amounts.bytes(spilled) + ")" : ""));
    operator.children().forEach(child -> print(child, indent + INDENT, profile, lines));
  }

  private static String amounts(Cost cost) {
    return "items=%s requests=%s read_units=%s"
        .formatted(cost.itemsRead(), cost.requests(), Amounts.units(cost.readUnits()));
  }
}
