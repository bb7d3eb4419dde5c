package dev.partita.tck.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partita.tck.Sql;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Set;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.data.jdbc.test.autoconfigure.DataJdbcTest;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceInitializationAutoConfiguration;
import org.springframework.boot.jdbc.test.autoconfigure.AutoConfigureTestDatabase;
import org.springframework.boot.jdbc.test.autoconfigure.AutoConfigureTestDatabase.Replace;
import org.springframework.boot.jdbc.test.autoconfigure.JdbcTest;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.data.annotation.Id;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Sort;
import org.springframework.data.jdbc.core.JdbcAggregateOperations;
import org.springframework.data.jdbc.repository.support.JdbcRepositoryFactory;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.support.JpaRepositoryFactory;
import org.springframework.data.relational.core.sql.LockMode;
import org.springframework.data.relational.repository.Lock;
import org.springframework.data.repository.CrudRepository;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.test.context.ContextConfiguration;
import org.springframework.test.context.TestContext;
import org.springframework.test.context.TestContextManager;
import org.springframework.test.context.TestPropertySource;

/** Loads each slice by hand, because Spring 7's JUnit extension needs JUnit 6. H2 is present. */
class SpringBootSupportTest {
  private static final String SCHEMA = "spring.sql.init.schema-locations=classpath:boot/schema.sql";
  private static final String GUARDS = ";scanPolicy=strict;maxTransactionItems=2";

  @SpringBootConfiguration
  @AutoConfigurationPackage
  static class Application {}

  @ImportAutoConfiguration({
    DataSourceAutoConfiguration.class,
    DataSourceInitializationAutoConfiguration.class
  })
  static class PooledApplication {}

  static class WithoutH2 implements ApplicationContextInitializer<ConfigurableApplicationContext> {
    @Override
    public void initialize(ConfigurableApplicationContext context) {
      context.setClassLoader(new FilteredClassLoader("org.h2"));
    }
  }

  private interface Check {
    void on(ConfigurableApplicationContext context) throws Exception;
  }

  private static void inSlice(Class<?> test, Check check) throws Exception {
    TestContext slice = new TestContextManager(test).getTestContext();
    try {
      check.on((ConfigurableApplicationContext) slice.getApplicationContext());
    } finally {
      slice.markApplicationContextDirty(null);
    }
  }

  private static ConfigurableApplicationContext start(String url) {
    return SpringApplication.run(
        PooledApplication.class,
        "--spring.datasource.url=" + url,
        "--spring.datasource.hikari.maximum-pool-size=1",
        "--" + SCHEMA);
  }

  private static JdbcTemplate jdbc(ConfigurableApplicationContext context) {
    return new JdbcTemplate(context.getBean(DataSource.class));
  }

  private static String url(ConfigurableApplicationContext context) throws SQLException {
    try (Connection connection = context.getBean(DataSource.class).getConnection()) {
      return connection.getMetaData().getURL();
    }
  }

  private static void assertSeededAndGuarded(ConfigurableApplicationContext context) {
    JdbcTemplate jdbc = jdbc(context);
    assertThat(jdbc.queryForObject("SELECT n FROM seed WHERE id = 3", Integer.class)).isEqualTo(1);
    assertThatThrownBy(() -> jdbc.queryForList("SELECT * FROM seed"))
        .hasMessageContaining("scanPolicy=strict");
  }

  @Test
  void aUrlIsEnoughAndTheScriptsAreSetUp() {
    try (var context = start("jdbc:partita:mem:boot-${random.uuid}" + GUARDS)) {
      assertSeededAndGuarded(context);
      jdbc(context).execute("SHUTDOWN");
    }
  }

  @Test
  void scriptsLeaveADatabaseOnDiskAlone(@TempDir Path directory) {
    try (var context = start("jdbc:partita:file:" + directory)) {
      assertThat(jdbc(context).queryForList("SHOW TABLES")).isEmpty();
    }
  }

  @JdbcTest(properties = {SCHEMA, "spring.datasource.url=jdbc:partita:mem:named" + GUARDS})
  static class NamedUrl {}

  @AutoConfigureTestDatabase(replace = Replace.AUTO_CONFIGURED)
  static class NamedUrlAgain extends NamedUrl {}

  @Test
  void eachSliceThatNamesPartitaGetsItsOwnDatabaseWithTheUrlsSettings() throws Exception {
    inSlice(
        NamedUrl.class,
        first -> {
          assertSeededAndGuarded(first);
          jdbc(first).update("DELETE FROM seed WHERE id = 3");
          inSlice(NamedUrlAgain.class, SpringBootSupportTest::assertSeededAndGuarded);

          String url = url(first);
          first.close();
          try (Connection afterwards = DriverManager.getConnection(url)) {
            assertThat(Sql.query(afterwards, "SHOW TABLES")).isEmpty();
            Sql.execute(afterwards, "SHUTDOWN");
          }
        });
  }

  @JdbcTest
  static class NoUrl {}

  @TestPropertySource(
      properties =
          "spring.datasource.url=jdbc:partita:azure:dummy;password=ZHVtbXk=;endpoint=http://127.0.0.1:1/dummy")
  static class CloudUrl extends NoUrl {}

  @Test
  void aSliceThatNamesNoUrlStaysOnH2() throws Exception {
    inSlice(NoUrl.class, context -> assertThat(url(context)).startsWith("jdbc:h2:"));
  }

  @Test
  void aCloudStoreIsReplacedByItsProfile() throws Exception {
    inSlice(
        CloudUrl.class,
        context -> assertThat(url(context)).startsWith("jdbc:partita:mem:").endsWith("=azure"));
  }

  @AutoConfigureTestDatabase(replace = Replace.NONE)
  @ContextConfiguration(initializers = WithoutH2.class, classes = Application.class)
  static class NoUrlAndNoH2 extends NoUrl {}

  @Test
  void withoutAUrlATestGetsADatabaseButAnApplicationFails() throws Exception {
    inSlice(
        NoUrlAndNoH2.class, context -> assertThat(url(context)).startsWith("jdbc:partita:mem:"));

    var application =
        new SpringApplication(
            new DefaultResourceLoader(new FilteredClassLoader("org.h2")), PooledApplication.class);
    assertThatThrownBy(application::run)
        .hasStackTraceContaining("Failed to determine a suitable driver");
  }

  @Entity(name = "Pet")
  static class Pet {
    @jakarta.persistence.Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    String name;
  }

  interface Pets extends JpaRepository<Pet, Long> {
    List<Pet> findByNameStartingWith(String start);
  }

  @DataJpaTest(showSql = false)
  @ContextConfiguration(initializers = WithoutH2.class, classes = Application.class)
  static class Jpa {}

  @Test
  void asTheOnlyDatabaseItServesDataJpaWithGeneratedTables() throws Exception {
    inSlice(
        Jpa.class,
        context -> {
          assertThat(url(context)).startsWith("jdbc:partita:mem:");
          try (var entities = context.getBean(EntityManagerFactory.class).createEntityManager()) {
            Pets pets = new JpaRepositoryFactory(entities).getRepository(Pets.class);
            Pet pet = new Pet();
            pet.name = "Leo";
            entities.getTransaction().begin();
            pets.save(pet);
            entities.getTransaction().commit();
            assertThat(pets.findByNameStartingWith("L")).containsExactly(pet);
          }
        });
  }

  record Tag(String name) {}

  record Note(@Id Long id, String text, LocalDateTime written, Set<Tag> tags) {}

  interface Notes extends CrudRepository<Note, Long> {
    List<Note> findByTextContaining(String part, Pageable page);

    @Lock(LockMode.PESSIMISTIC_WRITE)
    Note findFirstByText(String text);
  }

  @DataJdbcTest(properties = {SCHEMA, "spring.datasource.url=jdbc:partita:mem:"})
  static class DataJdbc {}

  @Test
  void dataJdbcFindsItsDialect() throws Exception {
    inSlice(
        DataJdbc.class,
        context -> {
          Notes notes =
              new JdbcRepositoryFactory(context.getBean(JdbcAggregateOperations.class))
                  .getRepository(Notes.class);
          LocalDateTime noon = LocalDateTime.parse("2024-05-06T12:00:00");
          Note first = notes.save(new Note(null, "a_1", noon, Set.of(new Tag("x"), new Tag("y"))));
          Note second = notes.save(new Note(null, "b_2", noon, Set.of()));
          notes.save(new Note(null, "c3", noon, Set.of()));
          assertThat(notes.findById(first.id())).contains(first);
          assertThat(notes.findByTextContaining("_", PageRequest.of(1, 1, Sort.by("text"))))
              .containsExactly(second);
          assertThat(notes.findFirstByText("b_2")).isEqualTo(second);
          notes.delete(first);
          assertThat(notes.existsById(first.id())).isFalse();
          assertThat(notes.count()).isEqualTo(2);
        });
  }
}
