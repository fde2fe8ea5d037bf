package dev.inlay;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fenced blocks of the README and the pages under docs. */
public final class Manual {
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  static final Path README = ROOT.resolve("README.md");

  /** A block's text, and the line of its opening fence. */
  record Block(Path page, long line, String text) {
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

  static List<Block> blocks(Path page, String language) throws IOException {
    String text = Files.readString(page);
    return Pattern.compile(
            "^ *```" + language + "\n(.*?)^ *```", Pattern.MULTILINE | Pattern.DOTALL)
        .matcher(text)
        .results()
        .map(
            block ->
                new Block(page, text.substring(0, block.start(1)).lines().count(), block.group(1)))
        .toList();
  }
}
