package dev.partita.sql.cost;

import org.jspecify.annotations.Nullable;

/**
 * What a statement has consumed.
 *
 * @param access its dearest, or null when it read nothing
 */
public record Cost(
    @Nullable Access access,
    @Nullable String indexName,
    double readUnits,
    double writeUnits,
    long itemsRead,
    long itemsReturned,
    long bytesRead,
    long requests) {}
