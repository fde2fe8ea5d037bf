package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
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
}
