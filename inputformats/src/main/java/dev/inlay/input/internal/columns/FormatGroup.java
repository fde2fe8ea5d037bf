package dev.inlay.input.internal.columns;

import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.tuple.Schema;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * What is settled about all of an input's files in one format.
 *
 * @param format the format's class name
 * @param firstFile for messages
 * @param columns the chosen columns, with the types that hold every file's values
 * @param stated the schema that each of the files states, if that is known to be the same
 * @param options what the format is given
 */
public record FormatGroup(
    String format, String firstFile, Schema columns, @Nullable Schema stated, ReadOptions options) {
  public static FormatGroup inferred(
      Format format, InputFile first, InferringFormat.Inference inference) {
    return new FormatGroup(
        format.getClass().getName(),
        first.toString(),
        inference.schema(),
        null,
        inference.options());
  }

  public FormatGroup withOptions(ReadOptions changed) {
    return new FormatGroup(format, firstFile, columns, stated, changed);
  }

  public static FormatGroup read(DataInput in, Configuration conf) throws IOException {
    return new FormatGroup(
        Text.readString(in),
        Text.readString(in),
        Schema.parse(Text.readString(in)),
        in.readBoolean() ? Schema.parse(Text.readString(in)) : null,
        readOptions(in, conf));
  }

  public void write(DataOutput out) throws IOException {
    Text.writeString(out, format);
    Text.writeString(out, firstFile);
    Text.writeString(out, columns.toString());
    out.writeBoolean(stated != null);
    if (stated != null) {
      Text.writeString(out, stated.toString());
    }
    writeOptions(options, out);
  }

  public static ReadOptions readOptions(DataInput in, Configuration conf) throws IOException {
    return readMap(in, conf).withNotes(readMap(in, conf));
  }

  private static ReadOptions readMap(DataInput in, Configuration conf) throws IOException {
    Map<String, String> stored = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      stored.put(Text.readString(in), Text.readString(in));
    }
    return ReadOptions.of(conf, stored);
  }

  public static void writeOptions(ReadOptions options, DataOutput out) throws IOException {
    writeMap(options, out);
    writeMap(options.notes(), out);
  }

  private static void writeMap(ReadOptions options, DataOutput out) throws IOException {
    out.writeInt(options.stored().size());
    for (Map.Entry<String, String> option : options.stored().entrySet()) {
      Text.writeString(out, option.getKey());
      Text.writeString(out, option.getValue());
    }
  }
}
