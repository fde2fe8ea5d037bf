package dev.inlay.manifest;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.internal.table.FolderNames;
import dev.inlay.internal.table.PartitionFolders;
import dev.inlay.internal.text.PathText;
import dev.inlay.tuple.Schema;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The list of a dataset's files, with what is known of each. Immutable. */
public final class Manifest {
  /** The manifest's name inside a dataset's folder. */
  public static final String FILE = "_padawan_metadata.json";

  /**
   * The manifest's name while its successor is put in place, on a file system that cannot do that
   * in one step. It counts only if there is no {@link #FILE}.
   */
  public static final String PREVIOUS_FILE = "_padawan_metadata.previous.json";

  /** The name of the Parquet file that has the dataset's schema and no rows. */
  public static final String SCHEMA_FILE = "_padawan_schema";

  /** The newest version of the format that this library reads. See {@link #formatVersion}. */
  public static final int FORMAT_VERSION = 2;

  /** A writer may rename the manifest away and back between two looks. */
  private static final List<String> LOOKS = List.of(FILE, PREVIOUS_FILE, FILE, PREVIOUS_FILE, FILE);

  private final List<String> indexColumns;
  private final List<String> partitionColumns;
  private final List<Partition> partitions;
  private @Nullable Schema schema;
  private long minPartitionIndex;
  private long maxPartitionIndex;
  private List<String> appendIds = List.of();
  private long rowsPerPartition = Long.MAX_VALUE;
  private long bytesPerPartition = Long.MAX_VALUE;
  private Set<String> outdatedFiles = Set.of();
  private @Nullable String loadRecord;

  private Manifest(
      List<String> indexColumns, List<String> partitionColumns, List<Partition> partitions) {
    this.partitionColumns = List.copyOf(partitionColumns);
    this.indexColumns = List.copyOf(indexColumns);
    this.partitions = List.copyOf(partitions);
    maxPartitionIndex = partitions.size() - 1L;
  }

  private Manifest changed(Consumer<Manifest> change) {
    Manifest copy = new Manifest(indexColumns, partitionColumns, partitions);
    copy.schema = schema;
    copy.minPartitionIndex = minPartitionIndex;
    copy.maxPartitionIndex = maxPartitionIndex;
    copy.appendIds = appendIds;
    copy.rowsPerPartition = rowsPerPartition;
    copy.bytesPerPartition = bytesPerPartition;
    copy.outdatedFiles = outdatedFiles;
    copy.loadRecord = loadRecord;
    change.accept(copy);
    return copy;
  }

  /**
   * A manifest of these partitions, in this order, taken to be numbered from 0.
   *
   * @throws UsageException if a file is listed twice or is not directly inside the folder, or a
   *     bound does not have one value for each index column
   */
  public static Manifest of(List<String> indexColumns, List<Partition> partitions) {
    return of(indexColumns, List.of(), partitions);
  }

  /**
   * The same for files that each lie in a folder {@code column=value} for each of the partition
   * columns.
   */
  public static Manifest of(
      List<String> indexColumns, List<String> partitionColumns, List<Partition> partitions) {
    Set<String> files = new HashSet<>();
    for (Partition partition : partitions) {
      check(partition, indexColumns.size(), partitionColumns);
      if (!files.add(partition.file())) {
        throw new UsageException("The entry '%s' is listed twice.".formatted(partition.file()));
      }
    }
    return new Manifest(indexColumns, partitionColumns, partitions);
  }

  /** Whether this is a folder with a manifest in it, damaged or not. */
  public static boolean existsIn(FileSystem fs, Path folder) throws IOException {
    try {
      // HDFS refuses to look beneath a file.
      return fs.getFileStatus(folder).isDirectory()
          && (fs.exists(new Path(folder, FILE))
              || fs.exists(new Path(folder, PREVIOUS_FILE))
              || fs.exists(new Path(folder, FILE)));
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  /**
   * Reads the manifest of the dataset in a folder.
   *
   * @throws DataException if it is damaged, of a later format version, or names a file elsewhere
   */
  public static Manifest read(FileSystem fs, Path folder) throws IOException {
    // A local .crc file goes stale when another program rewrites the manifest.
    FileSystem raw = fs instanceof ChecksumFileSystem checked ? checked.getRawFileSystem() : fs;
    for (Iterator<String> names = LOOKS.iterator(); ; ) {
      Path file = new Path(folder, names.next());
      try (InputStream in = raw.open(file)) {
        return ManifestReader.read(in, PathText.of(file));
      } catch (FileNotFoundException e) {
        if (!names.hasNext()) {
          throw e;
        }
      }
    }
  }

  /** Writes this as JSON, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    ManifestWriter.write(this, out);
  }

  /** The columns that bounds refer to; none if the dataset has no index. */
  public List<String> indexColumns() {
    return indexColumns;
  }

  /** The columns whose values are in the names of the files' folders, and not in the files. */
  public List<String> partitionColumns() {
    return partitionColumns;
  }

  /** The files, in the order of their rows. */
  public List<Partition> partitions() {
    return partitions;
  }

  /**
   * The schema, if Inlay wrote this manifest. Prefer it to {@link #SCHEMA_FILE}, which an overwrite
   * replaces a moment after the manifest.
   */
  public Optional<Schema> schema() {
    return Optional.ofNullable(schema);
  }

  /** The first file number used since the dataset was created or last overwritten. */
  public long minPartitionIndex() {
    return minPartitionIndex;
  }

  /** The last file number used, or -1. An append numbers its files from the next. */
  public long maxPartitionIndex() {
    return maxPartitionIndex;
  }

  /**
   * Whether there is an index, every file is sorted by it, and each ends before the next in its
   * folder begins.
   */
  public boolean isSorted() {
    Map<String, Key> ends = new HashMap<>();
    for (Partition partition : partitions) {
      Key lower = partition.lower();
      Key upper = partition.upper();
      if (!partition.sorted() || lower == null || upper == null) {
        return false;
      }
      Key previous = ends.put(PartitionFolders.folderOf(partition.file()), upper);
      if (previous != null && previous.compareTo(lower) >= 0) {
        return false;
      }
    }
    return !indexColumns.isEmpty();
  }

  /** A copy that states its schema. */
  public Manifest withSchema(Schema schema) {
    return changed(copy -> copy.schema = schema);
  }

  /** A copy with another {@link #minPartitionIndex} and {@link #maxPartitionIndex}. */
  public Manifest withPartitionIndexes(long min, long max) {
    return changed(
        copy -> {
          copy.minPartitionIndex = min;
          copy.maxPartitionIndex = max;
        });
  }

  /**
   * Digests of the latest appends' inputs, oldest first, by which a resumed append knows that it
   * landed.
   */
  public List<String> appendIds() {
    return appendIds;
  }

  /** A copy with other {@link #appendIds}. */
  public Manifest withAppendIds(List<String> ids) {
    return changed(copy -> copy.appendIds = List.copyOf(ids));
  }

  /** The row limit that appends and compaction default to; {@code Long.MAX_VALUE} for none. */
  public long rowsPerPartition() {
    return rowsPerPartition;
  }

  /** As {@link #rowsPerPartition}, in bytes. */
  public long bytesPerPartition() {
    return bytesPerPartition;
  }

  /** A copy with another {@link #rowsPerPartition} and {@link #bytesPerPartition}. */
  public Manifest withLimits(long rows, long bytes) {
    if (rows < 1 || bytes < 1) {
      throw new UsageException("A partition's limit of rows or bytes has to be at least 1.");
    }
    return changed(
        copy -> {
          copy.rowsPerPartition = rows;
          copy.bytesPerPartition = bytes;
        });
  }

  /** The files that may lack columns of the {@link #schema}, or have narrower types. */
  public Set<String> outdatedFiles() {
    return outdatedFiles;
  }

  /** A copy whose {@link #outdatedFiles} are those of these that it lists. */
  public Manifest withOutdatedFiles(Set<String> files) {
    Set<String> listed =
        partitions.stream()
            .map(Partition::file)
            .filter(files::contains)
            .collect(Collectors.toUnmodifiableSet());
    return changed(copy -> copy.outdatedFiles = listed);
  }

  /** The name of the file that lists what incremental imports have loaded, if there were any. */
  public Optional<String> loadRecord() {
    return Optional.ofNullable(loadRecord);
  }

  /** A copy with another {@link #loadRecord}, or none. */
  public Manifest withLoadRecord(@Nullable String file) {
    if (file != null) {
      checkName(file, List.of());
    }
    return changed(copy -> copy.loadRecord = file);
  }

  /**
   * The version that this is written as: 1, unless a program that knows only that would go wrong.
   */
  public int formatVersion() {
    return outdatedFiles.isEmpty() && loadRecord == null && partitionColumns.isEmpty() ? 1 : 2;
  }

  private static void checkName(String file, List<String> folders) {
    String[] names = file.split("/", -1);
    if (names.length != folders.size() + 1
        || IntStream.range(0, folders.size())
            .anyMatch(i -> !folders.get(i).equals(FolderNames.column(names[i])))
        || Set.of("", ".", "..", FILE, PREVIOUS_FILE, SCHEMA_FILE).contains(names[folders.size()])
        || file.chars().anyMatch(c -> c == '\\' || c == ':' || c == 0)) {
      throw new UsageException(
          "The entry '%s' points outside the dataset's folder, or at no data file in it."
              .formatted(file));
    }
  }

  private static void check(Partition partition, int indexSize, List<String> folders) {
    String file = partition.file();
    checkName(file, folders);
    for (Key bound : new Key[] {partition.lower(), partition.upper()}) {
      if (bound != null && bound.size() != indexSize) {
        throw new UsageException(
            "A bound of '%s' has %d values for %d index columns."
                .formatted(file, bound.size(), indexSize));
      }
    }
  }
}
