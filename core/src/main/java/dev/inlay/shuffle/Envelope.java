package dev.inlay.shuffle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.tuple.Schema;
import java.util.zip.CRC32C;

/** What precedes a serialized row: its schema's id in four bytes, then its size as an Avro int. */
final class Envelope {
  static final int ID_BYTES = Integer.BYTES;

  private Envelope() {}

  static int id(Schema schema) {
    CRC32C hash = new CRC32C();
    hash.update(schema.toString().getBytes(UTF_8));
    return (int) hash.getValue();
  }
}
