package dev.inlay.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.internal.value.ValueText;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.time.LocalDateTime;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns that a dataset keeps in the names of its folders. A job sorts by these and then by
 * the index, so a staged file's bounds start with its folder's values. A listed file's do not.
 */
public record PartitionFolders(Schema columns) {
  public static final int MOST_FOLDERS = 100_000;

  private static final int LONGEST_NAME = 255;

  public static UsageException tooMany() {
    return new UsageException(
        ("WriteOptions.withPartitionBy() would make more than 100,000 folders. Choose columns with fewer values, or"
            + " derive a coarser one, such as the month. For look-ups by a key, WriteOptions.withIndex() is enough."));
  }

  /** Refuses a column whose values have no spelling that other programs read back. */
  public void requireSpellable() {
    for (Column column : columns.columns()) {
      if (column.name().startsWith(".")) {
        throw new UsageException(
            "Other programs pass over a folder whose name starts with a point. Partition by a copy of \"%s\" that InputBuilder.derive() names otherwise."
                .formatted(column.name()));
      }
      Kind kind = column.type().kind();
      if (!kind.isNumber()
          && !kind.isText()
          && !Set.of(Kind.BOOLEAN, Kind.DATE, Kind.TIMESTAMP, Kind.UUID).contains(kind)) {
        throw new UsageException(
            "Column \"%s\" is %s, which cannot name a folder. Partition by a date or a string that InputBuilder.derive() makes of it."
                .formatted(column.name(), column.type()));
      }
    }
  }

  /** The path from the dataset to a file's folder, with its last slash; empty if there is none. */
  public static String folderOf(String file) {
    return file.substring(0, file.lastIndexOf('/') + 1);
  }

  /** A staged file as the manifest lists it under this name. */
  public Partition listed(Partition staged, String name) {
    if (columns.size() == 0) {
      return staged.withFile(name);
    }
    StringBuilder path = new StringBuilder();
    for (int i = 0; i < columns.size(); i++) {
      Object value = requireNonNull(staged.lower()).get(i);
      String text = value == null ? null : ValueText.ofScalar(value);
      // Spark reads a timestamp only with a blank.
      String folder =
          FolderNames.of(
              columns.column(i).name(),
              text != null && value instanceof LocalDateTime ? text.replace('T', ' ') : text);
      if (folder.getBytes(UTF_8).length > LONGEST_NAME) {
        throw new UsageException(
            "The folder %.60s... would have a name of over %d bytes. Partition by shorter values."
                .formatted(folder, LONGEST_NAME));
      }
      path.append(folder).append('/');
    }
    return staged
        .withFile(path + name)
        .withBounds(key -> Key.of(key.values().subList(columns.size(), key.size()).toArray()));
  }

  /** A listed file with the bounds that it had when it was staged. */
  public Partition withValuesInBounds(Partition listed) throws DataException {
    if (columns.size() == 0) {
      return listed;
    }
    Key values = valuesOf(listed.file());
    return listed.withBounds(
        key -> Key.of(Stream.concat(values.values().stream(), key.values().stream()).toArray()));
  }

  public Key valuesOf(String file) throws DataException {
    Tuple row = new Tuple(columns);
    for (int i = 0; i < columns.size(); i++) {
      FolderNames.read(file, row, i);
    }
    return Key.from(row, IntStream.range(0, columns.size()).toArray());
  }
}
