package dev.inlay.internal.fs;

import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.security.UserGroupInformation;

/** Tasks have no Kerberos ticket, so they need a token for each file system that they touch. */
public final class Tokens {
  private Tokens() {}

  /** Adds tokens for the file systems of these paths to a job that is yet to be submitted. */
  public static void obtain(JobContext job, Stream<Path> paths) throws IOException {
    if (!UserGroupInformation.isSecurityEnabled()) {
      return;
    }
    Map<String, Path> byFileSystem = new HashMap<>();
    paths.forEach(
        path -> {
          URI uri = path.toUri();
          byFileSystem.putIfAbsent(uri.getScheme() + "://" + uri.getAuthority(), path);
        });
    TokenCache.obtainTokensForNamenodes(
        job.getCredentials(), byFileSystem.values().toArray(Path[]::new), job.getConfiguration());
  }
}
