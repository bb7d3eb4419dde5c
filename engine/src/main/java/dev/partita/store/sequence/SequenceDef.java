package dev.partita.store.sequence;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.Locale;

/**
 * A sequence's options.
 *
 * @param type a text that the store keeps for the layer above and never reads
 * @param cache the most values that a process reserves at once
 */
public record SequenceDef(
    String name,
    String type,
    long start,
    long step,
    long min,
    long max,
    boolean cycles,
    long cache) {
  public SequenceDef {
    if (step == 0 || cache < 1 || min >= max || start < min || start > max) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Sequence %s cannot have START WITH %d INCREMENT BY %d MINVALUE %d MAXVALUE %d CACHE %d. Give it an increment other than 0, a cache of at least 1, a minimum below its maximum, and a start between the two."
              .formatted(name, start, step, min, max, cache));
    }
  }

  /** What a store files a sequence under, since names that differ only in case are one. */
  public static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  public static PartitaException missing(String name) {
    return ErrorCode.NO_SUCH_TABLE.error(
        "There is no sequence " + name + ". Make it with CREATE SEQUENCE.");
  }
}
