package dev.partita.jdbc;

import dev.partita.sql.forecast.Price;
import dev.partita.store.limit.Profile;
import java.math.BigDecimal;
import java.util.Objects;

/**
 * What a million units cost, for the report.
 *
 * @param currency a label, such as {@code USD}; nothing is converted
 */
public record UnitPrices(BigDecimal perMillionReads, BigDecimal perMillionWrites, String currency) {
  private static final int MOST_DIGITS = 12;

  /** DynamoDB's Standard table class on demand, in US East (N. Virginia). */
  public static final UnitPrices DYNAMODB = listed(Profile.DYNAMODB);

  /** Azure Table Storage, where a unit is a request, on a Standard LRS account. */
  public static final UnitPrices AZURE = listed(Profile.AZURE);

  /** Refuses a price that is negative or has more than 12 digits on either side of the point. */
  public UnitPrices {
    perMillionReads = checked(perMillionReads);
    perMillionWrites = checked(perMillionWrites);
    Objects.requireNonNull(currency, "currency");
  }

  private static UnitPrices listed(Profile profile) {
    return new UnitPrices(
        BigDecimal.valueOf(Price.MILLION_READS.listed(profile)),
        BigDecimal.valueOf(Price.MILLION_WRITES.listed(profile)),
        Price.CURRENCY);
  }

  private static BigDecimal checked(BigDecimal given) {
    BigDecimal price = given.stripTrailingZeros();
    if (price.signum() < 0
        || price.scale() > MOST_DIGITS
        || (long) price.precision() - price.scale() > MOST_DIGITS) {
      throw new IllegalArgumentException(
          "A price cannot be %s. Give zero or more, with at most %s digits on either side of the point."
              .formatted(given, MOST_DIGITS));
    }
    return price;
  }
}
