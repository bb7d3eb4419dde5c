/**
 * Import and export. {@code importer} and {@code exporter} do the two jobs, with the formats in
 * {@code csv}, {@code json} and {@code definition}. Here is what both jobs need.
 */
@NullMarked
package dev.partita.transfer;

import org.jspecify.annotations.NullMarked;
