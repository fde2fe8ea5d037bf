package dev.inlay.input;

import static dev.inlay.input.InputTesting.conf;
import static dev.inlay.input.InputTesting.job;
import static dev.inlay.input.InputTesting.path;
import static dev.inlay.input.InputTesting.task;
import static dev.inlay.input.InputTesting.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.rows.RowCheck;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class DataPolicyTest {
  private static final int RECORDS = 200;
  private static final List<Integer> BAD = List.of(1, 2, 77, 150, 200);

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private Input.Builder input;
  private File rejects;

  /** Rejects the record whose id is 3. */
  public static final class NotThree implements RowCheck {
    @Override
    public int countGood(ColumnVector[] columns, int at, int rows) {
      int good = 0;
      while (good < rows && columns[0].values()[at + good] != 3) {
        good++;
      }
      return good;
    }

    @Override
    public void check(Tuple row) throws BadRecordException {
      if (row.getLong(0) == 3) {
        throw new BadRecordException(1, "three");
      }
    }
  }

  @Before
  public void writeTwoFiles() throws IOException {
    String text =
        IntStream.rangeClosed(1, RECORDS)
            .mapToObj(n -> n + "," + (BAD.contains(n) ? "oops" : "7") + "\n")
            .collect(Collectors.joining("", "id,v\n", ""));
    File root = temporary.getRoot();
    input =
        Input.builder(write(root, "a.csv", text), write(root, "b.csv", text))
            .schema(Schema.parse("id:long,v:long"));
    rejects = new File(root, "out/_rejects");
  }

  /** Runs every split twice, as speculation may, in a shuffled order, and counts one attempt. */
  private Counters run(Job job) throws Exception {
    FileOutputFormat.setOutputPath(job, path(rejects.getParentFile()));
    List<InputSplit> splits = new TupleInputFormat().getSplits(job);
    Collections.shuffle(splits, new Random(1));
    Counters counters = new Counters();
    for (InputSplit split : splits) {
      task(job, split, new Counters());
      task(job, split, counters);
    }
    return counters;
  }

  private static List<String> lines(File folder) throws IOException {
    List<String> lines = new ArrayList<>();
    for (File file :
        new TreeSet<>(List.of(folder.listFiles((in, name) -> name.endsWith(".jsonl"))))) {
      lines.addAll(Files.readAllLines(file.toPath()));
    }
    return lines;
  }

  private static void assertEveryBadRecordOnce(List<String> lines) {
    assertThat(lines).hasSize(2 * BAD.size());
    for (int i = 0; i < lines.size(); i++) {
      int record = BAD.get(i % BAD.size());
      assertThat(lines.get(i))
          .contains(
              "%s.csv\",\"record\":%d,\"field\":2,\"raw\":\"%d,oops"
                  .formatted(i < BAD.size() ? "a" : "b", record, record));
    }
  }

  @Test
  public void strictNamesThePlaceAndTheWayOut() {
    assertThatThrownBy(() -> InputTesting.inSplits(input.build(), 300))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("a.csv, line 2: ", "\"v\"", "\"oops\"", "InputBuilder.onError(");
  }

  @Test
  public void lenientCounts() throws Exception {
    Counters counters = run(job(input.onError(DataPolicy.LENIENT).build(), 300));
    assertThat(counters.findCounter(InputCounter.READ).getValue()).isEqualTo(2 * RECORDS);
    assertThat(counters.findCounter(InputCounter.SKIPPED).getValue()).isEqualTo(10);
    assertThat(rejects).doesNotExist();
  }

  @Test
  public void controlledNumbersRecordsAcrossSplitsAndAttempts() throws Exception {
    for (long splitBytes : new long[] {70, 500, 100_000}) {
      rejects = new File(temporary.newFolder(), "_rejects");
      Counters counters =
          run(job(input.onError(DataPolicy.CONTROLLED).maxErrors(10).build(), splitBytes));
      assertThat(counters.findCounter(InputCounter.REJECTED).getValue()).isEqualTo(10);
      assertEveryBadRecordOnce(lines(rejects));
    }
  }

  @Test
  public void theLimitHoldsForTheWholeJob() {
    input.onError(DataPolicy.CONTROLLED).maxErrors(9);
    assertThatThrownBy(() -> run(job(input.build(), 300)))
        .hasMessageContaining("InputBuilder.maxErrors() allows 9");
    assertThatThrownBy(() -> InputTesting.loop(input.build()))
        .hasMessageContaining("InputBuilder.maxErrors() allows 9");
  }

  @Test
  public void batchesOfAPlanShareTheirRecordNumbers() throws Exception {
    ScanPlan plan = ScanPlan.of(input.onError(DataPolicy.CONTROLLED).maxErrors(10).build(), conf());
    List<TupleSplit> splits = plan.splits(200);
    File scratch = temporary.newFolder();
    List<Path> collected = List.of();
    for (List<TupleSplit> batch : List.of(splits.subList(0, 2), splits.subList(2, splits.size()))) {
      Job job = Job.getInstance(conf());
      plan.applyTo(job, batch, path(scratch));
      run(job);
      collected = ScanPlan.collectRejects(job.getConfiguration());
    }
    assertThat(collected).hasSize(8);
    assertEveryBadRecordOnce(lines(scratch));
  }

  @Test
  public void aJobsOwnCheckGoesThroughThePolicy() throws Exception {
    ScanPlan plan =
        ScanPlan.of(input.build(), conf())
            .select(List.of("id"))
            .withCheck(NotThree.class, List.of());
    Job job = Job.getInstance(conf());
    plan.applyTo(job, plan.splits(1000), path(temporary.newFolder()));
    assertThatThrownBy(() -> run(job)).hasMessageContaining(".csv, line 4: three.");
    plan.lenient().applyTo(job, plan.splits(1000), path(temporary.newFolder()));
    assertThat(run(job).findCounter(InputCounter.SKIPPED).getValue()).isEqualTo(2);
  }

  @Test
  public void thePlainLoopSetsRecordsAsideToo() throws IOException {
    input.onError(DataPolicy.CONTROLLED).maxErrors(10).rejectsDir(path(rejects));
    assertThat(InputTesting.loop(input.build())).hasSize(2 * RECORDS - 10);
    assertEveryBadRecordOnce(lines(rejects));
  }
}
