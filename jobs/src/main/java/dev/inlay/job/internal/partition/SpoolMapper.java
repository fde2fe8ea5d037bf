package dev.inlay.job.internal.partition;

import dev.inlay.internal.batch.Blocks;
import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.job.internal.run.SplitMapper;
import dev.inlay.job.internal.sample.KeySample;
import dev.inlay.job.internal.sample.SampleMapper;
import dev.inlay.job.internal.shuffle.BlockWriter;
import dev.inlay.output.parquet.internal.ParquetSettings;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;

/** Stores a split's rows as blocks, each under its checksum, and emits a sample of their keys. */
public final class SpoolMapper extends SplitMapper<IntWritable, KeySample> {
  static String fileName(int split) {
    return "rows-" + split;
  }

  @Override
  protected void mapSplit(Context task) throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    ParquetSettings settings = ParquetSettings.load(conf);
    KeySample sample = new KeySample();
    KeySample.Reservoir reservoir =
        SampleMapper.reservoir(
            sample, settings.schema().select(settings.index()), ordinal(task), conf);
    KeyedRows rows = new KeyedRows(settings.schema(), List.of());
    Blocks blocks = new Blocks();
    Path path = new Path(FileOutputFormat.getWorkOutputPath(task), fileName(ordinal(task)));
    try (SequenceFile.Writer file = create(path, conf)) {
      Added store =
          () -> {
            reservoir.offer(rows.batch());
            rows.keyNewRows();
            blocks.write(
                rows, 0, rows.count(), (place, block, length) -> append(file, block, length));
            rows.clear();
          };
      fill(
          task,
          rows.batch(),
          () -> {
            BlockWriter.claimLastRow(rows.batch());
            if (rows.batch().byteCount() >= Blocks.USUAL_BYTES / 2) {
              store.run();
            }
          });
      store.run();
    }
    task.write(new IntWritable(ordinal(task)), sample);
  }

  private static void append(SequenceFile.Writer file, byte[] block, int length)
      throws IOException {
    file.append(
        new IntWritable(Blocks.checksum(block, 0, length)), new BytesWritable(block, length));
  }

  private static SequenceFile.Writer create(Path path, Configuration conf) throws IOException {
    return SequenceFile.createWriter(
        conf,
        SequenceFile.Writer.file(path),
        SequenceFile.Writer.keyClass(IntWritable.class),
        SequenceFile.Writer.valueClass(BytesWritable.class),
        StoredBlocks.areCompressed(conf)
            ? SequenceFile.Writer.compression(
                SequenceFile.CompressionType.RECORD,
                ReflectionUtils.newInstance(SnappyCodec.class, conf))
            : SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE));
  }
}
