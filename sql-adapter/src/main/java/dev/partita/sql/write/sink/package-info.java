/**
 * The only ways from SQL to a write: buffered in a transaction, atomic in one request, or row by
 * row. Here the transaction limits are kept, and a rejection is traced to its change.
 */
@NullMarked
package dev.partita.sql.write.sink;

import org.jspecify.annotations.NullMarked;
