package dev.inlay.internal.fs;

import org.apache.hadoop.fs.Path;

/**
 * A file or folder as it was listed.
 *
 * @param modified its time of last change, in milliseconds since 1970
 */
public record Entry(Path path, String name, boolean isFolder, long length, long modified) {
  /** Whether Hadoop's tools pass over this name in an input folder. */
  public static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }
}
