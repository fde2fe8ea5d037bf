package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.internal.plan.Part;
import dev.inlay.dataset.internal.rows.RowSource;
import dev.inlay.job.internal.run.OrderedSplit;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** The partitions that one task reads, in order. */
public final class PartSplit extends InputSplit implements Writable, OrderedSplit {
  /** Opening and writing a partition takes about as long as this many more bytes would. */
  private static final long BYTES_PER_PART = 16 << 10;

  private int ordinal;
  private long length;
  private String[] hosts = {};

  /** In the client that planned them. Elsewhere they are encoded. */
  private List<Part> parts = List.of();

  private byte[] encoded = {};

  /** For Hadoop, which calls {@link #readFields} next. */
  public PartSplit() {}

  static long cost(List<Part> parts) {
    return parts.stream().mapToLong(part -> part.source().bytes() + BYTES_PER_PART).sum();
  }

  /** Runs of whole partitions of about this size, or of Hadoop's maximum if that is less. */
  static List<PartSplit> group(List<Part> parts, long targetBytes, Configuration conf) {
    long limit = Math.min(targetBytes, conf.getLong(FileInputFormat.SPLIT_MAXSIZE, targetBytes));
    List<PartSplit> splits = new ArrayList<>();
    for (int start = 0, end; start < parts.size(); start = end) {
      PartSplit split = new PartSplit();
      for (end = start; end < parts.size(); end++) {
        long cost = cost(parts.subList(end, end + 1));
        if (end > start && split.length + cost / 2 > limit) {
          break;
        }
        split.length += cost;
      }
      split.ordinal = splits.size();
      split.parts = parts.subList(start, end);
      splits.add(split);
    }
    return splits;
  }

  int partCount() {
    return parts.size();
  }

  Stream<RowSource> leaves() {
    return parts.stream().flatMap(part -> part.source().leaves());
  }

  /** A copy that is ready to be written. */
  PartSplit encode(PartCodec codec, String[] locations) throws IOException {
    PartSplit copy = new PartSplit();
    copy.ordinal = ordinal;
    copy.length = length;
    copy.hosts = locations;
    copy.encoded = codec.encode(parts);
    return copy;
  }

  List<Part> decode(Configuration conf) throws IOException {
    return new PartCodec(conf).decode(encoded);
  }

  @Override
  public int ordinal() {
    return ordinal;
  }

  @Override
  public long getLength() {
    return length;
  }

  @Override
  public String[] getLocations() {
    return hosts.clone();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(ordinal);
    WritableUtils.writeStringArray(out, hosts);
    out.writeLong(length);
    out.writeInt(encoded.length);
    out.write(encoded);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    ordinal = in.readInt();
    hosts = WritableUtils.readStringArray(in);
    length = in.readLong();
    encoded = new byte[in.readInt()];
    in.readFully(encoded);
  }
}
