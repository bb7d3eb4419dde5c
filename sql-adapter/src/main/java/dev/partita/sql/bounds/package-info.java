/**
 * Keeps a statement within the stack and the heap that it shares with its host. Whatever grows with
 * a statement's data reports to a {@link dev.partita.sql.bounds.Reservation}, mostly by being a
 * {@link dev.partita.sql.bounds.RowBuffer} or a {@link dev.partita.sql.bounds.RowTable}.
 */
@NullMarked
package dev.partita.sql.bounds;

import org.jspecify.annotations.NullMarked;
