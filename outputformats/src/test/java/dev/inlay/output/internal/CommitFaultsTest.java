package dev.inlay.output.internal;

import static dev.inlay.output.internal.Outputs.SCHEMA;
import static dev.inlay.output.internal.Outputs.local;
import static dev.inlay.output.internal.Outputs.tree;
import static dev.inlay.output.internal.Outputs.words;
import static dev.inlay.output.internal.Outputs.writeDataset;
import static dev.inlay.output.internal.Outputs.writeExport;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.inlay.error.CommitUnknownException;
import dev.inlay.manifest.Manifest;
import dev.inlay.output.WriteMode;
import dev.inlay.output.internal.FaultyFileSystem.Fault;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Fails each change of a commit in turn: before it takes effect, after, and for good. */
public class CommitFaultsTest {
  private static final Schema WIDER = Schema.parse("k:string,v:long");
  private static final List<String> OLD = List.of("old1", "old2");
  private static final List<String> NEW = List.of("new1", "new2");

  private interface Step {
    void run(Path target) throws IOException;
  }

  private interface Check {
    void run(Path target, boolean landed) throws IOException;
  }

  @Rule public final TemporaryFolder temp = new TemporaryFolder();

  @Test
  public void create() throws IOException {
    Step write = target -> writeDataset(target, WriteMode.CREATE, SCHEMA, "new1", "new2");
    Check again =
        (target, landed) -> {
          if (landed) {
            Staging.begin(Outputs.CONF, target, WriteMode.APPEND).close();
          } else {
            write.run(target);
          }
          assertTidyDataset(target, NEW, List.of("new1"));
        };
    failEachChange(target -> {}, write, List.of(), NEW, again);
    failEachChange(target -> Files.createDirectories(local(target)), write, List.of(), NEW, again);
  }

  @Test
  public void append() throws IOException {
    failEachChange(
        CommitFaultsTest::oldDataset,
        target -> writeDataset(target, WriteMode.APPEND, SCHEMA, "new1", "new2"),
        OLD,
        List.of("old1", "old2", "new1", "new2"),
        (target, landed) -> {
          writeDataset(target, WriteMode.APPEND, SCHEMA, "next");
          assertTidyDataset(
              target,
              landed
                  ? List.of("old1", "old2", "new1", "new2", "next")
                  : List.of("old1", "old2", "next"),
              landed ? List.of("old1", "new1", "next") : List.of("old1", "next"));
        });
  }

  @Test
  public void anAppendThatCannotLookSaysThatItsOutcomeIsUnknown() throws IOException {
    int unknown = 0;
    boolean reached = true;
    for (int change = 0; reached; change++) {
      Path target = new Path("faulty://" + temp.newFolder() + "/out");
      oldDataset(target);
      FaultyFileSystem.arm(change, Fault.OUTAGE);
      Throwable failure =
          catchThrowable(() -> writeDataset(target, WriteMode.APPEND, SCHEMA, "new"));
      reached = FaultyFileSystem.disarm();
      unknown += failure instanceof CommitUnknownException ? 1 : 0;
      if (failure != null && words(target).contains("new")) {
        assertThat(failure).isInstanceOf(CommitUnknownException.class);
      }
    }
    assertThat(unknown).isPositive();
  }

  @Test
  public void overwriteWithAnotherSchema() throws IOException {
    failEachChange(
        CommitFaultsTest::oldDataset,
        target -> writeDataset(target, WriteMode.OVERWRITE, WIDER, "new1", "new2"),
        OLD,
        NEW,
        (target, landed) -> {
          Schema schema = landed ? WIDER : SCHEMA;
          assertThat(Outputs.manifest(target).schema()).contains(schema);
          writeDataset(target, WriteMode.APPEND, schema, "next");
          assertTidyDataset(
              target,
              landed ? List.of("new1", "new2", "next") : List.of("old1", "old2", "next"),
              List.of(landed ? "new1" : "old1", "next"));
        });
  }

  @Test
  public void overwriteAnExport() throws IOException {
    failEachChange(
        target -> writeExport(target, WriteMode.CREATE, "old1", "old2"),
        target -> writeExport(target, WriteMode.OVERWRITE, "new1", "new2"),
        OLD,
        NEW,
        (target, landed) -> {
          writeExport(target, WriteMode.OVERWRITE, "next");
          assertThat(tree(target)).containsExactly("_SUCCESS", "part-00000.csv");
        });
  }

  private static void oldDataset(Path target) throws IOException {
    writeDataset(target, WriteMode.CREATE, SCHEMA, "old1", "old2");
  }

  private void failEachChange(
      Step prepare, Step write, List<String> before, List<String> after, Check nextWriter)
      throws IOException {
    for (String scheme : List.of("faulty", "s3a")) {
      for (Fault fault : List.of(Fault.BEFORE, Fault.AFTER, Fault.DEATH)) {
        int change = 0;
        for (boolean reached = true; reached; change++) {
          Path target = new Path(scheme + "://" + temp.newFolder() + "/out");
          prepare.run(target);
          IOException failure = null;
          FaultyFileSystem.arm(change, fault);
          try {
            write.run(target);
          } catch (IOException e) {
            failure = e;
          } finally {
            reached = FaultyFileSystem.disarm();
          }
          try {
            boolean landed = check(target, fault, failure, before, after);
            expireLeases(target.getParent());
            nextWriter.run(target, landed);
            assertThat(local(target.getParent()).toFile().list()).containsExactly("out");
          } catch (AssertionError | IOException | RuntimeException e) {
            throw new AssertionError(scheme + " " + fault + " " + change + ": " + failure, e);
          }
        }
        assertThat(change).isGreaterThan(10);
      }
    }
  }

  private static boolean check(
      Path target, Fault fault, IOException failure, List<String> before, List<String> after)
      throws IOException {
    List<String> seen = words(target);
    boolean wasExport = before.equals(OLD) && !tree(target).contains(Manifest.FILE);
    if (failure == null) {
      assertThat(seen).isEqualTo(after);
    } else if (failure instanceof CommitUnknownException) {
      assertThat(seen).isIn(before, after);
    } else if (seen.isEmpty() && wasExport && fault == Fault.DEATH) {
      // An export has no manifest to switch. The next writer puts it back.
      expireLeases(target.getParent());
      Staging.begin(Outputs.CONF, target, WriteMode.OVERWRITE).close();
      assertThat(words(target)).isEqualTo(before);
    } else {
      assertThat(seen).isEqualTo(before);
    }
    return seen.equals(after);
  }

  private static void expireLeases(Path folder) throws IOException {
    for (String name : tree(folder)) {
      Files.setLastModifiedTime(local(folder).resolve(name), FileTime.fromMillis(1000));
    }
  }

  private static void assertTidyDataset(Path target, List<String> words, List<String> rejects)
      throws IOException {
    assertThat(words(target)).isEqualTo(words);
    assertThat(Outputs.rejects(target)).isEqualTo(rejects);
    assertThat(tree(target)).filteredOn(name -> name.startsWith("part")).hasSameSizeAs(words);
    assertThat(local(target).resolve(Manifest.SCHEMA_FILE))
        .hasBinaryContent(SchemaFile.of(Outputs.manifest(target).schema().orElseThrow()));
  }
}
