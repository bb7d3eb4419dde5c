/**
 * Spring Boot applications and test slices. Spring scans this package, so it holds nothing else.
 */
@NullMarked
package dev.partita.tck.boot;

import org.jspecify.annotations.NullMarked;
