/** Checks whole conditions and updates, and applies an update to an item, for any store. */
@NullMarked
package dev.partita.store.expression;

import org.jspecify.annotations.NullMarked;
