package dev.inlay.output.internal;

import static dev.inlay.output.WriteMode.APPEND;
import static dev.inlay.output.WriteMode.CREATE;
import static dev.inlay.output.WriteMode.OVERWRITE;
import static dev.inlay.output.internal.Outputs.CONF;
import static dev.inlay.output.internal.Outputs.SCHEMA;
import static dev.inlay.output.internal.Outputs.local;
import static dev.inlay.output.internal.Outputs.publish;
import static dev.inlay.output.internal.Outputs.put;
import static dev.inlay.output.internal.Outputs.tree;
import static dev.inlay.output.internal.Outputs.words;
import static dev.inlay.output.internal.Outputs.writeDataset;
import static dev.inlay.output.internal.Outputs.writeExport;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.CommitConflictException;
import dev.inlay.error.UsageException;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Base;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.ExportLayout;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.table.dataset.DatasetLayout;
import dev.inlay.manifest.Manifest;
import dev.inlay.output.WriteMode;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class StagingTest {
  @Rule public final TemporaryFolder temp = new TemporaryFolder();
  private Path root;
  private Path out;

  @Before
  public void name() {
    root = new Path(temp.getRoot().toString());
    out = new Path(root, "Q1, 50% [final]/out {1}");
  }

  @Test
  public void aDatasetHasItsFilesAndNothingElse() throws IOException {
    writeDataset(out, APPEND, SCHEMA, "a", "b");
    assertThat(tree(out))
        .containsExactly(
            Manifest.FILE,
            Manifest.SCHEMA_FILE,
            "_rejects",
            "_rejects/part0000000000-00000.jsonl",
            "part0000000000.parquet",
            "part0000000001.parquet");
    assertThat(local(out.getParent()).toFile().list()).hasSize(1);
  }

  @Test
  public void aWriteThatIsNotPublishedLeavesNothing() throws IOException {
    try (Staging staging = Staging.begin(CONF, out, CREATE)) {
      put(staging.folder(), "a", "a");
    }
    assertThat(tree(root)).isEmpty();
  }

  @Test
  public void whatIsThereIsRefusedEarly() throws IOException {
    writeDataset(out, CREATE, SCHEMA, "a");
    assertRefused(out, CREATE, "WriteMode.OVERWRITE", "WriteMode.APPEND");
    Path papers = put(root, "papers/thesis.tex", "mine").getParent();
    put(papers, "_SUCCESS", "");
    assertRefused(papers, OVERWRITE, "papers");
    assertRefused(new Path(papers, "thesis.tex"), OVERWRITE, "is a file");
    writeExport(out, OVERWRITE, "b");
    assertRefused(out, APPEND, "not a dataset");
    writeDataset(out, OVERWRITE, SCHEMA, "c");
    assertThat(words(out)).containsExactly("c");
  }

  @Test
  public void aLinkedOutputIsReplacedWhereItLies() throws IOException {
    writeExport(out, CREATE, "a");
    Path link = new Path(root, "link");
    Files.createSymbolicLink(local(link), local(out));
    writeExport(link, OVERWRITE, "b");
    assertThat(words(out)).containsExactly("b");
  }

  @Test
  public void ofTwoCreatesTheSecondIsRefused() throws IOException {
    try (Staging first = Staging.begin(CONF, out, CREATE);
        Staging second = Staging.begin(CONF, out, CREATE)) {
      publish(first, SCHEMA, "a");
      assertThatThrownBy(() -> publish(second, SCHEMA, "b")).hasMessageContaining("exists");
    }
    assertThat(words(out)).containsExactly("a");
  }

  @Test
  public void anAppendNoticesAnOverwriteThatCameFirst() throws IOException {
    writeDataset(out, CREATE, SCHEMA, "a");
    try (Staging append = Staging.begin(CONF, out, APPEND)) {
      writeDataset(out, OVERWRITE, Schema.parse("k:string,v:long"), "b");
      assertThatThrownBy(() -> publish(append, SCHEMA, "c"))
          .isInstanceOf(CommitConflictException.class)
          .hasMessageContaining("v:long");
      Content unindexed =
          Content.ofPartitions(new DatasetLayout(), SCHEMA, List.of(), List.of(), List.of());
      assertThatThrownBy(() -> append.publish(unindexed, null, null))
          .isInstanceOf(CommitConflictException.class)
          .hasMessageContaining("its index is [k]");
    }
    assertThat(words(out)).containsExactly("b");
  }

  @Test
  public void aCommitNeedsTheVersionThatItWasBasedOn() throws IOException {
    writeDataset(out, CREATE, SCHEMA, "a");
    Target target = new Target(out, CONF);
    Base stale = new Base(Set.of(target.version(target.look())), null);
    writeDataset(out, APPEND, SCHEMA, "b");
    try (Staging rewrite = Staging.begin(CONF, out, OVERWRITE)) {
      assertThatThrownBy(() -> publish(rewrite, stale, SCHEMA, "c"))
          .isInstanceOf(CommitConflictException.class);
      assertThat(words(out)).containsExactly("a", "b");
      publish(rewrite, new Base(Set.of(target.version(target.look())), null), SCHEMA, "c");
    }
    assertThat(words(out)).containsExactly("c");
  }

  @Test
  public void racingAppendsAllLand() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(6);
    List<String> expected = IntStream.range(0, 18).mapToObj(n -> "w" + n).toList();
    for (String scheme : List.of("file", "faulty", "s3a")) {
      Path target = new Path(scheme + "://" + root + "/" + scheme);
      List<Callable<String>> appends =
          expected.stream()
              .<Callable<String>>map(
                  word ->
                      () -> {
                        writeDataset(target, APPEND, SCHEMA, word);
                        return word;
                      })
              .toList();
      for (Future<String> append : threads.invokeAll(appends)) {
        append.get();
      }
      assertThat(words(target)).containsExactlyInAnyOrderElementsOf(expected);
      assertThat(Outputs.rejects(target)).isEqualTo(words(target));
    }
    threads.shutdown();
  }

  @Test
  public void appendsToWhatPadawanWroteIfTheColumnsAgree() throws IOException {
    writeDataset(out, CREATE, SCHEMA, "a");
    String json = Files.readString(local(out).resolve(Manifest.FILE));
    put(out, Manifest.FILE, json.substring(0, json.indexOf(",\"inlay\"")) + "}");
    Path stale = put(out, "." + Manifest.FILE + ".crc", "stale");
    assertThatThrownBy(() -> writeDataset(out, APPEND, Schema.parse("k:long"), "b"))
        .hasMessageContaining("k:STRING");
    writeDataset(out, APPEND, SCHEMA, "b");
    assertThat(words(out)).containsExactly("a", "b");
    assertThat(local(stale)).doesNotExist();
  }

  @Test
  public void anOverwriteDeletesNothingOnADamagedManifestsWord() throws IOException {
    writeDataset(out, CREATE, SCHEMA, "a");
    Path outside = put(out.getParent(), "outside", "mine");
    Path notes = put(out, "notes.txt", "mine");
    put(out, Manifest.FILE, "{\"index_columns\": [], \"files\": [\"../outside\", \"notes.txt\"]}");
    writeDataset(out, OVERWRITE, SCHEMA, "b");
    assertThat(List.of(local(outside), local(notes))).allMatch(Files::exists);
    assertThat(tree(out)).filteredOn(name -> name.endsWith(".parquet")).hasSize(1);
  }

  @Test
  public void keptWorkIsTakenOverUnlessItsFilesHadBegunToMove() throws IOException {
    Path target = new Path("faulty://" + root + "/out");
    for (boolean moving : new boolean[] {false, true}) {
      try (Staging killed = Staging.begin(CONF, target, CREATE)) {
        put(killed.folder(), Staging.KEPT + "/stage", "done");
        if (moving) {
          killed.giveUpResuming();
        }
        Files.setLastModifiedTime(
            local(killed.folder()).resolveSibling("heartbeat"), FileTime.fromMillis(1000));
        try (Staging resumed = Staging.begin(CONF, target, CREATE, /* resume= */ true)) {
          assertThat(tree(resumed.folder()).isEmpty()).isEqualTo(moving);
        }
      }
    }
  }

  @Test
  public void aWriterTakenForDeadCannotPublish() throws IOException {
    Path target = new Path("faulty://" + root + "/out");
    writeDataset(target, CREATE, SCHEMA, "a");
    try (Staging stalled = Staging.begin(CONF, target, APPEND)) {
      Files.setLastModifiedTime(
          local(stalled.folder()).resolveSibling("heartbeat"), FileTime.fromMillis(1000));
      writeDataset(target, APPEND, SCHEMA, "b");
      assertThatThrownBy(() -> publish(stalled, SCHEMA, "c"))
          .isInstanceOf(CommitConflictException.class)
          .hasMessageContaining("inlay.output.lease-seconds");
    }
    assertThat(words(target)).containsExactly("a", "b");
  }

  @Test
  public void onAnObjectStoreAFolderWithNoHeartbeatIsAsOldAsItsNewestFile() throws IOException {
    Path target = new Path("s3a://" + root + "/out");
    writeDataset(target, CREATE, SCHEMA, "a");
    Path old = put(target, ".inlay-staging-old/scratch/rows", "late");
    Path recent = put(target, ".inlay-staging-recent/scratch/rows", "late");
    Files.setLastModifiedTime(local(old), FileTime.fromMillis(1000));
    writeDataset(target, APPEND, SCHEMA, "b");
    assertThat(local(target).resolve(".inlay-staging-old")).doesNotExist();
    assertThat(local(recent)).exists();
  }

  @Test
  public void anotherProgramsPartsAreNotOverwritten() throws IOException {
    put(out, "_SUCCESS", "");
    put(out, "part-00000-5f1c-c000.snappy.parquet", "theirs");
    assertRefused(out, OVERWRITE, "part-00000-5f1c-c000.snappy.parquet", "did not write");
  }

  @Test
  public void aFileThatCannotBeForcedToDiskIsNotPublishedUnlessThatIsTurnedOff()
      throws IOException {
    for (boolean sync : new boolean[] {true, false}) {
      Configuration conf = new Configuration(CONF);
      conf.setBoolean(Store.SYNC_KEY, sync);
      try (Staging staging = Staging.begin(conf, out, CREATE)) {
        put(staging.folder(), "_SUCCESS", "");
        Files.createSymbolicLink(
            local(staging.folder()).resolve("part-00000.csv"), local(root).resolve("nothing"));
        Content content = Content.ofFolder(new ExportLayout(), staging.folder(), List.of());
        if (sync) {
          assertThatThrownBy(() -> staging.publish(content, null, null))
              .hasMessageContaining(Store.SYNC_KEY);
        } else {
          staging.publish(content, null, null);
        }
      }
      assertThat(Files.exists(local(out))).isEqualTo(!sync);
    }
  }

  @Test(timeout = 120_000)
  public void aLiveProcessKeepsItsFolderAndAKilledOneLosesItAndItsLock() throws Exception {
    writeDataset(out, CREATE, SCHEMA, "a");
    String java = ProcessHandle.current().info().command().orElseThrow();
    String classPath = System.getProperty("java.class.path");
    Process writer =
        new ProcessBuilder(java, "-cp", classPath, Holder.class.getName(), out.toString()).start();
    try {
      Path folder = new Path(writer.inputReader().readLine());
      writeDataset(out, APPEND, SCHEMA, "b");
      assertThat(local(folder)).exists();
      put(folder.getParent(), "committing", "");
    } finally {
      writer.destroyForcibly().waitFor();
    }
    writeDataset(out, APPEND, SCHEMA, "c");
    assertThat(words(out)).containsExactly("a", "b", "c");
    assertThat(tree(out)).noneMatch(name -> name.startsWith("."));
  }

  /** Begins a write and waits to be killed. */
  public static final class Holder {
    public static void main(String[] arguments) throws IOException {
      try (Staging staging = Staging.begin(CONF, new Path(arguments[0]), APPEND)) {
        System.out.println(staging.folder());
        System.in.read();
      }
    }
  }

  private void assertRefused(Path target, WriteMode mode, String... naming) throws IOException {
    List<String> before = tree(root);
    assertThatThrownBy(() -> Staging.begin(CONF, target, mode))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll(naming);
    assertThat(tree(root)).isEqualTo(before);
  }
}
