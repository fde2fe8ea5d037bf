package dev.inlay.input.orc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.input.InputTesting;
import dev.inlay.input.fits.FormatReading;
import dev.inlay.input.orc.internal.OrcFormat;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class OrcReadingTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  /** A stripe for every hundred rows. */
  private File write(
      String type, CompressionKind codec, int rows, ObjIntConsumer<ColumnVector[]> filler)
      throws IOException {
    File file = new File(folder.newFolder(), "a.orc");
    TypeDescription schema = TypeDescription.fromString(type);
    try (Writer writer =
        OrcFile.createWriter(
            InputTesting.path(file),
            OrcFile.writerOptions(InputTesting.conf())
                .setSchema(schema)
                .compress(codec)
                .useUTCTimestamp(true))) {
      for (int n = 0; n < rows; n++) {
        VectorizedRowBatch batch = schema.createRowBatch(2);
        batch.reset();
        filler.accept(batch.cols, n);
        batch.size = 1;
        writer.addRowBatch(batch);
        if (n % 100 == 99) {
          writer.writeIntermediateFooter();
        }
      }
    }
    return file;
  }

  private File sample(CompressionKind codec) throws IOException {
    return write(
        "struct<n:int,s:varchar(9),d:decimal(20,2),t:timestamp,l:array<bigint>>",
        codec,
        350,
        (columns, n) -> {
          ((LongColumnVector) columns[0]).vector[0] = n;
          ((BytesColumnVector) columns[1]).setVal(0, ("é" + n).getBytes(UTF_8));
          ((DecimalColumnVector) columns[2]).set(0, HiveDecimal.create(n + ".5"));
          ((TimestampColumnVector) columns[3]).set(0, new java.sql.Timestamp(1500));
          ListColumnVector list = (ListColumnVector) columns[4];
          list.offsets[0] = 0;
          list.lengths[0] = n % 2;
          list.childCount = n % 2;
          ((LongColumnVector) list.child).vector[0] = -n;
        });
  }

  @Test
  public void everyStripeBelongsToOnePart() throws IOException {
    List<String> expected =
        IntStream.range(0, 350)
            .mapToObj(
                n ->
                    "%d|é%d|%d.50|1970-01-01T00:00:01.5|[%s]"
                        .formatted(n, n, n, n % 2 == 0 ? "" : -n))
            .toList();
    for (CompressionKind codec : CompressionKind.values()) {
      FormatReading file = FormatReading.of(new OrcFormat(), sample(codec));
      assertThat(file.schema())
          .hasToString("n:int,s:string,d:decimal(20,2),t:timestamp,l:list<long>");
      assertThat(file.rows()).isEqualTo(expected);
      assertThat(file.rowsInParts(211)).isEqualTo(expected);
      assertThat(file.rows("l", "n")).hasSize(350).endsWith("[-349]|349");
    }
  }

  @Test
  public void nanosecondsAreKeptOrRefused() throws IOException {
    for (int firstFine : new int[] {0, 200}) {
      FormatReading file =
          FormatReading.of(
              new OrcFormat(),
              write(
                  "struct<t:timestamp>",
                  CompressionKind.NONE,
                  201,
                  (columns, n) -> {
                    ((TimestampColumnVector) columns[0]).time[0] = 0;
                    ((TimestampColumnVector) columns[0]).nanos[0] = n >= firstFine ? 1 : 0;
                  }));
      assertThat(file.rows())
          .last()
          .asString()
          .contains(
              firstFine == 0 ? ".000000001" : "row 201, field 1: Column \"t\" has nanoseconds");
      assertThat(file.with("types", "t:timestamp(ns)").rows())
          .endsWith("1970-01-01T00:00:00.000000001");
    }
  }

  @Test
  public void aHiveAcidFileIsRefusedByName() throws IOException {
    File file =
        write(
            "struct<operation:int,originalTransaction:bigint,bucket:int,rowId:bigint,currentTransaction:bigint,row:struct<a:int>>",
            CompressionKind.ZLIB,
            0,
            (columns, n) -> {});
    assertThatThrownBy(() -> FormatReading.of(new OrcFormat(), file).schema())
        .hasMessageContaining("Hive ACID");
  }

  @Test(timeout = 120_000)
  public void damageGivesRowsOrAClearError() throws IOException {
    byte[] whole = Files.readAllBytes(sample(CompressionKind.NONE).toPath());
    File file = folder.newFile("damaged.orc");
    Random random = new Random(6);
    int refused = 0;
    for (int run = 0; run < 400; run++) {
      byte[] content =
          run % 10 == 0 ? Arrays.copyOf(whole, 1 + random.nextInt(whole.length)) : whole.clone();
      content[
              content.length
                  - 1
                  - random.nextInt(Math.min(content.length, run % 2 == 0 ? 300 : 9999))] =
          (byte) random.nextInt();
      try {
        assertThat(FormatReading.of(new OrcFormat(), file, content).rows().size())
            .as("run %d", run)
            .isIn(100, 200, 300, 350);
      } catch (DataException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(40, 390);
  }

  @Test
  public void oldDatesOfTheCppWriterAreGregorianAndMayHaveNegativeNanoseconds() throws IOException {
    // Without a calendar of its own, the writer stores the days as they are given.
    File file =
        write(
            "struct<d:date,t:timestamp>",
            CompressionKind.NONE,
            1,
            (columns, n) -> {
              ((LongColumnVector) columns[0]).vector[0] = LocalDate.of(1, 1, 1).toEpochDay();
              ((TimestampColumnVector) columns[1]).time[0] = -10_000;
              ((TimestampColumnVector) columns[1]).nanos[0] = -500_000_000;
            });
    assertThat(FormatReading.of(new OrcFormat(), file).rows().get(0)).startsWith("0001-01-03|");
    byte[] bytes = Files.readAllBytes(file.toPath());
    int scriptStart = bytes.length - 1 - bytes[bytes.length - 1];
    OrcProto.PostScript script =
        OrcProto.PostScript.parseFrom(Arrays.copyOfRange(bytes, scriptStart, bytes.length - 1));
    int footerStart = scriptStart - (int) script.getFooterLength();
    byte[] footer =
        OrcProto.Footer.parseFrom(Arrays.copyOfRange(bytes, footerStart, scriptStart)).toBuilder()
            .clearCalendar()
            .setWriter(OrcFile.WriterImplementation.ORC_CPP.getId())
            .build()
            .toByteArray();
    byte[] newScript = script.toBuilder().setFooterLength(footer.length).build().toByteArray();
    File cpp = folder.newFile("cpp.orc");
    try (OutputStream out = Files.newOutputStream(cpp.toPath())) {
      out.write(bytes, 0, footerStart);
      out.write(footer);
      out.write(newScript);
      out.write(newScript.length);
    }
    assertThat(FormatReading.of(new OrcFormat(), cpp).rows())
        .containsExactly("0001-01-01|1969-12-31T23:59:49.5");
  }
}
