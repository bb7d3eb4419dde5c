package dev.partita.sql.call;

import dev.partita.store.expression.Conditions;
import dev.partita.store.item.Path;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.TypeTag;
import dev.partita.store.request.Comparison;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Operand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a key could take of a call's filter. In {@code city = :c AND born > :b AND size(pets) > :n},
 * {@code city} is equated, {@code born} is ranged, and the rest is left over.
 *
 * @param equated by {@code =} or {@code IN}
 * @param tested every attribute that the filter reads
 */
public record CallFilter(
    List<KeyTerm> equated, List<KeyTerm> ranged, boolean hasLeftover, List<String> tested) {
  /**
   * A test of an attribute that a key condition could make.
   *
   * @param type {@code S}, {@code N} or {@code B}
   * @param form the test, with {@code #} for the attribute and {@code :} for its value
   */
  public record KeyTerm(String attribute, String type, String form) {
    private static final String EQUALITY = "# = :";

    public static KeyTerm equality(String attribute, Scalar.Kind kind) {
      return new KeyTerm(attribute, TypeTag.of(kind).name(), EQUALITY);
    }

    public boolean isEquality() {
      return form.equals(EQUALITY);
    }
  }

  public static CallFilter of(Condition filter) {
    List<KeyTerm> equated = new ArrayList<>();
    List<KeyTerm> ranged = new ArrayList<>();
    List<Condition> conjuncts = Conditions.conjuncts(filter);
    for (Condition conjunct : conjuncts) {
      KeyTerm term = term(conjunct);
      if (term != null) {
        (term.isEquality() ? equated : ranged).add(term);
      }
    }
    return new CallFilter(
        equated,
        ranged,
        conjuncts.size() > equated.size() + ranged.size(),
        Conditions.paths(filter).stream().map(Path::attribute).distinct().toList());
  }

  private static @Nullable KeyTerm term(Condition test) {
    if (test instanceof Condition.Compare compare && compare.comparison() != Comparison.NE) {
      return compare.left() instanceof Operand.At
          ? term(compare.left(), compare.right(), "# " + compare.comparison().symbol() + " :")
          : term(
              compare.right(),
              compare.left(),
              "# " + compare.comparison().mirrored().symbol() + " :");
    } else if (test instanceof Condition.OneOf list) {
      return term(list.operand(), list.candidates().get(0), KeyTerm.EQUALITY);
    } else if (test instanceof Condition.Between range) {
      return term(range.operand(), range.low(), "# BETWEEN :_low AND :_high");
    }
    return test instanceof Condition.BeginsWith prefix
        ? term(prefix.whole(), prefix.prefix(), "begins_with(#, :)")
        : null;
  }

  private static @Nullable KeyTerm term(Operand tested, Operand given, String form) {
    return tested instanceof Operand.At at
            && at.path().steps().isEmpty()
            && given instanceof Operand.Literal literal
            && literal.value() instanceof Scalar value
        ? new KeyTerm(at.path().attribute(), TypeTag.of(value).name(), form)
        : null;
  }
}
