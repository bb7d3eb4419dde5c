package dev.partita.sql.parse;

import dev.partita.sql.catalog.Names;
import dev.partita.store.error.ErrorCode;
import java.util.Arrays;
import java.util.List;

/** A hint in a comment that starts with a plus. It holds for the whole statement. */
public enum Hint {
  ALLOW_DROP,
  ALLOW_SCAN,
  ALLOW_STALE,
  NON_ATOMIC,
  TRANSACTIONAL;

  static Hint named(String name) {
    Hint hint = Names.find(List.of(values()), Hint::name, name);
    if (hint == null) {
      throw ErrorCode.SYNTAX.error(
          "There is no hint %s. Use %s, or take the + out of the comment."
              .formatted(name, Arrays.toString(values())));
    }
    return hint;
  }
}
