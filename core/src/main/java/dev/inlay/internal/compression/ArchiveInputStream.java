package dev.inlay.internal.compression;

import dev.inlay.error.DataException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.SnappyError;
import org.xerial.snappy.SnappyErrorCode;

/** Gives every decoder's complaints one wording, and lets the file system's own errors through. */
final class ArchiveInputStream extends BulkInputStream {
  /** Starts a library's decoder. */
  interface Decoding {
    InputStream of(InputStream stored) throws IOException;
  }

  private final String compression;
  private final Decoding decoding;
  private final InputStream source;
  private @Nullable InputStream decoder;
  private @Nullable IOException failure;

  ArchiveInputStream(String compression, Decoding decoding, InputStream source) {
    this.decoding = decoding;
    this.compression = compression;
    this.source = source;
  }

  @Override
  protected int readSome(byte[] into, int offset, int length) throws IOException {
    if (failure != null) {
      throw failure;
    }
    try {
      if (decoder == null) {
        decoder = decoding.of(new WatchedSource());
      }
      int count;
      do {
        count = decoder.read(into, offset, length);
      } while (count == 0);
      return count;
    } catch (IOException | RuntimeException e) {
      throw fail(e);
    } catch (SnappyError e) {
      if (e.errorCode == SnappyErrorCode.FAILED_TO_LOAD_NATIVE_LIBRARY) {
        throw e;
      }
      throw fail(e);
    }
  }

  @Override
  public void close() throws IOException {
    failure = new IOException("The archive is closed.");
    (decoder == null ? source : decoder).close();
  }

  private IOException fail(Throwable cause) {
    if (failure == null) {
      String detail =
          cause instanceof EOFException || cause.getMessage() == null
              ? "it ends too soon"
              : cause.getMessage();
      failure =
          new DataException(
              "The %s archive is truncated or damaged (%s).".formatted(compression, detail), cause);
    }
    return failure;
  }

  private final class WatchedSource extends BulkInputStream {
    @Override
    protected int readSome(byte[] into, int offset, int length) throws IOException {
      try {
        return source.read(into, offset, length);
      } catch (IOException e) {
        failure = e;
        throw e;
      }
    }

    @Override
    public void close() throws IOException {
      source.close();
    }
  }
}
