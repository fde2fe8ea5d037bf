package dev.inlay.job.internal.partition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.mockito.Mockito.when;

import dev.inlay.index.Key;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.job.internal.run.JobCounter;
import dev.inlay.job.internal.shuffle.BlockKey;
import dev.inlay.job.internal.shuffle.KeyRanges;
import dev.inlay.manifest.Partition;
import dev.inlay.output.internal.DatasetCommitter;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.shuffle.TupleShuffle;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mrunit.mapreduce.MapDriver;
import org.apache.hadoop.mrunit.mapreduce.ReduceDriver;
import org.apache.hadoop.mrunit.mapreduce.ReduceFeeder;
import org.apache.hadoop.mrunit.types.Pair;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class PartitionTasksTest {
  private static final Schema SCHEMA = Schema.parse("k:string,n:int");
  private static final TaskAttemptID ATTEMPT = TaskAttemptID.forName("attempt_1_0001_r_000000_0");

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private Configuration conf;
  private Path staged;

  @Before
  public void configure() throws IOException {
    Job job = Job.getInstance();
    conf = job.getConfiguration();
    conf.set("inlay.job.scratch", temporary.getRoot().toString());
    conf.set("mapreduce.cluster.local.dir", temporary.getRoot().toString());
    staged = new Path(temporary.getRoot().toString(), "staged");
    DatasetCommitter.stageOnly(job, staged);
    new TupleShuffle().keys(SCHEMA).install(job);
    new ParquetSettings(SCHEMA, List.of("k"), Codec.ZSTD, 2, ParquetSettings.UNLIMITED).store(conf);
    byte[] fromM = "\1m".getBytes(UTF_8);
    PartitionMapper.storeRanges(new KeyRanges(List.of(fromM), new int[] {0, 0}), conf);
  }

  private List<Pair<BlockKey, BytesWritable>> map(String... keys) throws IOException {
    MapDriver<Tuple, Object, BlockKey, BytesWritable> driver =
        MapDriver.newMapDriver(new PartitionMapper());
    driver.getConfiguration().addResource(conf);
    when(driver.getContext().getJobID()).thenReturn(new JobID("test", 1));
    for (int n = 0; n < keys.length; n++) {
      driver.addInput(Tuple.of(SCHEMA, keys[n], n), NullWritable.get());
    }
    return driver.run();
  }

  @Test
  public void theMapperEmitsABlockForEachRangeAndItsRowCount() throws IOException {
    var blocks = map("z", "a", "m", null, "b");
    assertThat(blocks)
        .extracting(block -> block.getFirst().range())
        .containsExactly(0, 1, BlockKey.ROW_COUNT);
    assertThat(Bytes.longLe(blocks.get(2).getSecond().getBytes(), 0)).isEqualTo(5);
  }

  @Test
  public void theReducerSortsRangesAndCutsFilesAcrossThem() throws IOException {
    ReduceDriver<BlockKey, BytesWritable, Tuple, NullWritable> driver =
        ReduceDriver.newReduceDriver(new PartitionReducer());
    driver.getConfiguration().addResource(conf);
    ReduceFeeder<BlockKey, BytesWritable> feeder = new ReduceFeeder<>(conf);
    map("z", "a", "m", null, "b", "z").stream()
        .sorted(Comparator.comparing(Pair::getFirst))
        .forEach(
            block ->
                driver.addInput(feeder.updateInput(block.getFirst(), List.of(block.getSecond()))));
    when(driver.getContext().getJobID()).thenReturn(ATTEMPT.getJobID());
    when(driver.getContext().getTaskAttemptID()).thenReturn(ATTEMPT);
    driver.withCounter(JobCounter.FILES_NEEDED, 3).runTest();
    new DatasetCommitter(driver.getContext()).commitTask(driver.getContext());

    assertThat(DatasetCommitter.staged(conf, staged))
        .extracting(StagedPartition::partition)
        .extracting(Partition::lower, Partition::upper, Partition::rows)
        .containsExactly(
            tuple(Key.of((Object) null), Key.of("a"), 2L),
            tuple(Key.of("b"), Key.of("m"), 2L),
            tuple(Key.of("z"), Key.of("z"), 2L));
  }
}
