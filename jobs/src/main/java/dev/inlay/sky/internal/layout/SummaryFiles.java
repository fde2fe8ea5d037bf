package dev.inlay.sky.internal.layout;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.output.parquet.internal.ParquetRowWriter;
import dev.inlay.tuple.Schema;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** Parquet's summaries of a folder: the schema alone, and every file's row groups. */
final class SummaryFiles {
  private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

  /** The footer's length, and the magic number. */
  private static final int TRAILER = 8;

  private final FileSystem fs;
  private final Path folder;

  SummaryFiles(FileSystem fs, Path folder) {
    this.fs = fs;
    this.folder = folder;
  }

  /** Takes the files in order, each by the path that it will have from the folder. */
  void write(Schema schema, Map<String, StagedPartition> files) throws IOException {
    long commonBytes;
    try (FSDataOutputStream out = create(CatalogFiles.SCHEMA_FILE)) {
      ParquetRowWriter.writeEmpty(out, schema);
      commonBytes = out.getPos();
    }
    FileMetaData summary = footer(new Path(folder, CatalogFiles.SCHEMA_FILE), commonBytes);
    List<String> fileOfGroup = new ArrayList<>();
    for (Map.Entry<String, StagedPartition> file : files.entrySet()) {
      FileMetaData footer = footer(file.getValue());
      summary.setNum_rows(summary.getNum_rows() + footer.getNum_rows());
      fileOfGroup.addAll(Collections.nCopies(footer.getRow_groupsSize(), file.getKey()));
    }
    summary.setRow_groups(new RowGroups(fileOfGroup, files));
    try (FSDataOutputStream out = create(CatalogWriter.ROW_GROUPS_FILE)) {
      out.write(MAGIC);
      OutputStream buffered = new BufferedOutputStream(out);
      Util.writeFileMetaData(summary, buffered);
      buffered.flush();
      out.writeInt(Integer.reverseBytes(Math.toIntExact(out.getPos() - MAGIC.length)));
      out.write(MAGIC);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /** The rows that the summary states. Its row groups are passed over. */
  long rows() throws IOException {
    Path file = new Path(folder, CatalogWriter.ROW_GROUPS_FILE);
    try (FSDataInputStream in = fs.open(file)) {
      seekFooter(in, fs.getFileStatus(file).getLen());
      return Util.readFileMetaData(new BufferedInputStream(in), /* skipRowGroups= */ true)
          .getNum_rows();
    }
  }

  private static void seekFooter(FSDataInputStream in, long bytes) throws IOException {
    in.seek(bytes - TRAILER);
    in.seek(bytes - TRAILER - Integer.reverseBytes(in.readInt()));
  }

  private FileMetaData footer(StagedPartition file) throws IOException {
    return footer(file.path(), requireNonNull(file.partition().bytes()));
  }

  private FileMetaData footer(Path file, long bytes) throws IOException {
    try (FSDataInputStream in = fs.open(file)) {
      seekFooter(in, bytes);
      return Util.readFileMetaData(new BufferedInputStream(in));
    }
  }

  /** Holds one file's footer at a time: those of a wide survey would fill the heap. */
  private final class RowGroups extends AbstractList<RowGroup> {
    private final List<String> fileOfGroup;
    private final Map<String, StagedPartition> files;
    private List<RowGroup> held = List.of();
    private int firstHeld;

    RowGroups(List<String> fileOfGroup, Map<String, StagedPartition> files) {
      this.fileOfGroup = fileOfGroup;
      this.files = files;
    }

    @Override
    public int size() {
      return fileOfGroup.size();
    }

    @Override
    public RowGroup get(int number) {
      String file = fileOfGroup.get(number);
      if (number < firstHeld || number >= firstHeld + held.size()) {
        firstHeld = number;
        while (firstHeld > 0 && fileOfGroup.get(firstHeld - 1).equals(file)) {
          firstHeld--;
        }
        try {
          held = footer(requireNonNull(files.get(file))).getRow_groups();
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      RowGroup group = held.get(number - firstHeld);
      group.unsetOrdinal();
      group.getColumns().forEach(chunk -> chunk.setFile_path(file));
      return group;
    }
  }

  private FSDataOutputStream create(String name) throws IOException {
    return new FSDataOutputStream(
        Store.of(folder, fs.getConf()).create(new Path(folder, name)), null);
  }
}
