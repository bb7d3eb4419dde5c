/**
 * JSON files: arrays and lines of rows, what DynamoDB's and Azure's tools print, and Workbench
 * models.
 */
@NullMarked
package dev.partita.transfer.json;

import org.jspecify.annotations.NullMarked;
