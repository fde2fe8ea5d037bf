package dev.inlay.input.fits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.input.Formats;
import java.io.File;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class DataSumTest {
  private static final int ROWS = 20_001;
  private static final int WIDTH = 9;
  private static final int HEAP = 3;
  private static final int DATA_START = 2 * 2880;

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  /** Rows of an odd width, in more than one batch, and a heap. */
  private static byte[] table(String moreCards) {
    ByteBuffer data = ByteBuffer.allocate(ROWS * WIDTH + HEAP);
    for (int row = 0; row < ROWS; row++) {
      data.put((byte) (row * 31)).putInt(1).putInt(row % HEAP);
    }
    byte[] bytes = data.put(new byte[] {-1, 2, -3}).array();
    String cards = "TTYPE1='b';TFORM1='B';TFORM2='PB';DATASUM='" + sum(bytes) + "'" + moreCards;
    return FitsBytes.withEmptyPrimary()
        .table("BINTABLE", WIDTH, ROWS, HEAP, cards)
        .data(bytes)
        .toArray();
  }

  /** A ones' complement sum is the remainder of the bytes taken as one number. */
  private static long sum(byte[] bytes) {
    byte[] words = Arrays.copyOf(bytes, (bytes.length + 3) / 4 * 4);
    return new BigInteger(1, words).mod(BigInteger.valueOf(0xFFFF_FFFFL)).longValue();
  }

  private FormatReading reading(String name, byte[] content) throws IOException {
    return FormatReading.of(
        Formats.named("fits"),
        new File(temporary.getRoot(), name),
        name.endsWith(".gz") ? FormatReading.gzip(content) : content);
  }

  @Test
  public void aChangedByteInTheRowsOrTheHeapIsFound() throws IOException {
    for (String name : List.of("a.fits", "a.fits.gz")) {
      assertThat(reading(name, table("")).rows()).hasSize(ROWS);
      for (int at : new int[] {0, (ROWS - 1) * WIDTH, ROWS * WIDTH + HEAP - 1}) {
        byte[] damaged = table("");
        damaged[DATA_START + at] ^= 4;
        FormatReading reading = reading(name, damaged);
        assertThatThrownBy(reading::rows)
            .isInstanceOf(DataException.class)
            .hasMessageContaining("HDU 1 does not match its DATASUM");
        assertThat(reading.with("ignore-datasum", "true").rows()).hasSize(ROWS);
      }
    }
  }

  @Test
  public void aPartOfAGoodTableIsNotHeldToTheSum() throws IOException {
    FormatReading reading = reading("a.fits", table(""));
    assertThat(reading.rowsInParts(50_000)).hasSize(ROWS);
    assertThat(reading.rows("b")).hasSize(ROWS);
  }

  @Test
  public void anAsciiTableIsPaddedWithBlanks() throws IOException {
    String cards =
        "TFORM1='I3';TBCOL1=1;DATASUM='"
            + sum("%-2880s".formatted("123").getBytes(ISO_8859_1))
            + "'";
    byte[] good = FitsBytes.withEmptyPrimary().table("TABLE", 3, 1, 0, cards).text("123").toArray();
    assertThat(reading("a.fits", good).rows()).containsExactly("123");
    good[DATA_START] = '2';
    assertThatThrownBy(reading("a.fits", good)::rows).hasMessageContaining("DATASUM");
  }

  @Test
  public void theSumCountsOnlyIfTheHeaderStillMeetsItsChecksum() throws IOException {
    byte[] file = table(";CHECKSUM='0000000000000000'");
    // The header's last word is padding, and can make up the difference.
    ByteBuffer.wrap(file).putInt(DATA_START - 4, 0);
    int missing = ~(int) sum(Arrays.copyOfRange(file, DATA_START / 2, file.length));
    file[DATA_START] ^= 4;
    assertThat(reading("edited.fits", file).rows()).hasSize(ROWS);
    ByteBuffer.wrap(file).putInt(DATA_START - 4, missing);
    assertThatThrownBy(reading("damaged.fits", file)::rows).hasMessageContaining("DATASUM");
  }
}
