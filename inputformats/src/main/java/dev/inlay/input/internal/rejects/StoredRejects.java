package dev.inlay.input.internal.rejects;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.inlay.error.DataException;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.table.dataset.PartNames;
import dev.inlay.internal.text.PathText;
import dev.inlay.manifest.Manifest;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The bad records that a table keeps. */
public final class StoredRejects {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private final Store store;
  private final List<Entry> files;

  /** Takes each record, with what tells the write that rejected it from others. */
  public interface Visitor {
    void visit(Reject reject, long write) throws IOException;
  }

  private StoredRejects(Store store, List<Entry> files) {
    this.store = store;
    this.files = files;
  }

  /** Those in a table's folder. The files of a commit that has not landed do not count. */
  public static StoredRejects in(Path table, Configuration conf) throws IOException {
    Store store = Store.of(table, conf);
    Path folder = Store.child(Store.qualify(table, conf), TableLayout.REJECTS);
    Entry found = store.find(table);
    if (found == null || !found.isFolder() || !store.exists(folder)) {
      return new StoredRejects(store, List.of());
    }
    Manifest manifest =
        Manifest.existsIn(store.fileSystem(), table)
            ? Manifest.read(store.fileSystem(), table)
            : null;
    return new StoredRejects(
        store,
        store.entries(
            folder,
            name -> {
              long number = PartNames.number(name);
              return Target.isOwnReject(name)
                  && (manifest == null
                      || number < 0
                      || (number >= manifest.minPartitionIndex()
                          && number <= manifest.maxPartitionIndex()));
            }));
  }

  public int fileCount() {
    return files.size();
  }

  public long count() throws IOException {
    long[] count = {0};
    forEach((reject, write) -> count[0]++);
    return count[0];
  }

  /** In the order of the writes, and within one in input order. */
  public void forEach(Visitor visitor) throws IOException {
    for (Entry file : files) {
      try (JsonParser json =
          JSON.createParser((InputStream) store.fileSystem().open(file.path()))) {
        while (json.nextToken() == JsonToken.START_OBJECT) {
          visitor.visit(read(json), PartNames.number(file.name()));
        }
      } catch (JsonProcessingException e) {
        throw new DataException(
            "%s is damaged: %s".formatted(PathText.of(file.path()), e.getOriginalMessage()), e);
      }
    }
  }

  private static Reject read(JsonParser json) throws IOException {
    Map<String, String> texts = new HashMap<>();
    Map<String, Long> numbers = new HashMap<>();
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      if (json.nextToken() == JsonToken.VALUE_STRING) {
        texts.put(name, json.getText());
      } else {
        numbers.put(name, json.getValueAsLong(-1));
        json.skipChildren();
      }
    }
    return new Reject(
        texts.getOrDefault("file", ""),
        numbers.getOrDefault("record", 0L),
        numbers.getOrDefault("field", 0L).intValue(),
        texts.getOrDefault("raw", ""),
        texts.getOrDefault("message", ""),
        numbers.getOrDefault("offset", -1L),
        texts.getOrDefault("bytes", ""),
        texts.get("head"));
  }
}
