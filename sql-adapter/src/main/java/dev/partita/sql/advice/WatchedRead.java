package dev.partita.sql.advice;

import dev.partita.sql.expr.Frame;
import java.util.function.Predicate;

/**
 * A read in a plan that is worth watching.
 *
 * @param stillRead of a row that the filter discards, whether a better index would read it too
 */
public record WatchedRead(ReadPattern pattern, Predicate<Frame> stillRead) {}
