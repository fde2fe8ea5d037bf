package dev.inlay.job.internal.shuffle;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.batch.Blocks;
import dev.inlay.internal.fs.NamedOutput;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapOutputFile;
import org.jspecify.annotations.Nullable;

/**
 * The map side of the shuffle on the local runner, where reducers can read a mapper's disk. It
 * writes each block as it comes, with an index for {@link DirectFetcher}, in place of Hadoop's sort
 * buffer and merges.
 */
public final class DirectCollector implements MapOutputCollector<BlockKey, BytesWritable> {
  private @Nullable OutputStream blocks;
  private @Nullable DataOutputStream index;
  private long offset;

  @Override
  public void init(Context context) throws IOException {
    MapOutputFile files = context.getMapTask().getMapOutputFile();
    blocks = create(files.getOutputFileForWrite(0));
    index = new DataOutputStream(create(files.getOutputIndexFileForWrite(0)));
  }

  private static OutputStream create(Path path) throws IOException {
    return new BufferedOutputStream(NamedOutput.temporary(file(path).toPath()));
  }

  static File file(Path path) {
    return new File(path.toUri().getPath());
  }

  @Override
  public void collect(BlockKey key, BytesWritable block, int reducer) throws IOException {
    int length = block.getLength();
    int checksum = Blocks.checksum(block.getBytes(), 0, length);
    requireNonNull(blocks).write(block.getBytes(), 0, length);
    new BlockIndex(key, 0, offset, length, checksum).write(requireNonNull(index));
    offset += length;
  }

  @Override
  public void flush() throws IOException {
    requireNonNull(blocks).close();
    requireNonNull(index).close();
  }

  @Override
  public void close() {
    IOUtils.closeStreams(blocks, index);
  }
}
