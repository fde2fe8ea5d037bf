package dev.inlay.job.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class SplitRunTest {
  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  @Test
  public void tasksAreEvenAndEachHasOnlyItsOwnNodesSplitsInOrder() throws Exception {
    Random random = new Random(1);
    List<InputSplit> splits = new ArrayList<>();
    for (int i = 0; i < 960; i++) {
      String[] hosts =
          random
              .ints(0, 20)
              .distinct()
              .limit(3)
              .mapToObj(node -> "node" + node)
              .toArray(String[]::new);
      splits.add(new FileSplit(new Path("/a"), i, 100, hosts));
    }
    List<InputSplit> runs = SplitRun.deal(splits, 60);
    assertThat(runs).hasSize(60);
    List<InputSplit> dealt = new ArrayList<>();
    for (InputSplit task : runs) {
      SplitRun run = (SplitRun) task;
      List<Long> starts = new ArrayList<>();
      do {
        assertThat(run.current().getLocations()).contains(run.getLocations());
        starts.add(((FileSplit) run.current()).getStart());
        dealt.add(run.current());
      } while (run.advance());
      assertThat(starts).isSorted().hasSizeBetween(15, 17);
    }
    assertThat(dealt).containsExactlyInAnyOrderElementsOf(splits);
  }

  @Test
  public void fewerTasksThanNodesStayAsFewAsAskedForAndEven() throws Exception {
    List<InputSplit> splits = new ArrayList<>();
    for (int i = 0; i < 80; i++) {
      splits.add(new FileSplit(new Path("/a"), i, 100, new String[] {"writer", "node" + i}));
    }

    List<InputSplit> runs = SplitRun.deal(splits, 4);

    assertThat(runs).extracting(InputSplit::getLength).containsExactly(2000L, 2000L, 2000L, 2000L);
    assertThat(runs).flatExtracting(run -> List.of(run.getLocations())).contains("writer");
  }

  @Test
  public void tasksWithManySplitsGiveTheRowsRejectsAndErrorsOfTasksWithOne() throws IOException {
    // The last value widens its column, and so has the job run again.
    String text =
        IntStream.range(0, 3000)
            .mapToObj(
                n ->
                    "%d,%s,%s\n"
                        .formatted(n % 7, n % 900 == 899 ? "x" : n, n == 2999 ? "0.5" : "1"))
            .collect(Collectors.joining("", "k,n,v\n", ""));
    File file = Files.writeString(temporary.newFile("a.csv").toPath(), text).toFile();
    List<String> results = new ArrayList<>();
    for (String mappers : List.of("inlay.threads=2", "inlay.sort.mappers=3")) {
      File out = new File(temporary.getRoot(), "out" + results.size());
      List<Object> command =
          new ArrayList<>(
              List.of(
                  "import",
                  file,
                  "-o",
                  out,
                  "--index",
                  "k",
                  "--type",
                  "n=long",
                  "-D",
                  mappers,
                  "-D",
                  FileInputFormat.SPLIT_MAXSIZE + "=2000"));
      assertThat(Run.of(command.toArray()).err()).contains("line 901");
      command.addAll(List.of("--on-error", "controlled", "--max-errors", 3));
      Run.done(command.toArray());
      StringBuilder result = new StringBuilder(Run.done("cat", out, "--as", "csv").out());
      try (Stream<java.nio.file.Path> rejects = Files.list(out.toPath().resolve("_rejects"))) {
        for (java.nio.file.Path rejected : rejects.sorted().toList()) {
          result.append(Files.readString(rejected));
        }
      }
      results.add(result.toString());
    }
    assertThat(results.get(1)).hasLineCount(3001).isEqualTo(results.get(0));
  }
}
