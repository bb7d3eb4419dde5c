package dev.partita.database;

import dev.partita.sql.setting.Settings;
import dev.partita.store.Store;
import dev.partita.store.WaitPolicy;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * An open database of any store.
 *
 * @param settings those that hold for all its connections
 * @param stores gives a connection its view
 * @param readOnly whether only connections that never write may use it
 * @param displaced whether its URL has come to name another database, or none
 * @param ping throws unless its service answers
 */
record Backend(
    Settings settings,
    Function<Settings, Store> stores,
    Runnable closer,
    boolean readOnly,
    BooleanSupplier displaced,
    Consumer<WaitPolicy> ping) {}
