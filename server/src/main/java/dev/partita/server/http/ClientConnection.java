package dev.partita.server.http;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;

/** One client's socket, and how long it may stay in what it is doing. */
final class ClientConnection {
  enum Phase {
    IDLE,
    RECEIVING,
    /** Its request did not arrive in time. It has a little longer, to be told so. */
    OVERDUE,
    WORKING,
    SENDING
  }

  final Socket socket;
  private Phase phase = Phase.IDLE;
  private long since = System.nanoTime();

  ClientConnection(Socket socket) {
    this.socket = socket;
  }

  /** False if the request was cut off, so that what was read of it must not be acted on. */
  synchronized boolean startWorking() {
    boolean inTime = phase != Phase.OVERDUE;
    enter(Phase.WORKING);
    return inTime;
  }

  synchronized void enter(Phase next) {
    phase = next;
    since = System.nanoTime();
  }

  /** For how long it has had no request; negative if it has one. */
  synchronized long idleNanos() {
    return phase == Phase.IDLE ? System.nanoTime() - since : -1;
  }

  synchronized boolean closeIfIdle() {
    if (phase == Phase.IDLE) {
      close();
    }
    return phase == Phase.IDLE;
  }

  /** Wakes its thread if the client has stalled. A socket's own time-out misses a slow drip. */
  synchronized void enforce(Duration transfer) {
    if (phase == Phase.IDLE
        || phase == Phase.WORKING
        || System.nanoTime() - since < transfer.toNanos()) {
      return;
    } else if (phase != Phase.RECEIVING) {
      close();
      return;
    }
    enter(Phase.OVERDUE);
    try {
      socket.shutdownInput();
    } catch (IOException e) {
      close();
    }
  }

  void close() {
    try {
      socket.close();
    } catch (IOException e) {
      // Nothing more can be done for it.
    }
  }
}
