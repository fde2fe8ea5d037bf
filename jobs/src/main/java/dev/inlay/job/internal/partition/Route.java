package dev.inlay.job.internal.partition;

import dev.inlay.job.internal.shuffle.BlockShuffle;
import dev.inlay.job.internal.shuffle.KeyRanges;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Job;

/** The way that rows take from splits to files. A resumed job has to keep to the same one. */
final class Route implements Writable {
  private long splitBytes;

  /** 0 if each map task writes its own files. */
  private int reducers;

  private KeyRanges ranges = KeyRanges.one();
  private boolean filePerRange;
  private long rowBytes;

  static Route withoutShuffle(long splitBytes) {
    Route route = new Route();
    route.splitBytes = splitBytes;
    return route;
  }

  /** With no index there is one range, and the splits are dealt out to the reducers in order. */
  static Route shuffled(
      long splitBytes, int reducers, KeyRanges ranges, boolean filePerRange, long rowBytes) {
    Route route = withoutShuffle(splitBytes);
    route.reducers = reducers;
    route.ranges = ranges;
    route.filePerRange = filePerRange;
    route.rowBytes = rowBytes;
    return route;
  }

  long splitBytes() {
    return splitBytes;
  }

  int reducers() {
    return reducers;
  }

  /** Sets the mapper and the shuffle of a job that reads some of all the splits. */
  void installMapSide(Job job, int splits, int allSplits) throws IOException {
    if (reducers == 0) {
      job.setMapperClass(DirectMapper.class);
      job.setNumReduceTasks(0);
      return;
    }
    PartitionMapper.storeRanges(ranges, job.getConfiguration());
    job.getConfiguration().setInt(PartitionMapper.ALL_SPLITS, allSplits);
    job.setMapperClass(PartitionMapper.class);
    long bytes = rowBytes / Math.max(1, allSplits) * splits;
    BlockShuffle.install(job, reducers, ranges.count(), splits, bytes);
  }

  /** Tells the tasks that write the files how to cut them. */
  void installLayout(Job job) {
    job.getConfiguration().setBoolean(PartitionReducer.FILE_PER_RANGE, filePerRange);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeLong(splitBytes);
    out.writeInt(reducers);
    ranges.write(out);
    out.writeBoolean(filePerRange);
    out.writeLong(rowBytes);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    splitBytes = in.readLong();
    reducers = in.readInt();
    ranges = KeyRanges.read(in);
    filePerRange = in.readBoolean();
    rowBytes = in.readLong();
  }
}
