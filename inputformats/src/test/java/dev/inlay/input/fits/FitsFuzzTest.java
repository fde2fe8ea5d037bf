package dev.inlay.input.fits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.error.DataException;
import dev.inlay.input.fits.internal.FitsFormat;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class FitsFuzzTest {
  private static final String[] VALUES = {
    "0",
    "1",
    "-1",
    "3",
    "999",
    "2147483648",
    "1152921504606846975",
    "9223372036854775807",
    "1E999999999",
    "T",
    "''",
    "'",
    "'&'",
    "'99999999999999999M'",
    "'PX'",
    "'1QM'",
    "'0PA'",
    "'8A'",
    "'64X'",
    "'I0'",
    "'F9.999999999'",
    "'(0,99999999999)'",
    "'(99999999999999999,99999999999999999)'",
    "'(1,1,1)'",
    "'TABLE'",
    "'BINTABLE'"
  };

  private static final List<byte[]> SEEDS =
      List.of(
          FitsBytes.withEmptyPrimary()
              .table(
                  "BINTABLE",
                  36,
                  2,
                  8,
                  "TFORM1='4B';TDIM1='(2,2)';TFORM2='PI';TDIM2='(1,2)';TNULL2=1;TFORM3='QA';"
                      + "TFORM4='D';TSCAL4=2;TZERO4=1;TTYPE1='a';THEAP=72")
              .hex(
                  "01020304 00000002 00000000 0000000000000004 0000000000000004 3ff0000000000000"
                      .repeat(2))
              .hex("00010002 61626364")
              .toArray(),
          FitsBytes.withEmptyPrimary()
              .table(
                  "TABLE",
                  16,
                  2,
                  0,
                  "TFORM1='I3';TBCOL1=1;TNULL1='*';TFORM2='D9.2';TBCOL2=4;TFORM3='A4';TBCOL3=13")
              .text(" 12-1.25D+02abcd  *     1234 xy ")
              .toArray());

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test(timeout = 120_000)
  public void damageGivesRowsOrAClearError() throws IOException {
    Random random = new Random(4);
    File plain = folder.newFile("a.fits");
    File gzipped = folder.newFile("a.fits.gz");
    int refused = 0;
    int runs = 2500;
    for (int run = 0; run < runs; run++) {
      byte[] content = SEEDS.get(run % 2).clone();
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        damage(content, random);
      }
      FormatReading file =
          run % 5 == 0
              ? FormatReading.of(new FitsFormat(), gzipped, FormatReading.gzip(content))
              : FormatReading.of(new FitsFormat(), plain, content);
      try {
        file.rows();
        file.format().describe(file.file(), file.options());
      } catch (DataException e) {
        assertThat(e.getMessage()).containsPattern("truncated|table|InputBuilder.maxRecordSize");
        refused++;
      }
    }
    assertThat(refused).isBetween(runs / 10, runs * 9 / 10);
  }

  private static void damage(byte[] content, Random random) {
    int card = 2880 + 80 * random.nextInt(20);
    switch (random.nextInt(4)) {
      case 0 -> content[card + random.nextInt(24)] = (byte) random.nextInt();
      case 1 -> content[random.nextInt(5760, content.length)] = (byte) random.nextInt();
      default -> {
        byte[] value = "%-70s".formatted(VALUES[random.nextInt(VALUES.length)]).getBytes(UTF_8);
        System.arraycopy(value, 0, content, card + 10, value.length);
      }
    }
  }
}
