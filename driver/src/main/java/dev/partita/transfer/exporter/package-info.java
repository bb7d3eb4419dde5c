/** Runs an export, into a file that appears only when it is whole. */
@NullMarked
package dev.partita.transfer.exporter;

import org.jspecify.annotations.NullMarked;
