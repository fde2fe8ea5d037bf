package dev.inlay.dataset;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.inlay.index.Key;
import dev.inlay.input.Input;
import dev.inlay.job.ImportJob;
import dev.inlay.job.WriteOptions;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.output.WriteMode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.Type;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.Rule;
import org.junit.Test;

/** What padawan and polars need of the files that Inlay writes. */
public class PadawanTest {
  private static final WriteOptions APPEND = WriteOptions.defaults().withMode(WriteMode.APPEND);

  @Rule public final Workbench bench = new Workbench();

  @Test
  public void nanBeginsAFileOfItsOwn() throws IOException {
    Path sorted = bench.fresh();
    ImportJob.of(
            Input.of(bench.text("a.csv", "x\nNaN\n2.5\nNaN\n1.5\n")),
            sorted,
            WriteOptions.defaults().withIndex(List.of("x")))
        .run(bench.conf);
    Path asGiven = bench.fresh();
    bench.memory("x:double", 1.5, 2.5, Double.NaN, Double.NaN).write(asGiven);
    for (Path folder : List.of(sorted, asGiven)) {
      assertThat(files(folder))
          .extracting(Partition::lower)
          .containsExactly(Key.of(1.5), Key.of(Double.NaN));
      assertThat(files(folder))
          .extracting(Partition::upper)
          .containsExactly(Key.of(2.5), Key.of(Double.NaN));
    }
  }

  @Test
  public void anAppendRepeatsTheArrowTypesAndACopyOfItDoesNot() throws IOException {
    String note = arrowSchema(Type.LargeUtf8, 0);
    Path folder = foreign(note);
    ImportJob.of(Input.of(bench.text("a.csv", "s\na\n")), folder, APPEND).run(bench.conf);
    Path own = bench.fresh();
    bench.memory("s:string", "b").write(own);
    bench.open(own).save(folder, APPEND);
    assertThat(contents(folder)).hasSize(2).allMatch(file -> file.contains(note));

    Path copy = bench.fresh();
    bench.open(folder).write(copy);
    assertThat(contents(copy)).hasSize(2).noneMatch(file -> file.contains(note));
  }

  @Test
  public void anArrowTypeThatInlayCannotWriteIsRefused() throws IOException {
    var cases =
        Map.of(
            "Categorical",
            arrowSchema(Type.Utf8, 32),
            "Array of a fixed length",
            arrowSchema(Type.FixedSizeList, 0));
    for (var each : cases.entrySet()) {
      Path folder = foreign(each.getValue());
      assertThatThrownBy(() -> bench.memory("s:string", "b").save(folder, APPEND))
          .hasMessageContainingAll("column \"s\"", each.getKey());
      assertThat(files(folder)).isEmpty();
    }
  }

  private List<Partition> files(Path folder) throws IOException {
    return Manifest.read(folder.getFileSystem(bench.conf), folder).partitions();
  }

  private List<String> contents(Path folder) throws IOException {
    List<String> contents = new ArrayList<>();
    for (Partition file : files(folder)) {
      contents.add(Files.readString(Workbench.file(folder, file.file()).toPath(), ISO_8859_1));
    }
    return contents;
  }

  /** An empty dataset of the text column s, as padawan leaves one. */
  private Path foreign(String arrowSchema) throws IOException {
    Path folder = bench.fresh();
    var manifest = Workbench.file(folder, Manifest.FILE).toPath();
    Files.createDirectories(manifest.getParent());
    Files.writeString(
        manifest,
        """
        {"index_columns": ["s"], "files": [], "sizes": [], "lower_bounds": [], "upper_bounds": [],
         "max_partition_index": -1}
        """);
    ExampleParquetWriter.builder(new LocalOutputFile(manifest.resolveSibling(Manifest.SCHEMA_FILE)))
        .withConf(bench.conf)
        .withType(MessageTypeParser.parseMessageType("message m { optional binary s (STRING); }"))
        .withExtraMetaData(Map.of("ARROW:schema", arrowSchema))
        .build()
        .close();
    return folder;
  }

  private static String arrowSchema(byte type, int codeBits) {
    FlatBufferBuilder out = new FlatBufferBuilder();
    int name = out.createString("s");
    int codes =
        codeBits == 0
            ? 0
            : DictionaryEncoding.createDictionaryEncoding(
                out, 0, Int.createInt(out, codeBits, false), false, (short) 0);
    out.startTable(0);
    int field = Field.createField(out, name, true, type, out.endTable(), codes, 0, 0);
    int fields = Field.createChildrenVector(out, new int[] {field});
    int header = org.apache.arrow.flatbuf.Schema.createSchema(out, (short) 0, fields, 0, 0);
    out.finish(Message.createMessage(out, (short) 4, MessageHeader.Schema, header, 0, 0));
    byte[] message = out.sizedByteArray();
    return Base64.getEncoder()
        .encodeToString(
            ByteBuffer.allocate(8 + message.length)
                .putInt(-1)
                .putInt(Integer.reverseBytes(message.length))
                .put(message)
                .array());
  }
}
