package dev.inlay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.inlay.tuple.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * A new {@link Kind} should fail to compile wherever it needs a decision. The compiler checks only
 * a switch that is an expression and has no default.
 */
public class KindSwitchesTest {
  /** Only these files are compiled, which saves most of the time. */
  private static final Pattern MENTIONS_KIND = Pattern.compile("\\bKind\\b|\\bkind\\(");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void everySwitchOnKindListsEveryKind() throws IOException {
    List<Path> sources = new ArrayList<>();
    for (String module : List.of("core", "inputformats", "outputformats", "jobs")) {
      try (Stream<Path> files = Files.walk(Path.of("..", module, "src", "main", "java"))) {
        for (Path file : files.filter(each -> each.toString().endsWith(".java")).toList()) {
          String text = Files.readString(file);
          if (text.contains("switch (") && MENTIONS_KIND.matcher(text).find()) {
            sources.add(file);
          }
        }
      }
    }
    assertThat(sources).hasSizeGreaterThan(10);
    assertThat(openSwitches(sources))
        .as("switches on Kind that are statements or have a default")
        .isEmpty();
  }

  @Test
  public void findsADefaultAndAStatement() throws IOException {
    Path source = folder.getRoot().toPath().resolve("Open.java");
    Files.writeString(
        source,
        """
        class Open {
          int of(dev.inlay.tuple.Type type) {
            switch (type.kind()) { case LONG -> {} }
            int fine = switch (type.storage()) { case LONG -> 1; default -> 0; };
            return switch (type.kind()) { case LONG -> 1; default -> 0; };
          }
        }
        """);
    assertThat(openSwitches(List.of(source))).containsExactly(source + ":3", source + ":5");
  }

  private static List<String> openSwitches(List<Path> sources) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  null,
                  files,
                  messages,
                  List.of("-proc:none"),
                  null,
                  files.getJavaFileObjectsFromPaths(sources));
      Iterable<? extends CompilationUnitTree> units = task.parse();
      task.analyze();
      assertThat(messages.getDiagnostics())
          .noneMatch(each -> each.getKind() == Diagnostic.Kind.ERROR);
      Finder finder = new Finder(Trees.instance(task));
      units.forEach(unit -> finder.scan(unit, null));
      return finder.places;
    }
  }

  private static final class Finder extends TreePathScanner<Void, Void> {
    final List<String> places = new ArrayList<>();
    private final Trees trees;

    Finder(Trees trees) {
      this.trees = trees;
    }

    @Override
    public Void visitSwitch(SwitchTree tree, Void unused) {
      noteIfKind(tree.getExpression());
      return super.visitSwitch(tree, null);
    }

    @Override
    public Void visitSwitchExpression(SwitchExpressionTree tree, Void unused) {
      if (tree.getCases().stream().anyMatch(each -> each.getExpressions().isEmpty())) {
        noteIfKind(tree.getExpression());
      }
      return super.visitSwitchExpression(tree, null);
    }

    private void noteIfKind(ExpressionTree selector) {
      TreePath path = new TreePath(getCurrentPath(), selector);
      if (trees.getTypeMirror(path).toString().equals(Kind.class.getName())) {
        CompilationUnitTree unit = path.getCompilationUnit();
        long start = trees.getSourcePositions().getStartPosition(unit, selector);
        places.add(unit.getSourceFile().getName() + ":" + unit.getLineMap().getLineNumber(start));
      }
    }
  }
}
