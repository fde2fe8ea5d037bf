package dev.inlay;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fenced blocks of the README and the pages under docs. */
public final class Manual {
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  static final List<String> MODULES = List.of("core", "inputformats", "outputformats", "jobs");
  static final Path README = ROOT.resolve("README.md");

  /** A block's text, and the line of its opening fence. */
  public record Block(Path page, long line, String text) {
    @Override
    public String toString() {
      return ROOT.relativize(page) + ":" + line;
    }
  }

  private Manual() {}

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(README), docs.filter(page -> page.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  /** The examples in the Javadoc of the public types. */
  static List<Block> javadocExamples() throws IOException {
    List<Block> examples = new ArrayList<>();
    for (String module : MODULES) {
      try (Stream<Path> files = Files.walk(ROOT.resolve(module + "/src/main/java"))) {
        for (Path file :
            files
                .filter(
                    each -> Files.isRegularFile(each) && !each.toString().contains("/internal/"))
                .toList()) {
          for (Block block : matches(file, "<pre>\\{@code\n(.*?)^ \\* }</pre>")) {
            examples.add(new Block(file, block.line, block.text.replaceAll("(?m)^ \\*", "")));
          }
        }
      }
    }
    return examples;
  }

  public static List<Block> blocks(Path page, String language) throws IOException {
    return matches(page, "^ *```" + language + "\n(.*?)^ *```");
  }

  private static List<Block> matches(Path page, String fenced) throws IOException {
    String text = Files.readString(page);
    return Pattern.compile(fenced, Pattern.MULTILINE | Pattern.DOTALL)
        .matcher(text)
        .results()
        .map(
            block ->
                new Block(page, text.substring(0, block.start(1)).lines().count(), block.group(1)))
        .toList();
  }
}
