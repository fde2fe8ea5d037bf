package dev.inlay.output.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.index.Key;
import dev.inlay.internal.table.Base;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.ExportLayout;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.dataset.DatasetLayout;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.output.WriteMode;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Small outputs whose files each hold one word, which is all that a commit cares about. */
final class Outputs {
  static final Schema SCHEMA = Schema.parse("k:string");
  static final Configuration CONF = FaultyFileSystem.configuration();

  private Outputs() {}

  static java.nio.file.Path local(Path path) {
    return java.nio.file.Path.of(path.toUri().getPath());
  }

  static Path put(Path folder, String name, String word) throws IOException {
    Path file = new Path(folder, name);
    Files.createDirectories(local(file).getParent());
    Files.writeString(local(file), word);
    return file;
  }

  static Partition partition(String word) {
    return new Partition(word, 1L, Key.of(word), Key.of(word), true, null, null);
  }

  /** A partition for each word, and a reject file with the first. */
  static void publish(Staging staging, Schema schema, String... words) throws IOException {
    publish(staging, null, schema, words);
  }

  static void publish(Staging staging, Base base, Schema schema, String... words)
      throws IOException {
    List<StagedPartition> staged = new ArrayList<>();
    for (String word : words) {
      staged.add(new StagedPartition(put(staging.folder(), word, word), partition(word)));
    }
    Path rejects = put(staging.folder(), "rejects", words[0]);
    staging.publish(
        Content.ofPartitions(new DatasetLayout(), schema, List.of("k"), staged, List.of(rejects)),
        base,
        null);
  }

  static void writeDataset(Path target, WriteMode mode, Schema schema, String... words)
      throws IOException {
    try (Staging staging = Staging.begin(CONF, target, mode)) {
      publish(staging, schema, words);
    }
  }

  static void writeExport(Path target, WriteMode mode, String... words) throws IOException {
    try (Staging staging = Staging.begin(CONF, target, mode)) {
      put(staging.folder(), "_SUCCESS", "");
      for (int i = 0; i < words.length; i++) {
        put(staging.folder(), "part-0000" + i + ".csv", words[i]);
      }
      staging.publish(
          Content.ofFolder(new ExportLayout(), staging.folder(), List.of()), null, null);
    }
  }

  static Manifest manifest(Path target) throws IOException {
    return Manifest.read(target.getFileSystem(CONF), target);
  }

  /** What a reader of the manifest or of a sealed export sees; nothing if there is neither. */
  static List<String> words(Path target) throws IOException {
    List<String> files = List.of();
    if (Manifest.existsIn(target.getFileSystem(CONF), target)) {
      files = manifest(target).partitions().stream().map(Partition::file).toList();
    } else if (Files.exists(local(target).resolve("_SUCCESS"))) {
      files = tree(target).stream().filter(name -> name.startsWith("part-")).toList();
    }
    return contents(target, files);
  }

  static List<String> rejects(Path target) throws IOException {
    return contents(target, tree(target).stream().filter(n -> n.startsWith("_rejects/")).toList());
  }

  /** Every file and folder below, hidden ones too. */
  static List<String> tree(Path folder) throws IOException {
    java.nio.file.Path root = local(folder);
    if (!Files.exists(root)) {
      return List.of();
    }
    try (Stream<java.nio.file.Path> all = Files.walk(root)) {
      return all.skip(1).map(file -> root.relativize(file).toString()).sorted().toList();
    }
  }

  private static List<String> contents(Path folder, List<String> files) throws IOException {
    List<String> words = new ArrayList<>();
    for (String file : files) {
      words.add(new String(Files.readAllBytes(local(folder).resolve(file)), UTF_8));
    }
    return words;
  }
}
