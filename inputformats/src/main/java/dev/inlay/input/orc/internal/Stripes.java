package dev.inlay.input.orc.internal;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.hive.common.io.DiskRangeList;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.DataReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.DataReaderProperties;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.OrcCodecPool;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.impl.ReaderImpl;
import org.apache.orc.impl.RecordReaderUtils;
import org.apache.orc.impl.SchemaEvolution;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.TreeReaderFactory;
import org.apache.orc.impl.reader.StripePlanner;
import org.apache.orc.impl.reader.tree.BatchReader;
import org.apache.orc.impl.reader.tree.TypeReader.ReadPhase;
import org.jspecify.annotations.Nullable;

/**
 * Reads stripes in batches. The library's own record reader does the same, but loops for ever on a
 * damaged stream of integers. All use of its half-private classes is here.
 */
final class Stripes implements Closeable {
  private static final int MOST_BUFFER = Integer.MAX_VALUE - 1024;

  private final Iterator<StripeInformation> stripes;
  private final boolean[] included;
  private final DataReader data;
  private final StripePlanner planner;
  private final BatchReader columns;
  private long left;

  /** Takes for each of the file's types, by its id, whether to read it. */
  Stripes(OrcFile file, List<StripeInformation> stripes, boolean[] included) throws IOException {
    ReaderImpl reader = (ReaderImpl) file.reader;
    TypeDescription root = reader.getSchema();
    this.stripes = stripes.iterator();
    this.included = included;
    included[0] = true;
    columns =
        TreeReaderFactory.createRootReader(
            root,
            new TreeReaderFactory.ReaderContext()
                .setSchemaEvolution(
                    new SchemaEvolution(root, null, reader.options().include(included)))
                .fileFormat(reader.getFileVersion())
                .useUTCTimestamp(true)
                .setProlepticGregorian(file.isProleptic(), true)
                .setEncryption(reader.getEncryption()));
    data =
        RecordReaderUtils.createDefaultDataReader(
            DataReaderProperties.builder()
                .withCompression(
                    InStream.options()
                        .withCodec(OrcCodecPool.getCodec(reader.getCompressionKind()))
                        .withBufferSize(reader.getCompressionSize()))
                .withFileSystemSupplier(() -> file.fileSystem)
                .withPath(file.path)
                .withMaxDiskRangeChunkLimit(MOST_BUFFER)
                .build());
    planner =
        new StripePlanner(
            root, reader.getEncryption(), data, reader.getWriterVersion(), false, MOST_BUFFER) {
          @Override
          public @Nullable InStream getStream(StreamName name) throws IOException {
            InStream stream = super.getStream(name);
            return stream == null ? null : new Ending(stream);
          }
        };
  }

  /** Fills a batch, or returns false after the last. */
  boolean next(VectorizedRowBatch batch) throws IOException {
    batch.reset();
    while (left <= 0) {
      if (!stripes.hasNext()) {
        return false;
      }
      StripeInformation stripe = stripes.next();
      left = stripe.getNumberOfRows();
      planner.clearStreams();
      planner.parseStripe(stripe, included);
      planner.readData(null, null, false, ReadPhase.ALL);
      columns.startStripe(planner, ReadPhase.ALL);
    }
    int rows = (int) Math.min(left, batch.getMaxSize());
    columns.nextBatch(batch, rows, ReadPhase.ALL);
    batch.size = rows;
    left -= rows;
    return true;
  }

  @Override
  public void close() throws IOException {
    try (data) {
      planner.clearStreams();
    }
  }

  /** Tells its end once, and then fails. */
  private static final class Ending extends InStream {
    private final InStream in;
    private boolean ended;

    Ending(InStream in) {
      super("a stream", 0, 0);
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      return checked(in.read());
    }

    @Override
    public int read(byte[] into, int at, int count) throws IOException {
      return count == 0 ? 0 : checked(in.read(into, at, count));
    }

    private int checked(int result) throws EOFException {
      if (result < 0 && ended) {
        throw new EOFException("a stream ends too soon");
      }
      ended = result < 0;
      return result;
    }

    @Override
    public int available() throws IOException {
      return in.available();
    }

    @Override
    public void seek(PositionProvider index) throws IOException {
      in.seek(index);
    }

    @Override
    public void changeIv(Consumer<byte[]> modifier) {
      in.changeIv(modifier);
    }

    @Override
    protected void setCurrent(DiskRangeList range, boolean isJump) {
      // It has no bytes of its own.
    }

    @Override
    public void close() {
      in.close();
    }
  }
}
