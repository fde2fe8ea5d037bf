package dev.inlay.interop.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.inlay.internal.value.JsonRows;
import dev.inlay.internal.value.ValueText;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;

/** An object a line. What stands before a tab is only a key to sort by. */
final class JsonCodec implements LineCodec {
  private final DataOutputBuffer written = new DataOutputBuffer();
  private final JsonGenerator json;
  private final JsonRows rows;

  JsonCodec(Schema schema) throws IOException {
    json = ValueText.jsonGenerator(written).setRootValueSeparator(null);
    rows = new JsonRows(schema);
  }

  @Override
  public void write(Tuple row, Text line) throws IOException {
    written.reset();
    ValueText.writeJson(row, json);
    json.flush();
    line.set(written.getData(), 0, written.getLength());
  }

  @Override
  public void read(Text key, Text value, Tuple row) throws IOException {
    Text object = value.getLength() > 0 ? value : key;
    rows.read(object.getBytes(), object.getLength(), row);
  }
}
