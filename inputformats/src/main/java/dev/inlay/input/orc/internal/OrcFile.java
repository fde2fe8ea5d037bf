package dev.inlay.input.orc.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.spi.InputFile;
import dev.inlay.internal.compression.Compression;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.memory.HeapShortage;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile.WriterImplementation;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** An open ORC file, whose library's failures become clear errors. */
final class OrcFile implements Closeable {
  private static final List<String> ACID_COLUMNS =
      List.of("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");

  /** A call to the library. */
  interface Call<T> {
    T make() throws IOException;
  }

  final Reader reader;
  final FileSystem fileSystem;
  final Path path;

  OrcFile(InputFile file, Configuration conf) throws IOException {
    if (file.isCompressed()
        && (!file.path().getName().equals(file.name()) || isPacked(file, conf))) {
      throw new DataException("An ORC file cannot be read inside an archive. Unpack it first.");
    }
    path = file.path();
    fileSystem =
        new FilterFileSystem(Store.of(file.path(), conf).fileSystem()) {
          @Override
          public FSDataInputStream open(Path same, int bufferSize) throws IOException {
            return file.open(conf);
          }
        };
    reader =
        guarded(
            () ->
                org.apache.orc.OrcFile.createReader(
                    file.path(),
                    org.apache.orc.OrcFile.readerOptions(conf)
                        .filesystem(fileSystem)
                        .maxLength(file.length())
                        .useUTCTimestamp(true)
                        .convertToProlepticGregorian(true)));
    String refusal = refusal(reader);
    if (refusal != null) {
      close();
      throw new DataException(refusal);
    }
  }

  /** A suffix such as .snappy may only name the codec of the streams. */
  private static boolean isPacked(InputFile file, Configuration conf) throws IOException {
    try (InputStream in = file.open(conf)) {
      return Compression.ofFirstBytes(new String(in.readNBytes(16), ISO_8859_1))
          != Compression.NONE;
    }
  }

  /** Of the writers that name no calendar, only Java's had the Julian one. */
  boolean isProleptic() {
    OrcProto.Footer footer = reader.getFileTail().getFooter();
    return reader.writerUsedProlepticGregorian()
        || (!footer.hasCalendar() && footer.getWriter() != WriterImplementation.ORC_JAVA.getId());
  }

  private static @Nullable String refusal(Reader reader) {
    TypeDescription root = reader.getSchema();
    if (root.getCategory() != TypeDescription.Category.STRUCT) {
      return "The ORC file holds values of type " + root + ", and not rows.";
    }
    if (reader.getEncryptionVariants().length > 0) {
      return "Encrypted ORC files cannot be read.";
    }
    return root.getFieldNames().equals(ACID_COLUMNS)
        ? "It belongs to a Hive ACID table, whose files hold changes and not rows. Have Hive copy it into a table that is not transactional."
        : null;
  }

  /** The library trusts the sizes in a file, so damage shows in many ways. */
  static <T> T guarded(Call<T> call) throws IOException {
    try {
      return call.make();
    } catch (DataException
        | FileNotFoundException
        | InterruptedIOException
        | HeapShortage
        | UsageException e) {
      throw e;
    } catch (IOException | RuntimeException | StackOverflowError | AssertionError e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      if (e instanceof IOException failed && isFileSystems(cause)) {
        throw failed;
      }
      throw new DataException(
          "The ORC file is truncated or damaged (%s)."
              .formatted(Objects.toString(cause.getMessage(), cause.getClass().getSimpleName())),
          e);
    } catch (OutOfMemoryError e) {
      throw new DataException(
          "The ORC file is damaged, or has values that are too large for the heap.", e);
    }
  }

  /** Such a failure may pass, so the task is worth another try. */
  private static boolean isFileSystems(Throwable cause) {
    return cause instanceof IOException
        && !(cause instanceof EOFException)
        && Stream.of(cause.getStackTrace())
            .anyMatch(frame -> frame.getClassName().equals(FSDataInputStream.class.getName()));
  }

  /** The first rows, of only these columns. */
  VectorizedRowBatch firstRows(boolean[] included) throws IOException {
    return guarded(
        () -> {
          VectorizedRowBatch batch = reader.getSchema().createRowBatch();
          try (Stripes rows = new Stripes(this, reader.getStripes(), included)) {
            rows.next(batch);
          }
          return batch;
        });
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
