package dev.inlay.sky;

import static dev.inlay.sky.Fixtures.SKY;
import static dev.inlay.sky.Fixtures.atMost;
import static dev.inlay.sky.Fixtures.csv;
import static dev.inlay.sky.Fixtures.longs;
import static dev.inlay.sky.Fixtures.path;
import static dev.inlay.sky.Fixtures.rows;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.input.Input;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.output.WriteMode;
import dev.inlay.tuple.Schema;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import javax.imageio.ImageIO;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class SkyJobTest {
  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private final Configuration conf = new Configuration();
  private final List<String> warnings = new ArrayList<>();
  private final Set<String> stages = new HashSet<>();
  private Runnable onProgress = () -> {};

  private File root() {
    return temporary.getRoot();
  }

  private Path output() {
    return path(root(), "area/out");
  }

  private JobResult run(Input input, SkyOptions sky, WriteOptions options) throws IOException {
    JobListener listener =
        new JobListener() {
          @Override
          public void warning(String message) {
            warnings.add(message);
          }

          @Override
          public void progress(String stage, double fraction) {
            stages.add(stage);
            onProgress.run();
          }
        };
    return SkyJob.of(input, output(), sky, options.withMode(WriteMode.OVERWRITE))
        .run(conf, listener);
  }

  @Test
  public void pixelsAreTheCoarsestThatKeepTheLimit() throws IOException {
    List<Star> stars = new ArrayList<>(Star.inHardPlaces(30, 40));
    Star.inHardPlaces(40, 0.0001).stream().limit(80).forEach(star -> stars.add(star.moved(3, 10)));
    Input input = csv(root(), stars);
    conf.set(FileInputFormat.SPLIT_MAXSIZE, "3000");
    conf.set("inlay.sky.splits-per-merge", "2");
    for (SkyOptions sky :
        List.of(
            SKY.withMaxOrder(29),
            SKY.withMinOrder(1).withMaxOrder(25).withKeepEmptySiblings(true))) {
      run(input, sky, atMost(20));
      assertThat(Catalog.open(conf, output()).pixels())
          .containsExactlyElementsOf(
              new TreeSet<>(stars.stream().map(s -> pixelOf(s, stars, sky)).toList()));
      assertThat(longs(rows(output(), conf), "_healpix_29"))
          .isEqualTo(stars.stream().map(Star::index).sorted().toList());
    }
  }

  private static Pixel pixelOf(Star star, List<Star> all, SkyOptions sky) {
    long[] counts = new long[sky.maxOrder() + 1];
    Arrays.setAll(
        counts,
        order ->
            all.stream()
                .map(Star::index)
                .filter(Pixel.holding(star.index(), order)::contains)
                .count());
    int order = sky.minOrder();
    while (order < sky.maxOrder()
        && (counts[order] > 20
            || (!sky.keepEmptySiblings() && counts[order + 1] == counts[order]))) {
      order++;
    }
    return Pixel.holding(star.index(), order);
  }

  @Test
  public void aPixelThatIsTooFullStopsTheJobBeforeItWrites() throws IOException {
    Input input = csv(root(), "ra,dec\n10,20\n10.001,20\n10.002,20\n");
    assertThatThrownBy(() -> run(input, SKY.withMaxOrder(3), atMost(2)))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll(
            "3 rows", "WriteOptions.withRowsPerPartition()", "SkyOptions.withMaxOrder()");
    assertThat(stages).doesNotContain("Reading", "Writing");
    assertThat(root().list()).containsExactly("in.csv");
  }

  @Test
  public void badRecordsAreSetAsideAndLeftOutOfTheCounts() throws IOException {
    Input input =
        csv(
                root(),
                "n,skip,dec,ra\n1,,20,10\n2,,95,10\n3,,,10\n4,,0,NaN\n5,,0,-999\n6,,0,oops\nx,,-50,200\n8,,5,-10\n")
            .with("types", "n:long")
            .withList("columns", List.of("ra", "dec", "n"));
    assertThatThrownBy(() -> run(input, SKY, atMost(9)))
        .hasMessageContainingAll("in.csv", "line 3", "\"dec\"", "95");

    JobResult result =
        run(input.with("on-error", "controlled").with("max-errors", "6"), SKY, atMost(9));
    assertThat(result.rowsRejected()).isEqualTo(6);
    assertThat(longs(rows(output(), conf), "n")).containsExactlyInAnyOrder(1L, 8L);
    assertThat(longs(rows(new Path(output(), "skymap.fits"), conf), "VALUE"))
        .containsExactly(1L, 1L);
    List<String> rejects =
        Files.readAllLines(new File(root(), "area/out/_rejects/part-00000.jsonl").toPath());
    assertThat(rejects).hasSize(6);
    assertThat(rejects.get(0).replace(" ", "")).contains("\"record\":2", "\"field\":3", "2,,95,10");
  }

  @Test
  public void positionsMayBeOfAnyNumericType() throws IOException {
    Input input = csv(root(), "RA,Dec\n350,-12\n");
    for (String types : List.of("RA:ushort,Dec:float", "RA:decimal(9,4),Dec:decimal(30,20)")) {
      run(input.with("schema", types), SKY, atMost(9));
      assertThat(longs(rows(output(), conf), "_healpix_29"))
          .containsExactly(new Star(0, 350, -12).index());
      assertThat(Catalog.open(conf, output()).properties()).containsEntry("hats_col_ra", "RA");
    }
  }

  @Test
  public void anOldLayoutsColumnsAreReplacedAndUnitsKept() throws IOException {
    Input input =
        csv(root(), "Norder,Npix,_healpix_29,ra,dec,t\n0,4,1,10,20,2\n0,4,1,10,20,1\n")
            .with(
                "schema",
                "Norder:int,Npix:int,_healpix_29:long,ra:double unit \"deg\",dec:double,t:long");
    run(input, SKY, atMost(9).withIndex(List.of("t")));
    Schema schema = Catalog.open(conf, output()).schema();
    assertThat(schema.names()).containsExactly("_healpix_29", "ra", "dec", "t");
    assertThat(schema.column("ra").unit()).isEqualTo("deg");
    assertThat(longs(rows(output(), conf), "_healpix_29"))
        .containsOnly(new Star(0, 10, 20).index());
    assertThat(longs(rows(output(), conf), "t")).containsExactly(1L, 2L);
    assertThat(warnings).singleElement().asString().contains("Norder, Npix");
  }

  @Test
  public void anEmptyInputMakesAnEmptyCatalog() throws IOException {
    run(csv(root(), "ra,dec\n"), SKY.withMargin(5), atMost(9));
    assertThat(Catalog.open(conf, output()).properties()).containsEntry("hats_nrows", "0");
    assertThat(rows(output(), conf)).isEmpty();
  }

  @Test
  public void thePictureShowsWhereTheRowsAre() throws IOException {
    run(csv(root(), Star.inHardPlaces(50, 3)), SKY, atMost(100));
    BufferedImage picture = ImageIO.read(new File(root(), "area/out/density.png"));
    int middle = picture.getWidth() / 2;
    int equator = 348;
    int emptySky = picture.getRGB(middle + 100, equator + 10);
    assertThat(picture.getRGB(middle - 150, equator + 4)).isNotEqualTo(emptySky);
    assertThat(picture.getRGB(middle + 150, equator + 4)).isEqualTo(emptySky);
  }

  @Test
  public void aCatalogAndACollectionOverwriteEachOther() throws IOException {
    Input input = csv(root(), Star.inHardPlaces(20, 5));
    File folder = new File(output().toString());
    for (boolean margin : List.of(true, true, false, true)) {
      run(input, margin ? SKY.withMargin(60) : SKY, atMost(100));
      assertThat(new File(folder, "margin").exists()).isEqualTo(margin);
      assertThat(new File(folder, "dataset").exists()).isNotEqualTo(margin);
    }
  }

  @Test
  public void aResumedRunNeitherCountsNorReadsAgain() throws IOException {
    List<Star> stars = Star.inHardPlaces(50, 3);
    Input input = csv(root(), stars);
    conf.set("inlay.resume.batch-bytes", "7000");
    conf.set(FileInputFormat.SPLIT_MAXSIZE, "7000");
    File area = temporary.newFolder("area");
    File killed = temporary.newFolder("killed");
    onProgress =
        () -> {
          if (stages.contains("Counting margins")) {
            copyKeptWork(area, killed);
            throw new CancellationException();
          }
        };
    assertThatThrownBy(() -> run(input, SKY.withMargin(600), atMost(100)))
        .isInstanceOf(CancellationException.class);
    copyKeptWork(killed, area);
    stages.clear();
    onProgress = () -> {};

    run(input, SKY.withMargin(600), atMost(100).withResume(true));
    assertThat(stages).doesNotContain("Counting", "Reading", "Writing");
    assertThat(longs(rows(output(), conf), "id"))
        .containsExactlyInAnyOrderElementsOf(stars.stream().map(Star::id).toList());
  }

  /** Leaves out the folders of running jobs, whose files come and go. */
  private static void copyKeptWork(File from, File to) {
    for (File entry : requireNonNull(from.listFiles(file -> !file.getName().startsWith("job-")))) {
      File copy = new File(to, entry.getName());
      try {
        Files.copy(entry.toPath(), copy.toPath());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      if (entry.isDirectory()) {
        copyKeptWork(entry, copy);
      }
    }
  }
}
