package dev.inlay.input.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.index.Inclusive;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.input.Input;
import dev.inlay.input.InputTesting;
import dev.inlay.input.TupleReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.GeometryType;
import org.apache.parquet.format.IEEE754TotalOrder;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Files whose statistics lie, or that are damaged. */
public class ParquetTrustTest {
  private static final String DECIMAL = "optional fixed_len_byte_array(1) k (DECIMAL(2,0));";
  private static final String TEXT = "optional binary k (STRING);";
  private static final String UNSIGNED = "optional int32 k (UINT_32);";
  private static final BiConsumer<FileMetaData, Statistics> AS_IS = (footer, statistics) -> {};

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  private Path write(String fields, int rows, ObjIntConsumer<Group> fill) throws IOException {
    return ParquetJavaFiles.write(
        temporary.getRoot(),
        fields,
        writer -> writer.withPageWriteChecksumEnabled(false),
        rows,
        fill);
  }

  private static java.nio.file.Path local(Path file) {
    return new File(file.toUri()).toPath();
  }

  private static int footerStart(byte[] file) {
    return file.length
        - 8
        - ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
  }

  private static FileMetaData footer(byte[] file) throws IOException {
    return Util.readFileMetaData(new ByteArrayInputStream(file, footerStart(file), file.length));
  }

  private static ColumnChunk chunk(FileMetaData footer) {
    return footer.row_groups.get(0).columns.get(0);
  }

  /**
   * Whether a range finds the one row of a file whose statistics, of the row group and of the page,
   * claim another value. It does only if neither is trusted.
   */
  private boolean distrusts(
      String field,
      Consumer<Group> fill,
      byte[] claimed,
      BiConsumer<FileMetaData, Statistics> change)
      throws IOException {
    Path file = write(field, 1, (row, i) -> fill.accept(row));
    Key key = Key.from(InputTesting.loop(Input.of(file)).get(0), new int[] {0});
    byte[] bytes = Files.readAllBytes(local(file));
    FileMetaData footer = footer(bytes);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(bytes, 0, footerStart(bytes));
    Statistics statistics =
        new Statistics()
            .setMin_value(claimed)
            .setMax_value(claimed)
            .setMin(claimed)
            .setMax(claimed)
            .setNull_count(0);
    chunk(footer).meta_data.setStatistics(statistics);
    chunk(footer).setColumn_index_offset(out.size());
    List<ByteBuffer> bounds = List.of(ByteBuffer.wrap(claimed));
    Util.writeColumnIndex(
        new ColumnIndex(
                List.of(false), bounds, bounds, org.apache.parquet.format.BoundaryOrder.UNORDERED)
            .setNull_counts(List.of(0L)),
        out);
    chunk(footer).setColumn_index_length(out.size() - footerStart(bytes));
    change.accept(footer, statistics);
    int start = out.size();
    Util.writeFileMetaData(footer, out);
    out.write(ByteBuffer.allocate(4).putInt(Integer.reverseBytes(out.size() - start)).array());
    out.write(bytes, bytes.length - 4, 4);
    Files.write(local(file), out.toByteArray());
    return InputTesting.loop(
                Input.builder(file)
                    .range(List.of("k"), new KeyRange(key, key, Inclusive.BOTH))
                    .build())
            .size()
        == 1;
  }

  private boolean distrustsBytes(String field, BiConsumer<FileMetaData, Statistics> change)
      throws IOException {
    return distrusts(
        field, row -> row.append("k", Binary.fromString("A")), new byte[] {'B'}, change);
  }

  private boolean distrustsNine(
      String field, int claimed, BiConsumer<FileMetaData, Statistics> change) throws IOException {
    return distrusts(
        field,
        row -> row.append("k", 9),
        ByteBuffer.allocate(4).putInt(Integer.reverseBytes(claimed)).array(),
        change);
  }

  private static BiConsumer<FileMetaData, Statistics> by(String writer) {
    return (footer, statistics) -> footer.setCreated_by(writer);
  }

  @Test
  public void writersWithKnownFaultsAreNotTrustedAndTheirSuccessorsAre() throws IOException {
    assertThat(distrustsBytes(DECIMAL, by("parquet-cpp version 1.5.1-SNAPSHOT"))).isTrue();
    assertThat(distrustsBytes(DECIMAL, by("parquet-cpp-arrow version 4.0.0"))).isFalse();
    assertThat(distrustsBytes(TEXT, by("parquet-cpp-arrow version 10.0.1"))).isTrue();
    assertThat(distrustsBytes(TEXT, by("parquet-cpp-arrow version 11.0.0"))).isFalse();
    assertThat(distrustsBytes(TEXT, by("parquet-mr version 1.7.0 (build 1)"))).isTrue();
    assertThat(distrustsBytes(TEXT, by("parquet-mr"))).isTrue();
    assertThat(distrustsBytes(TEXT, by("parquet-mr version 1.10.0 (build 1)"))).isFalse();
    assertThat(distrustsNine(UNSIGNED, 1, by("parquet-cpp version 1.2.0"))).isTrue();
    assertThat(distrustsNine(UNSIGNED, 1, by("parquet-cpp version 1.3.0"))).isFalse();
    assertThat(
            distrustsNine("optional int32 k (DECIMAL(2,0));", 1, by("parquet-cpp version 1.2.0")))
        .isFalse();
  }

  @Test
  public void withoutAKnownOrderOnlySignedIntegersArePruned() throws IOException {
    List<BiConsumer<FileMetaData, Statistics>> orders =
        List.of(
            (footer, statistics) -> footer.unsetColumn_orders(),
            (footer, statistics) ->
                footer.setColumn_orders(
                    List.of(ColumnOrder.IEEE_754_TOTAL_ORDER(new IEEE754TotalOrder()))));
    for (var order : orders) {
      assertThat(distrustsBytes(TEXT, order)).isTrue();
      assertThat(distrustsBytes(DECIMAL, order)).isTrue();
      assertThat(distrustsNine(UNSIGNED, 1, order)).isTrue();
      assertThat(distrustsNine("optional int32 k;", 1, order)).isFalse();
    }
    assertThat(
            distrustsBytes(
                "optional binary k;",
                (footer, statistics) ->
                    footer.schema.get(1).setLogicalType(LogicalType.GEOMETRY(new GeometryType()))))
        .isTrue();
    byte[] day = {0, 0, 0, 0, 0, 0, 0, 0, -116, 61, 37, 0};
    byte[] later = day.clone();
    later[8]++;
    assertThat(
            distrusts(
                "optional int96 k;",
                row -> row.append("k", Binary.fromConstantByteArray(day)),
                later,
                AS_IS))
        .isTrue();
  }

  @Test
  public void whatIsNoBoundPrunesNothing() throws IOException {
    assertThat(distrustsNine("optional int32 k (INT_8);", 300, AS_IS)).isTrue();
    assertThat(distrusts("optional int32 k;", row -> row.append("k", 9), new byte[] {1}, AS_IS))
        .isTrue();
    assertThat(distrusts(TEXT, row -> row.append("k", "é"), new byte[] {(byte) 0xC3}, AS_IS))
        .isTrue();
    assertThat(
            distrustsNine(
                "optional int32 k;", 9, (footer, statistics) -> statistics.setNull_count(1)))
        .isTrue();
    assertThat(
            distrustsBytes(
                "optional binary k (DECIMAL(9,0));",
                (footer, statistics) -> {
                  statistics.setIs_max_value_exact(false);
                  chunk(footer).unsetColumn_index_offset();
                }))
        .isTrue();
  }

  @Test
  public void nanAndTheOtherZeroAreFound() throws IOException {
    double[][] heldAndClaimed = {{1, Double.NaN}, {Double.NaN, 1}, {-0.0, 0.0}, {0.0, -0.0}};
    for (double[] pair : heldAndClaimed) {
      byte[] claimed =
          ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putDouble(pair[1]).array();
      assertThat(distrusts("optional double k;", row -> row.append("k", pair[0]), claimed, AS_IS))
          .isTrue();
    }
  }

  @Test
  public void aLevelOutOfRangeIsRefused() throws IOException {
    assertLevelRefused("optional int32 k;", row -> row.append("k", 1), 3, "out of range");
    assertLevelRefused(
        "optional group g { optional int32 k; }",
        row -> row.addGroup("g").append("k", 1),
        3,
        "\"g.k\" has the level 3, where its highest is 2");
    Consumer<Group> nested = row -> row.addGroup("g").append("k", 1);
    assertLevelRefused("repeated group g { repeated int32 k; }", nested, 3, "has the level 3");
    assertLevelRefused("repeated group g { repeated int32 k; }", nested, 1, "middle of a row");
  }

  /** Changes the run of levels that a page starts with, after its length and its count. */
  private void assertLevelRefused(String field, Consumer<Group> fill, int level, String message)
      throws IOException {
    Path file = write(field, 20, (row, i) -> fill.accept(row));
    byte[] bytes = Files.readAllBytes(local(file));
    var page =
        new ByteArrayInputStream(
            bytes, (int) chunk(footer(bytes)).meta_data.data_page_offset, bytes.length);
    Util.readPageHeader(page);
    bytes[bytes.length - page.available() + 5] = (byte) level;
    Files.write(local(file), bytes);
    assertThatThrownBy(() -> InputTesting.loop(Input.of(file)))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll(file.getName(), message);
  }

  @Test
  public void anyDamagedByteGivesRowsOrAMessageThatNamesTheFile() throws IOException {
    Path file =
        write(
            "required int64 k (TIMESTAMP(MILLIS,true)); optional fixed_len_byte_array(1) d (DECIMAL(2,0)); repeated binary s (STRING);",
            3,
            (row, i) ->
                row.append("k", (long) i).append("d", Binary.fromString("A")).append("s", "x"));
    byte[] good = Files.readAllBytes(local(file));
    Input input = Input.builder(file).range(List.of("d"), KeyRange.of(Key.of(0), null)).build();
    Configuration conf = new Configuration(false);
    Set<String> unclear = new TreeSet<>();
    for (int at = 0; at < good.length; at++) {
      for (int value : new int[] {0, good[at] ^ 1, good[at] ^ 4, good[at] + 16}) {
        byte[] damaged = good.clone();
        damaged[at] = (byte) value;
        Files.write(local(file), damaged);
        try (TupleReader rows = input.open(conf)) {
          for (int row = 0; rows.next() != null; row++) {
            assertThat(row).isLessThan(1000);
          }
        } catch (UsageException columnChanged) {
          continue;
        } catch (IOException e) {
          if (!e.getMessage().contains(file.getName())
              || e.getMessage().matches("(?s).*(Exception|null|org\\.apache).*")) {
            unclear.add(e.getMessage());
          }
        }
      }
    }
    assertThat(unclear).isEmpty();
  }
}
