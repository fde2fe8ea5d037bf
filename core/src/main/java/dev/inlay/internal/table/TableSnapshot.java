package dev.inlay.internal.table;

import dev.inlay.error.DataException;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Parallel;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A table as it was at one moment. Prune its {@code files} by their facts, and then {@link #lookUp}
 * those that are left.
 *
 * @param folder what the files' names start from: the table's folder, or one inside it
 * @param format the name of the files' format
 * @param schema null unless the table's own records state it; see {@link #withSchema}
 * @param schemaFile a file in that format with the schema and no rows. If it is null and so is the
 *     schema, the files each state their own.
 * @param files in the order of their rows, with what is known of each
 * @param version differs after any commit
 * @param outdated the files that may lack columns, or have narrower types
 * @param partitionBy the columns that are in the names of the files' folders
 * @param limits those that the table remembers
 */
public record TableSnapshot(
    TableLayout layout,
    Path folder,
    String format,
    @Nullable Schema schema,
    @Nullable Path schemaFile,
    List<String> indexColumns,
    List<Partition> files,
    String version,
    Set<String> outdated,
    Limits limits,
    List<String> partitionBy) {

  /** For a table whose schema is known. */
  public PartitionFolders folders() {
    return new PartitionFolders(
        partitionBy.isEmpty() ? Schema.of() : Objects.requireNonNull(schema).select(partitionBy));
  }

  /** Where one of the files is. */
  public Path path(Partition file) {
    return Store.child(folder, file.file());
  }

  /**
   * For a table that states no schema: the same table with the one that its schema file has. Only
   * then may its bounds be used to prune.
   */
  public TableSnapshot withSchema(Schema read) throws DataException {
    if (!read.names().containsAll(indexColumns) || !read.names().containsAll(partitionBy)) {
      throw new DataException(
          "The manifest of %s is damaged: its index %s is not among its columns %s."
              .formatted(
                  PathText.of(folder),
                  Stream.concat(partitionBy.stream(), indexColumns.stream()).toList(),
                  read.names()));
    }
    List<Partition> corrected =
        schema != null ? files : layout.corrected(files, read.select(indexColumns));
    return new TableSnapshot(
        layout,
        folder,
        format,
        read,
        schemaFile,
        indexColumns,
        corrected,
        version,
        outdated,
        limits,
        partitionBy);
  }

  /** The schema file with its size. */
  public Entry lookUpSchemaFile(Configuration conf) throws IOException {
    return layout.lookUp(Store.of(folder, conf), Objects.requireNonNull(schemaFile)).get(0);
  }

  /**
   * Some of the files with their sizes, in order. The file system is asked only where the table
   * does not record the size; the others have a modification time of 0. A layout may list a folder
   * for the files in it.
   */
  public List<Entry> lookUp(List<Partition> some, Configuration conf) throws IOException {
    Store store = Store.of(folder, conf);
    List<Partition> unsized = some.stream().filter(file -> file.bytes() == null).toList();
    Iterator<List<Entry>> found =
        Parallel.map(unsized, file -> layout.lookUp(store, path(file))).iterator();
    List<Entry> entries = new ArrayList<>();
    for (Partition file : some) {
      Long bytes = file.bytes();
      if (bytes == null) {
        entries.addAll(found.next());
      } else {
        entries.add(new Entry(path(file), file.file(), false, bytes, 0, 0));
      }
    }
    return entries;
  }

  /**
   * Refuses what was read of this table if another has taken its folder, with files of the same
   * names. Those that were never looked up have only their sizes to tell them apart.
   */
  public void requireNotSwapped(Configuration conf) throws IOException {
    Map<String, Long> checksums = new HashMap<>();
    files.stream()
        .filter(file -> file.crc32c() != null)
        .forEach(file -> checksums.put(file.file(), file.crc32c()));
    TableFolder place = new TableFolder(Store.of(folder, conf), folder);
    if (checksums.isEmpty() || !layout.recognises(place)) {
      return;
    }
    for (Partition now : layout.list(place).map(TableSnapshot::files).orElse(List.of())) {
      Long read = checksums.get(now.file());
      if (read != null && now.crc32c() != null && !read.equals(now.crc32c())) {
        throw new DataException(
            "%s was replaced after the read began. Try again when nothing is writing it."
                .formatted(PathText.of(folder)));
      }
    }
  }
}
