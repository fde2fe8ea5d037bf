package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.RowCursor;
import dev.inlay.error.DataException;
import dev.inlay.input.Input;
import dev.inlay.input.internal.RangeOption;
import dev.inlay.input.internal.ScanPlan;
import dev.inlay.input.parquet.TupleParquetInputFormat;
import dev.inlay.input.parquet.internal.ParquetFormat;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A whole Parquet file.
 *
 * @param crc32c the checksum that it had when Inlay measured it, if Inlay did
 */
public record FileRows(Schema schema, String path, long bytes, @Nullable Long crc32c)
    implements RowSource {
  private static final ParquetFormat PARQUET = new ParquetFormat();
  private static final Configuration NO_DEFAULTS = new Configuration(false);

  /** The file as it is now. */
  public InputFile find(Configuration conf) throws IOException {
    Path file = new Path(path);
    try {
      return new InputFile(file, Store.of(file, conf).fileSystem().getFileStatus(file).getLen());
    } catch (FileNotFoundException e) {
      throw new DataException(
          PathText.of(file) + " is missing. If its dataset was overwritten, open it again.", e);
    }
  }

  /** The columns that a Parquet file states. */
  public static Schema statedSchema(InputFile file, Configuration conf) throws IOException {
    try {
      return PARQUET.schema(file, ReadOptions.of(conf, Map.of()));
    } catch (DataException | RuntimeException e) {
      throw named(file, e);
    }
  }

  @Override
  public RowCursor open(ReadRequest request, ReadContext context) throws IOException {
    InputFile file = find(context.conf());
    List<Integer> wanted = List.copyOf(request.columns());
    Schema columns =
        wanted.size() == schema.size()
            ? schema
            : Schema.of(wanted.stream().map(schema::column).toList());
    Copier spread = new Copier(schema, wanted, wanted::indexOf);
    boolean narrow = columns.size() < schema.size();
    Tuple read = new Tuple(columns);
    Tuple whole = narrow ? new Tuple(schema) : read;
    RowReader reader = openReader(file, columns, request.range(), context.conf());
    return new RowCursor() {
      @Override
      public @Nullable Tuple next() throws IOException {
        context.countRow();
        try {
          if (!reader.next(read)) {
            return null;
          }
        } catch (DataException | RuntimeException e) {
          throw named(file, e);
        }
        if (narrow) {
          spread.copy(read, whole);
        }
        return whole;
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }

  private RowReader openReader(
      InputFile file, Schema columns, @Nullable Range range, Configuration conf)
      throws IOException {
    Schema stated = statedSchema(file, conf);
    for (Column column : columns.columns()) {
      int position = stated.find(column.name());
      if (position < 0) {
        throw new DataException("%s lacks the column \"%s\".".formatted(file, column.name()));
      }
      if (!stated.column(position).type().equals(column.type())) {
        return openConverting(file, columns, conf);
      }
    }
    Input pruning =
        range == null || !range.fits(schema)
            ? Input.of()
            : RangeOption.store(Input.of(), range.names(schema), range.keys());
    try {
      ReadOptions options = ReadOptions.of(conf, pruning.options(NO_DEFAULTS).stored());
      return PARQUET.open(file.whole(), columns, options);
    } catch (DataException | RuntimeException e) {
      throw named(file, e);
    }
  }

  /** For a file with narrower types than its neighbours. Planning each file would be slower. */
  private static RowReader openConverting(InputFile file, Schema columns, Configuration conf)
      throws IOException {
    Input.Builder input = TupleParquetInputFormat.builder(file.path()).columns(columns.names());
    columns.columns().forEach(column -> input.type(column.name(), column.type()));
    return ScanPlan.of(input.build(), SharedOptions.withoutInputOptions(conf)).open(file.whole());
  }

  private static DataException named(InputFile file, Exception cause) {
    String reason = cause instanceof DataException ? "" + cause.getMessage() : cause.toString();
    return new DataException(
        reason.contains(file.toString()) ? reason : file + ": " + reason, cause);
  }
}
