package dev.inlay.input.internal.listing;

import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.fs.Store;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The folders that the reader itself writes to. If an input's folder or glob reaches into one,
 * every run would read the rows of the one before.
 */
public final class OwnOutput {
  private static final String KEY = "inlay.planned.output";

  private final Configuration conf;
  private final List<Path> folders = new ArrayList<>();
  private final Map<Path, Boolean> known = new HashMap<>();

  public OwnOutput(List<Path> outputs, Configuration conf) throws IOException {
    this.conf = conf;
    for (Path output : outputs) {
      folders.add(Store.forOutput(output, conf).resolve(output));
    }
  }

  /** Tells the scans that are planned under this configuration where their rows will go. */
  public static void declare(Configuration conf, Path output) {
    ConfText.set(conf, KEY, output.toString());
  }

  static OwnOutput of(ReadOptions options) throws IOException {
    Optional<Path> declared =
        Optional.ofNullable(ConfText.get(options.configuration(), KEY)).map(Path::new);
    return new OwnOutput(
        Stream.concat(declared.stream(), options.find(SharedOptions.REJECTS_DIR).stream()).toList(),
        options.configuration());
  }

  /** Whether a qualified folder is one of them or lies inside one, through any symbolic links. */
  public boolean holds(Path folder) throws IOException {
    if (folders.isEmpty()) {
      return false;
    }
    Boolean held = known.get(folder);
    if (held == null) {
      Path real = Store.of(folder, conf).resolve(folder);
      held = folders.stream().anyMatch(own -> isWithin(real.toUri(), own.toUri()));
      known.put(folder, held);
    }
    return held;
  }

  /** As {@link #holds}, for a file, which may be a link to one of theirs. */
  public boolean holdsFile(Path file) throws IOException {
    return !folders.isEmpty()
        && (holds(file.getParent()) || holds(Store.of(file, conf).followLink(file).getParent()));
  }

  /** One spelling of a file system may leave out its usual port. */
  private static boolean isWithin(URI inner, URI outer) {
    return inner.getScheme().equalsIgnoreCase(outer.getScheme())
        && host(inner).equalsIgnoreCase(host(outer))
        && (inner.getPort() == outer.getPort() || inner.getPort() < 0 || outer.getPort() < 0)
        && (inner.getPath() + "/").startsWith(outer.getPath().replaceFirst("/?$", "/"));
  }

  private static String host(URI uri) {
    return Objects.toString(uri.getAuthority(), "").replaceFirst(":\\d+$", "");
  }
}
