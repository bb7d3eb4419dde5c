package dev.partita.sql.expr;

import dev.partita.sql.type.Documents;
import dev.partita.store.item.Null;
import dev.partita.store.item.Value;
import org.jspecify.annotations.Nullable;

/** DynamoDB's NULL, which is SQL's NULL but is not MISSING, and is copied as it is. */
public final class StoredNull extends Placeholder {
  public static final StoredNull INSTANCE = new StoredNull();

  private StoredNull() {}

  /** What a slot holds for a stored value that no column gives a type. */
  static @Nullable Object orValue(@Nullable Value stored) {
    return stored == Null.NULL ? INSTANCE : Documents.fromValue(stored);
  }

  @Override
  @Nullable Object value() {
    return null;
  }
}
