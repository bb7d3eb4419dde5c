package dev.partita.report;

import dev.partita.sql.catalog.Names;
import dev.partita.sql.forecast.Expectations;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Reads what is expected of production from YAML.
 *
 * <pre>
 * rate: 500
 * rows: {orders: 50000000, countries: 200}
 * distinct: {orders.status: 5}
 * prices: {million_reads: 0.2}
 * </pre>
 */
public final class ExpectationsFile {
  /** The system property that names the file. */
  public static final String PROPERTY = "partita.expect";

  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d[\\d_]{0,30}(\\.\\d{0,30})?|\\.\\d{1,30})([eE][-+]?\\d{1,2})?");

  /** YAML splits {@code {orders: 50,000}} at the comma, and takes the digits for a name. */
  private static final Pattern DIGIT_GROUP = Pattern.compile("\\d{3}");

  /** Where the point groups digits, 50.000 is fifty thousand. */
  private static final Pattern GROUPED_BY_POINT = Pattern.compile("[1-9]\\d{0,2}\\.\\d{3}");

  private static final int NO_BREAK_SPACE = 0xA0;

  private final Path file;
  private Expectations read = Expectations.NONE;

  private ExpectationsFile(Path file) {
    this.file = file;
  }

  /** Those of the file that the system property names, or none. */
  public static Expectations ofProperty() {
    String name = System.getProperty(PROPERTY, "");
    return name.isEmpty() ? Expectations.NONE : read(Path.of(name));
  }

  /** Fails with the file, the line and the cause. Its names are checked only against a workload. */
  public static Expectations read(Path file) {
    ExpectationsFile reader = new ExpectationsFile(file);
    try (Reader text = new UnicodeReader(Files.newInputStream(file))) {
      Node root = new Yaml(new LoaderOptions()).compose(text);
      if (root != null) {
        reader.entries(root, "rate: 500", reader::section);
      }
      return reader.read;
    } catch (MarkedYAMLException e) {
      boolean pasted =
          IntStream.of(e.getProblemMark().getBuffer()).anyMatch(point -> point == NO_BREAK_SPACE);
      throw ErrorCode.BAD_VALUE.error(
          "%s, line %d: This is not valid YAML: %s. %s"
              .formatted(
                  file,
                  e.getProblemMark().getLine() + 1,
                  e.getProblem(),
                  pasted
                      ? "Replace the file's non-breaking spaces with plain ones."
                      : "Correct or remove it."),
          e);
    } catch (NoSuchFileException e) {
      throw ErrorCode.IO.error(
          "There is no file of expectations " + file.toAbsolutePath() + ". Name one that exists.",
          e);
    } catch (IOException | YAMLException e) {
      String cause =
          e.getCause() instanceof CharacterCodingException ? "it is not UTF-8" : e.getMessage();
      throw ErrorCode.IO.error(
          "Cannot read the expectations in %s: %s. Give a file of YAML in UTF-8."
              .formatted(file, cause),
          e);
    }
  }

  private void section(ScalarNode key, Node value) {
    switch (key.getValue().toLowerCase(Locale.ROOT)) {
      case "rate" -> state(key, () -> read = read.withRate(count(value)));
      case "rows" ->
          entries(
              value,
              "orders: 50000000",
              (table, count) ->
                  state(table, () -> read = read.withRows(table.getValue(), count(count))));
      case "distinct" ->
          entries(
              value,
              "orders.status: 5",
              (name, count) -> state(name, () -> distinct(name.getValue(), count)));
      case "prices" ->
          entries(
              value,
              "million_reads: 0.2",
              (name, price) ->
                  state(name, () -> read = read.withPrice(name.getValue(), number(price))));
      default ->
          throw at(
              key,
              "There is no expectation %s. Give rate, rows, distinct or prices.%s"
                  .formatted(
                      Texts.brief(key.getValue()),
                      Names.didYouMean(
                          key.getValue(), Stream.of("rate", "rows", "distinct", "prices"))));
    }
  }

  /** A table's name may have a schema before it, so the columns follow the last dot. */
  private void distinct(String name, Node count) {
    int dot = name.lastIndexOf('.');
    if (dot <= 0 || dot == name.length() - 1) {
      throw ErrorCode.BAD_VALUE.error(
          Texts.brief(name)
              + " is not a table's column. Write it as orders.status, or several as \"orders.a,b\" in quotes.");
    }
    read = read.withDistinct(name.substring(0, dot), name.substring(dot + 1), count(count));
  }

  private void entries(Node node, String example, BiConsumer<ScalarNode, Node> entry) {
    if (node.getTag().equals(Tag.NULL)) {
      return;
    }
    if (!(node instanceof MappingNode mapping)) {
      throw at(
          node,
          "This needs names and numbers, as in " + example + ", with a space after the colon.");
    }
    Set<String> names = new HashSet<>();
    for (NodeTuple field : mapping.getValue()) {
      if (!(field.getKeyNode() instanceof ScalarNode key)) {
        throw at(field.getKeyNode(), "This needs a name, as in " + example + ".");
      } else if (DIGIT_GROUP.matcher(key.getValue()).matches()
          && field.getValueNode().getTag().equals(Tag.NULL)) {
        throw at(key, "A comma cuts a number in two. Write it as 50000000 or 50_000_000.");
      } else if (!names.add(key.getValue())) {
        throw at(key, Texts.brief(key.getValue()) + " is given a second time. Give it once.");
      }
      entry.accept(key, field.getValueNode());
    }
  }

  private void state(Node where, Runnable expectation) {
    try {
      expectation.run();
    } catch (PartitaException e) {
      throw at(where, String.valueOf(e.getMessage()));
    }
  }

  private static BigDecimal count(Node node) {
    if (node instanceof ScalarNode scalar
        && GROUPED_BY_POINT.matcher(scalar.getValue()).matches()) {
      throw ErrorCode.BAD_VALUE.error(
          scalar.getValue()
              + " may be thousands or a fraction. Write thousands without the point, and a fraction with fewer or more decimals.");
    }
    return number(node);
  }

  private static BigDecimal number(Node node) {
    String text = node instanceof ScalarNode scalar ? scalar.getValue().strip() : "";
    if (!NUMBER.matcher(text).matches()) {
      throw ErrorCode.BAD_VALUE.error(
          (text.isEmpty() ? "It has no number" : Texts.brief(text) + " is not a number")
              + ". Write one as 50000000, 50_000_000 or 5e7. Between { and }, a name that has a comma needs quotes.");
    }
    return new BigDecimal(text.replace("_", ""));
  }

  private PartitaException at(Node node, String message) {
    return ErrorCode.BAD_VALUE.error(
        file + ", line " + (node.getStartMark().getLine() + 1) + ": " + message);
  }
}
