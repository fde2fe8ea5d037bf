package dev.inlay.output.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.value.ColumnNotes;
import dev.inlay.manifest.Manifest;
import dev.inlay.output.parquet.internal.ParquetRowWriter;
import dev.inlay.tuple.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;

/** The Parquet file with no rows, and the descriptions by which an append compares columns. */
final class SchemaFile {
  /** The footer's length, and the magic number. */
  private static final int TRAILER = 8;

  private SchemaFile() {}

  static byte[] of(Schema schema) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    ParquetRowWriter.writeEmpty(file, schema);
    return file.toByteArray();
  }

  /** Each column, without the notes that do not change how it is stored. */
  static List<String> describe(Schema schema) {
    return schema.columns().stream().map(column -> ColumnNotes.without(column).toString()).toList();
  }

  /** Each leaf column of a file, without the details in which Parquet writers differ. */
  static List<String> describe(byte[] file) throws DataException {
    return footer(file).getSchema().getColumns().stream().map(SchemaFile::describe).toList();
  }

  static FileMetaData footer(byte[] file) throws DataException {
    try {
      int end = file.length - TRAILER;
      int length = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
      return new ParquetMetadataConverter()
          .readParquetMetadata(
              new ByteArrayInputStream(file, end - length, length),
              ParquetMetadataConverter.SKIP_ROW_GROUPS)
          .getFileMetaData();
    } catch (IOException | RuntimeException e) {
      throw new DataException("The dataset's %s is damaged.".formatted(Manifest.SCHEMA_FILE), e);
    }
  }

  private static String describe(ColumnDescriptor leaf) {
    LogicalTypeAnnotation logical = leaf.getPrimitiveType().getLogicalTypeAnnotation();
    boolean plain =
        logical == null
            || (logical instanceof IntLogicalTypeAnnotation integer
                && integer.isSigned()
                && integer.getBitWidth() >= Integer.SIZE);
    return leaf.getPath()[0]
        + ":"
        + (plain ? leaf.getPrimitiveType().getPrimitiveTypeName() : logical)
        + "[]".repeat(leaf.getMaxRepetitionLevel());
  }
}
