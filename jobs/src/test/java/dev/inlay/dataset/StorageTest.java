package dev.inlay.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.Input;
import dev.inlay.input.dataset.DatasetInputFormat;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.manifest.Manifest;
import dev.inlay.output.WriteMode;
import dev.inlay.tuple.Type;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDateTime;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.Rule;
import org.junit.Test;

public class StorageTest {
  private static final WriteOptions APPEND = WriteOptions.defaults().withMode(WriteMode.APPEND);

  @Rule public final Workbench bench = new Workbench();

  private static java.nio.file.Path part(Path folder, int number) {
    return Workbench.file(folder, "part%010d.parquet".formatted(number)).toPath();
  }

  @Test
  public void aSliceOpensNoFileOutsideItAndCopiesThoseInside() throws IOException {
    Path folder = bench.numbers(12, 3);
    Files.delete(part(folder, 3));
    Dataset slice = bench.open(folder).slice(Key.of(1.5), Key.of(9));
    assertThat(slice.explain()).contains("pruned 1 of 4 partitions: part0000000003.parquet");
    assertThat(slice.sizes()).isEmpty();
    Path out = bench.path("Q1, 50% [final] {1}");
    assertThat(slice.write(out).sizes()).contains(List.of(1L, 3L, 3L));
    assertThat(part(out, 1)).hasSameBinaryContentAs(part(folder, 1));

    Files.write(part(folder, 2), Files.readAllBytes(part(folder, 1)));
    assertThatThrownBy(() -> slice.write(bench.fresh()))
        .hasMessageContainingAll("part0000000002", "checksum");
    assertThatThrownBy(() -> slice.slice(Key.of("x"), null)).isInstanceOf(UsageException.class);
  }

  @Test
  public void aDatasetCanBeOverwrittenAndAppendedToFromItself() throws IOException {
    Path folder = bench.numbers(4, 2);
    Dataset old = bench.open(folder);
    Dataset rest =
        old.slice(Key.of(1), null)
            .write(folder, WriteOptions.defaults().withMode(WriteMode.OVERWRITE));
    assertThatThrownBy(old::collect).hasMessageContaining("open it again");
    Dataset more =
        rest.concat(bench.memory("v:int,k:int", 5, 0).withIndex("k"))
            .select("v", "k")
            .write(folder, APPEND);
    assertThat(more.collect().column("k")).containsExactly(1L, 2L, 3L, 1L, 2L, 3L, 0L);
    assertThat(more.isDisjoint()).isFalse();
    assertThatThrownBy(() -> bench.memory("k:long,v:string", 1, "x").write(folder, APPEND))
        .hasMessageContainingAll("v:long", "v:string");
  }

  @Test
  public void plainFilesWithNarrowerTypesAreMeasured() throws IOException {
    Path wide = bench.fresh();
    Path narrow = bench.fresh();
    bench.memory("k:long,s:string", 9, "b", 7, "c").write(wide);
    bench.memory("s:string,k:int", "a", 1).write(narrow);
    File plain = bench.newFolder("plain");
    Files.copy(part(wide, 0), plain.toPath().resolve("a.parquet"));
    Files.copy(part(narrow, 0), plain.toPath().resolve("b.parquet"));
    Dataset files = bench.open(bench.path("plain"));
    assertThat(files.sizes()).isEmpty();
    assertThat(files.withIndex("k").lowerBounds()).isEmpty();
    Dataset indexed = files.reindex("k", "s");
    assertThat(indexed.lowerBounds()).contains(List.of(Key.of(7, "c"), Key.of(1, "a")));
    assertThat(indexed.reindex("k").upperBounds()).contains(List.of(Key.of(9), Key.of(1)));
    assertThat(Workbench.rows(indexed.collate(5))).isEqualTo("[1, a] [9, b] [7, c]");
  }

  @Test
  public void aManifestWithoutInlaysFactsIsNotTakenForSorted() throws IOException {
    Path folder = bench.numbers(4, 2);
    var manifest = Workbench.file(folder, Manifest.FILE).toPath();
    String json = Files.readString(manifest);
    Files.writeString(manifest, json.replace("\"inlay\"", "\"unknown\""));
    Dataset foreign = bench.open(folder);
    Dataset joined = foreign.join(foreign, JoinType.INNER);
    assertThat(joined.explain()).containsOnlyOnce("shuffle");
    assertThat(joined.collect().column("v_right")).containsExactly(0L, 10L, 20L, 30L);

    Files.writeString(manifest, json.replaceFirst("\"version\": ?1", "\"version\": 9"));
    assertThatThrownBy(() -> bench.open(folder)).hasMessageContaining("version 9");
  }

  @Test
  public void boundsThatPadawanCutToMicrosecondsLoseNoRow() throws IOException {
    LocalDateTime time = LocalDateTime.parse("2024-01-01T00:00:00.000005011");
    Path folder = bench.fresh();
    bench.memory("t:timestamp(ns)", time).write(folder);
    var manifest = Workbench.file(folder, Manifest.FILE).toPath();
    Files.writeString(
        manifest,
        Files.readString(manifest).replace("\"inlay\"", "\"unknown\"").replace("005011", "005"));
    Dataset foreign = bench.open(folder);
    assertThat(foreign.slice(Key.of(time), null).collect().column("t")).containsExactly(time);
    assertThat(foreign.slice(null, Key.of(time)).collect().size()).isZero();
    assertThat(foreign.slice(Key.of(time.plusNanos(989)), null).partitionCount()).isZero();
  }

  @Test
  public void lateValuesWidenEachTextInputApart() throws IOException {
    String filler = "1,1\n".repeat(700_001);
    Dataset first =
        bench
            .open(
                bench.text(
                    "a.csv", "x,y\n" + filler + "2,2.5\n" + filler + filler.substring(400_000)))
            .filter(row -> !row.get("x").equals(1L));
    Dataset second = bench.open(bench.text("b.csv", "x,y\n3,3.5\n"));
    Dataset result =
        first
            .withColumn("y", Type.STRING, row -> "" + row.get("y"))
            .concat(second.withColumn("y", Type.STRING, row -> "other"));
    assertThat(first.schema().column("y").type()).isEqualTo(Type.LONG);
    assertThat(Workbench.rows(result)).isEqualTo("[2, 2.5] [3, other]");
  }

  @Test
  public void badRecordsReachTheWrittenDataset() throws IOException {
    Input input =
        Input.builder(bench.text("a.csv", "k\n2\nx\n1\n"))
            .type("k", Type.INT)
            .onError(DataPolicy.CONTROLLED)
            .maxErrors(1)
            .build();
    Path out = bench.fresh();
    JobResult result =
        Dataset.open(bench.conf, input).save(out, WriteOptions.defaults().withIndex(List.of("k")));
    assertThat(List.of(result.rowsRead(), result.rowsWritten(), result.rowsRejected()))
        .containsExactly(3L, 2L, 1L);
    assertThat(Workbench.file(out, "_rejects").list()).hasSize(1);
    assertThat(Workbench.rows(bench.open(out))).isEqualTo("[1] [2]");
  }

  @Test
  public void scratchFilesGoAndCollectKeepsItsLimit() throws IOException {
    File scratch = bench.newFolder("scratch");
    bench.conf.set("inlay.dataset.scratch", scratch.getPath());
    Dataset sorted = bench.memory("k:int", 3, 1, 2).repartition(2);
    try (RowCursor rows = sorted.read()) {
      assertThat(rows.next()).hasToString("[1]");
      assertThat(scratch).isNotEmptyDirectory();
    }
    assertThatThrownBy(() -> sorted.collect(2))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("more than the 2 rows");
    assertThat(scratch).isEmptyDirectory();
    assertThat(sorted.sizes()).isEmpty();
    assertThat(sorted.partitionCount()).isEqualTo(2);
    assertThat(Workbench.rows(sorted.partition(1))).isEqualTo("[3]");
  }

  @Test
  public void theInputFormatTakesItsRangesColumnsFromTheManifest() throws IOException {
    Path folder = bench.numbers(6, 2);
    Job job = Job.getInstance(bench.conf);
    FileInputFormat.setInputPaths(job, folder);
    job.getConfiguration().set("inlay.input.range-from", "5");
    assertThat(
            new DatasetInputFormat()
                .getSplits(job).stream().flatMap(split -> ((TupleSplit) split).parts().stream()))
        .extracting(part -> part.file().path().getName())
        .containsExactly("part0000000002.parquet");
    Input range =
        DatasetInputFormat.builder(bench.conf, folder, KeyRange.of(Key.of(1), Key.of(3)))
            .columns("v")
            .build();
    assertThat(Workbench.rows(Dataset.open(bench.conf, range))).isEqualTo("[10] [20]");
  }
}
