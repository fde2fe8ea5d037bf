package dev.inlay.internal.fs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;

/** Finds what a path names. Each step of it is taken literally if it can be, else as a pattern. */
public final class Glob {
  private static final Pattern SPECIAL = Pattern.compile("[*?\\[{]");

  private Glob() {}

  /** The matches by name; none if there are none. */
  public static List<Entry> find(Path path, Configuration conf) throws IOException {
    return findQualified(Store.qualify(path, conf), conf);
  }

  /** Whether the path has characters that may make it a pattern. */
  public static boolean isPattern(Path path) {
    return SPECIAL.matcher(path.toUri().getPath()).find();
  }

  private static List<Entry> findQualified(Path path, Configuration conf) throws IOException {
    Entry literal = Store.of(path, conf).find(path);
    if (literal != null) {
      return List.of(literal);
    }
    if (!isPattern(path)) {
      return List.of();
    }
    List<Entry> found = new ArrayList<>();
    for (Entry parent : findQualified(path.getParent(), conf)) {
      if (parent.isFolder()) {
        found.addAll(step(parent.path(), path.getName(), conf));
      }
    }
    return found;
  }

  private static List<Entry> step(Path folder, String step, Configuration conf) throws IOException {
    Entry literal = Store.of(folder, conf).find(Store.child(folder, step));
    if (literal != null) {
      return List.of(literal);
    }
    if (!SPECIAL.matcher(step).find()) {
      return List.of();
    }
    GlobPattern pattern;
    try {
      pattern = new GlobPattern(step);
    } catch (RuntimeException e) {
      // A name such as "a[1" is no pattern, so it is simply a file that is not there.
      return List.of();
    }
    boolean hiddenToo = Entry.isHidden(step);
    return Store.of(folder, conf)
        .entries(folder, name -> (hiddenToo || !Entry.isHidden(name)) && pattern.matches(name));
  }
}
