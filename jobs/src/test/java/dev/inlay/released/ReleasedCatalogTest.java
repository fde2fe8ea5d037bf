package dev.inlay.released;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Run;
import dev.inlay.sky.Catalog;
import dev.inlay.sky.Cone;
import dev.inlay.sky.ConeReader;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.Rule;
import org.junit.Test;

public class ReleasedCatalogTest {
  @Rule public final Release release = new Release();

  @Test
  public void hasEveryRow() {
    assertThat(release.csv("catalog"))
        .containsExactly(
            "_healpix_29,id,ra,dec,mag",
            "13524873321289880,2,45.001,10.0,6.25",
            "13524873405097060,1,44.999,10.0,5.5",
            "13567972618522380,3,45.0,10.5,7.0",
            "135072245390478828,4,89.999,60.0,8.5",
            "499881686914518748,5,90.001,60.0,9.75",
            "1273017494651902553,8,0.001,0.0,4.0",
            "1321055890713503142,7,359.999,0.0,3.0",
            "2934904596054393125,6,200.0,-60.0,");
  }

  @Test
  public void itsMarginHasTheStarsBesideAnEdge() {
    assertThat(release.csv("catalog/margin", "--columns", "id,ra"))
        .containsExactly("id,ra", "5,90.001", "4,89.999");
  }

  @Test
  public void aConeFindsStarsOnBothSidesOfAnEdge() throws IOException {
    Catalog catalog = Catalog.open(new Configuration(), release.path("catalog"));
    Cone cone = new Cone(90, 60, 10);
    List<Long> found = new ArrayList<>();
    try (ConeReader rows = catalog.search(cone)) {
      for (Tuple row = rows.next(); row != null; row = rows.next()) {
        found.add(row.getLong("id"));
      }
    }

    assertThat(found).containsExactly(4L, 5L);
    assertThat(catalog.pixels(cone)).hasSize(2);
    assertThat(catalog.properties()).containsEntry("hats_nrows", "8");
  }

  @Test
  public void theCommandLineSearchesAConeAcrossZero() {
    assertThat(release.csv("catalog", "--cone", "0,0,10", "--columns", "id"))
        .containsExactly("id", "8", "7");
  }

  @Test
  public void verifiesUntilAByteOfTheMarginChanges() throws IOException {
    Run.done("verify", release.file("catalog"));

    Path part = release.file("catalog/margin/dataset/Norder=1/Dir=0/Npix=1.parquet");
    byte[] bytes = Files.readAllBytes(part);
    bytes[10] ^= 1;
    Files.write(part, bytes);
    Run.of("verify", release.file("catalog"))
        .assertFails(1, part.getFileName().toString(), "checksum");
  }
}
