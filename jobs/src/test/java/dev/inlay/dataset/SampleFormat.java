package dev.inlay.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.input.Input;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import nom.tam.fits.BinaryTable;
import nom.tam.fits.BinaryTableHDU;
import nom.tam.fits.Fits;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.io.LocalOutputFile;

/** Writes rows of {@link #SCHEMA} in each format that Inlay reads, with none of Inlay's writers. */
enum SampleFormat {
  CSV {
    @Override
    Input write(List<Tuple> rows, File file) throws IOException {
      return declared(
          text(
              file,
              "a,b,s,v\n",
              rows,
              ",",
              value -> value instanceof String ? quoted(value) : Objects.toString(value, "")));
    }
  },
  TSV {
    @Override
    Input write(List<Tuple> rows, File file) throws IOException {
      return declared(
          text(
              file,
              "a\tb\ts\tv\n",
              rows,
              "\t",
              value -> value instanceof String ? quoted(value) : Objects.toString(value, "")));
    }
  },
  FIXED {
    @Override
    boolean holds(String column, Object value) {
      return !"".equals(value);
    }

    @Override
    Input write(List<Tuple> rows, File file) throws IOException {
      // The last character keeps a row of nulls from being an empty line.
      StringBuilder text = new StringBuilder();
      for (Tuple row : rows) {
        for (Object value : row.toList()) {
          String field = Objects.toString(value, "");
          text.append(field).append(" ".repeat(12 - field.codePointCount(0, field.length())));
        }
        text.append("|\n");
      }
      Files.writeString(file.toPath(), text);
      return declared(input(file))
          .with("format", "fixed")
          .with("no-header", "true")
          .withList("positions", List.of("0-11", "12-23", "24-35", "36-47"));
    }
  },
  ECSV {
    @Override
    boolean holds(String column, Object value) {
      return !"".equals(value);
    }

    @Override
    Input write(List<Tuple> rows, File file) throws IOException {
      String head =
          """
          # %ECSV 1.0
          # ---
          # datatype:
          # - {name: a, datatype: int32}
          # - {name: b, datatype: float64}
          # - {name: s, datatype: string}
          # - {name: v, datatype: int64}
          a b s v
          """;
      return text(
          file,
          head,
          rows,
          " ",
          value ->
              value instanceof Number ? value.toString() : quoted(Objects.toString(value, "")));
    }
  },
  FITS {
    @Override
    boolean holds(String column, Object value) {
      return value == null ? column.equals("a") : value.toString().matches("\\p{ASCII}+");
    }

    @Override
    Input write(List<Tuple> rows, File file) throws IOException {
      BinaryTableHDU table =
          BinaryTable.fromColumnMajor(
                  new Object[] {
                    rows.stream()
                        .mapToInt(row -> row.isNull("a") ? BLANK : (int) row.getLong("a"))
                        .toArray(),
                    rows.stream().mapToDouble(row -> row.getDouble("b")).toArray(),
                    rows.stream().map(row -> (String) row.get("s")).toArray(String[]::new),
                    rows.stream()
                        .mapToLong(row -> row.isNull("v") ? BLANK : row.getLong("v"))
                        .toArray()
                  })
              .toHDU();
      for (int i = 0; i < SCHEMA.size(); i++) {
        table.setColumnName(i, SCHEMA.column(i).name(), null);
      }
      table.addValue("TNULL1", BLANK, null);
      table.addValue("TNULL4", BLANK, null);
      try (Fits fits = new Fits()) {
        fits.addHDU(table);
        fits.write(file);
      }
      return input(file);
    }
  },
  PARQUET {
    @Override
    Input write(List<Tuple> rows, File file) throws IOException {
      try (var out =
          AvroParquetWriter.<GenericRecord>builder(new LocalOutputFile(file.toPath()))
              .withSchema(RECORD)
              .withRowGroupRowCountLimit(7)
              .build()) {
        for (Tuple row : rows) {
          out.write(record(row));
        }
      }
      return input(file);
    }
  },
  JSONL {
    @Override
    Input write(List<Tuple> rows, File file) throws IOException {
      StringBuilder text = new StringBuilder();
      for (Tuple row : rows) {
        text.append(
            "{\"v\":%s,\"s\":%s,\"b\":%s,\"a\":%s}\n"
                .formatted(
                    row.get("v"),
                    row.isNull("s") ? null : quoted(row.getString("s").replace("\\", "\\\\")),
                    row.get("b"),
                    row.get("a")));
      }
      Files.writeString(file.toPath(), text);
      return declared(input(file));
    }
  },
  VOTABLE {
    @Override
    boolean holds(String column, Object value) {
      return !"".equals(value);
    }

    @Override
    Input write(List<Tuple> rows, File file) throws IOException {
      StringBuilder text =
          new StringBuilder(
              "<VOTABLE><RESOURCE><TABLE><FIELD name='a' datatype='int'/><FIELD name='b' datatype='double'/>"
                  + "<FIELD name='s' datatype='unicodeChar' arraysize='*'/><FIELD name='v' datatype='long'/><DATA><TABLEDATA>");
      rows.forEach(
          row ->
              text.append(
                  row.toList().stream()
                      .map(value -> Objects.toString(value, ""))
                      .collect(Collectors.joining("</TD><TD>", "<TR><TD>", "</TD></TR>"))));
      Files.writeString(file.toPath(), text + "</TABLEDATA></DATA></TABLE></RESOURCE></VOTABLE>");
      return input(file);
    }
  },
  IPAC {
    @Override
    boolean holds(String column, Object value) {
      return !"".equals(value);
    }

    @Override
    Input write(List<Tuple> rows, File file) throws IOException {
      String bars = "|%-11s|%-11s|%-11s|%-11s|\n";
      return declared(
          text(
              file,
              bars.formatted("a", "b", "s", "v") + bars.formatted("i", "d", "c", "l"),
              rows,
              "",
              SampleFormat::padded));
    }
  },
  CDS {
    @Override
    boolean holds(String column, Object value) {
      return !"".equals(value);
    }

    @Override
    Input write(List<Tuple> rows, File file) throws IOException {
      File readMe = new File(file + ".ReadMe");
      Files.writeString(
          readMe.toPath(),
          "Byte-by-byte Description of file: *.cds\n 1-12 I12 --- a ?=null\n13-24 F12.1 --- b ?=null\n25-36 A12 --- s ?=null\n37-48 I12 --- v ?=null\n");
      return declared(text(file, "", rows, "", SampleFormat::padded))
          .with("readme", readMe.toURI().toString());
    }
  },
  ORC {
    @Override
    Input write(List<Tuple> rows, File file) throws IOException {
      TypeDescription type = TypeDescription.fromString("struct<a:int,b:double,s:string,v:bigint>");
      VectorizedRowBatch batch = type.createRowBatch();
      batch.reset();
      for (Tuple row : rows) {
        for (int i = 0; i < row.size(); i++) {
          if (row.isNull(i)) {
            batch.cols[i].noNulls = false;
            batch.cols[i].isNull[batch.size] = true;
          } else if (batch.cols[i] instanceof LongColumnVector whole) {
            whole.vector[batch.size] = row.getLong(i);
          } else if (batch.cols[i] instanceof DoubleColumnVector real) {
            real.vector[batch.size] = row.getDouble(i);
          } else {
            ((BytesColumnVector) batch.cols[i])
                .setVal(batch.size, row.getString(i).getBytes(UTF_8));
          }
        }
        batch.size++;
      }
      try (org.apache.orc.Writer out =
          OrcFile.createWriter(
              new Path(file.toURI()), OrcFile.writerOptions(new Configuration()).setSchema(type))) {
        out.addRowBatch(batch);
      }
      return input(file);
    }
  },
  AVRO {
    @Override
    Input write(List<Tuple> rows, File file) throws IOException {
      try (var out =
          new DataFileWriter<>(new GenericDatumWriter<GenericRecord>(RECORD))
              .create(RECORD, file)) {
        for (Tuple row : rows) {
          out.append(record(row));
        }
      }
      return input(file);
    }
  };

  static final Schema SCHEMA = Schema.parse("a:int,b:double,s:string,v:long");
  private static final int BLANK = -99;
  private static final org.apache.avro.Schema RECORD =
      SchemaBuilder.record("row")
          .fields()
          .optionalInt("a")
          .optionalDouble("b")
          .optionalString("s")
          .optionalLong("v")
          .endRecord();

  /** Takes a file whose extension is the format's name. */
  abstract Input write(List<Tuple> rows, File file) throws IOException;

  /** Whether the format can store this value of a key column. */
  boolean holds(String column, Object value) {
    return true;
  }

  String formatName() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static Input text(
      File file, String head, List<Tuple> rows, String separator, Function<Object, String> cell)
      throws IOException {
    Files.writeString(
        file.toPath(),
        rows.stream()
            .map(
                row ->
                    row.toList().stream()
                        .map(cell)
                        .collect(Collectors.joining(separator, "", "\n")))
            .collect(Collectors.joining("", head, "")));
    return input(file);
  }

  private static String padded(Object value) {
    String field = String.valueOf(value);
    return " ".repeat(12 - field.codePointCount(0, field.length())) + field;
  }

  private static String quoted(Object text) {
    return "\"" + text + "\"";
  }

  private static Input input(File file) {
    return Input.of(new Path(file.toURI()));
  }

  private static Input declared(Input input) {
    return input.with("schema", SCHEMA.toString());
  }

  private static GenericRecord record(Tuple row) {
    GenericRecord record = new GenericData.Record(RECORD);
    SCHEMA.names().forEach(name -> record.put(name, row.get(name)));
    return record;
  }
}
