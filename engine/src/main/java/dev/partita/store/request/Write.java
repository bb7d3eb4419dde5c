package dev.partita.store.request;

import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.table.KeySchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One action on one item, taken only if its condition holds. */
public sealed interface Write {
  /** The kinds, for a switch that must name them all. */
  enum Kind {
    PUT,
    UPDATE,
    DELETE,
    CHECK
  }

  Kind kind();

  String table();

  Condition condition();

  /** The key that it addresses, in a table that has {@code schema}. */
  Key key(KeySchema schema);

  /**
   * The item that the writer read and built the condition on, if any. A store that has only
   * versions to test can then spare a read.
   */
  @Nullable Item seen();

  /** Stores a whole item in place of any with its key. */
  record Put(String table, Item item, Condition condition, @Nullable Item seen) implements Write {
    public Put(String table, Item item, Condition condition) {
      this(table, item, condition, null);
    }

    @Override
    public Kind kind() {
      return Kind.PUT;
    }

    @Override
    public Key key(KeySchema schema) {
      return schema.of(item);
    }
  }

  /** Edits an item, making it from its key if there is none. */
  record Update(String table, Key key, List<Edit> edits, Condition condition, @Nullable Item seen)
      implements Write {
    public Update(String table, Key key, List<Edit> edits, Condition condition) {
      this(table, key, edits, condition, null);
    }

    @Override
    public Kind kind() {
      return Kind.UPDATE;
    }

    @Override
    public Key key(KeySchema schema) {
      return key;
    }
  }

  /** Removes an item, if there is one. */
  record Delete(String table, Key key, Condition condition, @Nullable Item seen) implements Write {
    public Delete(String table, Key key, Condition condition) {
      this(table, key, condition, null);
    }

    @Override
    public Kind kind() {
      return Kind.DELETE;
    }

    @Override
    public Key key(KeySchema schema) {
      return key;
    }
  }

  /** Changes nothing, but fails its transaction unless the condition holds. */
  record Check(String table, Key key, Condition condition, @Nullable Item seen) implements Write {
    public Check(String table, Key key, Condition condition) {
      this(table, key, condition, null);
    }

    @Override
    public Kind kind() {
      return Kind.CHECK;
    }

    @Override
    public Key key(KeySchema schema) {
      return key;
    }
  }
}
