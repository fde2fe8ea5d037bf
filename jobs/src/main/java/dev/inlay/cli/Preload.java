package dev.inlay.cli;

import java.lang.management.ManagementFactory;
import java.security.SecureRandom;
import javax.xml.transform.TransformerConfigurationException;
import javax.xml.transform.TransformerFactory;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/**
 * Starts the libraries that a job will need on a second core, while the first reads the options and
 * the input. Each stands alone: two threads that initialise classes which need each other can hang.
 */
final class Preload {
  private Preload() {}

  static void start() {
    Thread thread = new Thread(Preload::load, "inlay-preload");
    thread.setDaemon(true);
    // Whatever fails here fails again where it is needed, and is reported there.
    thread.setUncaughtExceptionHandler((same, failure) -> {});
    thread.start();
  }

  private static void load() {
    // For temporary names, Hadoop's metrics and a job's configuration file.
    new SecureRandom().nextLong();
    ManagementFactory.getPlatformMBeanServer();
    try {
      TransformerFactory.newDefaultInstance().newTransformer();
      // This sets up parquet-java's own copy of Jackson, of some 400 classes.
      Class.forName(ParquetMetadata.class.getName());
    } catch (TransformerConfigurationException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
