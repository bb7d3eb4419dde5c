package dev.partita.database;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.partita.sql.session.ScratchStore;
import dev.partita.sql.setting.Setting;
import dev.partita.sql.setting.Settings;
import dev.partita.store.embedded.DatabaseOptions;
import dev.partita.store.embedded.EmbeddedDatabase;
import dev.partita.store.embedded.Lag;
import dev.partita.store.embedded.ManualClock;
import dev.partita.store.embedded.StoreOptions;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.limit.Profile;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Opens the embedded store. */
final class EmbeddedBackend {
  /** They model what only DynamoDB has. */
  private static final ImmutableSet<Setting> NOT_IN_AZURE =
      Sets.immutableEnumSet(
          Setting.REGION,
          Setting.REPLICA_LAG,
          Setting.INDEX_LAG,
          Setting.REGION_LAG,
          Setting.TTL_LAG,
          Setting.ADAPTIVE_LAG,
          Setting.SEED,
          Setting.PARTITION_SIZE,
          Setting.COLLECTION_SIZE,
          Setting.TABLE_QUOTA,
          Setting.ACCOUNT_QUOTA,
          Setting.COMBINED_QUOTA);

  private static final DatabaseOptions DEFAULT_OPTIONS = options(Settings.DEFAULTS);

  private EmbeddedBackend() {}

  /**
   * In memory when {@code directory} is null. A reader opens a directory for writing too where it
   * can, since a connection that writes may join it.
   */
  static Backend open(@Nullable Path directory, Settings settings, boolean forReader) {
    checkProfile(settings);
    DatabaseOptions options = settings.givesAnyForDatabase() ? options(settings) : DEFAULT_OPTIONS;
    boolean readOnly = forReader && directory != null && !EmbeddedDatabase.isWritable(directory);
    EmbeddedDatabase database =
        directory == null
            ? EmbeddedDatabase.inMemory(options)
            : readOnly
                ? EmbeddedDatabase.openToRead(directory, options)
                : EmbeddedDatabase.open(directory, options);
    String profile = database.profile().name().toLowerCase(Locale.ROOT);
    return new Backend(
        profile.equals(settings.get(Setting.PROFILE))
            ? settings
            : settings.with(Setting.PROFILE, profile),
        own -> {
          checkProfile(own);
          return database.connect(new StoreOptions(own.sync(), own.region()));
        },
        database::close,
        readOnly,
        database::hasLostDirectory,
        waitPolicy -> {});
  }

  static ScratchStore scratch() {
    Backend backend = open(null, Settings.DEFAULTS, false);
    return new ScratchStore(backend.stores().apply(Settings.DEFAULTS), backend.closer());
  }

  private static void checkProfile(Settings settings) {
    for (Setting setting : NOT_IN_AZURE) {
      if (settings.get(Setting.PROFILE).equals("azure")
          && !settings.get(setting).equals(setting.defaultValue())) {
        throw ErrorCode.CANNOT_OPEN.error(
            "The property %s sets something that only DynamoDB has, and this database has profile=azure. Leave it out."
                .formatted(setting.key()));
      }
    }
  }

  private static DatabaseOptions options(Settings settings) {
    long combined = settings.isOn(Setting.COMBINED_QUOTA) ? settings.tableQuota() : Long.MAX_VALUE;
    return new DatabaseOptions(
        Limits.EMBEDDED
            .with(Limit.PAGE_BYTES, settings.pageSize())
            .with(Limit.PARTITION_BYTES, settings.threshold(Setting.PARTITION_SIZE))
            .with(Limit.ITEM_COLLECTION_BYTES, settings.threshold(Setting.COLLECTION_SIZE))
            .with(Limit.TABLE_READ_UNITS, settings.tableQuota())
            .with(Limit.TABLE_WRITE_UNITS, settings.tableQuota())
            .with(Limit.COMBINED_READ_UNITS, combined)
            .with(Limit.COMBINED_WRITE_UNITS, combined)
            .with(Limit.ACCOUNT_READ_UNITS, settings.accountQuota())
            .with(Limit.ACCOUNT_WRITE_UNITS, settings.accountQuota())
            .embedded(Profile.valueOf(settings.get(Setting.PROFILE).toUpperCase(Locale.ROOT))),
        settings.get(Setting.CLOCK).equals("manual") ? new ManualClock() : InstantSource.system(),
        new Lag(
            settings.duration(Setting.REPLICA_LAG),
            settings.duration(Setting.INDEX_LAG),
            settings.duration(Setting.REGION_LAG),
            settings.duration(Setting.TTL_LAG),
            settings.duration(Setting.ADAPTIVE_LAG)),
        settings.seed());
  }

  /** The path that a URL gives, where {@code ~} is the user's home. */
  static Path pathOf(String location) {
    boolean inHome =
        location.equals("~")
            || location.startsWith("~/")
            || location.startsWith("~" + File.separator);
    return inHome
        ? Path.of(System.getProperty("user.home"), location.substring(1))
        : Path.of(location);
  }

  static Path realDirectory(String location, boolean mayCreate) {
    try {
      Path directory = pathOf(location);
      if (!mayCreate && !EmbeddedDatabase.existsIn(directory)) {
        throw ErrorCode.CANNOT_OPEN.error(
            "There is no database in "
                + directory.toAbsolutePath()
                + ", and none is made just to be read. Check the directory's name.");
      }
      EmbeddedDatabase.makeDirectory(directory);
      return directory.toRealPath();
    } catch (IOException | InvalidPathException e) {
      throw ErrorCode.CANNOT_OPEN.error(
          "Cannot use the directory " + location + " (" + e + "). Name one that you may write to.",
          e);
    }
  }
}
