package dev.partita.sql.catalog;

import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Scalar;

/** One range of stored sort keys under one stored partition key: what one query asks for. */
public record PartitionRange(Scalar partition, KeyRange range) {}
