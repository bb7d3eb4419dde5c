package dev.partita.store.embedded;

import org.jspecify.annotations.Nullable;

/**
 * What one connection asks of an embedded database.
 *
 * @param sync whether a commit is forced to disk before it returns. Without that it survives a
 *     killed process, but not a power cut.
 * @param region whose copy of a global table it uses; null for each table's first
 */
public record StoreOptions(boolean sync, @Nullable String region) {}
