package dev.inlay.cli;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.index.Key;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class VerifyTest {
  private static final String FIRST = "part0000000000.parquet";
  private static final String SECOND = "part0000000001.parquet";

  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static Path sorted;
  private static Path unsorted;
  private Path copy;

  @BeforeClass
  public static void importRows() throws IOException {
    Path source = Files.writeString(FOLDER.newFile("a.csv").toPath(), "k,v\n2,b\n1,a\n4,d\n3,c\n");
    sorted = source.resolveSibling("sorted");
    unsorted = source.resolveSibling("unsorted");
    Run.done("import", source, "-o", sorted, "--index", "k", "--rows-per-partition", 2);
    Run.done("import", source, "-o", unsorted);
  }

  @Before
  public void copyDataset() throws IOException {
    copy = FOLDER.newFolder().toPath();
    for (String name : List.of(FIRST, SECOND, Manifest.FILE, Manifest.SCHEMA_FILE)) {
      Files.copy(sorted.resolve(name), copy.resolve(name));
    }
  }

  /** A manifest without size and checksum, so that only the rows can give a fault away. */
  private void claim(long rows, int least, int greatest, boolean inOrder) throws IOException {
    try (OutputStream out = Files.newOutputStream(copy.resolve(Manifest.FILE))) {
      Manifest.of(
              List.of("k"),
              List.of(
                  new Partition(FIRST, rows, Key.of(least), Key.of(greatest), inOrder, null, null)))
          .writeTo(out);
    }
  }

  @Test
  public void aSoundDatasetPassesWhateverElseIsInItsFolder() throws IOException {
    Files.writeString(copy.resolve("stray.parquet"), "not listed");
    assertThat(Run.done("verify", copy).err()).contains("4 rows in 2 files");
    Run.done("verify", unsorted);
  }

  @Test
  public void everyBadFileIsNamed() throws IOException {
    Files.delete(copy.resolve(FIRST));
    Files.writeString(copy.resolve(SECOND), "not Parquet");
    Files.delete(copy.resolve(Manifest.SCHEMA_FILE));
    Run.of("verify", copy)
        .assertFails(
            1,
            FIRST + ": it is missing",
            SECOND + ": it has 11 bytes",
            Manifest.SCHEMA_FILE,
            "3 bad files");
  }

  @Test
  public void aFlippedBitAnywhereIsFound() throws IOException {
    byte[] sound = Files.readAllBytes(copy.resolve(SECOND));
    for (int at = 0; at < sound.length; at += 37) {
      byte[] damaged = sound.clone();
      damaged[at] ^= 1;
      Files.write(copy.resolve(SECOND), damaged);
      Run run = Run.of("verify", copy);
      run.assertFails(1, SECOND, "checksum");
      assertThat(run.err()).doesNotContain(FIRST);
    }
  }

  @Test
  public void wrongRowsAndBoundsAreFound() throws IOException {
    claim(3, 0, 5, true);
    Run.of("verify", copy)
        .assertFails(
            1, "2 rows, not 3", "least key is (1), not (0)", "greatest key is (2), not (5)");
  }

  @Test
  public void disorderIsAFaultOnlyWhereOrderIsClaimed() throws IOException {
    Files.copy(unsorted.resolve(FIRST), copy.resolve(FIRST), REPLACE_EXISTING);
    claim(4, 1, 4, false);
    Run.done("verify", copy);
    claim(4, 1, 4, true);
    Run.of("verify", copy).assertFails(1, "row 2 is out of order");
  }

  @Test
  public void anotherSchemaIsFound() throws IOException {
    Path other = copy.resolve("other");
    Run.done("import", sorted, "-o", other, "--columns", "k");
    Files.copy(other.resolve(FIRST), copy.resolve(FIRST), REPLACE_EXISTING);
    claim(4, 1, 4, true);
    Run.of("verify", copy).assertFails(1, "column 2 is absent, not v:string");
  }

  @Test
  public void aFolderWithoutAManifestIsNoDataset() {
    Run.of("verify", FOLDER.getRoot()).assertFails(1, "not a dataset");
    Run.of("verify", copy.resolve("absent")).assertFails(1, "absent does not exist");
  }
}
