package dev.partita.store.limit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** The limits in force in one store, and what it can do. */
public record Limits(Profile profile, Map<Limit, Long> values, Set<Ability> abilities) {
  public static final Limits DYNAMODB =
      new Limits(
          Profile.DYNAMODB,
          Maps.toMap(EnumSet.allOf(Limit.class), Limit::dynamoDb),
          Set.of(
              Ability.SIZES,
              Ability.SELECTIONS,
              Ability.SEGMENTS,
              Ability.IDEMPOTENCY_TOKENS,
              Ability.CROSS_PARTITION,
              Ability.INDEXES,
              Ability.CAPACITY_UNITS));

  /** DynamoDB's limits, as the embedded store keeps them. */
  public static final Limits EMBEDDED =
      new Limits(
          Profile.DYNAMODB,
          DYNAMODB.values,
          Set.of(
              Ability.BULK_WRITES,
              Ability.SIZES,
              Ability.EXACT_SIZES,
              Ability.CROSS_PARTITION,
              Ability.INDEXES,
              Ability.CAPACITY_UNITS));

  public static final Limits AZURE =
      new Limits(
          Profile.AZURE,
          Maps.toMap(EnumSet.allOf(Limit.class), Limit::azure),
          Set.of(
              Ability.UNREPORTED_FILTERS,
              Ability.ETAGS,
              Ability.ENCODED_KEYS,
              Ability.FREE_GROUPING));

  /** Azure's limits, as the embedded store keeps them. */
  public static final Limits EMBEDDED_AZURE =
      new Limits(
          Profile.AZURE,
          AZURE.values,
          Set.of(
              Ability.SIZES,
              Ability.EXACT_SIZES,
              Ability.ETAGS,
              Ability.ENCODED_KEYS,
              Ability.FREE_GROUPING));

  public Limits {
    values = Maps.immutableEnumMap(values);
    abilities = Sets.immutableEnumSet(abilities);
  }

  public boolean isAzure() {
    return profile == Profile.AZURE;
  }

  public boolean can(Ability ability) {
    return abilities.contains(ability);
  }

  public long get(Limit limit) {
    return requireNonNull(values.get(limit));
  }

  /** A limit in bytes as people write it, such as "400 KB". */
  public String describeBytes(Limit limit) {
    long amount = get(limit);
    String unit = "bytes";
    for (String larger : new String[] {"KB", "MB", "GB"}) {
      if (amount == 0 || amount % 1024 != 0) {
        break;
      }
      amount /= 1024;
      unit = larger;
    }
    return amount + " " + unit;
  }

  /** These limits with one changed. */
  public Limits with(Limit limit, long value) {
    if (get(limit) == value) {
      return this;
    }
    Map<Limit, Long> changed = new EnumMap<>(values);
    changed.put(limit, value);
    return new Limits(profile, changed, abilities);
  }

  /**
   * The embedded store's limits under {@code other}, with those that have been changed in these.
   */
  public Limits embedded(Profile other) {
    Limits limits = other == Profile.AZURE ? EMBEDDED_AZURE : EMBEDDED;
    for (Limit limit : Limit.values()) {
      if (get(limit) != (isAzure() ? limit.azure() : limit.dynamoDb())) {
        limits = limits.with(limit, get(limit));
      }
    }
    return limits;
  }
}
