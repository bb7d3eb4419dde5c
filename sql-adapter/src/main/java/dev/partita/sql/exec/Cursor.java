package dev.partita.sql.exec;

import com.google.common.collect.AbstractIterator;
import java.util.Iterator;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of one operator. */
public interface Cursor {
  Cursor EMPTY = () -> false;

  /** Puts the next row's values in their slots. Not called again once it has returned false. */
  boolean next();

  /** One row, which is in its slots already. */
  static Cursor loaded() {
    return new Cursor() {
      private boolean taken;

      @Override
      public boolean next() {
        taken = !taken;
        return taken;
      }
    };
  }

  /** A row for each element, put in place by {@code load}. */
  static <T> Cursor over(QueryExecution run, Iterator<T> elements, Consumer<T> load) {
    return () -> {
      if (!elements.hasNext()) {
        return false;
      }
      run.tick();
      load.accept(elements.next());
      return true;
    };
  }

  /** The rows of each cursor in turn. A cursor is not opened until its turn. */
  static Cursor concat(Iterator<Cursor> cursors) {
    return new Cursor() {
      private Cursor current = EMPTY;

      @Override
      public boolean next() {
        while (!current.next()) {
          if (!cursors.hasNext()) {
            return false;
          }
          current = cursors.next();
        }
        return true;
      }
    };
  }

  default Cursor where(BooleanSupplier keep) {
    return () -> {
      while (next()) {
        if (keep.getAsBoolean()) {
          return true;
        }
      }
      return false;
    };
  }

  /** What {@code read} makes of each row, while the row is in its slots. */
  default <T> Iterator<T> map(Supplier<T> read) {
    return new AbstractIterator<>() {
      @Override
      protected @Nullable T computeNext() {
        return Cursor.this.next() ? read.get() : endOfData();
      }
    };
  }

  /** The same rows, with {@code action} run once they have run out. */
  default Cursor atEnd(Runnable action) {
    return () -> {
      boolean more = next();
      if (!more) {
        action.run();
      }
      return more;
    };
  }

  /** The same rows, with {@code action} run on each. */
  default Cursor each(Runnable action) {
    return () -> {
      boolean more = next();
      if (more) {
        action.run();
      }
      return more;
    };
  }
}
