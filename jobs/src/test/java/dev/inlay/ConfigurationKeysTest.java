package dev.inlay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.spi.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.BeforeClass;
import org.junit.Test;

/** Holds docs/configuration.md to the keys in the source. */
public class ConfigurationKeysTest {
  private static final Pattern KEY = Pattern.compile("\"(inlay\\.[a-z.-]*[a-z])\"");
  private static final Pattern DOCUMENTED = Pattern.compile("`(inlay\\.[a-z.*-]+)`");

  /** An input option is declared without its prefix. */
  private static final Pattern OPTION = Pattern.compile("\\bOption\\.\\w+\\(\\s*\"([a-z-]+)\"");

  private static final Set<String> IN_SOURCE = new TreeSet<>();
  private static List<String> documented;

  @BeforeClass
  public static void readKeys() throws IOException {
    String page = Files.readString(Manual.ROOT.resolve("docs/configuration.md"));
    documented = DOCUMENTED.matcher(page).results().map(key -> key.group(1)).toList();
    for (String module : List.of("core", "inputformats", "outputformats", "jobs", "iceberg")) {
      try (Stream<Path> files = Files.walk(Manual.ROOT.resolve(module + "/src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          String source = Files.readString(file);
          KEY.matcher(source).results().forEach(key -> IN_SOURCE.add(key.group(1)));
          // Notes are named as options are, but are no keys.
          OPTION
              .matcher(source.replaceAll("(?m)^ *\\*.*", ""))
              .results()
              .forEach(name -> IN_SOURCE.add(ReadOptions.PREFIX + name.group(1)));
        }
      }
    }
  }

  @Test
  public void everyKeyInTheSourceIsDocumented() {
    assertThat(IN_SOURCE).contains("inlay.threads", "inlay.input.hdu", "inlay.input.separator");
    assertThat(
            IN_SOURCE.stream()
                .filter(key -> documented.stream().noneMatch(entry -> covers(entry, key))))
        .as("keys to add to docs/configuration.md")
        .isEmpty();
  }

  @Test
  public void everyDocumentedKeyIsInTheSource() {
    assertThat(documented.stream().filter(key -> !key.endsWith("*") && !IN_SOURCE.contains(key)))
        .as("keys to remove from docs/configuration.md")
        .isEmpty();
  }

  private static boolean covers(String entry, String key) {
    return entry.endsWith("*") ? key.startsWith(entry.replace("*", "")) : entry.equals(key);
  }
}
