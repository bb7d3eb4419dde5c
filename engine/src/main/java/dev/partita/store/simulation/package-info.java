/** What a store that only models the service can show: its partitions, traffic and streams. */
@NullMarked
package dev.partita.store.simulation;

import org.jspecify.annotations.NullMarked;
