package dev.partita.spring;

import dev.partita.database.DatabaseUrl;
import dev.partita.database.StoreKind;
import dev.partita.jdbc.PartitaDataSource;
import dev.partita.sql.setting.Setting;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** Puts a fresh Partita database where a test would start H2, HSQLDB or Derby. */
final class TestDatabases {
  private static final String SLICE_CONFIGURATION = ".TestDatabaseAutoConfiguration";
  private static final String POOL_CONFIGURATION = ".DataSourceConfiguration$";
  private static final String DATA_SOURCE = "dataSource";

  private TestDatabases() {}

  /**
   * The name of the data source that a test slice has put in place of the application's, or null.
   * It is a factory bean, or under {@code Replace.AUTO_CONFIGURED} a {@code @Bean} method.
   */
  static @Nullable String ofSlice(ConfigurableListableBeanFactory beans) {
    for (String name : beans.getBeanDefinitionNames()) {
      if (String.valueOf(beans.getBeanDefinition(name).getBeanClassName())
          .endsWith(SLICE_CONFIGURATION + "$EmbeddedDataSourceFactoryBean")) {
        return name;
      }
    }
    return madeBy(beans, SLICE_CONFIGURATION);
  }

  /** The name of the pool that Spring Boot makes from {@code spring.datasource}, or null. */
  static @Nullable String ofProperties(ConfigurableListableBeanFactory beans) {
    // Without this bean another, such as a container's, supplies the URL.
    return beans.containsBeanDefinition("jdbcConnectionDetails")
        ? madeBy(beans, POOL_CONFIGURATION)
        : null;
  }

  private static @Nullable String madeBy(ConfigurableListableBeanFactory beans, String factory) {
    if (!beans.containsBeanDefinition(DATA_SOURCE)) {
      return null;
    }
    String maker = beans.getBeanDefinition(DATA_SOURCE).getFactoryBeanName();
    return maker != null && maker.startsWith("org.springframework.boot.") && maker.contains(factory)
        ? DATA_SOURCE
        : null;
  }

  static void replace(ConfigurableListableBeanFactory beans, String name, @Nullable String url) {
    BeanDefinition original = beans.getBeanDefinition(name);
    var fresh =
        new RootBeanDefinition(
            FreshDataSource.class,
            () ->
                new FreshDataSource("jdbc:partita:mem:test-" + UUID.randomUUID(), settingsOf(url)));
    fresh.setPrimary(original.isPrimary());
    fresh.setDependsOn(original.getDependsOn());
    var registry = (BeanDefinitionRegistry) beans;
    registry.removeBeanDefinition(name);
    registry.registerBeanDefinition(name, fresh);
  }

  /**
   * The properties that give a database in memory the settings of {@code url} and its store's
   * rules. They attach nothing, so that a test cannot reach the application's real data.
   */
  private static String settingsOf(@Nullable String url) {
    StringBuilder properties = new StringBuilder();
    if (url != null) {
      DatabaseUrl named = DatabaseUrl.parse(url, null);
      for (Setting setting : Setting.values()) {
        if (named.settings().isGiven(setting)) {
          properties
              .append(';')
              .append(setting.key())
              .append('=')
              .append(named.settings().get(setting));
        }
      }
      if (named.kind() == StoreKind.AZURE) {
        properties.append(";profile=azure");
      }
    }
    return properties.toString();
  }

  /** Its database lasts as long as the application context. */
  static class FreshDataSource extends DelegatingDataSource implements DisposableBean {
    private final String bareUrl;

    FreshDataSource(String bareUrl, String settings) {
      super(new PartitaDataSource(bareUrl + settings));
      this.bareUrl = bareUrl;
    }

    @Override
    public void destroy() throws SQLException {
      try (Connection connection = new PartitaDataSource(bareUrl).getConnection();
          Statement statement = connection.createStatement()) {
        statement.execute("SHUTDOWN");
      }
    }
  }
}
