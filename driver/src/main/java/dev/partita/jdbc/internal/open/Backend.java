package dev.partita.jdbc.internal.open;

import dev.partita.sql.setting.Settings;
import dev.partita.store.Store;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * An open database of any store.
 *
 * @param settings those that hold for all its connections
 * @param stores gives a connection its view
 * @param readOnly whether only connections that never write may use it
 * @param displaced whether its URL has come to name another database, or none
 */
record Backend(
    Settings settings,
    Function<Settings, Store> stores,
    Runnable closer,
    boolean readOnly,
    BooleanSupplier displaced) {
  Backend(Settings settings, Function<Settings, Store> stores, Runnable closer) {
    this(settings, stores, closer, false, () -> false);
  }
}
