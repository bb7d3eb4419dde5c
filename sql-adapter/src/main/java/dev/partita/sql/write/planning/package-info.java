/** Binds a statement that writes, and works out what it does to each row. Nothing here sends. */
@NullMarked
package dev.partita.sql.write.planning;

import org.jspecify.annotations.NullMarked;
