/** What a change to one row means for the store's items, whichever way it is then sent. */
@NullMarked
package dev.partita.sql.write.mutation;

import org.jspecify.annotations.NullMarked;
