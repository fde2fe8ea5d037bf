package dev.inlay.job.internal.partition;

import dev.inlay.internal.conf.ConfText;
import dev.inlay.job.internal.local.LocalRunner;
import dev.inlay.job.internal.run.TaskGuard;
import dev.inlay.job.internal.shuffle.BlockKey;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.PriorityQueue;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/**
 * A shuffle that outlives its job. Each batch of input leaves a file of blocks for each reducer,
 * and a later job merges a reducer's files and carries on as that reducer would have.
 */
public final class StoredBlocks {
  private static final String BATCHES = "inlay.job.batches";

  /** The copies that HDFS keeps of stored blocks. With one, a lost disk would fail the job. */
  private static final String REPLICATION = "inlay.resume.replication";

  private StoredBlocks() {}

  /** Makes a job's reducers store their blocks in this folder. */
  static void store(Job job, Path batch) {
    job.setReducerClass(Keeper.class);
    job.setOutputKeyClass(BlockKey.class);
    job.setOutputValueClass(BytesWritable.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    FileOutputFormat.setOutputPath(job, batch);
    Configuration conf = job.getConfiguration();
    keepFewCopies(conf);
    if (areCompressed(conf)) {
      FileOutputFormat.setOutputCompressorClass(job, SnappyCodec.class);
      SequenceFileOutputFormat.setOutputCompressionType(job, SequenceFile.CompressionType.RECORD);
    }
  }

  /** On one machine the processor is dearer than the disk. */
  static boolean areCompressed(Configuration conf) {
    return !LocalRunner.isLocal(conf);
  }

  static void keepFewCopies(Configuration conf) {
    conf.setInt(
        "dfs.replication",
        conf.getInt(REPLICATION, Math.min(2, conf.getInt("dfs.replication", 3))));
  }

  /** Makes a job write the files of the reducers from one number up to another. */
  static void finish(Job job, List<Path> batches, int from, int to) {
    ConfText.setList(
        job.getConfiguration(), BATCHES, batches.stream().map(Path::toString).toList());
    NumberInputFormat.install(job, from, to);
    job.setMapperClass(Finisher.class);
    job.setNumReduceTasks(0);
  }

  /** Passes blocks on unchanged. */
  public static final class Keeper
      extends Reducer<BlockKey, BytesWritable, BlockKey, BytesWritable> {
    @Override
    public void run(Reducer<BlockKey, BytesWritable, BlockKey, BytesWritable>.Context task)
        throws IOException, InterruptedException {
      TaskGuard.run(task, TaskGuard.AFTER_ALL_SPLITS, () -> super.run(task));
    }
  }

  /** Takes a reducer's number, and writes its files. */
  public static final class Finisher
      extends Mapper<IntWritable, NullWritable, Tuple, NullWritable> {
    @Override
    protected void map(IntWritable reducer, NullWritable nothing, Context task)
        throws IOException, InterruptedException {
      TaskGuard.run(task, TaskGuard.AFTER_ALL_SPLITS, () -> merge(reducer.get(), task));
    }

    private void merge(int reducer, Context task) throws IOException {
      Configuration conf = task.getConfiguration();
      List<SequenceFile.Reader> readers = new ArrayList<>();
      try (RangeWriter writer = new RangeWriter(task)) {
        PriorityQueue<Head> heads = new PriorityQueue<>(Comparator.comparing(Head::key));
        for (String batch : ConfText.getList(conf, BATCHES)) {
          Path file = new Path(batch, String.format(Locale.ROOT, "part-r-%05d", reducer));
          SequenceFile.Reader reader =
              new SequenceFile.Reader(conf, SequenceFile.Reader.file(file));
          readers.add(reader);
          new Head(reader, new BlockKey()).advanceIn(heads);
        }
        BytesWritable block = new BytesWritable();
        for (Head head = heads.poll(); head != null; head = heads.poll()) {
          head.reader.getCurrentValue(block);
          writer.add(head.key, block);
          head.advanceIn(heads);
          task.progress();
        }
        writer.finish(reducer);
      } finally {
        readers.forEach(IOUtils::closeStream);
      }
    }
  }

  private record Head(SequenceFile.Reader reader, BlockKey key) {
    void advanceIn(PriorityQueue<Head> heads) throws IOException {
      if (reader.next(key)) {
        heads.add(this);
      }
    }
  }
}
