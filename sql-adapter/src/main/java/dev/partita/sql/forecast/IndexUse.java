package dev.partita.sql.forecast;

/**
 * How a statement would read a {@link HypotheticalIndex}.
 *
 * @param replacesScan whether in place of a scan, and not of a query
 * @param joined whether other rows would give its partition key its values
 * @param ranged whether it would bound the sort key
 * @param takesFilter whether no condition would be left to test
 * @param givesOrder whether it would spare a sort
 * @param neededShare of the items that it was seen to read, those that the index would read too
 */
public record IndexUse(
    boolean replacesScan,
    boolean joined,
    boolean ranged,
    boolean takesFilter,
    boolean givesOrder,
    double neededShare) {}
