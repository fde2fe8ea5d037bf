package dev.inlay.job.internal.resume;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.InputFile;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A digest of all that a job's result depends on. */
public final class Fingerprint {
  private static final int BYTES = 12;

  private final MessageDigest digest;

  public Fingerprint() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java runtime has SHA-256.", e);
    }
  }

  /** Adds facts by their text. */
  public Fingerprint add(Object... facts) {
    for (Object fact : facts) {
      String text = fact.toString();
      digest.update((text.length() + ":" + text).getBytes(UTF_8));
    }
    return this;
  }

  /** Adds an input's options and schema, and the name, size and time of change of each file. */
  public Fingerprint addInput(ScanPlan plan) throws IOException {
    add(plan.options().stored(), plan.schema());
    Configuration conf = plan.options().configuration();
    FileSystem fileSystem = null;
    Path folder = null;
    for (InputFile file : plan.files()) {
      if (fileSystem == null || !file.path().getParent().equals(folder)) {
        folder = file.path().getParent();
        fileSystem = file.path().getFileSystem(conf);
      }
      add(file, file.length(), fileSystem.getFileStatus(file.path()).getModificationTime());
    }
    return this;
  }

  /** Ends the digest. */
  public String toHex() {
    return HexFormat.of().formatHex(digest.digest(), 0, BYTES);
  }
}
