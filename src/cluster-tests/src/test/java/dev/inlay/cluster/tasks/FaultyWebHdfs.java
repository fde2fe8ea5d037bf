package dev.inlay.cluster.tasks;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.web.WebHdfsFileSystem;

/** The real client, except that renames to the manifest of a folder {@code out} go wrong. */
public final class FaultyWebHdfs extends WebHdfsFileSystem {
  public static final String KEY = "faulty.webhdfs.fault";

  /** How they go wrong. */
  public enum Fault {
    NONE,
    FAILS_ONCE,
    FAILS_EACH_TIME,
    LOSES_THE_ANSWER
  }

  private static volatile boolean hasFailed;

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    Fault fault = getConf().getEnum(KEY, Fault.NONE);
    if (fault == Fault.NONE
        || (fault == Fault.FAILS_ONCE && hasFailed)
        || !to.toString().endsWith("/out/_padawan_metadata.json")) {
      return super.rename(from, to);
    }
    if (fault == Fault.LOSES_THE_ANSWER) {
      super.rename(from, to);
    }
    hasFailed = true;
    System.err.println("Fault: " + fault);
    throw new IOException("The connection broke.");
  }
}
