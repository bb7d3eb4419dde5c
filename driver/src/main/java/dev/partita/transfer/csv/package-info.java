/** CSV and TSV: plain, from the DynamoDB console, and from Azure Storage Explorer. */
@NullMarked
package dev.partita.transfer.csv;

import org.jspecify.annotations.NullMarked;
