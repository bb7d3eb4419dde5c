package dev.partita.sql.plan;

import com.google.common.collect.Sets;
import dev.partita.sql.access.ConstraintPath;
import dev.partita.sql.access.IndexFetch;
import dev.partita.sql.access.KeyColumns;
import dev.partita.sql.access.Pushdown;
import dev.partita.sql.access.Reuse;
import dev.partita.sql.access.TableRead;
import dev.partita.sql.catalog.ConstraintIndex;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.setting.ReadMode;
import dev.partita.store.request.Selection;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeyPart;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reading a table by a UNIQUE or a foreign key whose columns all have values. */
final class ConstraintAccess {
  /**
   * Among the ranks of {@link AccessCandidate}: after gets, and with an index's whole partition.
   */
  private static final int UNIQUE_RANK = 3;

  private static final int FOREIGN_KEY_RANK = 6;

  private final Node.Source source;
  private final ConstraintIndex constraint;
  private final List<Expr> conditions;
  private final KeyMatcher matcher;
  private final Pushdown pushdown;

  private ConstraintAccess(
      Node.Source source, ConstraintIndex constraint, List<Expr> conditions, ArgumentFacts facts) {
    this.source = source;
    this.constraint = constraint;
    this.conditions = conditions;
    this.matcher = new KeyMatcher(source, constraint.def(), conditions, facts);
    this.pushdown = matcher.pushdown();
  }

  private static Stream<ConstraintAccess> all(
      Node.Source source, List<Expr> conditions, ArgumentFacts facts) {
    return source.index() != null || conditions.isEmpty()
        ? Stream.of()
        : ConstraintIndex.of(source.table()).stream()
            .map(constraint -> new ConstraintAccess(source, constraint, conditions, facts));
  }

  /** The narrowest constraint that can serve: a UNIQUE, or else the one of the most columns. */
  static Optional<ConstraintAccess> best(
      Node.Source source, List<Expr> conditions, ArgumentFacts facts) {
    return all(source, conditions, facts)
        .filter(each -> each.pushdown.namesPartitions() && each.objection() == null)
        .min(
            Comparator.comparing((ConstraintAccess each) -> !each.constraint.isUnique())
                .thenComparing(each -> -each.pushdown.namedColumns()));
  }

  /** For a scan: the constraints whose first column has a value, with why each does not serve. */
  static List<PassedOverIndex> passedOver(
      Node.Source source, List<Expr> conditions, ArgumentFacts facts) {
    return all(source, conditions, facts)
        .filter(each -> each.pushdown.namedColumns() > 0)
        .map(ConstraintAccess::passedOver)
        .toList();
  }

  private PassedOverIndex passedOver() {
    String name = constraint.def().name();
    if (!pushdown.namesPartitions()) {
      String reason =
          "it finds rows only by all of (%s), and not by a leading part."
              .formatted(String.join(", ", constraint.key().names()));
      return new PassedOverIndex(name, reason, false, true);
    }
    String objection = objection();
    return objection == null
        ? new PassedOverIndex(name, PassedOverIndex.JOINED, true, true)
        : new PassedOverIndex(name, objection, constraint.guards().constraint().isBuilding(), true);
  }

  private @Nullable String objection() {
    return constraint.objection() != null ? constraint.objection() : matcher.objection();
  }

  /**
   * Whether it is better than a key or an index. Those hold the rows, and so are cheaper. But a
   * global index may trail its table, so unless the reader wants that, it must be narrower to win.
   */
  boolean beats(AccessCandidate other, Requirements need, ReadMode consistency) {
    IndexDef index = other.index();
    boolean freshEnough = index == null || !index.isGlobal() || consistency == ReadMode.EVENTUAL;
    if (other.wholeKey()) {
      return false;
    } else if (constraint.isUnique()) {
      List<String> named =
          source.table().key(index).names().subList(0, other.pushdown().namedColumns());
      return !freshEnough || !named.containsAll(constraint.key().names());
    } else if (other.named() != pushdown.namedColumns()) {
      return other.named() < pushdown.namedColumns();
    }
    return !freshEnough && !other.endsInRange() && (other.order() == null || order(need) != null);
  }

  /** How to read it to get the order that was asked for, or null when that takes a sort. */
  private AccessCandidate.@Nullable Reading order(Requirements need) {
    KeyColumns own = matcher.columns();
    List<@Nullable ColumnRef> columns = new ArrayList<>(own.columns());
    boolean byRowKey = !constraint.isUnique() && constraint.guards().keepsChildrenInKeyOrder();
    if (byRowKey) {
      source.table().key().names().stream()
          .filter(name -> !constraint.key().has(name))
          .forEach(name -> columns.add(source.column(name)));
    }
    return AccessCandidate.reading(
        matcher.order(need.order()),
        new KeyColumns(columns, columns.size(), own.row()),
        matcher.conditions(),
        false,
        constraint.isUnique() || byRowKey);
  }

  List<Expr> leftover() {
    return pushdown.leftover();
  }

  PlannedNode plan(Requirements need, List<Expr> gates) {
    Set<Integer> missing =
        constraint.hasExactEntries()
            ? AccessCandidate.unprojected(source, constraint.def())
            : source.produces();
    Set<Integer> wanted = need.alsoReading(conditions).slots();
    boolean covers =
        constraint.hasExactEntries()
            && constraint.key().parts().stream().allMatch(KeyPart::isColumn)
            && constraint.key().filter() == null
            && Sets.intersection(missing, wanted).isEmpty();
    boolean repeated = need.reuse() != Reuse.ONCE;
    AccessCandidate.Reading order = order(need);
    List<Expr> filter = AccessCandidate.entryFilter(pushdown, missing);
    TableRead entries =
        new TableRead(
            new ConstraintPath(
                constraint, pushdown, order != null && order.descending(), covers, repeated),
            source.decoder(covers ? wanted : Expr.slotsOf(filter)),
            // The fetch tests every condition, and an entry may lack what a loose one reads.
            covers
                ? pushdown
                : new Pushdown(
                    pushdown.key(),
                    pushdown.term(),
                    pushdown.taken(),
                    List.of(),
                    pushdown.leftover()),
            gates,
            filter,
            need.order().isEmpty() || order == null ? "" : "; in order: " + Expr.list(need.order()),
            null,
            run -> Selection.ALL);
    Operator operator =
        covers
            ? entries
            : new IndexFetch(
                entries,
                source.decoder(wanted),
                Logic.and(conditions),
                filter.size() < pushdown.leftover().size(),
                repeated);
    int rank = constraint.isUnique() ? UNIQUE_RANK : FOREIGN_KEY_RANK;
    return new PlannedNode(operator, new AccessScore(0, rank), order != null, entries);
  }
}
