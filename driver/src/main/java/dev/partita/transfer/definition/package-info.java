/** Table definitions in the words of DynamoDB's API and of CloudFormation. */
@NullMarked
package dev.partita.transfer.definition;

import org.jspecify.annotations.NullMarked;
