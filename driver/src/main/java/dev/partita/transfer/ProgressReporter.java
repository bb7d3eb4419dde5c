package dev.partita.transfer;

import dev.partita.jdbc.Progress;
import dev.partita.store.error.ErrorCode;

/** Tells a listener how far the work is, and stops the work if the listener says so. */
public record ProgressReporter(Progress listener) {
  public void show(long done, long total) {
    if (!listener.proceed(done >= total ? 1 : (double) done / total)) {
      throw ErrorCode.CANCELLED.error("It was cancelled.");
    }
  }

  public void showEnd() {
    show(1, 1);
  }
}
