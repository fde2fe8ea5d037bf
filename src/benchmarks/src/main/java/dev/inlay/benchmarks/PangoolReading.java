package dev.inlay.benchmarks;

import com.datasalt.pangool.io.Fields;
import com.datasalt.pangool.io.ITuple;
import dev.inlay.tuple.Kind;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** Reads a file through Pangool's input format. It has no date type, so the JDK converts dates. */
final class PangoolReading {
  private PangoolReading() {}

  static void read(Sample sample, Configuration conf, Digest digest)
      throws IOException, InterruptedException {
    Kind[] kinds = sample.shape().kinds();
    String fields = sample.shape().schema().toString().replace(":date", ":string");
    var format =
        new com.datasalt.pangool.tuplemr.mapred.lib.input.TupleTextInputFormat(
            new com.datasalt.pangool.io.Schema("row", Fields.parse(fields)),
            /* hasHeader= */ true,
            /* strictQuotes= */ false,
            ',',
            '"',
            '\\',
            null,
            null);
    var split = new FileSplit(sample.hadoopPath(), 0, Files.size(sample.file()), new String[0]);
    var task = new TaskAttemptContextImpl(conf, new TaskAttemptID());
    try (var reader = format.createRecordReader(split, task)) {
      reader.initialize(split, task);
      while (reader.nextKeyValue()) {
        ITuple row = reader.getCurrentKey();
        for (int i = 0; i < kinds.length; i++) {
          switch (kinds[i]) {
            case INT, LONG -> digest.add(((Number) row.get(i)).longValue());
            case DOUBLE -> digest.addDouble(row.getDouble(i));
            default -> digest.parse(kinds[i], row.get(i).toString());
          }
        }
      }
    }
  }
}
