package dev.inlay.job.internal.local;

import java.net.URL;
import org.jspecify.annotations.Nullable;

/**
 * Hides YARN's defaults from the configurations that load through it. A local job has no use for
 * them, yet they are half of the XML that it parses and writes, several times over.
 */
public final class YarnlessClassLoader extends ClassLoader {
  public YarnlessClassLoader(ClassLoader parent) {
    super(parent);
  }

  @Override
  public @Nullable URL getResource(String name) {
    return name.equals("yarn-default.xml") ? null : super.getResource(name);
  }
}
