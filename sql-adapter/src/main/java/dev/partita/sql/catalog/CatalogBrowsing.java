package dev.partita.sql.catalog;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Goes over many tables, of which one may be gone, forbidden or past understanding. */
public final class CatalogBrowsing {
  /** These concern one table. Any other failure, such as a lost service, would meet them all. */
  private static final ImmutableSet<ErrorCode> OF_ONE_TABLE =
      Sets.immutableEnumSet(
          ErrorCode.NO_SUCH_TABLE,
          ErrorCode.DENIED,
          ErrorCode.NOT_SUPPORTED,
          ErrorCode.BAD_VALUE,
          ErrorCode.DAMAGED);

  private CatalogBrowsing() {}

  /** What {@code look} gives, or nothing if its table cannot be looked at. */
  public static <T> Optional<T> attempt(Supplier<@Nullable T> look) {
    try {
      return Optional.ofNullable(look.get());
    } catch (PartitaException e) {
      if (OF_ONE_TABLE.contains(e.code())) {
        return Optional.empty();
      }
      throw e;
    }
  }
}
