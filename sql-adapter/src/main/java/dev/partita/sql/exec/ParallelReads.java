package dev.partita.sql.exec;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Function;

/** Makes several reads at once, each on a thread that has ended by the time it returns. */
final class ParallelReads {
  private ParallelReads() {}

  /** Every one of the answers is done, with its page or its failure. */
  static List<Future<Page>> read(List<? extends Read> requests, Function<Read, Page> reader) {
    List<Future<Page>> answers = new ArrayList<>();
    List<Thread> threads = new ArrayList<>();
    for (Read request : requests) {
      FutureTask<Page> answer = new FutureTask<>(() -> reader.apply(request));
      Thread thread = new Thread(answer, "partita-read");
      thread.setDaemon(true);
      thread.start();
      answers.add(answer);
      threads.add(thread);
    }
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException e) {
      threads.forEach(Thread::interrupt);
      threads.forEach(Uninterruptibles::joinUninterruptibly);
      Thread.currentThread().interrupt();
    }
    return answers;
  }
}
