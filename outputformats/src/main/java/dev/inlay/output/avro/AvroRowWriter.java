package dev.inlay.output.avro;

import dev.inlay.error.UsageException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.RowEncoder;
import dev.inlay.internal.memory.Claims;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.output.internal.OutputKeys;
import dev.inlay.output.internal.RowWriter;
import dev.inlay.shuffle.AvroSchemas;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.hadoop.conf.Configuration;

/** One container file. Rows are encoded by Inlay, and framed and compressed by Avro. */
final class AvroRowWriter implements RowWriter {
  private static final int BLOCK_BYTES = 256 << 10;

  private final DataFileWriter<Object> file = new DataFileWriter<>(new GenericDatumWriter<>());
  private final RowEncoder encoder;
  private final ByteSink encoded = new ByteSink();

  AvroRowWriter(OutputStream out, Schema schema, CodecFactory codec) throws IOException {
    encoder = new RowEncoder(schema);
    file.setCodec(codec)
        .setSyncInterval(BLOCK_BYTES)
        .create(new org.apache.avro.Schema.Parser().parse(AvroSchemas.json(schema)), out);
  }

  /** The default is the one that the specification obliges every reader to have. */
  static CodecFactory codec(Configuration conf) {
    String name = conf.getTrimmed(OutputKeys.COMPRESSION, "deflate");
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "none", "uncompressed" -> CodecFactory.nullCodec();
      case "deflate", "gzip" -> CodecFactory.deflateCodec(CodecFactory.DEFAULT_DEFLATE_LEVEL);
      case "snappy" -> CodecFactory.snappyCodec();
      case "zstd" -> CodecFactory.zstandardCodec(CodecFactory.DEFAULT_ZSTANDARD_LEVEL, true);
      case "bzip2" -> CodecFactory.bzip2Codec();
      default ->
          throw new UsageException(
              "For Avro, TupleAvroOutputFormat.Builder.compression() is deflate, none, snappy, zstd or bzip2; not '%s'."
                  .formatted(name));
    };
  }

  @Override
  public void write(Tuple row) throws IOException {
    encoded.clear();
    encoder.encode(row, encoded);
    // The row, Avro's block, which doubles as it grows, and that compressed.
    Footprint.claimRow(Claims.Use.PAGE, encoded.size(), 6);
    file.appendEncoded(ByteBuffer.wrap(encoded.array(), 0, encoded.size()));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
