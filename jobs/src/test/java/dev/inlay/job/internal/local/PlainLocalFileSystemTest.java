package dev.inlay.job.internal.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class PlainLocalFileSystemTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private FileSystem plain;
  private FileSystem stock;
  private Path root;

  @Before
  public void open() throws IOException {
    Configuration conf = new Configuration();
    stock = FileSystem.getLocal(conf);
    LocalRunner.tuneFileSystem(conf);
    plain = FileSystem.getLocal(conf);
    root = new Path(folder.getRoot().getPath());
  }

  private static void write(FileSystem fs, Path path, String text) throws IOException {
    try (OutputStream out = fs.create(path)) {
      out.write(text.getBytes(UTF_8));
    }
  }

  private static String read(FileSystem fs, Path path) throws IOException {
    try (InputStream in = fs.open(path)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  @Test
  public void aStaleChecksumIsIgnoredAndNoneIsLeftBehind() throws IOException {
    Path path = new Path(root, "a.csv");
    write(stock, path, "old");
    Files.writeString(folder.getRoot().toPath().resolve("a.csv"), "edited");
    assertThat(read(plain, path)).isEqualTo("edited");
    write(plain, path, "new");
    assertThat(folder.getRoot().list()).containsExactly("a.csv");
    assertThat(read(stock, path)).isEqualTo("new");
  }

  @Test
  public void anyNameCanBeWrittenListedRenamedAndDeleted() throws IOException {
    Path path = new Path(root + "/Q1, 50% [final] {1}/12:30 a%20b#?.csv");
    write(plain, path, "x");
    assertThat(plain.listStatus(path.getParent()))
        .extracting(FileStatus::getPath)
        .containsExactly(plain.makeQualified(path));
    Path renamed = new Path(root + "/a:b");
    assertThat(plain.rename(path, renamed)).isTrue();
    assertThat(read(plain, renamed)).isEqualTo("x");
    assertThat(plain.delete(renamed, false)).isTrue();
  }

  @Test
  public void statusIsWhatHadoopReports() throws IOException {
    write(plain, new Path(root, "a/b"), "abc");
    for (Path path : List.of(new Path(root, "a"), new Path(root, "a/b"))) {
      assertThat(facts(plain.getFileStatus(path))).isEqualTo(facts(stock.getFileStatus(path)));
    }
    assertThatThrownBy(() -> plain.getFileStatus(new Path(root, "a/b/c")))
        .isInstanceOf(FileNotFoundException.class);
  }

  private static List<Object> facts(FileStatus status) {
    return List.of(
        status.getPath(),
        status.isDirectory(),
        status.getLen(),
        status.getBlockSize(),
        status.getModificationTime(),
        status.getPermission(),
        status.getOwner(),
        status.getGroup());
  }

  @Test
  public void aBrokenLinkIsListedAndFailsWhenRead() throws IOException {
    Files.createSymbolicLink(folder.getRoot().toPath().resolve("link"), new File("gone").toPath());
    Path listed = plain.listStatus(root)[0].getPath();
    assertThatThrownBy(() -> read(plain, listed)).isInstanceOf(FileNotFoundException.class);
  }

  @Test
  public void permissionsThatAreAskedForAreSet() throws IOException {
    plain.mkdirs(new Path(root, "private"), new FsPermission("700"));
    assertThat(Files.getPosixFilePermissions(folder.getRoot().toPath().resolve("private")))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  public void anExclusiveCreateSparesAnExistingFile() throws IOException {
    Path path = new Path(root, "lock");
    write(plain, path, "mine");
    assertThatThrownBy(() -> plain.create(path, false))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThat(read(plain, path)).isEqualTo("mine");
  }

  @Test
  public void seeksAndPositionedReadsSeeTheSameBytes() throws IOException {
    byte[] content = new byte[3 << 20];
    new Random(1).nextBytes(content);
    Files.write(folder.getRoot().toPath().resolve("big"), content);
    try (FSDataInputStream in = plain.open(new Path(root, "big"))) {
      in.seek(7);
      byte[] most = new byte[content.length - 100];
      in.readFully(100, most);
      assertThat(ByteBuffer.wrap(most)).isEqualTo(ByteBuffer.wrap(content, 100, most.length));
      assertThat(in.read()).isEqualTo(content[7] & 0xFF);
      in.seek(content.length);
      assertThat(in.read()).isEqualTo(-1);
    }
  }
}
