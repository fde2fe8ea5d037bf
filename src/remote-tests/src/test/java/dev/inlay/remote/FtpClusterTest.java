package dev.inlay.remote;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class FtpClusterTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final String SECRET = "hush";
  private static final String PASSWORD = SECRET + ":@/ +é";
  private static final String LOGIN = "ann:" + SECRET + ":@%2F%20+é@";
  private static final String SMALL_SPLITS =
      "-Dmapreduce.input.fileinputformat.split.maxsize=20000";

  private static Path root;
  private static LoopbackFtp server;

  @BeforeClass
  public static void start() throws Exception {
    root = FOLDER.newFolder().toPath();
    server = new LoopbackFtp(root, "ann", PASSWORD);
  }

  @AfterClass
  public static void stop() {
    server.close();
  }

  private static String url(String path) {
    return "ftp://" + LOGIN + server.address() + "/" + path;
  }

  /** Hadoop falls back on these keys where it cannot parse a URL. */
  private static Run inlay(String command, Object... arguments) throws Exception {
    String[] address = server.address().split(":", -1);
    return Run.of(
        Map.of(),
        List.of(
            Run.INLAY, command, "-Dfs.ftp.host=" + address[0], "-Dfs.ftp.host.port=" + address[1]),
        arguments);
  }

  private static Path output() throws Exception {
    return FOLDER.newFolder().toPath().resolve("out");
  }

  @Test
  public void aFolderOfEveryFormatIsImportedWhateverTheSplitSize() throws Exception {
    Path folder = root.resolve("mixed");
    Samples.csv(folder.resolve("a.csv"), 0, 100_000);
    Samples.csv(folder.resolve("b.csv.gz"), 100_000, 110_000);
    Samples.csv(folder.resolve("c/deeper.csv.bz2"), 110_000, 130_000);
    Samples.parquet(folder.resolve("d.parquet"), 130_000, 150_000);
    Samples.avro(folder.resolve("e.avro"), 150_000, 160_000);
    Files.writeString(folder.resolve("_notes"), "no table");
    Path out = output();

    inlay("import", url("mixed"), "-o", out, "--index", "id", SMALL_SPLITS).succeeded();

    assertThat(inlay("cat", out, "--as", "csv").lines()).isEqualTo(Samples.lines(0, 160_000));
  }

  @Test
  public void variableLengthArraysComeFromTheHeapBehindTheRows() throws Exception {
    Samples.fits(root.resolve("stars.fits"), 20_000);
    Path out = output();

    inlay("import", url("stars.fits"), "-o", out, SMALL_SPLITS).succeeded();

    assertThat(inlay("cat", out, "--as", "jsonl").lines()).isEqualTo(Samples.fitsLines(20_000));
  }

  @Test
  public void aDatasetIsReadThroughItsManifest() throws Exception {
    Path csv = Samples.csv(output().resolveSibling("in.csv"), 0, 100);
    inlay("import", csv, "-o", root.resolve("set"), "--index", "id", "--rows-per-partition", 10)
        .succeeded();

    inlay("verify", url("set")).succeeded();
    assertThat(inlay("cat", url("set"), "--from", 25, "--to", 42, "--as", "csv").lines())
        .isEqualTo(Samples.lines(25, 42));
  }

  @Test
  public void globsMatchAndOddNamesAreLiteral() throws Exception {
    String folder = "Q1, 50% {final} é";
    Samples.csv(root.resolve(folder + "/ü 1.csv"), 0, 3);
    Samples.csv(root.resolve(folder + "/ü [2].csv"), 3, 5);
    Samples.csv(root.resolve(folder + "/other.csv"), 9, 10);

    assertThat(inlay("cat", url(folder + "/ü*.csv"), "--as", "csv").lines())
        .isEqualTo(Samples.lines(0, 5));
  }

  @Test
  public void aFolderThatCannotBeListedIsNotPassedOver() throws Exception {
    Samples.csv(root.resolve("odd/a.csv"), 0, 3);
    Samples.csv(root.resolve("odd/[b]/b.csv"), 3, 5);
    Samples.csv(root.resolve("hollow/a.csv"), 0, 3);
    Files.createDirectories(root.resolve("hollow/b"));

    assertThat(inlay("cat", url("odd")).failure(1)).contains("odd/[b] cannot be read over FTP");
    assertThat(inlay("cat", url("hollow")).failure(1)).contains("hollow/b is empty, or");
  }

  @Test
  public void theStartOfAFileThatNoSocketCanBufferIsReadWithoutHanging() throws Exception {
    Samples.csv(root.resolve("long.csv"), 0, 2_000_000);

    assertThat(inlay("cat", url("long.csv"), "--limit", 2, "--as", "csv").lines())
        .isEqualTo(Samples.lines(0, 2));
  }

  @Test
  public void twoServersKeepTheirOwnFilesAndLogins() throws Exception {
    Path otherRoot = FOLDER.newFolder().toPath();
    Samples.csv(root.resolve("same.csv"), 10, 20);
    Samples.csv(otherRoot.resolve("same.csv"), 20, 30);
    try (LoopbackFtp other = new LoopbackFtp(otherRoot, "anonymous", "")) {
      Run both =
          inlay("cat", url("same.csv"), "ftp://" + other.address() + "/same.csv", "--as", "csv");
      assertThat(both.lines()).isEqualTo(Samples.lines(10, 30));
    }
  }

  @Test
  public void thePasswordMayComeFromTheConfiguration() throws Exception {
    Samples.csv(root.resolve("keyed.csv"), 0, 2);
    String url = "ftp://ann@" + server.address() + "/keyed.csv";

    assertThat(inlay("cat", url, "-Dfs.ftp.password.127.0.0.1=" + PASSWORD, "--as", "csv").lines())
        .isEqualTo(Samples.lines(0, 2));
  }

  @Test
  public void aTransferThatEndsEarlyIsAnErrorUnderAnyPolicy() throws Exception {
    Samples.csv(root.resolve(LoopbackFtp.SHRINKING), 0, 1000);

    assertThat(inlay("cat", url(LoopbackFtp.SHRINKING), "--on-error", "lenient").failure(1))
        .contains(LoopbackFtp.SHRINKING, "The transfer was cut");
  }

  @Test
  public void nothingThatIsPrintedOrStoredHoldsThePassword() throws Exception {
    Files.writeString(root.resolve("bad.csv"), "id,name\n1,a\n2,b,c\n3,d\n");
    String shown = "ftp://" + server.address() + "/bad.csv";
    String bad = url("bad.csv");
    Path out = output();

    Run kept =
        inlay("import", bad, "-o", out, "--on-error", "controlled", "--max-errors", 1, "--verbose");
    Run info = inlay("info", bad, "--json", "--verbose");
    Run stopped = inlay("import", bad, "-o", output(), "--verbose");
    Run missing = inlay("export", url("gone.csv"), "-o", output(), "--verbose");
    Run refused = inlay("cat", bad.replace("ann:", "bob:"), "--verbose");
    Run malformed =
        inlay("cat", "ftp://%s:%s/1@%1$s".formatted(server.address(), SECRET), "--verbose");
    Run written = inlay("import", bad, "-o", url("new"), "--verbose");

    kept.succeeded();
    assertThat(info.succeeded().out()).contains(shown);
    assertThat(stopped.err()).contains(shown + ", line 3");
    assertThat(missing.err()).contains("gone.csv does not exist");
    assertThat(refused.err()).contains("Login failed");
    assertThat(malformed.err()).contains("%2F");
    assertThat(written.err()).contains("only reads from FTP");
    assertThat(Stream.of(kept, info, stopped, missing, refused, malformed, written))
        .allSatisfy(run -> assertThat(run.out() + run.err()).doesNotContain(SECRET));
    StringBuilder stored = new StringBuilder();
    try (Stream<Path> files = Files.walk(out)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        stored.append(Files.readString(file, ISO_8859_1));
      }
    }
    assertThat(stored).contains(shown).doesNotContain(SECRET);
  }
}
