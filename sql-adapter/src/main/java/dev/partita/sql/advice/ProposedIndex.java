package dev.partita.sql.advice;

import dev.partita.sql.catalog.Names;
import dev.partita.sql.parse.Parser;
import java.util.List;
import java.util.stream.Stream;

/**
 * A global index of every column that would serve a read, and how the read would use it.
 *
 * @param name what it is called unless that is taken
 * @param table as SQL names it
 * @param key as SQL writes it, such as {@code ((0), last_name)}
 * @param partitionColumns those that its partition key is made from; none if that is a constant
 * @param derivedNameBytes the names of the attributes that each row would gain for its key
 * @param joined whether other rows give its partition key its values
 * @param ranged whether the read would bound the sort key
 * @param takesFilter whether no condition would be left to test
 * @param givesOrder whether it would spare a sort
 */
public record ProposedIndex(
    String name,
    String table,
    String key,
    List<String> partitionColumns,
    List<String> sortColumns,
    int derivedNameBytes,
    boolean joined,
    boolean ranged,
    boolean takesFilter,
    boolean givesOrder) {
  public boolean hasOnePartition() {
    return partitionColumns.isEmpty();
  }

  List<String> columns() {
    return Stream.concat(partitionColumns.stream(), sortColumns.stream()).toList();
  }

  /** The same, with a name that is none of {@code taken}. */
  ProposedIndex namedApartFrom(List<String> taken) {
    return new ProposedIndex(
        Names.unused(name, taken),
        table,
        key,
        partitionColumns,
        sortColumns,
        derivedNameBytes,
        joined,
        ranged,
        takesFilter,
        givesOrder);
  }

  public String sql() {
    return "CREATE INDEX " + Parser.quote(name) + " ON " + table + " " + key;
  }
}
