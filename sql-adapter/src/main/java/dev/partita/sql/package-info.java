/**
 * What a caller gives a session and gets back: commands, their executions and their outcomes. The
 * packages below import neither JDBC nor any one store.
 */
@NullMarked
package dev.partita.sql;

import org.jspecify.annotations.NullMarked;
