package dev.partita.sql.ddl;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.table.Features;
import dev.partita.store.table.Throughput;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entries of a WITH list. Each must be taken by someone, so that none is ignored. */
final class TableOptions {
  static final String READ_CAPACITY = "read_capacity";
  static final String WRITE_CAPACITY = "write_capacity";
  static final String SCHEMALESS = "schemaless";

  static final String COMMENT = "comment";
  static final String STREAM = "stream";
  static final String TTL = "ttl";
  static final String REGIONS = "regions";
  static final ImmutableList<String> OF_INDEX = ImmutableList.of(READ_CAPACITY, WRITE_CAPACITY);
  static final ImmutableList<String> OF_TABLE =
      ImmutableList.of(READ_CAPACITY, WRITE_CAPACITY, SCHEMALESS, STREAM, TTL, REGIONS, COMMENT);

  private final Map<String, String> values = new HashMap<>();

  TableOptions(List<Definition.Option> written, List<String> known) {
    for (Definition.Option option : written) {
      String name = option.name().toLowerCase(Locale.ROOT);
      if (!known.contains(name)) {
        throw ErrorCode.BAD_DEFINITION.error(
            "There is no option " + option.name() + " here. Use " + String.join(", ", known) + ".");
      } else if (values.put(name, option.value()) != null) {
        throw ErrorCode.BAD_DEFINITION.error(
            "The option " + name + " is given twice. Give it once.");
      }
    }
  }

  /** The options, with schemaless turned on unless they say otherwise. */
  static List<Definition.Option> schemalessByDefault(List<Definition.Option> written) {
    return written.stream().anyMatch(option -> option.name().equalsIgnoreCase(SCHEMALESS))
        ? written
        : Stream.concat(written.stream(), Stream.of(new Definition.Option(SCHEMALESS, "true")))
            .toList();
  }

  /**
   * The capacities given, over those there are. Null is on-demand, which NULL for both returns to.
   */
  @Nullable Throughput throughput(@Nullable Throughput current) {
    Long read = capacity(READ_CAPACITY, current == null ? null : (Long) current.readUnits());
    Long write = capacity(WRITE_CAPACITY, current == null ? null : (Long) current.writeUnits());
    if ((read == null) != (write == null)) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Give both " + READ_CAPACITY + " and " + WRITE_CAPACITY + ", or neither for on-demand.");
    }
    return read == null || write == null ? null : new Throughput(read, write);
  }

  private @Nullable Long capacity(String name, @Nullable Long current) {
    String text = values.get(name);
    return text == null ? current : text.isBlank() ? null : (Long) read(name, text, SqlType.BIGINT);
  }

  /** The features given, over those there are. NULL or empty text turns one off. */
  Features features(Features current) {
    String regions = values.get(REGIONS);
    return new Features(
        flag(STREAM, current.stream()),
        text(TTL, current.ttl()),
        regions == null
            ? current.regions()
            : regions.isBlank()
                ? List.of()
                : Splitter.on(',').trimResults().splitToList(regions.toLowerCase(Locale.ROOT)));
  }

  @Nullable String text(String name, @Nullable String current) {
    String text = values.get(name);
    return text == null ? current : text.isBlank() ? null : text;
  }

  boolean flag(String name, boolean current) {
    String text = values.get(name);
    return text == null ? current : !text.isBlank() && (Boolean) read(name, text, SqlType.BOOLEAN);
  }

  private static Object read(String name, String text, SqlType type) {
    try {
      return Casts.convert(text, type);
    } catch (PartitaException e) {
      throw ErrorCode.BAD_DEFINITION.error("Option " + name + ": " + e.getMessage(), e);
    }
  }
}
