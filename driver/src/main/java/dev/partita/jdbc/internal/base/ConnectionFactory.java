package dev.partita.jdbc.internal.base;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * Lets the driver and the data source open connections without naming their class, which depends on
 * the public API that those two belong to.
 */
public interface ConnectionFactory {
  /**
   * From the driver's own class loader, since in a tool such as DBeaver the thread's cannot see it.
   */
  ConnectionFactory INSTANCE =
      ServiceLoader.load(ConnectionFactory.class, ConnectionFactory.class.getClassLoader())
          .findFirst()
          .orElseThrow(
              () ->
                  new IllegalStateException(
                      "Partita's META-INF/services files are missing. Keep them when you repackage its jar."));

  Connection open(String url, @Nullable Properties info, int loginSeconds) throws SQLException;
}
