/**
 * Azure Table Storage as a {@link dev.partita.store.remote.CloudService}. No other package imports
 * Azure's SDK.
 */
@NullMarked
package dev.partita.store.azure;

import org.jspecify.annotations.NullMarked;
