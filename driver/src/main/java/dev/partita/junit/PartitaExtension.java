package dev.partita.junit;

import dev.partita.jdbc.PartitaConnection;
import dev.partita.jdbc.UnitPrices;
import dev.partita.jdbc.internal.ScriptText;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives each test a fresh database in memory, and shuts it down afterwards. A test, its constructor
 * and its {@code @BeforeEach} and {@code @AfterEach} methods can take a {@link Connection}, a
 * {@link DataSource} or the {@link PartitaDatabase}.
 *
 * <pre>{@code
 * @RegisterExtension
 * static final PartitaExtension PARTITA = new PartitaExtension().withScript("schema.sql");
 *
 * @Test
 * void findsAnOrderByKey(PartitaDatabase database) {
 *   Orders orders = new Orders(database.dataSource());
 *   database.measure(() -> orders.find("ann", 1)).assertNoScan().assertReadUnitsAtMost(5);
 * }
 * }</pre>
 *
 * <p>An extension's methods return copies. When a test has several, as a nested one may, they share
 * its database and add their scripts and properties in turn.
 */
public final class PartitaExtension implements BeforeEachCallback, ParameterResolver {
  private static final Namespace NAMESPACE = Namespace.create(PartitaExtension.class);
  private static final Set<Class<?>> INJECTED =
      Set.of(Connection.class, PartitaConnection.class, DataSource.class, PartitaDatabase.class);

  private final List<Step> steps;
  private final boolean once;
  private final Map<String, String> properties;
  private final @Nullable ReportDirectory reports;

  /** With {@link #setUpOnce}: what set-up left, after that of these extensions. */
  private @Nullable DatabaseSnapshot seeded;

  private List<PartitaExtension> seededAfter = List.of();

  /** Code that fills a database. */
  @FunctionalInterface
  public interface SetUp {
    void fill(PartitaDatabase database) throws Exception;
  }

  /** A script or a {@link SetUp}. */
  private interface Step {
    void run(PartitaDatabase database, ClassLoader resources) throws Exception;
  }

  /** An extension whose databases start empty. */
  public PartitaExtension() {
    this(List.of(), false, Map.of(), null);
  }

  private PartitaExtension(
      List<Step> steps,
      boolean once,
      Map<String, String> properties,
      @Nullable ReportDirectory reports) {
    this.steps = steps;
    this.once = once;
    this.reports = reports;
    this.properties = properties;
  }

  /** A copy that also runs this UTF-8 resource, named from the root of the class path. */
  public PartitaExtension withScript(String resource) {
    return then((database, resources) -> database.load(resource, read(resource, resources)));
  }

  /** A copy that also runs this UTF-8 file. */
  public PartitaExtension withScript(Path file) {
    return then((database, resources) -> database.load(file.toString(), ScriptText.read(file)));
  }

  /** A copy that also runs these statements. */
  public PartitaExtension withSql(String sql) {
    return then((database, resources) -> database.load("withSql", sql));
  }

  /** A copy that also runs this code, whose connections and endpoint are those of set-up. */
  public PartitaExtension withSetUp(SetUp code) {
    return then((database, resources) -> code.fill(database));
  }

  /**
   * A copy that runs its scripts and code for the first test only. Each test gets a copy of what
   * they left.
   */
  public PartitaExtension setUpOnce() {
    return new PartitaExtension(steps, true, properties, reports);
  }

  private static String read(String resource, ClassLoader resources) throws IOException {
    try (InputStream in = resources.getResourceAsStream(resource.replaceFirst("^/", ""))) {
      if (in == null) {
        throw new FileNotFoundException(
            "There is no script "
                + resource
                + " on the class path. Name it from the root, as it lies in src/test/resources, or give a Path.");
      }
      return ScriptText.decode(in.readAllBytes(), resource);
    }
  }

  private PartitaExtension then(Step step) {
    return new PartitaExtension(
        Stream.concat(steps.stream(), Stream.of(step)).toList(), once, properties, reports);
  }

  /** A copy whose URL has this property. The scripts' connection does not. */
  public PartitaExtension withProperty(String name, String value) {
    Map<String, String> more = new LinkedHashMap<>(properties);
    more.put(name, value);
    return new PartitaExtension(steps, once, more, reports);
  }

  /** A copy that writes each test's HTML report into this directory, whether or not it passes. */
  public PartitaExtension withReports(Path directory) {
    return new PartitaExtension(
        steps, once, properties, new ReportDirectory(directory, listed -> listed));
  }

  /** The same, at these prices in place of the store's list prices. */
  public PartitaExtension withReports(Path directory, UnitPrices prices) {
    return new PartitaExtension(
        steps, once, properties, new ReportDirectory(directory, listed -> prices));
  }

  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  @Override
  public void beforeEach(ExtensionContext context) throws Exception {
    join(context);
  }

  /** Only the outermost extension answers, because JUnit refuses competing resolvers. */
  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    if (!INJECTED.contains(parameter.getParameter().getType())) {
      return false;
    } else if (context.getTestMethod().isEmpty()) {
      throw new ParameterResolutionException(
          "Each test has its own database, so there is none for "
              + parameter.getDeclaringExecutable().getName()
              + ", which serves the whole class. Take it in a test or a @BeforeEach method, or fill it with withScript.");
    }
    try {
      return join(context).extensions.get(0).equals(this);
    } catch (Exception e) {
      throw new ParameterResolutionException(String.valueOf(e.getMessage()), e);
    }
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    try {
      PartitaDatabase database = join(context).database;
      return type == PartitaDatabase.class
          ? database
          : type == DataSource.class ? database.dataSource() : database.connection();
    } catch (Exception e) {
      throw new ParameterResolutionException(String.valueOf(e.getMessage()), e);
    }
  }

  /** Adds this extension's part to the test's database, once. */
  private Fixture join(ExtensionContext context) throws Exception {
    ExtensionContext.Store store = context.getStore(NAMESPACE);
    Fixture fixture = store.get(context.getUniqueId(), Fixture.class);
    if (fixture == null) {
      fixture = new Fixture(ReportDirectory.nameOf(context), properties);
      store.put(context.getUniqueId(), fixture);
    }
    if (!fixture.extensions.contains(this)) {
      fixture.extensions.add(this);
      fixture.database.set(properties);
      if (reports != null) {
        fixture.database.traceCallers();
      }
      ClassLoader resources = context.getRequiredTestClass().getClassLoader();
      if (once) {
        fixture.database.restore(seed(fixture, resources));
      } else {
        setUp(fixture.database, resources);
      }
    }
    return fixture;
  }

  /** The first test restores it too, so that every test starts with the same throughput. */
  private synchronized DatabaseSnapshot seed(Fixture fixture, ClassLoader resources)
      throws Exception {
    if (seeded == null || !seededAfter.equals(fixture.extensions)) {
      setUp(fixture.database, resources);
      seeded = fixture.database.save();
      seededAfter = List.copyOf(fixture.extensions);
    }
    return seeded;
  }

  private void setUp(PartitaDatabase database, ClassLoader resources) throws Exception {
    PartitaDatabase view = database.forSetUp();
    try {
      for (Step step : steps) {
        step.run(view, resources);
      }
    } finally {
      view.release();
    }
  }

  /** JUnit closes it after the test's last callback. */
  @SuppressWarnings("deprecation") // Before 5.13, JUnit closes only a CloseableResource.
  private static final class Fixture
      implements AutoCloseable, ExtensionContext.Store.CloseableResource {
    final PartitaDatabase database;
    final List<PartitaExtension> extensions = new ArrayList<>();

    private final String test;

    Fixture(String test, Map<String, String> properties) throws SQLException {
      this.test = test;
      database = new PartitaDatabase(properties);
    }

    @Override
    public void close() throws SQLException, IOException {
      try {
        for (PartitaExtension extension : extensions) {
          if (extension.reports != null) {
            extension.reports.write(test, database.review());
          }
        }
      } finally {
        database.shutDown();
      }
    }
  }
}
