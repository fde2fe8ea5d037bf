package dev.inlay.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The checkout and what the build has made. */
final class Project {
  static final Path ROOT = Path.of(System.getProperty("project.root")).normalize();
  static final Path JAR = ROOT.resolve("jobs/target/inlay.jar");
  static final Path TARGET = ROOT.resolve("src/spark-tests/target");

  private Project() {}

  /** The first block of docs/other-engines.md that has this after its opening fence. */
  static String documented(String fence) throws IOException {
    String page = Files.readString(ROOT.resolve("docs/other-engines.md"));
    return page.split("```" + fence + "\n")[1].split("```")[0];
  }
}
