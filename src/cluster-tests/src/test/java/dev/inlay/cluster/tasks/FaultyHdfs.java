package dev.inlay.cluster.tasks;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.util.EnumSet;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Options.ChecksumOpt;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.util.Progressable;

/**
 * HDFS, with faults in chosen task attempts. A rule is {@code ATTEMPT EVENT PATH ACTION}, where the
 * attempt, or {@code client}, and the path are patterns. When rule N first applies, a file N
 * appears in a local folder.
 */
public final class FaultyHdfs extends DistributedFileSystem {
  public static final String RULES = "test.faults";
  public static final String FOLDER = "test.faults.folder";

  private static final String AWAIT = "await-";

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    meet("open", file);
    return super.open(file, bufferSize);
  }

  @Override
  public FileStatus[] listStatus(Path folder) throws IOException {
    meet("list", folder);
    return super.listStatus(folder);
  }

  @Override
  public FSDataOutputStream create(
      Path file,
      FsPermission permission,
      EnumSet<CreateFlag> flags,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress,
      ChecksumOpt checksum)
      throws IOException {
    FSDataOutputStream out =
        super.create(
            file, permission, flags, bufferSize, replication, blockSize, progress, checksum);
    meet("created", file);
    return out;
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    boolean renamed = super.rename(from, to);
    meet("renamed", to);
    return renamed;
  }

  private void meet(String event, Path path) throws IOException {
    // A task's JVM has the attempt's id among its arguments.
    String command = System.getProperty("sun.java.command");
    String[] rules = getConf().getTrimmedStrings(RULES);
    for (int number = 0; number < rules.length; number++) {
      String[] rule = rules[number].split(" ");
      String process = rule[0].equals("client") ? ".*RunJar" : ".* attempt_\\w+_" + rule[0];
      if (command.matches(process + " .*")
          && event.equals(rule[1])
          && path.toString().matches(".*" + rule[2])) {
        Files.writeString(marker(String.valueOf(number)), command);
        act(rule[3]);
      }
    }
  }

  private void act(String action) throws IOException {
    if (action.equals("throw")) {
      throw new IOException("A disk failed.");
    }
    if (action.equals("halt")) {
      Runtime.getRuntime().halt(1);
    }
    while (action.startsWith(AWAIT) && !Files.exists(marker(action.substring(AWAIT.length())))) {
      try {
        Thread.sleep(50);
      } catch (InterruptedException e) {
        throw new InterruptedIOException();
      }
    }
  }

  private java.nio.file.Path marker(String name) {
    return java.nio.file.Path.of(getConf().get(FOLDER), name);
  }
}
