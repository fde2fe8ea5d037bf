package dev.inlay.input;

import static dev.inlay.input.InputTesting.conf;
import static dev.inlay.input.InputTesting.inSplits;
import static dev.inlay.input.InputTesting.parquet;
import static dev.inlay.input.InputTesting.path;
import static dev.inlay.input.InputTesting.texts;
import static dev.inlay.input.InputTesting.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.input.spi.FilePart;
import dev.inlay.manifest.Manifest;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class ListingTest {
  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  private Path csv(String name, int value) throws IOException {
    return write(temporary.getRoot(), name, "k\n" + value + "\n");
  }

  private Path at(String name) {
    return path(new File(temporary.getRoot(), name));
  }

  @Test
  public void foldersAreReadByNameWithoutHiddenEntries() throws IOException {
    csv("d/b/x.csv", 2);
    csv("d/c.csv", 3);
    csv("d/a.csv", 1);
    csv("d/_tmp/y.csv", -1);
    csv("d/.z.csv", -1);
    assertThat(texts(Input.of(csv("_named.csv", 0), at("d"))))
        .containsExactly("[0]", "[1]", "[2]", "[3]");
  }

  @Test
  public void aPathThatExistsIsNoGlobEvenInsideOne() throws Exception {
    String folder = "Q1, 50% [final] ${user.name} {1}/";
    csv(folder + "a[1].csv", 1);
    csv(folder + "a1.csv", 2);
    csv(folder + "10:30.csv", 3);
    csv(folder + "_b.csv", 4);
    assertThat(texts(Input.of(at(folder + "a[1].csv")))).containsExactly("[1]");
    assertThat(inSplits(Input.of(at(folder + "*.csv")), 1000)).hasToString("[[3], [2], [1]]");
    assertThat(texts(Input.of(at("Q*/{a,b}?.csv")))).containsExactly("[2]");
  }

  @Test
  public void nothingToReadIsAnError() throws IOException {
    temporary.newFolder("empty");
    assertThatThrownBy(() -> texts(Input.of(at("a[.csv"))))
        .hasMessageEndingWith("a[.csv does not exist.");
    assertThatThrownBy(() -> texts(Input.of(at("*.csv"))))
        .isInstanceOf(FileNotFoundException.class);
    assertThatThrownBy(() -> texts(Input.of(at("empty")))).hasMessageContaining("no files");
  }

  @Test
  public void aFileListNamesFilesFromItsOwnFolder() throws IOException {
    csv("data/a:1.csv", 1);
    csv("lists/b:2.csv", 2);
    String lines = "\uFEFFb:2.csv\r\n\r\n../data/a:1.csv \r\n" + csv("c.csv", 3) + "\n";
    Path list = write(temporary.getRoot(), "lists/all.txt", lines);
    assertThat(texts(Input.builder(list).fileList(true).build()))
        .containsExactly("[2]", "[1]", "[3]");

    Path wrong = write(temporary.getRoot(), "wrong.txt", "c.csv\ngone.csv\n");
    assertThatThrownBy(() -> texts(Input.builder(wrong).fileList(true).build()))
        .hasMessageContainingAll("wrong.txt, line 2", "gone.csv");
  }

  @Test
  public void smallFilesShareSplitsAndLargeOnesAreCutToTheMaximum() throws IOException {
    for (int i = 0; i < 300; i++) {
      csv("d/%03d.csv".formatted(i), i);
    }
    ScanPlan plan = ScanPlan.of(Input.of(at("d")), conf());
    List<TupleSplit> splits = plan.splits(512 << 10);
    assertThat(splits).extracting(TupleSplit::ordinal).containsExactly(0, 1, 2);
    assertThat(splits.stream().flatMap(split -> split.parts().stream()).map(FilePart::file))
        .containsExactlyElementsOf(plan.files());

    Configuration conf = conf();
    conf.setLong(FileInputFormat.SPLIT_MAXSIZE, 1);
    Input.Builder one = Input.builder(at("d/100.csv"));
    assertThat(ScanPlan.of(one.build(), conf).splits(1 << 20)).hasSize("k\n100\n".length());
    assertThat(ScanPlan.of(one.split(false).build(), conf).splits(1 << 20)).hasSize(1);
  }

  @Test
  public void aDatasetIsItsManifestsFilesPrunedByTheirBounds() throws Exception {
    File folder = temporary.newFolder("dataset");
    parquet(folder, Manifest.SCHEMA_FILE, "select 1::bigint k, 'x' v limit 0");
    parquet(folder, "z", "select range k, 'x' v from range(0, 2)");
    parquet(folder, "stray.parquet", "select 1::bigint k, 'stray' v");
    write(folder, "a", "not Parquet");
    write(
        folder,
        Manifest.FILE,
        """
        {"index_columns": ["k"], "files": ["z", "a"], "sizes": [2, 2], "max_partition_index": 1,
         "lower_bounds": [[0], [5]], "upper_bounds": [[1], [6]]}
        """);
    Input.Builder input = Input.builder(path(folder));
    assertThat(ScanPlan.of(input.build(), conf()).files())
        .extracting(file -> file.path().getName())
        .containsExactly("z", "a");
    input.columns("v").range(List.of("k"), KeyRange.of(Key.of(1), Key.of(5)));
    assertThat(inSplits(input.build(), 100)).hasToString("[[x]]");
    assertThat(texts(input.range(List.of("k"), KeyRange.of(Key.of(7), null)).build())).isEmpty();
  }
}
