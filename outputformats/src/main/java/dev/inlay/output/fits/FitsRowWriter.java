package dev.inlay.output.fits;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.ByteSource;
import dev.inlay.internal.codec.RowDecoder;
import dev.inlay.internal.codec.RowEncoder;
import dev.inlay.internal.fs.Pulse;
import dev.inlay.internal.text.FitsCards;
import dev.inlay.output.internal.AstropyYaml;
import dev.inlay.output.internal.RowWriter;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes one binary table. Its header has to state the number of rows and the width of every field,
 * so the rows wait in a temporary file. Closing it closes the stream.
 */
final class FitsRowWriter implements RowWriter {
  private static final int MOST_FIELDS = 999;
  private static final int BUFFER = 1 << 16;

  /** astropy goes on in the next card after so many characters of its YAML. */
  private static final int YAML_LINE = 70;

  private interface Visitor {
    void visit(Tuple row) throws IOException;
  }

  private final OutputStream target;
  private final Schema schema;
  private final List<Field> fields;
  private final RowEncoder encoder;
  private final ByteSink encoded = new ByteSink();
  private final FileChannel spool;
  private final DataOutputStream spooled;
  private long rows;
  private long heap;

  FitsRowWriter(OutputStream target, Schema schema) throws IOException {
    if (schema.size() > MOST_FIELDS
        || schema.names().stream().map(FitsCards::printable).distinct().count() < schema.size()) {
      throw new DataException(
          "A FITS table has at most 999 columns, whose names have to differ in ASCII. Choose some with InputBuilder.columns(), or rename them.");
    }
    for (String name : schema.names()) {
      if (!FitsCards.fitsOneCard(name)) {
        throw new DataException(
            "The name \"%s\" is longer than the 68 characters that FITS allows. Give the column another with InputBuilder.schema()."
                .formatted(name));
      }
    }
    this.target = target;
    this.schema = schema;
    fields =
        IntStream.range(0, schema.size()).mapToObj(at -> new Field(schema.column(at), at)).toList();
    encoder = new RowEncoder(schema);
    spool =
        FileChannel.open(
            Files.createTempFile("inlay-fits", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    spooled =
        new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(spool), BUFFER));
  }

  @Override
  public void write(Tuple row) throws IOException {
    encoded.clear();
    encoder.encode(row, encoded);
    for (Field field : fields) {
      field.observe(row);
    }
    spooled.writeInt(encoded.size());
    spooled.write(encoded.array(), 0, encoded.size());
    rows++;
  }

  @Override
  public void close() throws IOException {
    try (spool;
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(target, BUFFER))) {
      spooled.flush();
      fields.forEach(Field::settle);
      long width = fields.stream().mapToLong(Field::width).sum();
      long heapBytes = fields.stream().mapToLong(Field::heapBytes).sum();
      out.write(FitsCards.emptyPrimary());
      out.write(header(width, heapBytes));
      replay(
          row -> {
            for (Field field : fields) {
              heap = field.write(row, heap, out);
            }
          });
      if (heapBytes > 0) {
        replay(
            row -> {
              for (Field field : fields) {
                field.writeHeap(row, out);
              }
            });
      }
      out.write(new byte[Math.floorMod(-(width * rows + heapBytes), FitsCards.BLOCK)]);
    }
  }

  private byte[] header(long width, long heapBytes) throws DataException {
    FitsCards header = FitsCards.binaryTable(width, rows, heapBytes, fields.size());
    List<Column> named =
        schema.columns().stream()
            .map(column -> column.withName(FitsCards.printable(column.name())))
            .toList();
    for (int at = 0; at < fields.size(); at++) {
      fields.get(at).describe(header, named.get(at).name());
    }
    // astropy finds descriptions only here.
    if (named.stream()
        .anyMatch(column -> !column.description().isEmpty() || !column.ucd().isEmpty())) {
      header.comment("--BEGIN-ASTROPY-SERIALIZED-COLUMNS--");
      for (String line : AstropyYaml.columns(Schema.of(named))) {
        for (int at = 0; at < line.length(); at += YAML_LINE) {
          header.comment(
              at + YAML_LINE < line.length()
                  ? line.substring(at, at + YAML_LINE) + "\\"
                  : line.substring(at));
        }
      }
      header.comment("meta: {}").comment("--END-ASTROPY-SERIALIZED-COLUMNS--");
    }
    return header.end();
  }

  private void replay(Visitor visitor) throws IOException {
    DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(Channels.newInputStream(spool.position(0)), BUFFER));
    RowDecoder decoder = new RowDecoder(schema);
    ByteSource source = new ByteSource();
    Tuple row = new Tuple(schema);
    for (long done = 0; done < rows; done++) {
      if (done % BUFFER == 0) {
        Pulse.beat();
      }
      int size = in.readInt();
      encoded.clear();
      in.readFully(encoded.reserve(size), 0, size);
      decoder.decode(source.reset(encoded.array(), 0), row);
      visitor.visit(row);
    }
  }
}
