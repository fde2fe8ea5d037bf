package dev.inlay.input.avro.internal;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.internal.reader.FirstBytes;
import dev.inlay.input.internal.reader.SchemaLanguage;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.spi.Splitting;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Avro's object container files. */
public final class AvroFormat implements Format, SchemaLanguage {
  @Override
  public Schema parseSchema(String text) throws IOException {
    return AvroTypes.toSchema(text);
  }

  /** A file's schema as it is written, as Avro parses it, and as columns. */
  record Layout(String json, org.apache.avro.Schema avro, Schema schema) {}

  /** The files and parts of one input mostly share their schema. */
  private volatile @Nullable Layout latest;

  @Override
  public String name() {
    return "avro";
  }

  @Override
  public boolean recognises(byte[] firstBytes) {
    return FirstBytes.match(firstBytes, "Obj\\x01.*?avro\\.");
  }

  @Override
  public List<Option<?>> options() {
    return List.of(SharedOptions.MAX_RECORD_SIZE);
  }

  @Override
  public Schema schema(InputFile file, ReadOptions options) throws IOException {
    try (Container container = new Container(file, options.configuration())) {
      return layout(container).schema();
    }
  }

  @Override
  public Splitting splitting(InputFile file, ReadOptions options) throws IOException {
    try (Container container = new Container(file, options.configuration())) {
      return container.seekable() ? Splitting.BLOCKS : Splitting.NONE;
    }
  }

  @Override
  public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
    Container container = new Container(part.file(), options.configuration());
    try {
      return new BlockReader(
          container, part, layout(container), columns, options.get(SharedOptions.MAX_RECORD_SIZE));
    } catch (IOException | RuntimeException e) {
      container.close();
      throw e;
    }
  }

  @Override
  public Map<String, String> describe(InputFile file, ReadOptions options) throws IOException {
    try (Container container = new Container(file, options.configuration())) {
      return Map.of("codec", container.codec().toString());
    }
  }

  private Layout layout(Container container) throws DataException {
    Layout layout = latest;
    if (layout == null || !layout.json().equals(container.schemaJson())) {
      try {
        org.apache.avro.Schema avro = AvroTypes.parse(container.schemaJson());
        layout = new Layout(container.schemaJson(), avro, AvroTypes.toSchema(avro));
      } catch (UsageException e) {
        // The schema came with the data, so the call was not wrong.
        throw new DataException(String.valueOf(e.getMessage()), e);
      }
      latest = layout;
    }
    return layout;
  }
}
