package dev.inlay.input.internal.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.InputFile;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.ByteSource;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputSplit;

/** The parts of files that one task reads, in order. */
public final class TupleSplit extends InputSplit implements Writable, Serializable {
  private static final long serialVersionUID = 1;
  private static final byte[] NOTHING = {};

  private int ordinal = -1;
  private long length;
  private String[] hosts = {};

  /** Kept encoded: a Path takes some hundreds of bytes, and a job may have millions. */
  private byte[] parts = NOTHING;

  /** An encoded {@link TaskPlan}, unless the job's configuration has it. */
  private byte[] plan = NOTHING;

  /** For Hadoop, which calls {@link #readFields} next. */
  public TupleSplit() {}

  public TupleSplit(int ordinal, List<FilePart> parts, String[] hosts) {
    this.ordinal = ordinal;
    this.hosts = hosts;
    this.parts = encode(parts);
    length = parts.stream().mapToLong(FilePart::length).sum();
  }

  /** A split of one whole file, that prefers no host. */
  public static TupleSplit of(InputFile file) {
    return new TupleSplit(-1, List.of(file.whole()), new String[0]);
  }

  /** The split's place in input order, from 0. Hadoop numbers its tasks by size instead. */
  public int ordinal() {
    return ordinal;
  }

  public List<FilePart> parts() {
    ByteSource in = new ByteSource().reset(Arrays.copyOf(parts, parts.length + ByteSink.SLACK), 0);
    List<FilePart> decoded = new ArrayList<>();
    ByteSink name = new ByteSink();
    while (in.position() < parts.length) {
      name.setSize((int) in.nextVarint());
      int rest = (int) in.nextVarint();
      name.put(in.array(), in.skip(rest), rest);
      Path path = new Path(new String(name.array(), 0, name.size(), UTF_8));
      long stored = in.nextVarint();
      long version = in.nextVarint();
      long rows = in.nextVarint() - 1;
      String readAs = nextText(in);
      String inArchive = nextText(in);
      InputFile.Member member =
          inArchive.isEmpty()
              ? null
              : new InputFile.Member(
                  inArchive,
                  in.nextVarint(),
                  (int) in.nextVarint(),
                  in.nextVarint(),
                  in.nextVarint());
      int table = (int) in.nextVarint() - 1;
      InputFile.Section section =
          table < 0 ? null : new InputFile.Section(table, in.nextVarint(), in.nextVarint());
      InputFile file =
          new InputFile(
              path,
              stored,
              version,
              rows,
              readAs.isEmpty() ? path.getName() : readAs,
              member,
              section);
      decoded.add(new FilePart(file, in.nextVarint(), in.nextVarint()));
    }
    return decoded;
  }

  /** Each path is stored as what it shares with the one before, and the rest. */
  private static byte[] encode(List<FilePart> parts) {
    ByteSink out = new ByteSink();
    byte[] previous = NOTHING;
    for (FilePart part : parts) {
      byte[] name = part.file().path().toString().getBytes(UTF_8);
      int mismatch = Arrays.mismatch(previous, name);
      int shared = mismatch < 0 ? name.length : mismatch;
      out.putVarint(shared);
      out.putVarint(name.length - shared);
      out.put(name, shared, name.length - shared);
      out.putVarint(part.file().length());
      out.putVarint(part.file().version());
      out.putVarint(part.file().rows() + 1);
      putText(
          part.file().name().equals(part.file().path().getName()) ? "" : part.file().name(), out);
      InputFile.Member member = part.file().member();
      putText(member == null ? "" : member.name(), out);
      if (member != null) {
        LongStream.of(member.offset(), member.method(), member.crc(), member.archiveLength())
            .forEach(out::putVarint);
      }
      InputFile.Section section = part.file().section();
      (section == null
              ? LongStream.of(0)
              : LongStream.of(section.number() + 1L, section.start(), section.end()))
          .forEach(out::putVarint);
      out.putVarint(part.start());
      out.putVarint(part.end());
      previous = name;
    }
    return out.toArray();
  }

  private static void putText(String text, ByteSink out) {
    byte[] bytes = text.getBytes(UTF_8);
    out.putVarint(bytes.length);
    out.put(bytes, 0, bytes.length);
  }

  private static String nextText(ByteSource in) {
    int count = (int) in.nextVarint();
    return new String(in.array(), in.skip(count), count, UTF_8);
  }

  public TupleSplit withOrdinal(int ordinal) {
    TupleSplit copy = new TupleSplit();
    copy.ordinal = ordinal;
    copy.length = length;
    copy.hosts = hosts;
    copy.parts = parts;
    copy.plan = plan;
    return copy;
  }

  public TupleSplit carrying(byte[] encodedPlan) {
    TupleSplit copy = withOrdinal(ordinal);
    copy.plan = encodedPlan;
    return copy;
  }

  TaskPlan plan(Configuration conf) throws IOException {
    return plan.length == 0 ? PlannedJob.plan(conf) : TaskPlan.decode(plan, conf);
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
    out.writeLong(length);
    WritableUtils.writeStringArray(out, hosts);
    for (byte[] bytes : List.of(parts, plan)) {
      out.writeInt(bytes.length);
      out.write(bytes);
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    ordinal = in.readInt();
    length = in.readLong();
    hosts = WritableUtils.readStringArray(in);
    parts = new byte[in.readInt()];
    in.readFully(parts);
    plan = new byte[in.readInt()];
    in.readFully(plan);
  }

  @Override
  public String toString() {
    return "split " + ordinal + " of " + length + " bytes";
  }
}
