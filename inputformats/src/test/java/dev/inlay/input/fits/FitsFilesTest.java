package dev.inlay.input.fits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import dev.inlay.input.fits.internal.FitsFormat;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.Splitting;
import dev.inlay.tuple.Type;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import nom.tam.fits.AsciiTable;
import nom.tam.fits.BasicHDU;
import nom.tam.fits.BinaryTable;
import nom.tam.fits.Fits;
import org.apache.hadoop.conf.Configuration;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class FitsFilesTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private FormatReading read(byte[] content) throws IOException {
    return FormatReading.of(new FitsFormat(), folder.newFile(), content);
  }

  private FormatReading readGzipped(byte[] archive) throws IOException {
    return FormatReading.of(new FitsFormat(), new File(folder.newFolder(), "a.fits.gz"), archive);
  }

  private byte[] written(BasicHDU<?> table) throws IOException {
    File file = folder.newFile();
    try (Fits fits = new Fits()) {
      fits.addHDU(table);
      fits.write(file);
    }
    return Files.readAllBytes(file.toPath());
  }

  private static String list(int[] values) {
    return Arrays.toString(values).replace(" ", "");
  }

  private byte[] randomTable(int rows, int longestArray, List<String> expected) throws IOException {
    Random random = new Random(rows);
    long[] longs = random.longs(rows).toArray();
    int[] ints = random.ints(rows).toArray();
    double[] doubles = random.doubles(rows, 1, 9).toArray();
    short[] shorts = new short[rows];
    float[] floats = new float[rows];
    boolean[] flags = new boolean[rows];
    String[] names = new String[rows];
    int[][][] grids = new int[rows][2][];
    int[][] first = new int[rows][];
    int[][] second = new int[rows][];
    for (int i = 0; i < rows; i++) {
      shorts[i] = (short) random.nextInt();
      floats[i] = random.nextInt(1000) / 8f;
      flags[i] = random.nextBoolean();
      names[i] = "star " + random.nextInt(5000);
      Arrays.setAll(grids[i], unused -> random.ints(3).toArray());
      first[i] = random.ints(random.nextInt(longestArray)).toArray();
      second[i] = random.ints(i % 4).toArray();
      expected.add(
          "%s|%s|%s|%s|%s|%s|%s|[%s,%s]|%s|%s"
              .formatted(
                  longs[i],
                  ints[i],
                  doubles[i],
                  shorts[i],
                  floats[i],
                  flags[i],
                  names[i],
                  list(grids[i][0]),
                  list(grids[i][1]),
                  list(first[i]),
                  list(second[i])));
    }
    Object[] columns = {longs, ints, doubles, shorts, floats, flags, names, grids, first, second};
    return written(BinaryTable.fromColumnMajor(columns).toHDU());
  }

  @Test
  public void aBinaryTableReadsTheSameAtEverySplitSize() throws IOException {
    List<String> expected = new ArrayList<>();
    FormatReading file = read(randomTable(40, 5, expected));
    assertThat(file.format().splitting(file.file(), file.options())).isEqualTo(Splitting.ROWS);
    for (int size : new int[] {1, 7, 75, 76, 77, 2880, 100_000}) {
      assertThat(file.rowsInParts(size)).isEqualTo(expected);
    }
  }

  @Test
  public void aHeapLargerThanTheCacheReadsPlainAndCompressed() throws IOException {
    List<String> expected = new ArrayList<>();
    byte[] content = randomTable(2500, 520, expected);
    assertThat(read(content).rowsInParts(150_000)).isEqualTo(expected);
    FormatReading gzipped = readGzipped(FormatReading.gzip(content));
    assertThat(gzipped.format().splitting(gzipped.file(), gzipped.options()))
        .isEqualTo(Splitting.NONE);
    assertThat(gzipped.rows()).isEqualTo(expected);
  }

  @Test
  public void aFileThatCannotSeekIsReadWhole() throws IOException {
    List<String> expected = new ArrayList<>();
    FormatReading file = UnseekableFileSystem.around(read(randomTable(300, 99, expected)));
    assertThat(file.format().splitting(file.file(), file.options())).isEqualTo(Splitting.NONE);
    assertThat(file.rows()).isEqualTo(expected);
  }

  @Test
  public void anAsciiTableReadsTheSameAtEverySplitSize() throws IOException {
    Object[] columns = {new long[] {1, -2}, new double[] {0.25, -1500}, new String[] {"a b", "c"}};
    FormatReading file = read(written(AsciiTable.fromColumnMajor(columns).toHDU()));
    for (int size : new int[] {3, 50, 10_000}) {
      assertThat(file.rowsInParts(size)).containsExactly("1|0.25|a b", "-2|-1500.0|c");
    }
  }

  @Test
  public void rowsPastFourGibibytesAreReadWithoutTheirWideColumn() throws IOException {
    long width = 3L << 30;
    String cards = "TFORM1='K';TFORM2='" + (width - 10) + "B';TFORM3='I'";
    byte[] headers = FitsBytes.withEmptyPrimary().table("BINTABLE", width, 3, 0, cards).toArray();
    File sparse = folder.newFile();
    try (RandomAccessFile out = new RandomAccessFile(sparse, "rw")) {
      out.write(headers);
      for (int row = 1; row <= 3; row++) {
        out.writeLong(row);
        out.seek(headers.length + row * width - 2);
        out.writeShort(-row);
      }
    }
    FormatReading file = FormatReading.of(new FitsFormat(), sparse);
    assertThat(file.rowsInParts(1L << 30, "col3", "col1")).containsExactly("-1|1", "-2|2", "-3|3");
    assertThatThrownBy(file::rows).hasMessageContainingAll("col2", "InputBuilder.maxRecordSize()");
  }

  @Test
  public void anArrayOverTheSizeLimitIsABadRecord() throws IOException {
    FitsBytes fits = FitsBytes.withEmptyPrimary().table("BINTABLE", 8, 2, 9, "TFORM1='PB'");
    fits.hex("00000009 00000000 00000001 00000008 000000000000000007");
    List<String> rows = read(fits.toArray()).with("max-record-size", "64").rows();
    assertThat(rows.get(0)).contains("row 1", "InputBuilder.maxRecordSize()");
    assertThat(rows.get(1)).isEqualTo("[7]");
  }

  private FormatReading everyKindOfHdu() throws IOException {
    return read(
        new FitsBytes()
            .header("SIMPLE=T;BITPIX=16;NAXIS=2;NAXIS1=0;NAXIS2=999;GROUPS=T;PCOUNT=1;GCOUNT=2")
            .data(new byte[4000])
            .header("XTENSION='IMAGE';BITPIX=-32;NAXIS=2;NAXIS1=2;NAXIS2=3;EXTNAME='SCI'")
            .data(new byte[24])
            .table("BINTABLE", 1, 1, 0, "TFORM1='B';ZIMAGE=T")
            .hex("01")
            .table("BINTABLE", 1, 1, 0, "TFORM1='B'")
            .hex("02")
            .table("TABLE", 1, 1, 0, "TFORM1='I1';TBCOL1=1;EXTNAME='Events'")
            .text("3")
            .table("BINTABLE", 1, 1, 0, "TFORM1='B';ZTABLE=T")
            .hex("04")
            .toArray());
  }

  @Test
  public void theTableIsTheFirstOrChosenByNumberOrName() throws IOException {
    FormatReading file = everyKindOfHdu();
    assertThat(file.rows()).containsExactly("2");
    assertThat(file.with("hdu", "4").rows()).containsExactly("3");
    assertThat(file.with("hdu", "EVENTS").rows()).containsExactly("3");
    assertThat(file.format().describe(file.file(), file.options()).values())
        .containsExactly(
            "random groups",
            "SCI, image, 2 x 3",
            "tile-compressed image",
            "binary table, 1 rows, 1 columns",
            "Events, ASCII table, 1 rows, 1 columns",
            "tile-compressed table");
  }

  @Test
  public void theBuilderNamesTheFormatAndTheHdu() throws IOException {
    Input input = TupleFitsInputFormat.builder(everyKindOfHdu().file().path()).hdu(4).build();
    try (TupleReader reader = input.open(new Configuration())) {
      assertThat(reader.next().toList()).containsExactly(3L);
    }
  }

  @Test
  public void whatIsNoReadableTableIsRefused() throws IOException {
    FormatReading file = everyKindOfHdu();
    assertThatThrownBy(file.with("hdu", "0")::rows)
        .hasMessageContainingAll("random groups", "no table");
    assertThatThrownBy(file.with("hdu", "5")::rows).hasMessageContaining("funpack");
    assertThatThrownBy(file.with("hdu", "9")::rows)
        .hasMessageContainingAll("TupleFitsInputFormat.Builder.hdu() 9", "Events");
    assertThatThrownBy(read(FitsBytes.withEmptyPrimary().toArray())::rows)
        .hasMessageContaining("no table");
    assertThatThrownBy(read("a,b\n".getBytes(UTF_8))::rows).hasMessageContaining("no FITS table");
  }

  @Test
  public void aCutFileIsTruncatedWhereverItIsCut() throws IOException {
    byte[] whole =
        FitsBytes.withEmptyPrimary()
            .table("BINTABLE", 9, 1, 2, "TFORM1='B';TFORM2='PB'")
            .hex("01 00000002 00000000 0203")
            .toArray();
    assertThat(read(whole).rows()).containsExactly("1|[2,3]");
    for (int length : new int[] {0, 100, 2883, 3000, 5760, 5765, whole.length - 1}) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatThrownBy(read(cut)::schema).hasMessageContaining("truncated");
      FormatReading gzipped = readGzipped(FormatReading.gzip(cut));
      assertThatThrownBy(() -> gzipped.rows("col1")).hasMessageContaining("truncated");
    }
    byte[] archive = FormatReading.gzip(whole);
    assertThatThrownBy(readGzipped(Arrays.copyOf(archive, archive.length - 3))::rows)
        .hasMessageContaining("truncated");
  }

  @Test
  public void aFileRewrittenToTheSameLengthIsReadAnew() throws IOException {
    Format format = new FitsFormat();
    File file = folder.newFile();
    for (String form : List.of("J", "E")) {
      byte[] content =
          FitsBytes.withEmptyPrimary()
              .table("BINTABLE", 4, 0, 0, "TFORM1='" + form + "'")
              .toArray();
      assertThat(FormatReading.of(format, file, content).schema().column(0).type())
          .isEqualTo(form.equals("J") ? Type.INT : Type.FLOAT);
    }
  }
}
