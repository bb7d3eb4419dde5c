/**
 * Runs an import, and chooses the columns of a new table. What a table demands of its rows is in
 * {@code dev.partita.sql.load}.
 */
@NullMarked
package dev.partita.transfer.importer;

import org.jspecify.annotations.NullMarked;
