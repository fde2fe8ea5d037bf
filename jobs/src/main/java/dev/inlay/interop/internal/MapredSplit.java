package dev.inlay.interop.internal;

import dev.inlay.input.internal.task.TupleSplit;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.InputSplit;

/** A split of the newer API, as one of the older. */
public final class MapredSplit implements InputSplit {
  private final TupleSplit split;

  /** For Hadoop, which calls {@link #readFields} next. */
  public MapredSplit() {
    this(new TupleSplit());
  }

  private MapredSplit(TupleSplit split) {
    this.split = split;
  }

  public static InputSplit[] of(List<org.apache.hadoop.mapreduce.InputSplit> splits) {
    return splits.stream()
        .map(split -> new MapredSplit((TupleSplit) split))
        .toArray(InputSplit[]::new);
  }

  TupleSplit split() {
    return split;
  }

  @Override
  public long getLength() {
    return split.getLength();
  }

  @Override
  public String[] getLocations() {
    return split.getLocations();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    split.write(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    split.readFields(in);
  }

  @Override
  public String toString() {
    return split.toString();
  }
}
