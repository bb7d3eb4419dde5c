package dev.partita.spring;

import static java.util.Objects.requireNonNull;

import dev.partita.database.DatabaseUrl;
import dev.partita.database.StoreKind;
import dev.partita.jdbc.PartitaConnection;
import dev.partita.jdbc.internal.SetupConnection;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.jdbc.init.DataSourceScriptDatabaseInitializer;
import org.springframework.boot.sql.init.DatabaseInitializationMode;
import org.springframework.boot.sql.init.DatabaseInitializationSettings;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.ResourcePatternResolver;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/**
 * Runs {@code schema.sql} and {@code data.sql} as set-up, and by default on a database in memory.
 * Spring Boot has no hook for either, so this changes the fields of its initializer.
 */
final class StartupScripts implements BeanPostProcessor {
  private final ResourcePatternResolver resources;

  StartupScripts(ResourcePatternResolver resources) {
    this.resources = resources;
  }

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (bean instanceof DataSourceScriptDatabaseInitializer) {
      DirectFieldAccessor fields = new DirectFieldAccessor(bean);
      var source = (DataSource) requireNonNull(fields.getPropertyValue("dataSource"));
      fields.setPropertyValue("dataSource", new SetupDataSource(source));
      if (fields.getPropertyValue("settings") instanceof DatabaseInitializationSettings settings
          && settings.getMode() == DatabaseInitializationMode.EMBEDDED
          && hasScripts(settings)
          && isPartitaInMemory(source)) {
        settings.setMode(DatabaseInitializationMode.ALWAYS);
      }
    }
    return bean;
  }

  /** An application without scripts must not connect any earlier than it would without Partita. */
  private boolean hasScripts(DatabaseInitializationSettings settings) {
    return Stream.of(settings.getSchemaLocations(), settings.getDataLocations())
        .filter(Objects::nonNull)
        .flatMap(List::stream)
        .anyMatch(this::exists);
  }

  private boolean exists(String location) {
    try {
      return Stream.of(resources.getResources(location.replaceFirst("^optional:", "")))
          .anyMatch(Resource::exists);
    } catch (IOException e) {
      // Spring Boot reads the location next, and reports what is wrong with it.
      return false;
    }
  }

  private static boolean isPartitaInMemory(DataSource source) {
    try (Connection connection = source.getConnection()) {
      return connection.isWrapperFor(PartitaConnection.class)
          && DatabaseUrl.kindOf(connection.getMetaData().getURL()) == StoreKind.MEM;
    } catch (SQLException e) {
      // Spring Boot also takes a database that it cannot reach for one that is not embedded.
      return false;
    }
  }

  /** Connections to other databases pass through unchanged. */
  private static final class SetupDataSource extends DelegatingDataSource {
    SetupDataSource(DataSource source) {
      super(source);
    }

    @Override
    public Connection getConnection() throws SQLException {
      Connection connection = super.getConnection();
      return connection.isWrapperFor(PartitaConnection.class)
          ? SetupConnection.of(connection)
          : connection;
    }
  }
}
