package dev.inlay.output.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.table.hats.HatsLayout;
import dev.inlay.output.WriteMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** A plain catalog becomes a collection, with a fault at each step. */
public class ExtensionFaultsTest {
  private static final Map<String, String> BEFORE =
      Map.of(
          "hats.properties",
          "old",
          "partition_info.csv",
          "Norder,Npix",
          "dataset/Norder=0/Dir=0/Npix=1.parquet",
          "rows",
          "README",
          "mine");
  private static final Map<String, String> STAGED =
      Map.of(
          "collection.properties",
          "hats_primary_table_url=catalog",
          "catalog/hats.properties",
          "new",
          "margin/hats.properties",
          "margin");
  private static final Map<String, String> MOVED =
      Map.of(
          "catalog/partition_info.csv",
          "Norder,Npix",
          "catalog/dataset/Norder=0/Dir=0/Npix=1.parquet",
          "rows",
          "README",
          "mine");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private static void write(java.nio.file.Path root, Map<String, String> files) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.createDirectories(root.resolve(file.getKey()).getParent());
      Files.writeString(root.resolve(file.getKey()), file.getValue());
    }
  }

  private static Map<String, String> read(java.nio.file.Path root) throws IOException {
    Map<String, String> files = new HashMap<>();
    try (Stream<java.nio.file.Path> all = Files.walk(root)) {
      for (java.nio.file.Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(root.relativize(file).toString(), Files.readString(file));
      }
    }
    // A commit that has landed may leave its working files for the next one to clear.
    files.keySet().removeIf(name -> name.startsWith(".inlay") || name.equals(Target.INCOMPLETE));
    return files;
  }

  private static void expireLeases(java.nio.file.Path root) throws IOException {
    try (Stream<java.nio.file.Path> all = Files.walk(root)) {
      for (java.nio.file.Path file : all.toList()) {
        Files.setLastModifiedTime(file, FileTime.fromMillis(1000));
      }
    }
  }

  @Test
  public void theNextWriterFindsItWholeOrNotAtAll() throws IOException {
    Map<String, String> after = new HashMap<>(STAGED);
    after.putAll(MOVED);
    Configuration conf = FaultyFileSystem.configuration();
    Set<Map<String, String>> outcomes = new HashSet<>();
    for (FaultyFileSystem.Fault fault : FaultyFileSystem.Fault.values()) {
      for (int change = 0; ; change++) {
        java.nio.file.Path root = folder.newFolder().toPath().resolve("stars");
        write(root, BEFORE);
        Path target = new Path("faulty://" + root);
        boolean done = false;
        try (Staging staging = Staging.begin(conf, target, WriteMode.OVERWRITE)) {
          Path staged = new Path(staging.folder(), "output");
          write(java.nio.file.Path.of(staged.toUri().getPath()), STAGED);
          FaultyFileSystem.arm(change, fault);
          done =
              staging.publish(
                  Content.ofFolder(HatsLayout.extending("catalog"), staged, List.of()), null, null);
        } catch (IOException e) {
          assertThat(e).hasStackTraceContaining("injected");
        }
        boolean reached = FaultyFileSystem.disarm();
        expireLeases(root);
        Staging.begin(conf, target, WriteMode.OVERWRITE).close();
        assertThat(read(root)).as("%s at %d", fault, change).isIn(after, done ? after : BEFORE);
        outcomes.add(read(root));
        if (!reached) {
          break;
        }
      }
    }
    assertThat(outcomes).hasSize(2);
  }
}
