/** Capacity units by table and index, and the arithmetic that turns sizes into them. */
@NullMarked
package dev.partita.store.capacity;

import org.jspecify.annotations.NullMarked;
