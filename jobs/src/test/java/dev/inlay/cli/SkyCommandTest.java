package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class SkyCommandTest {
  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  private Path source() throws IOException {
    return Files.writeString(
        temporary.getRoot().toPath().resolve("in.csv"),
        "id,ra,dec\n1,45,-50\n2,359.999,0\n3,0.001,0\n4,45,50\n");
  }

  private Path catalog() throws IOException {
    Path out = temporary.getRoot().toPath().resolve("out");
    Run.done("sky", source(), "-o", out, "--ra", "ra", "--dec", "dec", "--keep-empty-siblings");
    return out;
  }

  private static Path file(Path catalog, int pixel) {
    return catalog.resolve("dataset/Norder=0/Dir=0/Npix=" + pixel + ".parquet");
  }

  @Test
  public void aConeOpensOnlyThePixelsThatItReaches() throws IOException {
    Path out = catalog();
    assertThat(Run.done("cat", out, "--columns", "id", "--as", "csv").out().lines())
        .containsExactly("id", "4", "3", "2", "1");
    assertThat(Run.done("info", out).out()).contains("hats", "hats_col_ra", "_healpix_29");
    assertThat(Run.done("info", out, "--json").out()).contains("\"rows\" : 4", "\"pixel\" : 8");

    Files.delete(file(out, 8));
    assertThat(
            Run.done("cat", out, "--cone", "0,0,4", "--columns", "id", "--as", "csv").out().lines())
        .containsExactly("id", "3", "2");
    Run.of("cat", out).assertFails(1, "Npix=8.parquet", "missing");
    Run.of("cat", out, "--cone", "0,0").assertFails(2, "RA,DEC,ARCSEC");
    Run.of("cat", out, "--cone", "0,91,1").assertFails(2, "-90 to 90");
    Run.of("cat", source(), "--cone", "0,0,1").assertFails(2, "not a HATS catalog");
  }

  @Test
  public void verifyNamesEachBadFile() throws IOException {
    Path out = catalog();
    assertThat(Run.done("verify", out).err()).contains("4 rows in 3 files");
    Files.copy(file(out, 0), file(out, 8), StandardCopyOption.REPLACE_EXISTING);
    Files.delete(file(out, 4));
    Run.of("verify", out).assertFails(1, "Npix=8.parquet", "Npix=4.parquet", "2 bad files");
    Files.delete(out.resolve("_inlay_checksums.csv"));
    Run.of("verify", out).assertFails(1, "row 1 is outside the pixel");
  }

  @Test
  public void aPositionOffTheSkyIsNamedInTheMiddleOfABatch() throws IOException {
    String good = "1,45,-50\n".repeat(3000);
    Path in =
        Files.writeString(source(), "id,ra,dec\n" + good + "2,45,91\n" + good + "3,,0\n" + good);
    Path out = temporary.getRoot().toPath().resolve("out");

    Run.of("sky", in, "-o", out).assertFails(1, "line 3002", "91");
    assertThat(Run.done("sky", in, "-o", out, "--on-error", "lenient").err())
        .contains("9,002 rows read, 9,000 written");
  }

  @Test
  public void wrongCallsAreRefused() throws IOException {
    Path out = temporary.getRoot().toPath().resolve("out");
    Run.of("sky", source(), "-o", out, "--ra", "alpha").assertFails(2, "alpha");
    Run.of("sky", source(), "-o", out, "--ra", "dec").assertFails(2, "--ra and --dec");
    Run.of("sky", source(), "-o", out, "--min-order", 11).assertFails(2, "--max-order 10");
    Run.of("sky", source(), "-o", out, "--max-order", 30).assertFails(2, "0 to 29");
    Run.of("sky", source(), "-o", out, "--margin", 0).assertFails(2, "--margin");
    assertThat(out).doesNotExist();
  }
}
