package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class DatasetCommandsTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private File at(String name) {
    return new File(folder.getRoot(), name);
  }

  @Test
  public void eachCommandTakesTheLastOnesResult() throws IOException {
    Files.writeString(at("a.csv").toPath(), "k,x=y\n3,c\n1,a\n2,b\n4,d\n");
    Run.done("repartition", at("a.csv"), "-o", at("a"), "--index", "k", "--rows-per-partition", 1);
    Run.done("slice", at("a"), "-o", at("b"), "--from", 2, "--to", 3, "--inclusive", "both");
    Run.done("rename", at("b"), "x=y=z", "-o", at("b"), "--overwrite");
    Run.of("concat", at("a"), at("b"), "-o", at("bad")).assertFails(2, "[x=y]", "[z]");
    Run.done("join", at("a"), at("b"), "-o", at("c"), "--how", "left", "--bloom-filter", "z");
    assertThat(Run.done("collate", at("c"), "-o", at("d"), "--rows-per-partition", 3).err())
        .startsWith("4 rows written, 0 rejected.\n2 files");
    Run.done("reindex", at("d"), "-o", at("e"), "--index", "z");
    Run.done("verify", at("e"));
    assertThat(Run.done("cat", at("e"), "--from", "b", "--as", "csv").out())
        .isEqualTo("k,x=y,z\n2,b,b\n3,c,c\n");

    Run.of("rename", at("a"), "k", "-o", at("bad")).assertFails(2, "OLD=NEW");
    Run.of("slice", at("a.csv"), "--from", 1, "-o", at("bad")).assertFails(2, "no index");
    Run.of("join", at("a"), at("e"), "-o", at("bad")).assertFails(2, "[k]", "[z]");
    assertThat(at("bad")).doesNotExist();
  }

  @Test
  public void compactEncodingsAreWrittenOnlyWhenAskedFor() throws Exception {
    Files.writeString(
        at("ids.csv").toPath(),
        IntStream.range(0, 5000)
            .mapToObj(i -> i + "\n")
            .collect(Collectors.joining("", "id\n", "")));
    Run.done(
        "import", at("ids.csv"), "-o", at("compact"), "--index", "id", "--encoding", "compact");
    Run.done("import", at("compact"), "-o", at("imported"), "--index", "id");
    Run.done("slice", at("compact"), "-o", at("copied"), "--from", 0);
    Run.done("slice", at("copied"), "-o", at("again"), "--from", 0, "--encoding", "Compact");
    for (String name : List.of("compact", "imported", "copied", "again")) {
      assertThat(Run.done("cat", at(name), "--as", "csv").out())
          .isEqualTo(Files.readString(at("ids.csv").toPath()));
      try (Stream<Path> files = Files.list(at(name).toPath())) {
        Path file =
            files.filter(each -> each.toString().endsWith(".parquet")).findFirst().orElseThrow();
        assertThat(Run.done("info", file).out().contains("delta_binary_packed"))
            .as(name)
            .isEqualTo(name.equals("compact") || name.equals("again"));
      }
    }
    Run.of("import", at("ids.csv"), "-o", at("bad"), "--encoding", "utf-8")
        .assertFails(2, "--encoding", "--charset");
  }
}
