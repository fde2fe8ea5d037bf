package dev.inlay.job.internal.shuffle;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.batch.Blocks;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.util.Progress;
import org.jspecify.annotations.Nullable;

/** The reduce side of {@link DirectCollector}: it sorts the index, and reads blocks in place. */
public final class DirectFetcher
    implements ShuffleConsumerPlugin<BlockKey, BytesWritable>, RawKeyValueIterator {
  private static final int MOST_OPEN_FILES = 64;

  private final List<File> files = new ArrayList<>();
  private final Map<Integer, FileChannel> open = new HashMap<>();
  private final List<BlockIndex> blocks = new ArrayList<>();
  private final ByteSink serialized = new ByteSink();
  private final DataInputBuffer key = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();
  private final Progress progress = new Progress();
  private @Nullable Context<BlockKey, BytesWritable> context;
  private int next;

  @Override
  public void init(Context<BlockKey, BytesWritable> context) {
    this.context = context;
  }

  @Override
  public RawKeyValueIterator run() throws IOException {
    Context<BlockKey, BytesWritable> task = requireNonNull(context);
    for (MapOutputFile output : List.copyOf(task.getLocalMapFiles().values())) {
      readIndex(
          DirectCollector.file(output.getOutputIndexFile()),
          task.getReduceId().getTaskID().getId());
      files.add(DirectCollector.file(output.getOutputFile()));
    }
    blocks.sort(Comparator.comparing(BlockIndex::key));
    task.getShuffledMapsCounter().increment(files.size());
    task.getReduceShuffleBytes().increment(blocks.stream().mapToLong(BlockIndex::length).sum());
    task.getCopyPhase().complete();
    return this;
  }

  private void readIndex(File index, int reducer) throws IOException {
    try (var in = new DataInputStream(new BufferedInputStream(new FileInputStream(index)))) {
      for (long left = index.length() / BlockIndex.STORED_BYTES; left > 0; left--) {
        BlockIndex block = BlockIndex.read(in, files.size());
        if (block.key().reducer() == reducer) {
          blocks.add(block);
        }
      }
    }
  }

  @Override
  public boolean next() throws IOException {
    progress.set(blocks.isEmpty() ? 1 : (float) next / blocks.size());
    if (next == blocks.size()) {
      return false;
    }
    BlockIndex block = blocks.get(next++);
    // As a BytesWritable is serialized: its length, then its bytes.
    int length = Integer.BYTES + block.length();
    byte[] bytes = serialized.reserve(length);
    Bytes.putIntLe(bytes, 0, Integer.reverseBytes(block.length()));
    ByteBuffer unread = ByteBuffer.wrap(bytes, Integer.BYTES, block.length()).slice();
    FileChannel file = channel(block.map());
    while (unread.hasRemaining()) {
      if (file.read(unread, block.offset() + unread.position()) < 0) {
        throw new EOFException("The temporary file " + files.get(block.map()) + " was cut short.");
      }
    }
    if (Blocks.checksum(bytes, Integer.BYTES, block.length()) != block.checksum()) {
      throw new IOException("The temporary file " + files.get(block.map()) + " was damaged.");
    }
    key.reset(block.key().bytes(), BlockKey.BYTES);
    value.reset(bytes, length);
    return true;
  }

  private FileChannel channel(int map) throws IOException {
    FileChannel channel = open.get(map);
    if (channel == null) {
      if (open.size() == MOST_OPEN_FILES) {
        close();
      }
      channel = FileChannel.open(files.get(map).toPath());
      open.put(map, channel);
    }
    return channel;
  }

  @Override
  public DataInputBuffer getKey() {
    return key;
  }

  @Override
  public DataInputBuffer getValue() {
    return value;
  }

  @Override
  public Progress getProgress() {
    return progress;
  }

  @Override
  public void close() {
    open.values().forEach(IOUtils::closeStream);
    open.clear();
  }
}
