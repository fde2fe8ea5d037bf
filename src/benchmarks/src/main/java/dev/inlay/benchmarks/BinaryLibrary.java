package dev.inlay.benchmarks;

import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import dev.inlay.tuple.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import nom.tam.fits.BinaryTableHDU;
import nom.tam.fits.Fits;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;

/** A way to read every value of a Parquet, Avro or FITS file. */
public enum BinaryLibrary {
  INLAY_PARQUET("Inlay", BinaryFormat.PARQUET),
  PARQUET_COLUMNS("parquet-java, columns", BinaryFormat.PARQUET),
  PARQUET_AVRO("parquet-avro", BinaryFormat.PARQUET),
  INLAY_AVRO("Inlay", BinaryFormat.AVRO),
  AVRO("Avro", BinaryFormat.AVRO),
  INLAY_FITS("Inlay", BinaryFormat.FITS),
  /** It holds the whole table in memory. */
  NOM_TAM_COLUMNS("nom-tam-fits, whole", BinaryFormat.FITS),
  NOM_TAM_ROWS("nom-tam-fits, rows", BinaryFormat.FITS);

  final String label;
  final BinaryFormat format;

  BinaryLibrary(String label, BinaryFormat format) {
    this.label = label;
    this.format = format;
  }

  /** Returns the digest's value. */
  long read(Path file, Kind[] kinds, Configuration conf, Digest digest) throws IOException {
    switch (this) {
      case INLAY_PARQUET, INLAY_AVRO, INLAY_FITS -> {
        try (TupleReader rows = Input.of(new org.apache.hadoop.fs.Path(file.toUri())).open(conf)) {
          digest.addRows(rows, kinds, /* makesStrings= */ false);
        }
      }
      case PARQUET_COLUMNS -> parquetColumns(file, kinds, conf, digest);
      case PARQUET_AVRO -> parquetAvro(file, kinds, conf, digest);
      case AVRO -> avro(file, kinds, digest);
      case NOM_TAM_COLUMNS, NOM_TAM_ROWS -> fits(file, kinds, digest);
    }
    return digest.value();
  }

  private static void parquetColumns(Path file, Kind[] kinds, Configuration conf, Digest digest)
      throws IOException {
    var options = ParquetReadOptions.builder(new HadoopParquetConfiguration(conf)).build();
    try (var reader = ParquetFileReader.open(new LocalInputFile(file), options)) {
      MessageType schema = reader.getFileMetaData().getSchema();
      var converter = new DummyRecordConverter(schema).getRootConverter();
      String writer = reader.getFileMetaData().getCreatedBy();
      for (PageReadStore group; (group = reader.readNextRowGroup()) != null; ) {
        var store = new ColumnReadStoreImpl(group, converter, schema, writer);
        ColumnReader[] columns =
            schema.getColumns().stream().map(store::getColumnReader).toArray(ColumnReader[]::new);
        for (long row = 0; row < group.getRowCount(); row++) {
          for (int i = 0; i < kinds.length; i++) {
            switch (kinds[i]) {
              case INT, DATE -> digest.add(columns[i].getInteger());
              case LONG -> digest.add(columns[i].getLong());
              case DOUBLE -> digest.addDouble(columns[i].getDouble());
              default -> digest.addText(columns[i].getBinary());
            }
            columns[i].consume();
          }
        }
      }
    }
  }

  private static void parquetAvro(Path file, Kind[] kinds, Configuration conf, Digest digest)
      throws IOException {
    try (ParquetReader<GenericRecord> reader =
        AvroParquetReader.<GenericRecord>builder(
                new LocalInputFile(file), new HadoopParquetConfiguration(conf))
            .withDataModel(GenericData.get())
            .build()) {
      for (GenericRecord row; (row = reader.read()) != null; ) {
        add(row, kinds, digest);
      }
    }
  }

  private static void avro(Path file, Kind[] kinds, Digest digest) throws IOException {
    try (var reader =
        new DataFileReader<GenericRecord>(file.toFile(), new GenericDatumReader<>())) {
      GenericRecord row = new GenericData.Record(reader.getSchema());
      while (reader.hasNext()) {
        add(reader.next(row), kinds, digest);
      }
    }
  }

  private static void add(GenericRecord row, Kind[] kinds, Digest digest) {
    for (int i = 0; i < kinds.length; i++) {
      Object value = row.get(i);
      if (value instanceof Utf8 text) {
        digest.addText(text.getBytes(), 0, text.getByteLength());
      } else if (value instanceof Double real) {
        digest.addDouble(real);
      } else {
        digest.add(((Number) value).longValue());
      }
    }
  }

  private void fits(Path file, Kind[] kinds, Digest digest) throws IOException {
    try (Fits fits = new Fits(file.toFile())) {
      BinaryTableHDU table = (BinaryTableHDU) fits.getHDU(1);
      Object[] whole = new Object[kinds.length];
      if (this == NOM_TAM_COLUMNS) {
        Arrays.setAll(whole, table::getColumn);
      }
      for (int row = 0; row < table.getNRows(); row++) {
        // A row's numbers come as arrays of one value.
        Object[] cells = this == NOM_TAM_ROWS ? table.getRow(row) : whole;
        int at = this == NOM_TAM_ROWS ? 0 : row;
        for (int i = 0; i < kinds.length; i++) {
          switch (kinds[i]) {
            case INT, DATE -> digest.add(((int[]) cells[i])[at]);
            case LONG -> digest.add(((long[]) cells[i])[at]);
            case DOUBLE -> digest.addDouble(((double[]) cells[i])[at]);
            default ->
                digest.addText(cells[i] instanceof String[] all ? all[at] : (String) cells[i]);
          }
        }
      }
    }
  }
}
