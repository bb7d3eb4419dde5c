/**
 * Runs INSERT, UPSERT, UPDATE, DELETE and MERGE. A {@code WritePlan} takes the row changes that
 * {@code planning} finds, has {@code mutation} expand each into the items that it touches, and
 * gives those to a {@code sink}.
 */
@NullMarked
package dev.partita.sql.write;

import org.jspecify.annotations.NullMarked;
