package dev.partita.sql.setting;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import dev.partita.sql.type.Texts;
import dev.partita.sql.type.TimeZones;
import dev.partita.store.Store;
import dev.partita.store.Throttle;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.Limit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A checked value for every {@link Setting}. Immutable. */
public final class Settings {
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?) *(?:([kmgt])i?)?b?");
  private static final Set<Setting> SIZES =
      Set.of(
          Setting.SCAN_BUDGET, Setting.PAGE_SIZE, Setting.PARTITION_SIZE, Setting.COLLECTION_SIZE);
  private static final Pattern UNITS = Pattern.compile("\\d{1,18}(\\.\\d{1,9})?");
  private static final Pattern COUNT = Pattern.compile("\\d{1,9}");

  private static final Pattern DURATION =
      Pattern.compile("0|(\\d{1,9}(?:\\.\\d{1,3})?) *(ms|s|m|min|h|d)");
  private static final Duration LONGEST_LAG = Duration.ofDays(30);
  private static final long LEAST_THRESHOLD = 1024;
  private static final long MOST_TABLE_QUOTA = 1_000_000;

  public static final Settings DEFAULTS = new Settings(Map.of(), ZoneId::systemDefault);

  private final Map<Setting, String> values;
  private final Map<Setting, String> overrides;

  /** What {@code timeZone=local} means: the zone of the connection's JVM. */
  private final Supplier<ZoneId> localZone;

  private final ScanPolicy scanPolicy;
  private final long scanBudget;
  private final double maxReadUnits;
  private final double readRate;
  private final double writeRate;
  private final ReadMode consistency;
  private final int maxTransactionItems;
  private final boolean nonAtomic;
  private final boolean statementSnapshot;
  private final boolean locks;

  private final boolean setUp;
  private final boolean readOnly;
  private final Throttle throttle;
  private final ZoneId timeZone;

  /** Spares each new connection the parsing of all its values again. */
  private volatile @Nullable Settings lastZoneFixed;

  private Settings(Map<Setting, String> values, Supplier<ZoneId> localZone) {
    this(values, Map.of(), localZone);
  }

  /** The {@code overrides} are obeyed in place of the values, which are still the ones shown. */
  private Settings(
      Map<Setting, String> values, Map<Setting, String> overrides, Supplier<ZoneId> localZone) {
    this.values = values;
    this.overrides = overrides;
    this.localZone = localZone;
    this.setUp = isOn(Setting.SETUP);
    scanPolicy = ScanPolicy.valueOf(inForce(Setting.SCAN_POLICY).toUpperCase(Locale.ROOT));
    scanBudget = size(Setting.SCAN_BUDGET);
    maxReadUnits =
        inForce(Setting.MAX_READ_UNITS).equals("none")
            ? Double.POSITIVE_INFINITY
            : Double.parseDouble(match(Setting.MAX_READ_UNITS, UNITS, "a number, or none").group());
    readRate = rate(Setting.READ_RATE);
    writeRate = rate(Setting.WRITE_RATE);
    consistency = ReadMode.valueOf(inForce(Setting.CONSISTENCY).toUpperCase(Locale.ROOT));
    maxTransactionItems =
        Integer.parseInt(
            match(Setting.MAX_TRANSACTION_ITEMS, COUNT, "a whole number, or 0 for no limit")
                .group());
    nonAtomic = isOn(Setting.NON_ATOMIC);
    statementSnapshot = isOn(Setting.STATEMENT_SNAPSHOT);
    locks = isOn(Setting.LOCKS);

    readOnly = isOn(Setting.READ_ONLY);
    timeZone = zone(get(Setting.TIME_ZONE));
    throttle = Throttle.valueOf(get(Setting.THROTTLE).toUpperCase(Locale.ROOT));
  }

  /** These settings with one changed. A bad value is an error that lists the good ones. */
  public Settings with(Setting setting, String value) {
    String text =
        setting == Setting.TIME_ZONE
            ? zone(value.strip()).getId()
            : value.strip().toLowerCase(Locale.ROOT);
    if (!setting.choices().isEmpty() && !setting.choices().contains(text)) {
      throw bad(setting, value, "one of " + String.join(", ", setting.choices()));
    }
    Map<Setting, String> changed = new HashMap<>(values);
    changed.put(
        setting,
        SIZES.contains(setting) && SIZE.matcher(text).matches()
            ? text.toUpperCase(Locale.ROOT).replace("IB", "iB")
            : text);
    Settings settings = new Settings(changed, localZone);
    settings.meaning(setting);
    return settings;
  }

  /**
   * These settings for a connection to a database that is open with {@code open}. It takes what it
   * does not say from there, and may not say otherwise.
   */
  public Settings joining(Settings open) {
    Map<Setting, String> joined = new HashMap<>(values);
    for (Setting setting : Setting.values()) {
      if (!setting.isDatabaseWide()) {
        continue;
      }
      if (isGiven(setting) && !meaning(setting).equals(open.meaning(setting))) {
        if (setting == Setting.PROFILE) {
          throw ErrorCode.CANNOT_OPEN.error(
              "The database was created with profile=%s, which cannot be changed to %s. Leave the property out, or copy the tables to a new database."
                  .formatted(open.get(setting), get(setting)));
        }
        throw ErrorCode.CANNOT_OPEN.error(
            "The database is open with %1$s=%2$s, which holds for all its connections, so this one cannot have %1$s=%3$s. Leave it out, or SHUTDOWN the database first."
                .formatted(setting.key(), open.get(setting), get(setting)));
      }
      if (!get(setting).equals(open.get(setting))) {
        joined.put(setting, open.get(setting));
      }
    }
    return joined.equals(values) ? this : new Settings(joined, localZone);
  }

  /**
   * What a value that is read on demand stands for, however it is written. A bad one is an error.
   */
  private Object meaning(Setting setting) {
    return switch (setting) {
      case LOCK_TIMEOUT, REPLICA_LAG, INDEX_LAG, REGION_LAG, TTL_LAG, ADAPTIVE_LAG ->
          duration(setting);
      case SEED -> seed();
      case PAGE_SIZE -> pageSize();
      case PARTITION_SIZE, COLLECTION_SIZE -> threshold(setting);
      case TABLE_QUOTA -> tableQuota();
      case ACCOUNT_QUOTA -> accountQuota();
      default -> get(setting);
    };
  }

  public String get(Setting setting) {
    return values.getOrDefault(setting, setting.defaultValue());
  }

  private String inForce(Setting setting) {
    return overrides.getOrDefault(setting, get(setting));
  }

  /** Whether it was given a value, be that its default. */
  public boolean isGiven(Setting setting) {
    return values.containsKey(setting);
  }

  /** Whether any property is given that holds for the whole database. */
  public boolean givesAnyForDatabase() {
    return Iterables.any(values.keySet(), Setting::isDatabaseWide);
  }

  /** These settings, if the store can honour all that {@code SET} may change. */
  public Settings checkedFor(Store store, ErrorCode refusal) {
    long most = store.limits().get(Limit.TRANSACTION_ITEMS);
    if (throttle != Throttle.OFF && store.simulation().isEmpty()) {
      throw refusal.error(
          "The property throttle belongs to the embedded store. A cloud service throttles by itself, so leave it off.");
    } else if (isGiven(Setting.MAX_TRANSACTION_ITEMS)
        && !store.limits().can(Ability.BULK_WRITES)
        && (maxTransactionItems == 0 || maxTransactionItems > most)) {
      throw refusal.error(
          "maxTransactionItems cannot be %d here, since this store takes at most %d items in a transaction. Give 1 to %2$d, or write more with /*+ NON_ATOMIC */."
              .formatted(maxTransactionItems, most));
    }
    return this;
  }

  /**
   * These settings as a connection to {@code stores} obeys them. Under {@code setup=true} it reads
   * what it has just written, and where no store is a real service it is free of the guards.
   */
  public Settings withSetupApplied(List<Store> stores) {
    if (!isOn(Setting.SETUP)) {
      return this;
    }
    Map<Setting, String> lifted = new EnumMap<>(Setting.class);
    if (consistency == ReadMode.EVENTUAL) {
      lifted.put(Setting.CONSISTENCY, "auto");
    }
    if (stores.stream().allMatch(store -> store.simulation().isPresent())) {
      lifted.put(Setting.SCAN_POLICY, "allow");
      lifted.put(Setting.MAX_READ_UNITS, "none");
      if (stores.stream().allMatch(store -> store.limits().can(Ability.BULK_WRITES))) {
        lifted.put(Setting.MAX_TRANSACTION_ITEMS, "0");
      } else {
        lifted.put(Setting.NON_ATOMIC, "true");
      }
    }
    return new Settings(values, lifted, localZone);
  }

  public boolean isOn(Setting setting) {
    return inForce(setting).equals("true");
  }

  private ZoneId zone(String name) {
    return name.equalsIgnoreCase(Setting.TIME_ZONE.defaultValue())
        ? localZone.get()
        : TimeZones.named(name);
  }

  private double rate(Setting setting) {
    if (inForce(setting).equals("none")) {
      return Double.POSITIVE_INFINITY;
    }
    String expected = "a number of units a second above 0, or none";
    double rate = Double.parseDouble(match(setting, UNITS, expected).group());
    if (rate == 0) {
      throw bad(setting, get(setting), expected);
    }
    return rate;
  }

  private long size(Setting setting) {
    Matcher size = match(setting, SIZE, "a size such as 4096, 512KB or 10MB");
    int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2)) + 1;
    return (long) (Double.parseDouble(size.group(1)) * (1L << (10 * power)));
  }

  private Matcher match(Setting setting, Pattern form, String expected) {
    Matcher matcher = form.matcher(inForce(setting).toLowerCase(Locale.ROOT));
    if (!matcher.matches()) {
      throw bad(setting, get(setting), expected);
    }
    return matcher;
  }

  private static PartitaException bad(Setting setting, String value, String expected) {
    return ErrorCode.BAD_VALUE.error(
        setting.key() + " cannot be " + Texts.brief(value) + ". Give " + expected + ".");
  }

  public ScanPolicy scanPolicy() {
    return scanPolicy;
  }

  public long scanBudget() {
    return scanBudget;
  }

  /** Infinite when there is no limit. */
  public double maxReadUnits() {
    return maxReadUnits;
  }

  /** In units a second, and infinite when there is no limit. */
  public double readRate() {
    return readRate;
  }

  /** In units a second, and infinite when there is no limit. */
  public double writeRate() {
    return writeRate;
  }

  public ReadMode consistency() {
    return consistency;
  }

  /** Zero when there is no limit. */
  public int maxTransactionItems() {
    return maxTransactionItems;
  }

  public boolean nonAtomic() {
    return nonAtomic;
  }

  public boolean statementSnapshot() {
    return statementSnapshot;
  }

  public boolean locks() {
    return locks;
  }

  public Duration lockTimeout() {
    return duration(Setting.LOCK_TIMEOUT);
  }

  public boolean isSetUp() {
    return setUp;
  }

  public boolean readOnly() {
    return readOnly;
  }

  public ZoneId timeZone() {
    return timeZone;
  }

  /** These settings for a connection from another process, whose JVM has this zone. */
  public Settings withLocalZone(Supplier<ZoneId> zone) {
    return new Settings(values, overrides, zone);
  }

  /** These settings with their zone named: unless one was given, that which the JVM has now. */
  public Settings withZoneFixed() {
    Settings fixed = lastZoneFixed;
    if (fixed == null || !fixed.timeZone.equals(zone(get(Setting.TIME_ZONE)))) {
      fixed = with(Setting.TIME_ZONE, get(Setting.TIME_ZONE));
      lastZoneFixed = fixed;
    }
    return fixed;
  }

  public boolean sync() {
    return isOn(Setting.SYNC);
  }

  public Throttle throttle() {
    return throttle;
  }

  /** Null when none is named. */
  public @Nullable String region() {
    return Strings.emptyToNull(get(Setting.REGION));
  }

  /** The value of a lag or a time-out, in whole milliseconds. */
  public Duration duration(Setting setting) {
    String expected = "0, or a duration of up to 30 days, such as 500ms, 2s or 5m";
    Matcher duration = match(setting, DURATION, expected);
    if (duration.group(1) == null) {
      return Duration.ZERO;
    }
    TimeUnit unit =
        switch (duration.group(2)) {
          case "ms" -> TimeUnit.MILLISECONDS;
          case "s" -> TimeUnit.SECONDS;
          case "h" -> TimeUnit.HOURS;
          case "d" -> TimeUnit.DAYS;
          default -> TimeUnit.MINUTES;
        };
    BigDecimal millis =
        new BigDecimal(duration.group(1)).multiply(BigDecimal.valueOf(unit.toMillis(1)));
    Duration lag = Duration.ofMillis(millis.setScale(0, RoundingMode.CEILING).longValueExact());
    if (lag.compareTo(LONGEST_LAG) > 0) {
      throw bad(setting, get(setting), expected);
    }
    return lag;
  }

  public long seed() {
    return whole(Setting.SEED, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  /** The value of {@code partitionSize} or {@code collectionSize}. */
  public long threshold(Setting setting) {
    long bytes = size(setting);
    if (bytes < LEAST_THRESHOLD) {
      throw bad(setting, get(setting), "1KB or more");
    }
    return bytes;
  }

  public long pageSize() {
    long bytes = size(Setting.PAGE_SIZE);
    if (bytes < 1 || bytes > DEFAULTS.size(Setting.PAGE_SIZE)) {
      throw bad(Setting.PAGE_SIZE, get(Setting.PAGE_SIZE), "a size from 1 to 1MB");
    }
    return bytes;
  }

  public long tableQuota() {
    return whole(Setting.TABLE_QUOTA, 1, MOST_TABLE_QUOTA);
  }

  public long accountQuota() {
    return whole(Setting.ACCOUNT_QUOTA, 1, Integer.MAX_VALUE);
  }

  private long whole(Setting setting, long least, long most) {
    Long value = Longs.tryParse(get(setting));
    if (value == null || value < least || value > most) {
      throw bad(setting, get(setting), "a whole number from " + least + " to " + most);
    }
    return value;
  }
}
