/** What both the public driver and its implementation stand on. */
@NullMarked
package dev.partita.jdbc.internal.base;

import org.jspecify.annotations.NullMarked;
