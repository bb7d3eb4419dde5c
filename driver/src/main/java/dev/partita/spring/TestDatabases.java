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

/** Puts a fresh Partita database where a test slice would start H2, HSQLDB or Derby. */
final class TestDatabases {
  private static final String CONFIGURATION = ".TestDatabaseAutoConfiguration";

  private TestDatabases() {}

  /** Returns false if Spring Boot has left the application's own data source in place. */
  static boolean replace(ConfigurableListableBeanFactory beans, @Nullable String url) {
    for (String name : beans.getBeanDefinitionNames()) {
      BeanDefinition original = beans.getBeanDefinition(name);
      if (isTestDatabase(name, original) && beans instanceof BeanDefinitionRegistry registry) {
        var fresh =
            new RootBeanDefinition(
                FreshDataSource.class,
                () ->
                    new FreshDataSource(
                        "jdbc:partita:mem:test-" + UUID.randomUUID(), settingsOf(url)));
        fresh.setPrimary(original.isPrimary());
        fresh.setDependsOn(original.getDependsOn());
        registry.removeBeanDefinition(name);
        registry.registerBeanDefinition(name, fresh);
        return true;
      }
    }
    return false;
  }

  /** It is a factory bean, or under {@code Replace.AUTO_CONFIGURED} a {@code @Bean} method. */
  private static boolean isTestDatabase(String name, BeanDefinition definition) {
    return String.valueOf(definition.getBeanClassName())
            .endsWith(CONFIGURATION + "$EmbeddedDataSourceFactoryBean")
        || (name.equals("dataSource")
            && String.valueOf(definition.getFactoryBeanName()).endsWith(CONFIGURATION));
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
