package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.rules.TemporaryFolder;

/**
 * A temporary folder in which commands are typed. An argument that starts with @ is a path in it.
 */
final class Desk extends TemporaryFolder {
  Path path(String name) {
    return getRoot().toPath().resolve(name);
  }

  Path write(String name, String text) throws IOException {
    return write(name, text.getBytes(UTF_8));
  }

  Path write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(path(name).getParent());
    return Files.write(path(name), bytes);
  }

  /** Takes words between blanks, and then further arguments that may hold blanks. */
  Run run(String words, Object... more) {
    return Run.of(
        Stream.concat(
                Stream.of(words.split(" "))
                    .map(word -> word.startsWith("@") ? path(word.substring(1)) : word),
                Stream.of(more))
            .toArray());
  }

  Run done(String words, Object... more) {
    Run run = run(words, more);
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }

  /** The header and the rows, as lines of CSV. */
  List<String> cat(String words, Object... more) {
    return done("cat --as csv " + words, more).out().lines().toList();
  }

  Manifest manifest(String name) throws IOException {
    var folder = new org.apache.hadoop.fs.Path(path(name).toUri());
    return Manifest.read(folder.getFileSystem(new Configuration()), folder);
  }

  List<String> files(String name) throws IOException {
    return manifest(name).partitions().stream().map(Partition::file).toList();
  }

  /** What DuckDB finds, with a bar between the values of a row. An @ stands for this folder. */
  List<String> duckDb(String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      ResultSet found =
          sql.execute(query.replace("@", getRoot() + "/")) ? sql.getResultSet() : null;
      while (found != null && found.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
          row.add(found.getString(i));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }

  /** A header, and a line for each number. */
  static String lines(String header, IntStream numbers, IntFunction<String> line) {
    return numbers.mapToObj(line).collect(Collectors.joining("\n", header + "\n", "\n"));
  }
}
