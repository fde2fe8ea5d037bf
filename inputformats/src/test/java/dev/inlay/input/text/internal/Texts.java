package dev.inlay.input.text.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.input.spi.RowReader;
import dev.inlay.tuple.Tuple;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.rules.TemporaryFolder;

/** Reads text as Inlay's jobs do: in parts, widening the plan until it holds. */
final class Texts {
  private static final Configuration CONF = new Configuration(false);

  static {
    CONF.set("fs.file.impl", "org.apache.hadoop.fs.RawLocalFileSystem");
    CONF.setBoolean("fs.file.impl.disable.cache", true);
  }

  final CsvFormat format = new CsvFormat();
  final List<InputFile> files = new ArrayList<>();
  final List<String> warnings = new ArrayList<>();
  private final TemporaryFolder folder;
  ReadOptions options = ReadOptions.of(CONF, Map.of());
  InferringFormat.Inference plan;
  int attempts;

  /** Takes options as {@code name=value}, or as {@code name} for a flag. */
  Texts(TemporaryFolder folder, String... settings) {
    this.folder = folder;
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      options = options.with(parts[0], parts.length == 1 ? "true" : parts[1]);
    }
  }

  Texts add(String text) throws IOException {
    return add("csv", text.getBytes(UTF_8));
  }

  Texts add(String extension, byte[] content) throws IOException {
    File file = new File(folder.newFolder(), "file" + files.size() + "." + extension);
    Files.write(file.toPath(), content);
    files.add(new InputFile(new Path(file.toURI()), content.length));
    return this;
  }

  /** The schema and the rows, as text. */
  String table() throws IOException {
    List<String> rows = read(Long.MAX_VALUE);
    return plan.schema() + " " + String.join("", rows);
  }

  /** Each row, or for a bad record "!", its field, its offset and its text. */
  List<String> read(long partSize) throws IOException {
    plan = format.infer(files, options);
    for (attempts = 1; attempts < 10; attempts++) {
      warnings.addAll(plan.warnings());
      List<String> rows = new ArrayList<>();
      List<String> findings = new ArrayList<>();
      for (FilePart part : parts(partSize)) {
        try {
          readPart(part, rows);
        } catch (ReplanException e) {
          if (e.remedy() != ReplanException.Remedy.WIDEN) {
            throw e;
          }
          findings.add(e.finding());
        }
      }
      if (findings.isEmpty()) {
        return rows;
      }
      plan = format.revise(plan, files, findings);
    }
    throw new AssertionError("The types do not settle.");
  }

  List<FilePart> parts(long size) {
    List<FilePart> parts = new ArrayList<>();
    for (InputFile file : files) {
      for (long start = 0; start < file.length(); start += Math.min(size, file.length())) {
        parts.add(new FilePart(file, start, start + Math.min(size, file.length() - start)));
      }
    }
    return parts;
  }

  void readPart(FilePart part, List<String> rows) throws IOException {
    Tuple row = new Tuple(plan.schema());
    try (RowReader reader = format.open(part, plan.schema(), plan.options())) {
      while (true) {
        try {
          if (!reader.next(row)) {
            return;
          }
          rows.add(row.toString());
        } catch (BadRecordException e) {
          rows.add("!" + e.field() + "@" + reader.recordOffset() + ":" + reader.recordText() + ";");
        }
      }
    }
  }

  /** The first error, with its place; or empty. */
  String firstError() throws IOException {
    try {
      plan = format.infer(files, options);
      for (FilePart part : parts(Long.MAX_VALUE)) {
        try (RowReader reader = format.open(part, plan.schema(), plan.options())) {
          try {
            Tuple row = new Tuple(plan.schema());
            boolean more = true;
            while (more) {
              more = reader.next(row);
            }
          } catch (BadRecordException e) {
            return reader.location() + ": " + e.getMessage();
          }
        }
      }
      return "";
    } catch (DataException | UsageException e) {
      return e.getMessage();
    }
  }
}
