package dev.inlay.internal.fs;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.fs.ByteBufferPositionedReadable;
import org.apache.hadoop.fs.ByteBufferReadable;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.util.Progressable;

/** Tells a task of each read. */
final class ReportingStream extends FSInputStream
    implements ByteBufferReadable, ByteBufferPositionedReadable, StreamCapabilities {
  private final FSDataInputStream in;
  private final Progressable task;

  ReportingStream(FSDataInputStream in, Progressable task) {
    this.in = in;
    this.task = task;
  }

  @Override
  public int read() throws IOException {
    task.progress();
    return in.read();
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    task.progress();
    return in.read(into, offset, length);
  }

  @Override
  public int read(long position, byte[] into, int offset, int length) throws IOException {
    task.progress();
    return in.read(position, into, offset, length);
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    task.progress();
    return in.read(into);
  }

  @Override
  public int read(long position, ByteBuffer into) throws IOException {
    task.progress();
    return in.read(position, into);
  }

  @Override
  public void readFully(long position, byte[] into, int offset, int length) throws IOException {
    task.progress();
    in.readFully(position, into, offset, length);
  }

  @Override
  public void readFully(long position, ByteBuffer into) throws IOException {
    task.progress();
    in.readFully(position, into);
  }

  @Override
  public long skip(long count) throws IOException {
    task.progress();
    return in.skip(count);
  }

  @Override
  public int available() throws IOException {
    return in.available();
  }

  @Override
  public void seek(long position) throws IOException {
    in.seek(position);
  }

  @Override
  public long getPos() throws IOException {
    return in.getPos();
  }

  @Override
  public boolean seekToNewSource(long position) throws IOException {
    return in.seekToNewSource(position);
  }

  @Override
  public boolean hasCapability(String capability) {
    return (capability.equals(READBYTEBUFFER) || capability.equals(PREADBYTEBUFFER))
        && in.hasCapability(capability);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
