package dev.inlay.released;

import dev.inlay.Manual;
import dev.inlay.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.rules.TemporaryFolder;

/** A copy, for one test, of the files that the release wrote. Their README tells how. */
final class Release extends TemporaryFolder {
  static final Path FIXTURES = Manual.ROOT.resolve("jobs/src/test/resources/released");

  @Override
  protected void before() throws Throwable {
    super.before();
    try (Stream<Path> files = Files.walk(FIXTURES)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = file(FIXTURES.relativize(file).toString());
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
    for (String line : lines("times.txt")) {
      String[] words = line.split(" ");
      Files.setLastModifiedTime(file(words[1]), FileTime.fromMillis(Long.parseLong(words[0])));
    }
  }

  static List<String> lines(String name) throws IOException {
    return Files.readAllLines(FIXTURES.resolve(name));
  }

  Path file(String name) {
    return getRoot().toPath().resolve(name);
  }

  org.apache.hadoop.fs.Path path(String name) {
    return new org.apache.hadoop.fs.Path(file(name).toUri());
  }

  /** The header and the rows, as {@code cat} prints them. */
  List<String> csv(String name, Object... options) {
    Object[] call =
        Stream.concat(Stream.of("cat", file(name), "--as", "csv"), Stream.of(options)).toArray();
    return Run.done(call).out().lines().toList();
  }
}
