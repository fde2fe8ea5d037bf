package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.internal.plan.Part;
import dev.inlay.dataset.internal.rows.Scanned;
import dev.inlay.error.DataException;
import dev.inlay.input.Formats;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.manifest.Partition;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.TaskFiles;
import dev.inlay.output.parquet.internal.page.Encodings;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Copies a file that no step has touched, without decoding it. */
final class FileCopier {
  private static final int BUFFER_BYTES = 256 << 10;

  private final ParquetSettings settings;
  private final TaskAttemptContext task;
  private final TaskFiles files;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private final Format parquet = Formats.named("parquet");
  private int copies;

  FileCopier(ParquetSettings settings, TaskAttemptContext task) throws IOException {
    this.settings = settings;
    this.task = task;
    files = new TaskFiles(task);
  }

  /**
   * Makes the copy if the part is a file that Inlay measured and would write the same way again.
   * The checksum proves that the facts are still those of these bytes.
   */
  Optional<Partition> copy(Part part) throws IOException {
    if (!(part.source() instanceof Scanned rows)
        || rows.crc32c() == null
        || !part.isMeasured()
        || settings.arrowSchema() != null
        || !settings.bloomFilters().isEmpty()) {
      return Optional.empty();
    }
    Configuration conf = task.getConfiguration();
    InputFile file = rows.files().findFirst().orElseThrow();
    if (!isWrittenAlike(file, part, conf)) {
      return Optional.empty();
    }
    String name = files.name(copies++);
    long copied = 0;
    CRC32C checksum = new CRC32C();
    try (InputStream in = file.open(conf);
        OutputStream out = files.create(name)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        checksum.update(buffer, 0, count);
        copied += count;
        out.write(buffer, 0, count);
        task.progress();
      }
    }
    if (checksum.getValue() != rows.crc32c() || copied != file.length()) {
      throw new DataException(
          file
              + " is damaged, or was changed after its manifest was written: its checksum differs.");
    }
    return Optional.of(
        new Partition(
            name,
            part.rows(),
            part.lower(),
            part.upper(),
            part.sorted(),
            file.length(),
            rows.crc32c()));
  }

  private boolean isWrittenAlike(InputFile file, Part part, Configuration conf) throws IOException {
    ReadOptions none = ReadOptions.of(conf, Map.of());
    try {
      Map<String, String> facts = parquet.describe(file, none);
      return parquet.schema(file, none).equals(settings.schema())
          && String.valueOf(part.rows()).equals(facts.get("rows"))
          && !facts.containsKey("Arrow types")
          && facts.containsKey("compact encodings") == (settings.encodings() == Encodings.COMPACT)
          && hasSameCodec(facts.get("compression"));
    } catch (DataException | FileNotFoundException | EOFException unreadable) {
      // Reading its rows will say what is wrong with it.
      return false;
    }
  }

  private boolean hasSameCodec(@Nullable String found) {
    return switch (settings.codec()) {
      case NONE -> "uncompressed".equals(found);
      case LZ4 -> "lz4_raw".equals(found);
      default -> settings.codec().name().equalsIgnoreCase(found);
    };
  }
}
