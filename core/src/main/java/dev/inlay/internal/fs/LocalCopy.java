package dev.inlay.internal.fs;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Bytes that came in sequence, kept in a temporary file to be read in any order. */
public final class LocalCopy implements Closeable {
  private final Path path;
  private final FileChannel file;
  private long size;

  public LocalCopy() throws IOException {
    path = Files.createTempFile("inlay-copy", null);
    // On POSIX systems this unlinks it at once, so not even a kill leaves it behind.
    file = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
  }

  public long size() {
    return size;
  }

  public void append(byte[] bytes, int length) throws IOException {
    try {
      for (ByteBuffer rest = ByteBuffer.wrap(bytes, 0, length); rest.hasRemaining(); ) {
        size += file.write(rest, size);
      }
    } catch (IOException e) {
      throw NamedOutput.failure("A temporary copy in " + path.getParent(), e);
    }
  }

  public void read(long position, byte[] into, int offset, int length) throws IOException {
    for (ByteBuffer rest = ByteBuffer.wrap(into, offset, length); rest.hasRemaining(); ) {
      if (file.read(rest, position + rest.position() - offset) < 0) {
        throw new EOFException("The temporary copy " + path + " has been cut short.");
      }
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
