package dev.inlay.internal.table;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.inlay.error.DataException;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The input files that a table has loaded, as gzipped JSON Lines. It is only ever streamed, and a
 * commit that adds to it writes a new one.
 */
public final class LoadRecord {
  private static final JsonFactory JSON = new JsonFactory().setRootValueSeparator("");
  private static final int BUFFER_BYTES = 1 << 16;

  private LoadRecord() {}

  /** An input file as it was loaded. Its time of last change is in milliseconds. */
  public record Loaded(String path, long bytes, long modified) {}

  /** Takes each entry. */
  public interface Visitor {
    void visit(Loaded file) throws IOException;
  }

  /**
   * The files of one load, by path.
   *
   * @param earlier what the record had for any of those paths when the load was planned
   */
  public record Addition(Map<String, Loaded> files, Map<String, Loaded> earlier) {
    /**
     * Writes the current record with these files. False if another load has taken one meanwhile.
     */
    public boolean write(Store store, @Nullable Path current, Path target) throws IOException {
      Map<String, Loaded> found = new HashMap<>();
      try (OutputStream out = store.create(target);
          JsonGenerator json = JSON.createGenerator(new GZIPOutputStream(out, BUFFER_BYTES))) {
        if (current != null) {
          forEach(
              store,
              current,
              old -> {
                if (files.containsKey(old.path())) {
                  found.put(old.path(), old);
                } else {
                  writeLine(old, json);
                }
              });
        }
        for (Loaded file : files.values()) {
          writeLine(file, json);
        }
      }
      store.sync(target);
      return found.equals(earlier);
    }
  }

  private static void writeLine(Loaded file, JsonGenerator json) throws IOException {
    json.writeStartArray();
    json.writeString(file.path());
    json.writeNumber(file.bytes());
    json.writeNumber(file.modified());
    json.writeEndArray();
    json.writeRaw('\n');
  }

  /** Gives every entry, oldest first. */
  public static void forEach(Store store, Path record, Visitor visitor) throws IOException {
    try (InputStream in = store.fileSystem().open(record);
        JsonParser json = JSON.createParser(new GZIPInputStream(in, BUFFER_BYTES))) {
      while (json.nextToken() != null) {
        String path = json.nextTextValue();
        long bytes = json.nextLongValue(-1);
        long modified = json.nextLongValue(0);
        if (path == null || bytes < 0 || json.nextToken() != JsonToken.END_ARRAY) {
          throw new JsonParseException(json, "A line is not a path, a size and a time");
        }
        visitor.visit(new Loaded(path, bytes, modified));
      }
    } catch (JsonProcessingException | ZipException | EOFException | FileNotFoundException e) {
      throw new DataException(
          "The record of loaded files, %s, is missing or damaged.".formatted(PathText.of(record)),
          e);
    }
  }
}
