package dev.inlay.remote;

import static dev.inlay.remote.LoopbackS3.BUCKET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class S3ClusterTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final String SMALL_SPLITS =
      "-Dmapreduce.input.fileinputformat.split.maxsize=60000";

  private static LoopbackS3 s3;
  private static FileSystem bucket;

  @BeforeClass
  public static void start() throws Exception {
    s3 = new LoopbackS3(FOLDER.newFolder().toPath());
    bucket = s3.connect();
  }

  @AfterClass
  public static void stop() throws Exception {
    try (LoopbackS3 server = s3) {
      if (bucket != null) {
        bucket.close();
      }
    }
  }

  private static java.nio.file.Path local(String name) throws IOException {
    return FOLDER.newFolder().toPath().resolve(name);
  }

  private static void upload(java.nio.file.Path file, String folder) throws IOException {
    try (OutputStream out = bucket.create(new Path(BUCKET + folder + "/" + file.getFileName()))) {
      Files.copy(file, out);
    }
  }

  private static String read(String key) throws IOException {
    try (InputStream in = bucket.open(new Path(BUCKET + key))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** Every file and empty folder below a folder, hidden or not. */
  private static List<String> keys(String folder) throws IOException {
    List<String> keys = new ArrayList<>();
    for (var entry : bucket.listStatus(new Path(BUCKET + folder))) {
      String name = entry.getPath().getName();
      List<String> inside = entry.isFile() ? List.of() : keys(folder + "/" + name);
      inside.forEach(key -> keys.add(name + "/" + key));
      if (inside.isEmpty()) {
        keys.add(name);
      }
    }
    return keys;
  }

  @Test
  public void everyFormatIsReadInSplits() throws Exception {
    String folder = "Q1, 50% [final] é";
    upload(Samples.csv(local("a.csv"), 0, 10_000), folder);
    upload(Samples.csv(local("b.csv.gz"), 10_000, 11_000), folder);
    upload(Samples.parquet(local("c.parquet"), 11_000, 30_000), folder);
    upload(Samples.avro(local("d.avro"), 30_000, 40_000), folder);
    upload(Samples.fits(local("stars.fits"), 10_000), "fits");
    java.nio.file.Path out = local("out");
    java.nio.file.Path stars = local("stars");

    s3.inlay("import", BUCKET + folder, "-o", out, SMALL_SPLITS).succeeded();
    s3.inlay("import", BUCKET + "fits/*.fits", "-o", stars, SMALL_SPLITS).succeeded();

    assertThat(Run.inlay("cat", out, "--as", "csv").lines()).isEqualTo(Samples.lines(0, 40_000));
    assertThat(Run.inlay("cat", stars, "--as", "jsonl").lines())
        .isEqualTo(Samples.fitsLines(10_000));
  }

  @Test
  public void aDatasetIsMadeAppendedToOverwrittenVerifiedAndExported() throws Exception {
    String set = BUCKET + "life/set";
    var first = Samples.csv(local("a.csv"), 0, 100);
    s3.inlay("import", first, "-o", set, "--index", "id", "--rows-per-partition", 50).succeeded();

    var one = Samples.csv(local("b.csv"), 100, 150);
    var racing = new FutureTask<>(() -> s3.inlay("import", one, "-o", set, "--append"));
    new Thread(racing).start();
    s3.inlay("import", Samples.csv(local("c.csv"), 150, 200), "-o", set, "--append").succeeded();
    racing.get().succeeded();
    assertThat(s3.inlay("cat", set, "--as", "csv").lines())
        .containsExactlyInAnyOrderElementsOf(Samples.lines(0, 200));

    s3.inlay("import", Samples.csv(local("d.csv"), 7, 9), "-o", set, "--overwrite").succeeded();
    s3.inlay("verify", set).succeeded();
    s3.inlay("export", set, "-o", BUCKET + "life/text").succeeded();
    assertThat(read("life/text/part-00000.csv").lines()).isEqualTo(Samples.lines(7, 9));
    assertThat(keys("life"))
        .containsExactlyInAnyOrder(
            "set/_padawan_metadata.json",
            "set/_padawan_schema",
            "set/part0000000004.parquet",
            "text/_SUCCESS",
            "text/part-00000.csv");

    bucket.create(new Path(set + "/part0000000004.parquet")).close();
    assertThat(s3.inlay("verify", set).failure(1)).contains("part0000000004.parquet");
  }

  @Test
  public void badRecordsAreSetAsideOrStopTheJobWithoutATrace() throws Exception {
    upload(Files.writeString(local("bad.csv"), "id,name\n1,a\n2,b,c\n3,d\n"), "rejects");
    String bad = BUCKET + "rejects/bad.csv";
    String set = BUCKET + "rejects/set";

    assertThat(s3.inlay("import", bad, "-o", set).failure(1)).contains(bad + ", line 3");
    assertThat(keys("rejects")).containsExactly("bad.csv");

    Run kept =
        s3.inlay(
            "import", bad, "-o", set, "--on-error", "controlled", "--max-errors", 1, "--verbose");
    assertThat(kept.succeeded().err()).doesNotContain(LoopbackS3.SECRET);
    List<String> files = keys("rejects/set/_rejects");
    assertThat(files).hasSize(1);
    assertThat(read("rejects/set/_rejects/" + files.get(0))).contains(bad, "2,b,c");
  }

  @Test
  public void withoutTheAddOnTheErrorSaysWhatToAdd() throws Exception {
    var csv = Samples.csv(local("a.csv"), 0, 1);
    for (Run run :
        List.of(
            s3.inlayWith("nothing", "cat", BUCKET + "a.csv"),
            s3.inlayWith("nothing", "import", csv, "-o", BUCKET + "out"),
            s3.inlayWith("nothing", "verify", BUCKET + "out"),
            s3.inlayWith("hadoop-aws", "cat", BUCKET + "a.csv"))) {
      assertThat(run.failure(1)).contains("org.apache.hadoop:hadoop-aws:3.", "INLAY_CLASSPATH");
    }
  }

  @Test
  public void otherSpellingsOfTheAddressAreExplained() throws Exception {
    assertThat(s3.inlay("cat", "s3://tables/a.csv").failure(2)).contains("s3a://");
    assertThat(s3.inlay("cat", "s3a://inlay:hush@tables/a.csv").failure(2))
        .contains("fs.s3a.secret.key")
        .doesNotContain("hush");
  }
}
