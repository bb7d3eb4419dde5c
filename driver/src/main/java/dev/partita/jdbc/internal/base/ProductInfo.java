package dev.partita.jdbc.internal.base;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/** Partita's name and version. */
public final class ProductInfo {
  public static final String NAME = "Partita";
  public static final String VERSION = readVersion();

  private ProductInfo() {}

  public static int majorVersion() {
    return versionPart(0);
  }

  public static int minorVersion() {
    return versionPart(1);
  }

  private static int versionPart(int index) {
    return Integer.parseInt(Splitter.on('.').splitToList(VERSION).get(index));
  }

  private static String readVersion() {
    try (InputStream in =
        requireNonNull(ProductInfo.class.getResourceAsStream("product.properties"))) {
      Properties properties = new Properties();
      properties.load(in);
      return properties.getProperty("version");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
