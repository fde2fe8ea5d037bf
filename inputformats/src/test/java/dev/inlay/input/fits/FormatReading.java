package dev.inlay.input.fits;

import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.internal.value.ValueText;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Reads a local file through a {@link Format} alone. */
public record FormatReading(Format format, InputFile file, ReadOptions options) {
  private static final Configuration CONF = new Configuration(false);

  public static FormatReading of(Format format, File file) {
    return new FormatReading(
        format,
        new InputFile(new Path(file.toURI()), file.length()),
        ReadOptions.of(CONF, Map.of()));
  }

  public static FormatReading of(Format format, File file, byte[] content) throws IOException {
    Files.write(file.toPath(), content);
    return of(format, file);
  }

  public static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(plain);
    }
    return bytes.toByteArray();
  }

  public FormatReading with(String option, String value) {
    return new FormatReading(format, file, options.with(option, value));
  }

  public Schema schema() throws IOException {
    return format.schema(file, options);
  }

  /** Each row as text, and each bad record as its place, field and message. */
  public List<String> rows(String... columns) throws IOException {
    return rowsInParts(Long.MAX_VALUE / 2, columns);
  }

  public List<String> rowsInParts(long size, String... columns) throws IOException {
    Schema wanted = columns.length == 0 ? schema() : schema().select(List.of(columns));
    List<String> rows = new ArrayList<>();
    Tuple row = new Tuple(wanted);
    for (long start = 0; start < file.length(); start += size) {
      FilePart part = new FilePart(file, start, Math.min(file.length(), start + size));
      try (RowReader reader = format.open(part, wanted, options)) {
        for (boolean more = true; more; ) {
          try {
            more = reader.next(row);
            if (more) {
              rows.add(text(row));
            }
          } catch (BadRecordException e) {
            rows.add(reader.location() + ", field " + e.field() + ": " + e.getMessage());
          }
        }
      }
    }
    return rows;
  }

  public static String text(Tuple row) {
    return IntStream.range(0, row.size())
        .mapToObj(i -> row.isNull(i) ? "null" : ValueText.of(row, i))
        .collect(Collectors.joining("|"));
  }
}
