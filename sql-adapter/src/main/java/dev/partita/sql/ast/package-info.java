/** The syntax tree of a statement, and what the generated grammar builds it with. */
@NullMarked
package dev.partita.sql.ast;

import org.jspecify.annotations.NullMarked;
