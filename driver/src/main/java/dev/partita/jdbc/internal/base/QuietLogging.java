package dev.partita.jdbc.internal.base;

import org.slf4j.LoggerFactory;

/**
 * Calcite logs through SLF4J, which complains on standard error when a program has no provider. A
 * program that only wanted a database should not have to add one, and bringing one along would
 * displace the program's own.
 */
public final class QuietLogging {
  private static final String VERBOSITY = "slf4j.internal.verbosity";

  private QuietLogging() {}

  /** Starts SLF4J without its complaint, unless the program has tried to set it up. */
  public static synchronized void start() {
    String service =
        "/META-INF/services/" + LoggerFactory.class.getPackageName() + ".spi.SLF4JServiceProvider";
    if (LoggerFactory.class.getResource(service) == null
        && LoggerFactory.class.getResource("impl/StaticLoggerBinder.class") == null
        && System.getProperty(VERBOSITY) == null) {
      System.setProperty(VERBOSITY, "ERROR");
      try {
        LoggerFactory.getILoggerFactory();
      } finally {
        System.clearProperty(VERBOSITY);
      }
    }
  }
}
