package dev.inlay.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.inlay.index.Key;
import dev.inlay.internal.value.ValueText;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints {@link Info} for programs. What is not known is null. */
final class InfoJson {
  private final JsonGenerator json;

  private InfoJson(JsonGenerator json) {
    this.json = json;
  }

  static void print(Info info, Console console) throws IOException {
    try (JsonGenerator json = ValueText.jsonGenerator(console.out()).useDefaultPrettyPrinter()) {
      new InfoJson(json).write(info);
      json.writeRaw('\n');
    }
  }

  private void write(Info info) throws IOException {
    json.writeStartObject();
    json.writeStringField("path", info.path());
    json.writeStringField("format", info.format());
    json.writeNumberField("files", info.files().size());
    json.writeNumberField("bytes", info.bytes());
    json.writeObjectField("rows", info.rows());
    json.writeNumberField("rejects", info.rejects());
    json.writeObjectFieldStart("details");
    for (Map.Entry<String, String> detail : info.details().entrySet()) {
      json.writeStringField(detail.getKey(), detail.getValue());
    }
    json.writeEndObject();
    json.writeStringField("schema", info.schema().toString());
    writeColumns(info.schema());
    Manifest dataset = info.dataset();
    if (dataset != null) {
      writeDataset(dataset, info.bytesByName());
    }
    CatalogInfo catalog = info.catalog();
    if (catalog != null) {
      catalog.writePixels(json);
    }
    json.writeEndObject();
  }

  private void writeColumns(Schema schema) throws IOException {
    json.writeArrayFieldStart("columns");
    for (Column column : schema.columns()) {
      json.writeStartObject();
      json.writeStringField("name", column.name());
      json.writeStringField("type", column.type().toString());
      json.writeBooleanField("nullable", column.nullable());
      json.writeStringField("unit", column.unit().isEmpty() ? null : column.unit());
      json.writeStringField(
          "description", column.description().isEmpty() ? null : column.description());
      if (!column.ucd().isEmpty()) {
        json.writeStringField("ucd", column.ucd());
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void writeDataset(Manifest dataset, Map<String, Long> sizes) throws IOException {
    writeValues("index", dataset.indexColumns());
    writeValues("partition_by", dataset.partitionColumns());
    json.writeBooleanField("sorted", dataset.isSorted());
    json.writeArrayFieldStart("partitions");
    for (Partition partition : dataset.partitions()) {
      json.writeStartObject();
      json.writeStringField("file", partition.file());
      json.writeObjectField("rows", partition.rows());
      json.writeObjectField("bytes", sizes.get(partition.file()));
      writeBound("lower", partition.lower());
      writeBound("upper", partition.upper());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void writeBound(String name, @Nullable Key bound) throws IOException {
    if (bound == null) {
      json.writeNullField(name);
    } else {
      writeValues(name, bound.values());
    }
  }

  private void writeValues(String name, List<?> values) throws IOException {
    json.writeArrayFieldStart(name);
    for (Object value : values) {
      boolean isJson = value == null || value instanceof Number || value instanceof Boolean;
      json.writeObject(isJson ? value : ValueText.ofScalar(value));
    }
    json.writeEndArray();
  }
}
