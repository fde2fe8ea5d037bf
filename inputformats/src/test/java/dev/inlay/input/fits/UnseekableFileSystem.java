package dev.inlay.input.fits;

import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** Local files that, like FTP's, can only be read from their start. */
public final class UnseekableFileSystem extends RawLocalFileSystem {
  /** The same reading through this file system. */
  public static FormatReading around(FormatReading local) {
    Configuration conf = new Configuration(false);
    conf.set("fs.ftp.impl", UnseekableFileSystem.class.getName());
    conf.setBoolean("fs.ftp.impl.disable.cache", true);
    Path path = new Path("ftp", null, local.file().path().toUri().getPath());
    return new FormatReading(
        local.format(), new InputFile(path, local.file().length()), ReadOptions.of(conf, Map.of()));
  }

  @Override
  public URI getUri() {
    return URI.create("ftp:///");
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    byte[] content = Files.readAllBytes(new File(path.toUri().getPath()).toPath());
    return new FSDataInputStream(
        new FSInputStream() {
          private int position;

          @Override
          public int read() {
            return position < content.length ? content[position++] & 0xFF : -1;
          }

          @Override
          public long getPos() {
            return position;
          }

          @Override
          public void seek(long target) throws IOException {
            throw new IOException("Seek not supported");
          }

          @Override
          public boolean seekToNewSource(long target) {
            return false;
          }
        });
  }
}
