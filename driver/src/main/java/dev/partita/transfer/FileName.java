package dev.partita.transfer;

import com.google.common.base.Ascii;
import java.nio.file.Path;

/**
 * The parts of a name such as {@code orders.CSV.gz}.
 *
 * @param extension in lower case, without its dot; may be empty
 */
public record FileName(String stem, String extension, boolean gzipped) {
  public static FileName of(Path path) {
    String name = String.valueOf(path.getFileName());
    boolean gzipped = Ascii.toLowerCase(name).endsWith(".gz");
    String plain = gzipped ? name.substring(0, name.length() - 3) : name;
    int dot = plain.lastIndexOf('.');
    return dot <= 0
        ? new FileName(plain, "", gzipped)
        : new FileName(
            plain.substring(0, dot), Ascii.toLowerCase(plain.substring(dot + 1)), gzipped);
  }

  public boolean isJsonLines() {
    return extension.equals("jsonl") || extension.equals("ndjson");
  }
}
