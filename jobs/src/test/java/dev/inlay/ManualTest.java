package dev.inlay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.tuple.Kind;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class ManualTest {
  private static final List<String> LIBRARY_PACKAGES =
      List.of(
          "java.io",
          "java.util",
          "java.time",
          "org.apache.hadoop.conf",
          "org.apache.hadoop.fs",
          "org.apache.hadoop.io",
          "org.apache.hadoop.mapreduce");
  private static final Pattern IMPORT = Pattern.compile("^ *import [^;\n]*;", Pattern.MULTILINE);
  private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!\\w+:|#)([^)#\\s]+)");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  /** A block as the body of a method, on the same lines as in its page. */
  private static final class Snippet extends SimpleJavaFileObject {
    private final Manual.Block block;
    private final String source;

    Snippet(int number, Manual.Block block, String commonImports) {
      super(URI.create("string:///Snippet" + number + ".java"), Kind.SOURCE);
      this.block = block;
      source =
          commonImports
              + IMPORT
                  .matcher(block.text())
                  .results()
                  .map(found -> found.group())
                  .collect(Collectors.joining())
              + "class Snippet"
              + number
              + " { FilePart part; InputFile file; ReadOptions options;"
              + " void run(Configuration conf, Job job) throws Exception {"
              + "\n".repeat((int) block.line())
              + IMPORT.matcher(block.text()).replaceAll("")
              + "}}";
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return source;
    }
  }

  @Test
  public void everyJavaBlockCompiles() throws IOException {
    String imports =
        Stream.concat(LIBRARY_PACKAGES.stream(), publicPackages())
            .map(name -> "import " + name + ".*;")
            .collect(Collectors.joining());
    List<Snippet> snippets = new ArrayList<>();
    for (Path page : Manual.pages()) {
      for (Manual.Block block : Manual.blocks(page, "java")) {
        snippets.add(new Snippet(snippets.size(), block, imports));
      }
    }
    assertThat(snippets).isNotEmpty();
    assertThat(Manual.javadocExamples()).isNotEmpty();
    Manual.javadocExamples()
        .forEach(block -> snippets.add(new Snippet(snippets.size(), block, imports)));
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    List<String> options = List.of("-proc:none", "-d", folder.getRoot().getPath());
    ToolProvider.getSystemJavaCompiler().getTask(null, null, found, options, null, snippets).call();
    assertThat(
            found.getDiagnostics().stream()
                .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
                .map(
                    each ->
                        "%s, line %d: %s"
                            .formatted(
                                ((Snippet) each.getSource()).block,
                                each.getLineNumber(),
                                each.getMessage(Locale.ROOT))))
        .isEmpty();
  }

  private static Stream<String> publicPackages() throws IOException {
    Set<String> packages = new TreeSet<>();
    for (String module : Manual.MODULES) {
      Path sources = Manual.ROOT.resolve(module + "/src/main/java");
      try (Stream<Path> files = Files.walk(sources)) {
        files
            .filter(file -> file.endsWith("package-info.java"))
            .forEach(
                file ->
                    packages.add(
                        sources
                            .relativize(file.getParent())
                            .toString()
                            .replace(File.separatorChar, '.')));
      }
    }
    return packages.stream().filter(name -> !name.contains(".internal"));
  }

  @Test
  public void everyLocalLinkLeadsToAFile() throws IOException {
    for (Path page : Manual.pages()) {
      assertThat(
              LOCAL_LINK
                  .matcher(Files.readString(page).replaceAll("`[^`\n]+`", "code"))
                  .results()
                  .map(link -> page.resolveSibling(link.group(1))))
          .as("links in %s", page)
          .allMatch(Files::exists);
    }
  }
}
