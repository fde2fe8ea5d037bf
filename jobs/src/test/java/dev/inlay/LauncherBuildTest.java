package dev.inlay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** When bin/inlay builds, in a checkout whose Maven and Java only note that they were called. */
public class LauncherBuildTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Path root;
  private Path source;
  private Path jar;

  @Before
  public void makeCheckout() throws IOException {
    root = folder.newFolder("a checkout").toPath();
    jar = root.resolve("jobs/target/inlay.jar");
    script("bin/inlay", Files.readString(Manual.ROOT.resolve("bin/inlay")));
    script("pom.xml", "");
    script("jobs/pom.xml", "");
    source = script("jobs/src/main/A.java", "");
    script(
        "tools/bin/mvn",
        """
        #!/bin/sh
        echo build >> "$CHECKOUT/calls"
        echo noise
        sleep 0.2
        [ ! -e broken ] && echo whole > jobs/target/inlay.jar
        """);
    script(
        "tools/bin/java",
        """
        #!/bin/sh
        grep -q whole "$CHECKOUT/jobs/target/inlay.jar" || exit 1
        case "$*" in
          *-Xshare:dump*)
            echo archive >> "$CHECKOUT/calls"
            echo classes > "$CHECKOUT/jobs/target/launcher/classes.jsa.new" ;;
        esac
        echo ran
        """);
  }

  private Path script(String name, String text) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.setPosixFilePermissions(
        Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
  }

  private Process start() throws IOException {
    ProcessBuilder builder = new ProcessBuilder(root.resolve("bin/inlay").toString(), "info");
    builder.environment().put("CHECKOUT", root.toString());
    builder.environment().put("JAVA_HOME", root.resolve("tools").toString());
    builder.environment().put("PATH", root.resolve("tools/bin") + ":" + System.getenv("PATH"));
    return builder.start();
  }

  /** What so many launchers, started at once, had to do between them. */
  private List<String> launch(int count) throws Exception {
    Path calls = Files.writeString(root.resolve("calls"), "");
    List<Process> launchers = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      launchers.add(start());
    }
    for (Process launcher : launchers) {
      assertThat(launcher.getInputStream()).hasContent("ran\n");
      assertThat(launcher.waitFor()).isZero();
    }
    return Files.readAllLines(calls);
  }

  private void replaceJar(String content) throws IOException {
    Files.setLastModifiedTime(
        Files.writeString(jar, content), FileTime.from(Instant.now().plusSeconds(5)));
  }

  @Test
  public void launchersThatStartAtOnceShareOneBuild() throws Exception {
    assertThat(launch(4)).containsExactly("build", "archive");
    assertThat(launch(1)).isEmpty();
  }

  @Test
  public void aDeletedSourceMakesTheJarStale() throws Exception {
    launch(1);
    Files.delete(source);
    assertThat(launch(1)).containsExactly("build", "archive");
  }

  @Test
  public void aJarThatMavenRebuiltNeedsOnlyANewArchive() throws Exception {
    launch(1);
    replaceJar("whole");
    assertThat(launch(1)).containsExactly("archive");
  }

  @Test
  public void halfAJarIsBuiltAgain() throws Exception {
    launch(1);
    replaceJar("half");
    assertThat(launch(1)).containsExactly("build", "archive");
  }

  @Test
  public void aFailedBuildShowsItsLogOnStandardError() throws Exception {
    script("broken", "");
    Process launcher = start();
    assertThat(launcher.getErrorStream()).asString(UTF_8).contains("noise", "The build failed.");
    assertThat(launcher.getInputStream()).isEmpty();
    assertThat(launcher.waitFor()).isEqualTo(1);
  }
}
