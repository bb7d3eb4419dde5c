/** Sequences: their options, how they count, and the blocks in which a process takes values. */
@NullMarked
package dev.partita.store.sequence;

import org.jspecify.annotations.NullMarked;
