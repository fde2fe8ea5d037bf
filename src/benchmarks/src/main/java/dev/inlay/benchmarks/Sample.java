package dev.inlay.benchmarks;

import dev.inlay.input.Input;
import dev.inlay.input.text.TupleTextInputFormat;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A CSV file of one shape. */
record Sample(Shape shape, Path file) {
  /** Makes the file, unless an earlier run left it in the folder. */
  static Sample in(Path folder, Shape shape, int megabytes) throws IOException {
    Path file = folder.resolve(shape.label() + "-" + megabytes + ".csv");
    if (!Files.exists(file)) {
      Path unfinished = folder.resolve("unfinished.csv");
      long bytes = megabytes * 1_000_000L;
      Supplier<String> lines = Lines.of(shape, bytes);
      try (Writer out = Files.newBufferedWriter(unfinished)) {
        out.write(String.join(",", shape.schema().names()) + "\n");
        for (long written = 0; written < bytes; ) {
          String line = lines.get() + "\n";
          out.write(line);
          written += line.length();
        }
      }
      Files.move(unfinished, file);
    }
    return new Sample(shape, file);
  }

  long rows() throws IOException {
    try (Stream<String> lines = Files.lines(file)) {
      return lines.count() - 1;
    }
  }

  org.apache.hadoop.fs.Path hadoopPath() {
    return new org.apache.hadoop.fs.Path(file.toUri());
  }

  Input input() {
    return TupleTextInputFormat.builder(hadoopPath()).schema(shape.schema()).header(true).build();
  }
}
