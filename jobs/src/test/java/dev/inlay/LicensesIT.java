package dev.inlay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.Test;

/** Finds the libraries in the packaged jar by their classes, and looks for the licence of each. */
public class LicensesIT {
  private static final String LICENSES = "META-INF/licenses/";
  private static final File JAR = Manual.ROOT.resolve("jobs/target/inlay.jar").toFile();

  private static String text(ZipFile jar, String name) throws IOException {
    assertThat(jar.getEntry(name)).as(name).isNotNull();
    return new String(jar.getInputStream(jar.getEntry(name)).readAllBytes(), UTF_8);
  }

  private static Stream<String> files(ZipFile jar) {
    return jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName);
  }

  @Test
  public void theJarHasInlaysLicenceAndTheLibrariesNotices() throws IOException {
    try (ZipFile jar = new ZipFile(JAR)) {
      assertThat(text(jar, "META-INF/LICENSE"))
          .isEqualTo(Files.readString(Manual.ROOT.resolve("LICENSE")));
      assertThat(text(jar, "META-INF/NOTICE").strip())
          .startsWith("Inlay")
          .contains("Apache Avro", "Apache Parquet", "Jackson", "FastDoubleParser");
    }
  }

  @Test
  public void everyBundledLibraryIsListedAndHasItsLicence() throws IOException {
    List<String> checked = new ArrayList<>();
    try (ZipFile jar = new ZipFile(JAR)) {
      Set<String> classes =
          files(jar)
              .filter(name -> name.endsWith(".class"))
              .map(name -> name.replace("dev/inlay/shaded/", ""))
              .filter(name -> !name.startsWith("dev/inlay/"))
              // Every Parquet jar has a copy of these, also one that is not bundled.
              .filter(name -> !name.startsWith("shaded/parquet/it/"))
              .collect(Collectors.toSet());
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
        if (entry.endsWith(".jar")) {
          try (ZipFile library = new ZipFile(entry)) {
            if (files(library).anyMatch(classes::contains)) {
              checked.add(check(jar, library));
            }
          }
        }
      }
    }
    assertThat(checked).contains("avro", "zstd-jni", "picocli", "fastdoubleparser");
  }

  /** Returns the library's name, which like its version comes from its place in the repository. */
  private static String check(ZipFile jar, ZipFile library) throws IOException {
    Path folder = Path.of(library.getName()).getParent();
    String name = folder.getParent().getFileName().toString();
    String version = folder.getFileName().toString();
    List<String> listed =
        text(jar, LICENSES + "THIRD-PARTY.txt")
            .lines()
            .filter(line -> line.contains(":" + name + ":" + version + " "))
            .toList();
    assertThat(listed).as("%s in THIRD-PARTY.txt", name).hasSize(1);

    List<String> own = files(library).filter(file -> file.matches(".*(LICENSE|NOTICE).*")).toList();
    for (String file : own) {
      String copy = LICENSES + name + "-" + version + "/" + file.replace("META-INF/", "");
      assertThat(text(jar, copy)).isEqualTo(text(library, file));
    }
    // The Apache License is there for Inlay itself, and 0BSD asks for nothing.
    boolean covered =
        !own.isEmpty() || listed.get(0).matches(" *\\([^)]*(Apache|0BSD)[^)]*\\) [^(].*");
    if (!covered || files(library).anyMatch(file -> file.endsWith(".so"))) {
      assertThat(files(jar))
          .as("a licence in jobs/src/main/licenses/%s", name)
          .anyMatch(file -> file.startsWith(LICENSES + name + "/LICENSE"));
    }
    return name;
  }
}
