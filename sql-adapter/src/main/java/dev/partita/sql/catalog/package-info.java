/**
 * Tables, columns and views as they were declared or sampled, how their keys become stored keys,
 * what names mean in a session, and how declarations are kept in a store.
 */
@NullMarked
package dev.partita.sql.catalog;

import org.jspecify.annotations.NullMarked;
