package dev.inlay.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/** The process's output. Unlike {@link System#out}, it says when and why a write fails. */
final class StandardOutput extends FileOutputStream {
  /** The reader has gone, as {@code head} does once it has its lines. */
  static final class ClosedPipeException extends IOException {
    private static final long serialVersionUID = 1;
  }

  StandardOutput() {
    super(FileDescriptor.out);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      super.write(bytes, offset, length);
    } catch (IOException e) {
      if ("Broken pipe".equals(e.getMessage())) {
        throw new ClosedPipeException();
      }
      throw new IOException("Standard output cannot be written: " + e.getMessage() + ".", e);
    }
  }
}
