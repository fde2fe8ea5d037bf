package dev.inlay.job.internal.load;

import dev.inlay.error.UsageException;
import dev.inlay.internal.table.ManagedTable;
import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ClassUtil;

/**
 * Finds Inlay's Iceberg module: on the class path, or else as a jar beside the one that this class
 * is in.
 */
public final class Iceberg {
  private static final String JAR = "inlay-iceberg.jar";
  private static final Map<ClassLoader, ClassLoader> WITH_JAR = new ConcurrentHashMap<>();

  private Iceberg() {}

  /** Work on a table. */
  public interface Work<T> {
    T run(ManagedTable table) throws IOException;
  }

  /** Names a table. */
  public interface Locator {
    ManagedTable open(ManagedTable.Service service, Configuration conf) throws IOException;
  }

  public static <T> T with(Locator locator, Configuration conf, Work<T> work) throws IOException {
    ClassLoader loader = conf.getClassLoader();
    if (find(loader).isEmpty()) {
      loader = WITH_JAR.computeIfAbsent(loader, Iceberg::addingJar);
    }
    Thread thread = Thread.currentThread();
    ClassLoader callers = thread.getContextClassLoader();
    // Iceberg loads catalogs by this, and Java loads their database drivers.
    thread.setContextClassLoader(loader);
    try (ManagedTable table = locator.open(find(loader).orElseThrow(Iceberg::missing), conf)) {
      return work.run(table);
    } finally {
      thread.setContextClassLoader(callers);
    }
  }

  private static Optional<ManagedTable.Service> find(ClassLoader loader) {
    return ServiceLoader.load(ManagedTable.Service.class, loader).findFirst();
  }

  private static ClassLoader addingJar(ClassLoader parent) {
    String own = ClassUtil.findContainingJar(Iceberg.class);
    File jar = own == null ? null : new File(new File(own).getParentFile(), JAR);
    if (jar == null || !jar.isFile()) {
      throw missing();
    }
    try {
      return new URLClassLoader(new URL[] {jar.toURI().toURL()}, parent);
    } catch (MalformedURLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static UsageException missing() {
    return new UsageException(
        "An Iceberg table needs "
            + JAR
            + ". Put it beside inlay.jar or name it with -libjars; in a program, add the module inlay-iceberg.");
  }
}
