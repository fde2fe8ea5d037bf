package dev.inlay.interop.internal;

import dev.inlay.internal.conf.ConfValues;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;

/** Rows as lines of text, with no line end inside. An instance serves one thread. */
public interface LineCodec {
  /** How the rows that a job reads are spelled. */
  String INPUT = "inlay.lines.input";

  /** How the rows that a job writes are spelled. */
  String OUTPUT = "inlay.lines.output";

  /** The values of those keys. */
  enum Style {
    JSON,
    TSV;

    public static Style of(Configuration conf, String key) {
      return ConfValues.get(conf, key, text -> ConfValues.choice(text, Style.class)).orElse(JSON);
    }

    public LineCodec codec(Schema schema) throws IOException {
      return this == JSON ? new JsonCodec(schema) : new TsvCodec(schema);
    }
  }

  void write(Tuple row, Text line) throws IOException;

  /**
   * Fills a row from a line of valid UTF-8, which Streaming has cut in two at a tab.
   *
   * @param value empty if the line had no such tab, or ended with it
   * @throws DataException with what is wrong, but not the line
   */
  void read(Text key, Text value, Tuple row) throws IOException;
}
