package dev.inlay.dataset.internal.run;

import dev.inlay.error.UsageException;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.security.CodeSource;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.apache.hadoop.conf.Configuration;

/** Puts users' classes on the class path of a cluster's tasks. */
final class Jars {
  private static final String KEY = "tmpjars";

  private Jars() {}

  static void add(Set<Class<?>> classes, Configuration conf) throws IOException {
    Set<File> homes = new LinkedHashSet<>();
    for (Class<?> type : classes) {
      if (!isProvided(type)) {
        homes.add(home(type));
      }
    }
    homes.remove(home(Jars.class));
    Set<String> jars = new LinkedHashSet<>(conf.getStringCollection(KEY));
    for (File home : homes) {
      File jar = home.isDirectory() ? pack(home) : home;
      jars.add(jar.toURI().toString().replace(",", "%2C"));
    }
    if (!jars.isEmpty()) {
      conf.set(KEY, String.join(",", jars));
    }
  }

  private static boolean isProvided(Class<?> type) {
    return type.isArray()
        || String.valueOf(type.getModule().getName()).matches("(java|jdk)\\..*")
        || type.getName().startsWith("org.apache.hadoop.");
  }

  private static File home(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    URL location = source == null ? null : source.getLocation();
    try {
      File home =
          location != null && location.getProtocol().equals("file")
              ? new File(location.toURI())
              : null;
      if (home != null && (home.isDirectory() || home.getName().endsWith(".jar"))) {
        return home;
      }
    } catch (URISyntaxException e) {
      throw new UsageException(
          "The class %s comes from %s, which is no path.".formatted(type.getName(), location), e);
    }
    throw new UsageException(
        "A function cannot be sent to the cluster: the class %s is in no jar or folder of classes. Compile it into a jar."
            .formatted(type.getName()));
  }

  /** Classes in a folder, as an IDE or {@code hadoop jar} leaves them. */
  private static File pack(File folder) throws IOException {
    File jar = Files.createTempFile("inlay-functions", ".jar").toFile();
    jar.deleteOnExit();
    try (var out = new JarOutputStream(Files.newOutputStream(jar.toPath()));
        var files = Files.walk(folder.toPath())) {
      // The folder may be the working directory, with data in it.
      for (var file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        String name = folder.toPath().relativize(file).toString();
        out.putNextEntry(new JarEntry(name.replace(File.separatorChar, '/')));
        Files.copy(file, out);
      }
    }
    return jar;
  }
}
