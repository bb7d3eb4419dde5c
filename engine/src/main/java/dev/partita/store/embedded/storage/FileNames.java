package dev.partita.store.embedded.storage;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of a database's files. */
public final class FileNames {
  public static final String MANIFEST = "manifest.partita";
  static final String NEW_MANIFEST = "manifest-new.partita";
  static final String LOCK = "lock.partita";
  static final String JVM_LOCK = "lock-jvm.partita";

  private static final Pattern NUMBERED = Pattern.compile("(?:log|sorted)-([0-9]{1,18})\\.partita");

  /** What systems and tools leave in a directory that people think of as empty. */
  private static final Set<String> LITTER =
      Set.of(".DS_Store", ".gitignore", ".gitkeep", "Thumbs.db", "desktop.ini", "lost+found");

  private FileNames() {}

  static String log(long number) {
    return "log-" + number + ".partita";
  }

  static String sorted(long number) {
    return "sorted-" + number + ".partita";
  }

  /** The number of a log or a sorted file, or 0 for any other name. */
  static long number(String name) {
    Matcher matcher = NUMBERED.matcher(name);
    return matcher.matches() ? Long.parseLong(matcher.group(1)) : 0;
  }

  /** Whether a directory with a file of this name holds a database, be it whole or not. */
  public static boolean marksDatabase(String name) {
    return name.equals(MANIFEST) || number(name) > 0;
  }

  static boolean isForeign(String name) {
    return number(name) == 0
        && !List.of(MANIFEST, NEW_MANIFEST, LOCK, JVM_LOCK).contains(name)
        && !isLitter(name);
  }

  public static boolean isLitter(String name) {
    return LITTER.contains(name);
  }
}
