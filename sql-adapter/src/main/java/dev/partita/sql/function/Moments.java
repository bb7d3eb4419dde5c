package dev.partita.sql.function;

import dev.partita.sql.type.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * Variance, covariance and regression, of y and x. The sums are exact, so large values that lie
 * close together lose nothing.
 */
final class Moments implements Accumulator.Merging {
  private static final MathContext DIGITS = MathContext.DECIMAL128;

  private final String name;
  private long count;
  private BigDecimal sumX = BigDecimal.ZERO;
  private BigDecimal sumY = BigDecimal.ZERO;
  private BigDecimal sumXx = BigDecimal.ZERO;
  private BigDecimal sumYy = BigDecimal.ZERO;
  private BigDecimal sumXy = BigDecimal.ZERO;

  Moments(String name) {
    this.name = name;
  }

  @Override
  public long heapBytes() {
    return 320;
  }

  @Override
  public void add(@Nullable Object[] values) {
    if (values[0] instanceof Number first && values[values.length - 1] instanceof Number last) {
      BigDecimal y = Numbers.decimal(first);
      count++;
      sumY = sumY.add(y);
      sumYy = sumYy.add(y.multiply(y));
      if (values.length > 1) {
        BigDecimal x = Numbers.decimal(last);
        sumX = sumX.add(x);
        sumXx = sumXx.add(x.multiply(x));
        sumXy = sumXy.add(x.multiply(y));
      }
    }
  }

  @Override
  public void merge(Accumulator later) {
    Moments other = (Moments) later;
    count += other.count;
    sumX = sumX.add(other.sumX);
    sumY = sumY.add(other.sumY);
    sumXx = sumXx.add(other.sumXx);
    sumYy = sumYy.add(other.sumYy);
    sumXy = sumXy.add(other.sumXy);
  }

  @Override
  public @Nullable Object result() {
    if (name.equals("regr_count")) {
      return count;
    }
    BigDecimal n = BigDecimal.valueOf(count);
    // Each is n times a sum of products of deviations from the mean.
    BigDecimal xx = n.multiply(sumXx).subtract(sumX.multiply(sumX));
    BigDecimal yy = n.multiply(sumYy).subtract(sumY.multiply(sumY));
    BigDecimal xy = n.multiply(sumXy).subtract(sumX.multiply(sumY));
    BigDecimal divisor = n.multiply(name.endsWith("_pop") ? n : n.subtract(BigDecimal.ONE));
    return switch (name) {
      case "variance", "var_samp", "var_pop" -> ratio(yy, divisor);
      case "stddev", "stddev_samp", "stddev_pop" ->
          ratio(yy.multiply(divisor).sqrt(DIGITS), divisor);
      case "covar_samp", "covar_pop" -> ratio(xy, divisor);
      case "corr" -> ratio(xy, xx.multiply(yy).sqrt(DIGITS));
      case "regr_avgx" -> ratio(sumX, n);
      case "regr_avgy" -> ratio(sumY, n);
      case "regr_sxx" -> ratio(xx, n);
      case "regr_syy" -> ratio(yy, n);
      case "regr_sxy" -> ratio(xy, n);
      case "regr_slope" -> ratio(xy, xx);
      case "regr_intercept" -> ratio(sumY.multiply(sumXx).subtract(sumX.multiply(sumXy)), xx);
      case "regr_r2" -> yy.signum() == 0 ? ratio(xx, xx) : ratio(xy.multiply(xy), xx.multiply(yy));
      default -> throw new IllegalStateException(name);
    };
  }

  private static @Nullable Double ratio(BigDecimal dividend, BigDecimal divisor) {
    return divisor.signum() == 0
        ? null
        : (Double) Numbers.finite(dividend.divide(divisor, DIGITS).doubleValue());
  }
}
