package dev.inlay.job.internal.run;

import dev.inlay.input.internal.TupleSplit;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** A mapper of one of Inlay's jobs: it knows its place in the input, and reports its failures. */
public abstract class SplitMapper<K, V> extends Mapper<Tuple, NullWritable, K, V> {
  /** Reads the split's rows from the context, and emits what they come to. */
  protected abstract void mapSplit(Context task) throws IOException, InterruptedException;

  /** The split's place in input order. */
  protected final int ordinal(Context task) {
    if (task.getInputSplit() instanceof OrderedSplit split) {
      return split.ordinal();
    }
    return task.getInputSplit() instanceof TupleSplit split ? split.ordinal() : 0;
  }

  @Override
  public final void run(Context task) throws IOException, InterruptedException {
    TaskGuard.run(task, ordinal(task), () -> mapSplit(task));
  }
}
