package dev.inlay.input.internal.rejects;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.inlay.internal.conf.Wording;
import dev.inlay.internal.fs.PendingFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Writes a reject file: one JSON object a line. */
public final class RejectWriter implements Closeable {
  private static final JsonFactory JSON = new JsonFactory();

  private final PendingFile file;
  private final JsonGenerator json;
  private final Wording wording;

  public RejectWriter(Path path, Configuration conf) throws IOException {
    wording = Wording.load(conf);
    file = new PendingFile(path, conf);
    json = JSON.createGenerator((OutputStream) file.out());
    json.setRootValueSeparator(new SerializedString(""));
  }

  public void write(Reject reject) throws IOException {
    json.writeStartObject();
    json.writeStringField("file", reject.file());
    json.writeNumberField("record", reject.record());
    json.writeNumberField("field", reject.field());
    json.writeStringField("raw", reject.raw());
    json.writeStringField("message", wording.apply(reject.message()));
    json.writeFieldName("offset");
    if (reject.offset() < 0) {
      json.writeNull();
    } else {
      json.writeNumber(reject.offset());
    }
    if (!reject.bytes().isEmpty()) {
      json.writeStringField("bytes", reject.bytes());
      if (reject.head() != null) {
        json.writeStringField("head", reject.head());
      }
    }
    json.writeEndObject();
    json.writeRaw('\n');
  }

  public void publish() throws IOException {
    json.flush();
    file.publish();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
