package dev.inlay.manifest;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.inlay.error.DataException;
import dev.inlay.index.Key;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.memory.Claims;
import dev.inlay.tuple.Schema;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a manifest that Inlay or padawan wrote, and checks that it makes sense. */
final class ManifestReader {
  private final Map<?, ?> root;
  private final Map<?, ?> own;

  private ManifestReader(Map<?, ?> root) {
    this.root = root;
    this.own = object(root, "inlay");
  }

  static Manifest read(InputStream in, String path) throws IOException {
    // A stream's own count costs no request to the file system.
    long bytes = in.available();
    Claims.claim(
        Claims.Use.BOUNDS,
        bytes + bytes / 4,
        () -> path + ", a manifest of " + ByteSizes.format(bytes) + ",");
    try {
      if (!(JsonTree.read(in) instanceof Map<?, ?> root)) {
        throw new IllegalArgumentException("It is not a JSON object.");
      }
      ManifestReader reader = new ManifestReader(root);
      reader.checkVersion(path);
      return reader.manifest();
    } catch (JsonProcessingException e) {
      throw damaged(path, "It is not JSON: " + e.getOriginalMessage(), e);
    } catch (IllegalArgumentException
        | DateTimeException
        | ArithmeticException
        | CharConversionException e) {
      throw damaged(path, e.getMessage(), e);
    }
  }

  private static DataException damaged(String path, @Nullable String reason, Exception cause) {
    return new DataException("The manifest %s is damaged. %s".formatted(path, reason), cause);
  }

  private void checkVersion(String path) throws DataException {
    long version = own.isEmpty() ? 1 : required(own.get("version"), Long.class, "version");
    if (version > Manifest.FORMAT_VERSION) {
      throw new DataException(
          "The manifest %s has format version %d, and this Inlay reads up to version %d. %s"
              .formatted(path, version, Manifest.FORMAT_VERSION, "Use a newer Inlay."));
    }
  }

  private Manifest manifest() {
    List<String> index = strings(root, "index_columns");
    List<String> files = strings(root, "files");
    List<?> sizes = perFile("sizes", files.size());
    List<?> lowers = perFile("lower_bounds", files.size());
    List<?> uppers = perFile("upper_bounds", files.size());
    Map<?, ?> factsByFile = object(own, "files");
    List<Partition> partitions = new ArrayList<>();
    Set<String> outdated = new HashSet<>();
    for (int i = 0; i < files.size(); i++) {
      Map<?, ?> facts = object(factsByFile, files.get(i));
      if (Boolean.TRUE.equals(optional(facts.get("outdated"), Boolean.class, "outdated"))) {
        outdated.add(files.get(i));
      }
      partitions.add(
          new Partition(
              files.get(i),
              count(sizes.get(i), "sizes"),
              bound(lowers.get(i), index, "lower_bounds"),
              bound(uppers.get(i), index, "upper_bounds"),
              Boolean.TRUE.equals(optional(facts.get("sorted"), Boolean.class, "sorted")),
              count(facts.get("bytes"), "bytes"),
              count(facts.get("crc32c"), "crc32c")));
    }
    checkBounds(partitions);
    Long min = count(own.get("min_partition_index"), "min_partition_index");
    Long max = optional(root.get("max_partition_index"), Long.class, "max_partition_index");
    Manifest manifest =
        Manifest.of(
                index,
                own.get("partition_by") == null ? List.of() : strings(own, "partition_by"),
                partitions)
            .withPartitionIndexes(min == null ? 0 : min, max == null ? files.size() - 1L : max)
            .withAppendIds(own.get("appends") == null ? List.of() : strings(own, "appends"))
            .withLimits(limit("rows_per_partition"), limit("bytes_per_partition"))
            .withOutdatedFiles(outdated)
            .withLoadRecord(optional(own.get("loaded"), String.class, "loaded"));
    String schema =
        optional(
            own.get(own.containsKey("full_schema") ? "full_schema" : "schema"),
            String.class,
            "schema");
    return schema == null ? manifest : manifest.withSchema(Schema.parse(schema));
  }

  private long limit(String name) {
    return Objects.requireNonNullElse(count(own.get(name), name), Long.MAX_VALUE);
  }

  private static void checkBounds(List<Partition> partitions) {
    for (Partition partition : partitions) {
      Key lower = partition.lower();
      Key upper = partition.upper();
      if (lower != null && upper != null && lower.comparePrefix(upper) > 0) {
        throw new IllegalArgumentException(
            "The lower bound of '%s' is above its upper bound.".formatted(partition.file()));
      }
    }
  }

  private static List<String> strings(Map<?, ?> parent, String name) {
    List<?> values = required(parent.get(name), List.class, name);
    return values.stream().map(value -> required(value, String.class, name)).toList();
  }

  private List<?> perFile(String name, int files) {
    List<?> values = optional(root.get(name), List.class, name);
    if (values != null && values.size() != files) {
      throw new IllegalArgumentException(
          "'%s' has %d entries for %d files.".formatted(name, values.size(), files));
    }
    return values == null ? Collections.nCopies(files, null) : values;
  }

  private static @Nullable Key bound(@Nullable Object value, List<String> index, String name) {
    if (value == null) {
      return index.isEmpty() ? Key.of() : null;
    }
    return BoundJson.read(required(value, List.class, name));
  }

  private static @Nullable Long count(@Nullable Object value, String name) {
    Long count = optional(value, Long.class, name);
    if (count != null && count < 0) {
      throw new IllegalArgumentException("'%s' holds %d.".formatted(name, count));
    }
    return count;
  }

  private static Map<?, ?> object(Map<?, ?> parent, String name) {
    Map<?, ?> object = optional(parent.get(name), Map.class, name);
    return object == null ? Map.of() : object;
  }

  private static <T> @Nullable T optional(@Nullable Object value, Class<T> type, String name) {
    return value == null ? null : required(value, type, name);
  }

  private static <T> T required(@Nullable Object value, Class<T> type, String name) {
    if (value == null) {
      throw new IllegalArgumentException("'%s' is missing, or holds null.".formatted(name));
    }
    if (!type.isInstance(value)) {
      throw new IllegalArgumentException("'%s' cannot hold %.80s.".formatted(name, value));
    }
    return type.cast(value);
  }
}
