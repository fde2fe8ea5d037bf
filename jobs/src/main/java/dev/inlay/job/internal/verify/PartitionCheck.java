package dev.inlay.job.internal.verify;

import dev.inlay.index.Key;
import dev.inlay.input.Formats;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.internal.text.PathText;
import dev.inlay.internal.value.Bounds;
import dev.inlay.internal.value.Conversions;
import dev.inlay.internal.value.ValueText;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.zip.CRC32C;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads one file, and says how it differs from the manifest's entry, if it does. */
public final class PartitionCheck implements Callable<Optional<String>> {
  /** A further test of each row. */
  public interface Rule {
    /** What is wrong, to follow the words "row 7"; or null. */
    @Nullable String faultOf(Tuple row);
  }

  private static final int ROWS_BETWEEN_PROGRESS = 4096;
  private static final int CHECKSUM_BUFFER = 256 << 10;

  private final Path path;
  private final Partition expected;
  private final Schema schema;
  private final List<String> index;
  private final Configuration conf;
  private final List<String> faults = new ArrayList<>();
  private @Nullable Rule rule;
  private boolean outdated;
  private long rowsRead;
  private long bytes;
  private volatile float progress;

  public PartitionCheck(
      Path folder, Partition expected, Schema schema, List<String> index, Configuration conf) {
    this.path = new Path(folder, new Path(null, null, "./" + expected.file()));
    this.expected = expected;
    this.schema = schema;
    this.index = index;
    this.conf = conf;
  }

  /** Also reports the first row that breaks this rule. */
  public PartitionCheck withRule(Rule rule) {
    this.rule = rule;
    return this;
  }

  /** Lets the file lack columns, and have narrower types. */
  PartitionCheck withOlderSchema(boolean allowed) {
    outdated = allowed;
    return this;
  }

  @Override
  public Optional<String> call() {
    faults.clear();
    rowsRead = 0;
    try {
      bytes = path.getFileSystem(conf).getFileStatus(path).getLen();
      InputFile file = new InputFile(path, bytes);
      compare("bytes", bytes, expected.bytes());
      if (faults.isEmpty()) {
        checkChecksum(file);
      }
      checkContent(file);
    } catch (IOException | RuntimeException e) {
      if (faults.isEmpty()) {
        return Optional.of(unreadable(path, e));
      }
      faults.add("it cannot be read as Parquet");
    } finally {
      progress = 1;
    }
    return faults.isEmpty()
        ? Optional.empty()
        : Optional.of(PathText.of(path) + ": " + String.join("; ", faults) + ".");
  }

  public static String unreadable(Path file, Exception cause) {
    String name = PathText.of(file);
    if (cause instanceof FileNotFoundException
        && String.valueOf(cause.getMessage()).contains("exist")) {
      return name + ": it is missing.";
    }
    String reason =
        cause instanceof IOException ? String.valueOf(cause.getMessage()) : cause.toString();
    return reason.startsWith(name) ? reason : name + ": it cannot be read: " + reason;
  }

  /** The first column whose name or type is not the dataset's. */
  static Optional<String> difference(Schema found, Schema wanted) {
    for (int i = 0; i < Math.max(found.size(), wanted.size()); i++) {
      if (!describe(found, i).equals(describe(wanted, i))) {
        return Optional.of(
            "column %s is %s, not %s".formatted(i + 1, describe(found, i), describe(wanted, i)));
      }
    }
    return Optional.empty();
  }

  private static String describe(Schema schema, int position) {
    return position < schema.size()
        ? schema.column(position).name() + ":" + schema.column(position).type()
        : "absent";
  }

  private void checkChecksum(InputFile file) throws IOException {
    Long stated = expected.crc32c();
    if (stated == null) {
      return;
    }
    CRC32C checksum = new CRC32C();
    byte[] buffer = new byte[CHECKSUM_BUFFER];
    try (InputStream in = file.open(conf)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        checksum.update(buffer, 0, count);
      }
    }
    if (checksum.getValue() != stated) {
      faults.add("its checksum is not the manifest's");
    }
  }

  private void checkContent(InputFile file) throws IOException {
    Format parquet = Formats.named("parquet");
    ReadOptions options = ReadOptions.of(conf, Map.of());
    Schema found = parquet.schema(file, options);
    Optional<String> difference = outdated ? unreadableColumn(found) : difference(found, schema);
    if (difference.isPresent()) {
      faults.add(difference.get());
      return;
    }
    KeySpan keys = new KeySpan(found, index);
    Tuple row = new Tuple(found);
    try (RowReader rows = parquet.open(file.whole(), found, options)) {
      while (rows.next(row)) {
        keys.add(row);
        String fault = rule == null ? null : rule.faultOf(row);
        if (fault != null) {
          faults.add("row " + (rowsRead + 1) + " " + fault);
          rule = null;
        }
        if (++rowsRead % ROWS_BETWEEN_PROGRESS == 0) {
          progress = rows.progress();
        }
      }
    }
    compare("rows", rowsRead, expected.rows());
    if (rowsRead > 0) {
      checkKeys(keys);
    }
  }

  private Optional<String> unreadableColumn(Schema found) {
    return found.columns().stream()
        .filter(
            column ->
                schema.find(column.name()) < 0
                    || Conversions.between(column.type(), schema.column(column.name()).type())
                        == null)
        .findFirst()
        .map(
            column ->
                "its column %s:%s is not one of the dataset's"
                    .formatted(column.name(), column.type()));
  }

  private void checkKeys(KeySpan keys) {
    checkBound("least", keys.least(), expected.lower());
    checkBound("greatest", keys.greatest(), expected.upper());
    if (expected.sorted() && keys.firstRowOutOfOrder() > 0) {
      faults.add("row " + keys.firstRowOutOfOrder() + " is out of order");
    }
  }

  private void checkBound(String which, Key found, @Nullable Key stated) {
    if (stated != null
        && !stated.equals(outdated ? Bounds.widen(found, schema.select(index)) : found)) {
      faults.add(
          "its %s key is (%s), not (%s)"
              .formatted(which, ValueText.of(found), ValueText.of(stated)));
    }
  }

  private void compare(String noun, long found, @Nullable Long stated) {
    if (stated != null && stated != found) {
      faults.add("it has " + found + " " + noun + ", not " + stated);
    }
  }

  long rowsRead() {
    return rowsRead;
  }

  long bytes() {
    return bytes;
  }

  float progress() {
    return progress;
  }
}
