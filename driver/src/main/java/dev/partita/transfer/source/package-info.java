/**
 * What an import sees of a file of any format: its text, its records and the tables that it
 * defines.
 */
@NullMarked
package dev.partita.transfer.source;

import org.jspecify.annotations.NullMarked;
