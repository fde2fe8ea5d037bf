package dev.inlay.job.internal.partition;

import dev.inlay.input.internal.scan.Splitter;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.InputFile;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.BatchReader;
import dev.inlay.internal.batch.Blocks;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.job.internal.run.OrderedSplit;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileRecordReader;

/** Reads the rows that {@link SpoolMapper} stored. */
public final class SpoolInputFormat extends InputFormat<Tuple, NullWritable> {
  private static final String FOLDER = "inlay.job.spool";
  private static final String FILES = "inlay.job.spool-files";
  private static final String SPLIT_BYTES = "inlay.job.spool-split-bytes";

  /** Makes a job read all of so many files, in {@link #splits} of this size. */
  static void install(Job job, Path folder, int files, long splitBytes) {
    Configuration conf = job.getConfiguration();
    ConfText.set(conf, FOLDER, folder.toString());
    conf.setInt(FILES, files);
    conf.setLong(SPLIT_BYTES, splitBytes);
    job.setInputFormatClass(SpoolInputFormat.class);
  }

  static List<Split> splits(Path folder, int files, long splitBytes, Configuration conf)
      throws IOException {
    List<Split> splits = new ArrayList<>();
    for (int i = 0; i < files; i++) {
      Path path = new Path(folder, SpoolMapper.fileName(i));
      InputFile file = new InputFile(path, path.getFileSystem(conf).getFileStatus(path).getLen());
      for (FilePart part : Splitter.evenParts(file, splitBytes)) {
        splits.add(new Split(splits.size(), part, Splitter.hosts(List.of(part), conf)));
      }
    }
    return splits;
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    Path folder = new Path(Objects.requireNonNull(ConfText.get(conf, FOLDER)));
    return new ArrayList<>(
        splits(folder, conf.getInt(FILES, 0), conf.getLong(SPLIT_BYTES, 1), conf));
  }

  @Override
  public RecordReader<Tuple, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    return new Reader(ParquetSettings.load(task.getConfiguration()).schema(), (Split) split);
  }

  /** A range of one file, with its place among all. */
  public static final class Split extends FileSplit implements OrderedSplit {
    private int ordinal;

    public Split() {}

    private Split(int ordinal, FilePart part, String[] hosts) {
      super(part.file().path(), part.start(), part.length(), hosts);
      this.ordinal = ordinal;
    }

    @Override
    public int ordinal() {
      return ordinal;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      super.write(out);
      out.writeInt(ordinal);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      super.readFields(in);
      ordinal = in.readInt();
    }
  }

  private static final class Reader extends RecordReader<Tuple, NullWritable>
      implements BatchReader {
    private final SequenceFileRecordReader<IntWritable, BytesWritable> blocks =
        new SequenceFileRecordReader<>();
    private final Split split;
    private final Batch batch;
    private final Tuple row;
    private int next;

    Reader(Schema schema, Split split) {
      this.split = split;
      batch = new Batch(schema);
      row = new Tuple(schema);
    }

    @Override
    public void initialize(InputSplit same, TaskAttemptContext task)
        throws IOException, InterruptedException {
      blocks.initialize(split, task);
    }

    @Override
    public boolean nextKeyValue() throws IOException, InterruptedException {
      if (next == batch.size()) {
        if (!blocks.nextKeyValue()) {
          return false;
        }
        BytesWritable block = blocks.getCurrentValue();
        if (Blocks.checksum(block.getBytes(), 0, block.getLength())
            != blocks.getCurrentKey().get()) {
          throw new IOException("The temporary file " + split.getPath() + " was damaged.");
        }
        batch.clear();
        Blocks.read(block.getBytes(), batch);
        next = 0;
      }
      batch.get(next++, row);
      return true;
    }

    @Override
    public int read(ColumnVector[] columns, int at, int most) throws IOException {
      int rows = Math.min(most, batch.size() - next);
      for (int i = 0; i < columns.length; i++) {
        columns[i].copy(at, batch.columns()[i], next, rows);
      }
      next += rows;
      return rows;
    }

    @Override
    public Tuple getCurrentKey() {
      return row;
    }

    @Override
    public NullWritable getCurrentValue() {
      return NullWritable.get();
    }

    @Override
    public float getProgress() throws IOException {
      return blocks.getProgress();
    }

    @Override
    public void close() throws IOException {
      blocks.close();
    }
  }
}
