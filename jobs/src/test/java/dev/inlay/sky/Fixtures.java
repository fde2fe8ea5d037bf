package dev.inlay.sky;

import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import dev.inlay.job.WriteOptions;
import dev.inlay.tuple.Tuple;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

final class Fixtures {
  static final SkyOptions SKY = SkyOptions.of("ra", "dec");

  private Fixtures() {}

  static Path path(File folder, String name) {
    return new Path(null, null, new File(folder, name).toString());
  }

  static Input csv(File folder, String text) throws IOException {
    Files.writeString(new File(folder, "in.csv").toPath(), text);
    return Input.of(path(folder, "in.csv"));
  }

  static Input csv(File folder, List<Star> stars) throws IOException {
    return csv(
        folder,
        stars.stream()
            .map(star -> star.id() + "," + star.ra() + "," + star.dec() + "\n")
            .collect(Collectors.joining("", "id,ra,dec\n", "")));
  }

  static WriteOptions atMost(long rows) {
    return WriteOptions.defaults().withRowsPerPartition(rows);
  }

  static List<Tuple> rows(Path path, Configuration conf) throws IOException {
    try (TupleReader reader = Input.of(path).open(conf)) {
      return reader.nextChunk(Integer.MAX_VALUE);
    }
  }

  static List<Long> longs(List<Tuple> rows, String column) {
    return rows.stream().map(row -> row.getLong(column)).toList();
  }
}
