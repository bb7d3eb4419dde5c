/**
 * Connections and statements: a shell over {@link dev.partita.sql.session.Session} that checks
 * state, converts values and maps failures. Concrete classes are public because tools call them by
 * reflection.
 */
@NullMarked
package dev.partita.jdbc.internal;

import org.jspecify.annotations.NullMarked;
