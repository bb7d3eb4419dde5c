package dev.partita.sql.bounds;

import java.lang.ref.Cleaner;

/** Frees what results that were never closed hold. Its thread starts when it is first needed. */
public final class Abandoned {
  public static final Cleaner CLEANER = Cleaner.create();

  private Abandoned() {}
}
