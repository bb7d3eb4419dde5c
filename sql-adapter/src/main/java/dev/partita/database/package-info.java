/**
 * From a URL to a {@link dev.partita.database.Lease} on a database, which every front end in this
 * JVM shares. The only package outside the engine that knows a particular store. It needs no JDBC.
 */
@NullMarked
package dev.partita.database;

import org.jspecify.annotations.NullMarked;
