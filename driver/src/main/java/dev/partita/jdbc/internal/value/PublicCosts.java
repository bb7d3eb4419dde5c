package dev.partita.jdbc.internal.value;

import static java.util.Objects.requireNonNull;

import dev.partita.jdbc.ConsumedCapacity;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.cost.Cost;
import dev.partita.sql.cost.Warning;
import java.sql.SQLWarning;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Costs and warnings in their public forms. */
public final class PublicCosts {
  private PublicCosts() {}

  public static ConsumedCapacity of(Cost cost) {
    return sum(List.of(cost));
  }

  public static ConsumedCapacity sum(List<Cost> costs) {
    Optional<Cost> dearest =
        costs.stream()
            .filter(cost -> cost.access() != null)
            .max(Comparator.comparing(cost -> requireNonNull(cost.access())));
    return new ConsumedCapacity(
        dearest.map(cost -> String.valueOf(cost.access())).orElse(null),
        dearest.map(Cost::indexName).orElse(null),
        costs.stream().mapToDouble(Cost::readUnits).sum(),
        costs.stream().mapToDouble(Cost::writeUnits).sum(),
        costs.stream().mapToLong(Cost::itemsRead).sum(),
        costs.stream().mapToLong(Cost::itemsReturned).sum(),
        costs.stream().mapToLong(Cost::bytesRead).sum(),
        costs.stream().mapToLong(Cost::requests).sum());
  }

  public static String describe(ConsumedCapacity cost) {
    StringJoiner parts = new StringJoiner(", ");
    if (cost.access() != null) {
      parts
          .add(cost.access() + (cost.indexName() == null ? "" : " " + cost.indexName()))
          .add(Amounts.count(cost.itemsRead(), "item") + " read");
    }
    if (cost.readUnits() > 0) {
      parts.add(Amounts.count(cost.readUnits(), "read unit"));
    }
    if (cost.writeUnits() > 0) {
      parts.add(Amounts.count(cost.writeUnits(), "write unit"));
    }
    return parts.add(Amounts.count(cost.requests(), "request")).toString();
  }

  /** The warnings after the first {@code skipped}, or null when there are none. */
  public static @Nullable SQLWarning chain(List<Warning> warnings, int skipped) {
    SQLWarning first = null;
    for (int i = warnings.size() - 1; i >= skipped; i--) {
      SQLWarning warning =
          new SQLWarning(warnings.get(i).message(), warnings.get(i).kind().sqlState());
      warning.setNextWarning(first);
      first = warning;
    }
    return first;
  }
}
