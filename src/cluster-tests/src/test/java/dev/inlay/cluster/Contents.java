package dev.inlay.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Inlay;
import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What an output holds, in order, on any file system. */
record Contents(List<Tuple> rows, List<String> rejects) {
  static Contents of(Path output) throws IOException {
    Configuration conf = new Configuration();
    List<Tuple> rows = new ArrayList<>();
    try (TupleReader reader = Input.of(output).open(conf)) {
      for (Tuple row = reader.next(); row != null; row = reader.next()) {
        rows.add(row.copy());
      }
    }
    List<String> rejects = new ArrayList<>();
    FileSystem fileSystem = output.getFileSystem(conf);
    if (names(output).contains("_rejects")) {
      Path folder = new Path(output, "_rejects");
      for (String name : names(folder)) {
        try (InputStream in = fileSystem.open(new Path(folder, name))) {
          new String(in.readAllBytes(), UTF_8)
              .lines()
              .map(Contents::withoutAdvice)
              .forEach(rejects::add);
        }
      }
    }
    return new Contents(rows, rejects);
  }

  /** A message advises flags or methods, by who ran the job. */
  private static String withoutAdvice(String reject) {
    return reject.replaceFirst(" Give another type[^\"]*", "");
  }

  /** What a command writes on the local runner. The arguments have no {@code -o}. */
  static Contents ofLocalRun(List<String> arguments) throws IOException {
    Path output = new Path(Files.createTempDirectory(Project.TARGET, "local-").toUri());
    runLocally(arguments, output);
    return of(output);
  }

  static void runLocally(List<String> arguments, Path output) {
    List<String> command = new ArrayList<>(arguments);
    command.addAll(List.of("-o", output.toString()));
    assertThat(new Inlay().run(command.toArray(String[]::new))).isZero();
  }

  /** A folder's entries, hidden ones too. */
  static List<String> names(Path folder) throws IOException {
    FileStatus[] entries = folder.getFileSystem(new Configuration()).listStatus(folder);
    return Arrays.stream(entries).map(entry -> entry.getPath().getName()).sorted().toList();
  }

  /** Asserts that a dataset is sound, has these contents, and has no staging folder left. */
  void assertFoundIn(Path dataset) throws IOException {
    Contents found = of(dataset);
    assertThat(found.rows).hasSameSizeAs(rows).isEqualTo(rows);
    assertThat(found.rejects).isEqualTo(rejects);
    assertThat(new Inlay().run(new String[] {"verify", dataset.toString()})).isZero();
    assertThat(names(dataset)).noneMatch(name -> name.startsWith("."));
    assertThat(names(dataset.getParent())).noneMatch(name -> name.startsWith("."));
  }
}
