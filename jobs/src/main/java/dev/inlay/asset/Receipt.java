package dev.inlay.asset;

import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.fs.Store;
import dev.inlay.tuple.Schema;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a stored asset was built from. It is written after the asset and describes the asset's
 * files, so whatever a kill leaves is either true or seen to be stale.
 *
 * @param version new with each build
 * @param inputs the version of each input, in order
 * @param files a digest of the names, sizes and times in the asset's folder
 */
record Receipt(
    String version,
    String definition,
    List<String> inputs,
    String files,
    Schema columns,
    List<String> index) {
  private static final List<String> KEYS =
      List.of("version", "definition", "inputs", "files", "columns", "index");

  /** Null if there is none, or it is damaged. */
  static @Nullable Receipt read(FileSystem fileSystem, Path file) throws IOException {
    Properties facts = new Properties();
    try (InputStream in = fileSystem.open(file)) {
      facts.load(in);
      if (!facts.keySet().containsAll(KEYS)) {
        return null;
      }
      return new Receipt(
          facts.getProperty("version"),
          facts.getProperty("definition"),
          ConfText.unescapeList(facts.getProperty("inputs")),
          facts.getProperty("files"),
          Schema.parse(facts.getProperty("columns")),
          ConfText.unescapeList(facts.getProperty("index")));
    } catch (FileNotFoundException | ChecksumException | IllegalArgumentException e) {
      return null;
    }
  }

  void write(Store store, Path file) throws IOException {
    Properties facts = new Properties();
    facts.setProperty("version", version);
    facts.setProperty("definition", definition);
    facts.setProperty("inputs", ConfText.escapeList(inputs));
    facts.setProperty("files", files);
    facts.setProperty("columns", columns.toString());
    facts.setProperty("index", ConfText.escapeList(index));
    Path draft = new Path(file.getParent(), "." + version);
    try (OutputStream out = store.create(draft)) {
      facts.store(out, null);
    }
    store.delete(file);
    store.move(draft, file);
  }
}
