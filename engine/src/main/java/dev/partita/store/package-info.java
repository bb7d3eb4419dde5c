/**
 * The {@link dev.partita.store.Store} interface, and the options that go with each call. Requests
 * are plain data that a remote service can evaluate. Knows nothing of SQL, JDBC or any one store.
 */
@NullMarked
package dev.partita.store;

import org.jspecify.annotations.NullMarked;
