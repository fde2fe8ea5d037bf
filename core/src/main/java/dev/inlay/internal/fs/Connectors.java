package dev.inlay.internal.fs;

import dev.inlay.error.UsageException;
import dev.inlay.internal.text.PathText;
import java.io.IOException;
import java.net.URI;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.util.VersionInfo;

/** Finds the Hadoop connector for a path, or says what is missing. */
public final class Connectors {
  private static final String LOCAL_CLASS = "fs.file.impl";
  private static final String S3 = "s3a";
  private static final Set<String> OTHER_NAMES_FOR_S3 = Set.of("s3", "s3n");

  private Connectors() {}

  /** As {@link Path#getFileSystem}. */
  public static FileSystem fileSystem(Path path, Configuration conf) throws IOException {
    URI uri = path.toUri();
    String scheme = String.valueOf(uri.getScheme());
    if (scheme.equals(S3) && String.valueOf(uri.getAuthority()).contains("@")) {
      // The connector ignores them, and would look for other credentials.
      throw new UsageException(
          "An s3a:// URL cannot hold keys. Set fs.s3a.access.key and fs.s3a.secret.key in a -conf"
              + " file.");
    }
    try {
      return path.getFileSystem(scheme.equals(S3) ? forS3(conf) : conf);
    } catch (UnsupportedFileSystemException e) {
      throw new UsageException(
          "%s: Hadoop has no file system for %s://. %s"
              .formatted(
                  PathText.of(path),
                  scheme,
                  OTHER_NAMES_FOR_S3.contains(scheme)
                      ? "Write s3a:// for S3."
                      : "Add a connector's jar to INLAY_CLASSPATH, and set fs.%s.impl."
                          .formatted(scheme)),
          e);
    } catch (RuntimeException | NoClassDefFoundError e) {
      if (scheme.equals(S3) && e.getCause() instanceof ClassNotFoundException missing) {
        throw withoutS3(path, missing);
      }
      throw e;
    }
  }

  /**
   * S3A buffers on the local disk, and loads that file system with its own class loader. Under
   * {@code hadoop jar}, that cannot see Inlay's.
   */
  private static Configuration forS3(Configuration conf) {
    if (!conf.get(LOCAL_CLASS, "").startsWith("dev.inlay.")) {
      return conf;
    }
    Configuration plain = new Configuration(conf);
    plain.unset(LOCAL_CLASS);
    return plain;
  }

  private static IOException withoutS3(Path path, ClassNotFoundException missing) {
    return new IOException(
        ("%s: S3 needs libraries that do not come with Inlay (missing: %s).\n"
                + "Put org.apache.hadoop:hadoop-aws:%s, the AWS SDK bundle and analyticsaccelerator-s3 that it"
                + " depends on, and commons-lang3 in a folder, and set INLAY_CLASSPATH='FOLDER/*'."
                + " docs/remote-files.md has the commands.\n"
                + "With hadoop jar, add hadoop-aws to HADOOP_OPTIONAL_TOOLS instead.")
            .formatted(PathText.of(path), missing.getMessage(), VersionInfo.getVersion()),
        missing);
  }
}
