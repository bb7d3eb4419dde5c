/** How files write values: DynamoDB's and Azure's type tags, and people's numbers and dates. */
@NullMarked
package dev.partita.transfer.value;

import org.jspecify.annotations.NullMarked;
