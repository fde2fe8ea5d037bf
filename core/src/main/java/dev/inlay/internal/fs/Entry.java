package dev.inlay.internal.fs;

import org.apache.hadoop.fs.Path;

/**
 * A file or folder as it was listed.
 *
 * @param modified its time of last change, in milliseconds since 1970
 * @param version differs if another file of the same length takes its place; 0 if that is unknown
 */
public record Entry(
    Path path, String name, boolean isFolder, long length, long modified, long version) {
  /** Whether Hadoop's tools pass over this name in an input folder. */
  public static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }
}
