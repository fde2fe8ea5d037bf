package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/** Catalogs with indexes, margins and properties. */
public class PublishingTest {
  @Rule public final Desk desk = new Desk();

  @Before
  public void writeStars() throws IOException {
    Random random = new Random(8);
    desk.write(
        "stars.csv",
        Desk.lines(
            "id,alpha,delta,mag",
            IntStream.range(0, 3000),
            n ->
                n / 2
                    + ","
                    + random.nextDouble(360)
                    + ","
                    + random.nextDouble(-90, 90)
                    + ","
                    + (n % 10 == 0 ? "NaN" : 9 + n % 17)));
  }

  private void sky(String options) {
    desk.done(("sky @stars.csv --ra alpha --dec delta -o @out " + options).strip());
  }

  private Map<Path, String> contents() throws IOException {
    Map<Path, String> all = new TreeMap<>();
    try (Stream<Path> files = Files.walk(desk.path("out"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        all.put(
            file,
            Files.getLastModifiedTime(file) + " " + Arrays.hashCode(Files.readAllBytes(file)));
      }
    }
    return all;
  }

  private void assertIndexed(String catalog) throws Exception {
    String listed = "SELECT id, Norder, Npix FROM '@out/index_id/dataset/index/*.parquet'";
    String held =
        "SELECT id, Norder, regexp_extract(filename, 'Npix=(\\d+)', 1)::BIGINT FROM read_parquet('@"
            + catalog
            + "/dataset/*/*/*.parquet', filename = true)";
    assertThat(desk.duckDb(listed + " ORDER BY ALL"))
        .hasSize(3000)
        .isEqualTo(desk.duckDb(held + " ORDER BY ALL"));
    desk.done("verify @out");
  }

  @Test
  public void aCollectionIsWrittenReplacedAndImportedAgain() throws Exception {
    for (int run = 0; run < 2; run++) {
      sky(
          "--overwrite --rows-per-partition 200 --id-index id --margin 3600,60 --default-columns ID,mag --property obs_title=Stars --catalog-type source");
    }
    assertIndexed("out/catalog");
    assertThat(Files.readAllLines(desk.path("out/collection.properties")))
        .contains(
            "all_margins=margin margin_60arcs",
            "default_margin=margin",
            "all_indexes=id index_id",
            "obs_title=Stars");
    desk.done("sky @out -o @again");
    assertThat(Files.readAllLines(desk.path("again/hats.properties")))
        .contains(
            "dataproduct_type=source",
            "hats_col_ra=alpha",
            "obs_title=Stars",
            "hats_cols_default=id mag",
            "hats_nrows=3000");

    desk.duckDb(
        "COPY (SELECT * REPLACE (CASE id WHEN 7 THEN 7777 ELSE id END AS id) FROM '@out/index_id/dataset/index/part.0.parquet') TO '@wrong.parquet'");
    desk.write(
        "out/index_id/dataset/index/part.0.parquet",
        Files.readAllBytes(desk.path("wrong.parquet")));
    Run verified = desk.run("verify @out");
    assertThat(verified.status()).isEqualTo(1);
    assertThat(verified.out() + verified.err()).contains("index_id", "\"id\"");
  }

  @Test
  public void extendingAddsAllOrNothingAndRewritesNoPixel() throws Exception {
    sky("--rows-per-partition 200");
    desk.write("out/margin/notes.txt", "mine");
    Map<Path, String> before = contents();
    desk.run("extend @out --margin 3600 --property a=b --id-index nothing")
        .assertFails(2, "nothing");
    desk.run("extend @out --property hats_nrows=1").assertFails(2, "hats_nrows");
    assertThat(contents()).isEqualTo(before);

    List<Run> together =
        Stream.of("--margin 3600", "--id-index id", "--property obs_regime=Radio")
            .parallel()
            .map(option -> desk.run("extend @out " + option))
            .toList();
    assertThat(together).allMatch(run -> run.status() == 0);
    assertThat(desk.done("extend @out --margin 3600 --id-index id").err())
        .contains("is there already");
    before.keySet().removeIf(file -> file.toString().endsWith("properties"));
    assertThat(contents().values()).containsAll(before.values());
    assertThat(desk.path("out/margin/notes.txt")).exists();
    assertIndexed("out/catalog");
    assertThat(Files.readAllLines(desk.path("out/collection.properties")))
        .contains(
            "all_margins=margin_2", "all_indexes=id index_id", "hats_primary_table_url=catalog");
    assertThat(Files.readAllLines(desk.path("out/catalog/hats.properties")))
        .contains("obs_regime=Radio", "hats_nrows=3000");

    desk.done(
        "sky @stars.csv --ra alpha --dec delta -o @made --rows-per-partition 200 --margin 3600");
    assertThat(desk.cat("@out/margin_2"))
        .hasSizeGreaterThan(50)
        .isEqualTo(desk.cat("@made/margin"));
    assertThat(desk.cat("@out")).hasSize(3001);
  }

  @Test
  public void pixelsKeepTheirLimitsAndTheirRangesBesideNan() throws Exception {
    sky("--bytes-per-partition 9k --row-group-rows 20 --bloom-filter id");
    String groups = "parquet_metadata('@out/dataset/*/*/*.parquet')";
    assertThat(
            desk.duckDb(
                "SELECT max(size) BETWEEN 2000 AND 9216 FROM read_blob('@out/dataset/*/*/*.parquet')"))
        .containsExactly("true");
    assertThat(
            desk.duckDb(
                "SELECT max(row_group_num_rows), count(bloom_filter_offset) = count(*) FROM "
                    + groups
                    + " WHERE path_in_schema = 'id'"))
        .containsExactly("20|true");
    assertThat(
            desk.duckDb(
                "SELECT min(stats_min_value::DOUBLE), max(stats_max_value::DOUBLE), count(stats_max_value) > 0.9 * count(*) FROM "
                    + groups
                    + " WHERE path_in_schema = 'mag'"))
        .containsExactly("9.0|25.0|true");
    assertThat(desk.cat("@out --where mag>100"))
        .isEqualTo(desk.cat("@out --derive mag=mag+0 --where mag>100"));
  }

  @Test
  public void positionsBecomeDegrees() throws IOException {
    desk.write("text.csv", "ra,dec\n12:30:00,-00:30:00\n01h00m36.0s,+45d15m\n187.5,10\n");
    assertThat(desk.done("sky @text.csv -o @a").err())
        .contains("\"ra\" is converted to degrees")
        .doesNotContain("time");
    assertThat(desk.cat("@a --columns ra,dec"))
        .containsExactlyInAnyOrder("ra,dec", "187.5,-0.5", "15.15,45.25", "187.5,10.0");
    desk.write("units.csv", "ra,dec\n6," + Math.PI / 2 + "\n");
    desk.done("sky @units.csv -o @b --schema", "ra:int unit \"hourangle\",dec:float unit \"rad\"");
    assertThat(desk.cat("@b --columns ra,dec")).containsExactly("ra,dec", "90.0,90.0");
    desk.write("text.csv", "ra,dec\n12:30:00,1:00:00\n12:61:00,1:00:00\n");
    desk.run("sky @text.csv -o @c").assertFails(1, "line 3", "12:61:00");
  }

  @Test
  public void everyCommandTakesACone() throws Exception {
    sky("--rows-per-partition 200");
    Files.delete(desk.path("out/partition_info.csv"));
    Files.copy(
        desk.path("out/dataset/_common_metadata"), desk.path("out/dataset/data_thumbnail.parquet"));
    String within =
        "SELECT id FROM '@stars.csv' WHERE degrees(acos(sin(radians(delta)) * sin(radians(-20)) + cos(radians(delta)) * cos(radians(-20)) * cos(radians(alpha - 359)))) <= 25 AND id > 100 ORDER BY id";
    String cone = " @out --cone 359,-20,90000 --where id>100";
    desk.done("import -o @part --index id --columns id" + cone);
    assertThat(desk.duckDb("FROM '@part/*.parquet'"))
        .hasSizeGreaterThan(50)
        .isEqualTo(desk.duckDb(within));
    desk.done("sky -o @less" + cone);
    desk.done("export -o @csv" + cone);
    assertThat(desk.cat("@less")).isEqualTo(desk.cat("@csv")).isEqualTo(desk.cat(cone.strip()));
    assertThat(desk.done("stats --json" + cone).out())
        .contains(String.valueOf(desk.duckDb(within).size()));
    assertThat(desk.cat("@less --cone 100,60,1")).hasSize(1);
  }

  @Test
  public void scaledAnglesAreConvertedAndUnknownOnesNamed() throws IOException {
    desk.write("units.csv", "ra,dec\n6,9000\n");
    for (String unit :
        List.of("mdeg", "10**-3 deg", "10-3deg", "0.001deg", "3.6arcsec", "3600mas", "3.6e6uas")) {
      desk.done(
          "sky @units.csv -o @b --overwrite --schema",
          "ra:int unit \"15deg\",dec:int unit \"" + unit + "\"");
      String[] position = desk.cat("@b --columns ra,dec").get(1).split(",", -1);
      assertThat(position[0]).isEqualTo("90.0");
      assertThat(Double.parseDouble(position[1])).as(unit).isBetween(9 - 1e-12, 9 + 1e-12);
    }
    desk.write("units.csv", "ra,dec\n6,9\n");
    assertThat(
            desk.done("sky @units.csv -o @c --schema", "ra:int unit \"pix\",dec:int unit \"deg\"")
                .err())
        .containsOnlyOnce("is taken as degrees")
        .contains("pix");
  }

  @Test
  public void aCollectionIsExtendedAndNotItsMember() throws IOException {
    sky("--margin 5 --rows-per-partition 200");
    desk.run("extend @out/catalog --id-index id").assertFails(2, "belongs to a collection");
    desk.done("verify @out");
    assertThat(desk.done("info @out --json --cone 10,10,1").out()).containsOnlyOnce("\"order\"");
    desk.done("info @out --cone 10,10,1");
  }
}
