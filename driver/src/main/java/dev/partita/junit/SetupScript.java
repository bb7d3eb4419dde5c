package dev.partita.junit;

import dev.partita.jdbc.internal.ScriptText;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** Statements that fill a test's database. */
sealed interface SetupScript {
  String name();

  String read(ClassLoader loader) throws IOException;

  record Resource(String name) implements SetupScript {
    @Override
    public String read(ClassLoader loader) throws IOException {
      try (InputStream in = loader.getResourceAsStream(name.replaceFirst("^/", ""))) {
        if (in == null) {
          throw new FileNotFoundException(
              "There is no script "
                  + name
                  + " on the class path. Name it from the root, as it lies in src/test/resources, or give a Path.");
        }
        return ScriptText.decode(in.readAllBytes(), name);
      }
    }
  }

  record File(Path path) implements SetupScript {
    @Override
    public String name() {
      return path.toString();
    }

    @Override
    public String read(ClassLoader loader) throws IOException {
      return ScriptText.read(path);
    }
  }

  record Text(String sql) implements SetupScript {
    @Override
    public String name() {
      return "withSql";
    }

    @Override
    public String read(ClassLoader loader) {
      return sql;
    }
  }
}
