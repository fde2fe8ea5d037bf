package dev.inlay.internal.text;

import java.net.URI;
import org.apache.hadoop.fs.Path;

/** Paths as they appear in messages and reject files. */
public final class PathText {
  /** The name of the temporary file that holds standard input. */
  public static final String STANDARD_INPUT = ".inlay-stdin";

  private PathText() {}

  /** A local path without its scheme; any other without its user and password. */
  public static String of(Path path) {
    if (path.getName().equals(STANDARD_INPUT)) {
      return "standard input";
    }
    URI uri = path.toUri();
    if (uri.getScheme() == null || uri.getScheme().equals("file")) {
      return uri.getPath();
    }
    String authority = uri.getAuthority() == null ? "" : uri.getAuthority();
    return uri.getScheme()
        + "://"
        + authority.substring(authority.lastIndexOf('@') + 1)
        + uri.getPath();
  }
}
