package dev.inlay.cli;

/** Silences the libraries' logs, unless the user asks for them. It has to run before they load. */
final class Logs {
  private Logs() {}

  static void configure(boolean verbose) {
    // The launcher's binding.
    System.getProperties()
        .putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", verbose ? "info" : "off");
    if (!verbose) {
      // The FITS library's. A configuration class that does nothing leaves it with no handler.
      System.getProperties().putIfAbsent("java.util.logging.config.class", "java.lang.Object");
      quietLog4j();
    }
  }

  /** An installed Hadoop logs through log4j, which Inlay does not depend on. */
  private static void quietLog4j() {
    try {
      Class<?> level = Class.forName("org.apache.log4j.Level");
      Class<?> logger = Class.forName("org.apache.log4j.Logger");
      Object root = logger.getMethod("getRootLogger").invoke(null);
      logger.getMethod("setLevel", level).invoke(root, level.getField("OFF").get(null));
    } catch (ReflectiveOperationException absent) {
      // Then there is nothing to silence.
    }
  }
}
