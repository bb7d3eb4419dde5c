/** Result sets, their cursors, and the Java objects that their getters return. */
@NullMarked
package dev.partita.jdbc.internal.result;

import org.jspecify.annotations.NullMarked;
