package dev.inlay.manifest;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.inlay.index.Key;
import dev.inlay.internal.value.ColumnNotes;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes a manifest as Python's {@code json} would: ASCII only, with bare NaN and Infinity. */
final class ManifestWriter {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
          .build();

  private final Manifest manifest;
  private final JsonGenerator json;

  private ManifestWriter(Manifest manifest, JsonGenerator json) {
    this.manifest = manifest;
    this.json = json;
  }

  static void write(Manifest manifest, OutputStream out) throws IOException {
    try (JsonGenerator json = JSON.createGenerator(out)) {
      new ManifestWriter(manifest, json).write();
    }
  }

  private void write() throws IOException {
    json.writeStartObject();
    json.writeArrayFieldStart("index_columns");
    for (String column : manifest.indexColumns()) {
      json.writeString(column);
    }
    json.writeEndArray();
    writeEach("files", Partition::file);
    writeEach("sizes", Partition::rows);
    writeEach("lower_bounds", partition -> bound(partition.lower()));
    writeEach("upper_bounds", partition -> bound(partition.upper()));
    json.writeNumberField("max_partition_index", manifest.maxPartitionIndex());
    writeOwnFacts();
    json.writeEndObject();
    json.writeRaw('\n');
  }

  private @Nullable Key bound(@Nullable Key known) {
    return manifest.indexColumns().isEmpty() ? Key.of() : known;
  }

  private void writeEach(String name, Function<Partition, @Nullable Object> fact)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (Partition partition : manifest.partitions()) {
      BoundJson.write(fact.apply(partition), json);
    }
    json.writeEndArray();
  }

  private void writeOwnFacts() throws IOException {
    json.writeObjectFieldStart("inlay");
    json.writeNumberField("version", manifest.formatVersion());
    if (manifest.schema().isPresent()) {
      Schema schema = manifest.schema().get();
      Schema plain = ColumnNotes.readableByAllReleases(schema);
      json.writeStringField("schema", plain.toString());
      if (!plain.equals(schema)) {
        json.writeStringField("full_schema", schema.toString());
      }
    }
    json.writeNumberField("min_partition_index", manifest.minPartitionIndex());
    if (!manifest.appendIds().isEmpty()) {
      json.writeFieldName("appends");
      json.writeArray(manifest.appendIds().toArray(String[]::new), 0, manifest.appendIds().size());
    }
    if (!manifest.partitionColumns().isEmpty()) {
      json.writeFieldName("partition_by");
      json.writeArray(
          manifest.partitionColumns().toArray(String[]::new),
          0,
          manifest.partitionColumns().size());
    }
    writeLimit("rows_per_partition", manifest.rowsPerPartition());
    writeLimit("bytes_per_partition", manifest.bytesPerPartition());
    if (manifest.loadRecord().isPresent()) {
      json.writeStringField("loaded", manifest.loadRecord().get());
    }
    json.writeObjectFieldStart("files");
    for (Partition partition : manifest.partitions()) {
      json.writeObjectFieldStart(partition.file());
      json.writeBooleanField("sorted", partition.sorted());
      writeIfKnown("bytes", partition.bytes());
      writeIfKnown("crc32c", partition.crc32c());
      if (manifest.outdatedFiles().contains(partition.file())) {
        json.writeBooleanField("outdated", true);
      }
      json.writeEndObject();
    }
    json.writeEndObject();
    json.writeEndObject();
  }

  private void writeLimit(String name, long limit) throws IOException {
    writeIfKnown(name, limit == Long.MAX_VALUE ? null : limit);
  }

  private void writeIfKnown(String name, @Nullable Long value) throws IOException {
    if (value != null) {
      json.writeNumberField(name, value.longValue());
    }
  }
}
