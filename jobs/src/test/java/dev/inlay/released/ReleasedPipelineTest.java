package dev.inlay.released;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.asset.BuildStep;
import dev.inlay.asset.Pipeline;
import dev.inlay.asset.Rebuild;
import dev.inlay.cli.Run;
import dev.inlay.dataset.Dataset;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/** An upgrade must not make a warehouse stale, since a rebuild may take its owner days. */
public class ReleasedPipelineTest {
  @Rule public final Release release = new Release();

  private final Configuration conf = new Configuration();
  private Pipeline pipeline;

  @Before
  public void mountTheSourcesWhereTheReleaseFoundThem() throws IOException {
    conf.set("fs.viewfs.mounttable.released.link./sources", release.path("sources").toString());
    conf.setBoolean("fs.viewfs.impl.disable.cache", true);
    pipeline = Pipeline.read(conf, release.path("pipeline/pipeline.yaml"));
  }

  @Test
  public void isUpToDate() throws IOException {
    assertThat(reasons()).hasSize(3).containsOnly(Optional.empty());
    assertThat(pipeline.build(conf)).isEmpty();
  }

  @Test
  public void itsAssetsOpenWithTheirTypesAndIndex() throws IOException {
    Dataset summary = pipeline.open(conf, "summary");

    assertThat(summary.schema()).hasToString("station:string,n:long,top:double,height:long");
    assertThat(summary.indexColumns()).containsExactly("station");
    assertThat(summary())
        .containsExactly(List.of("A", 2L, 24.0, 12L), List.of("B", 1L, 14.5, 340L));
    assertThat(release.csv("pipeline/warehouse/clean"))
        .containsExactly(
            "station,day,temperature,doubled",
            "A,2024-03-01,10.5,21.0",
            "A,2024-03-02,12.0,24.0",
            "B,2024-03-02,7.25,14.5");
    Run.done("verify", release.file("pipeline/warehouse/clean"));
  }

  @Test
  public void aChangedSourceRebuildsOnlyWhatDerivesFromIt() throws IOException {
    Files.writeString(release.file("sources/readings.csv"), "B,2024-03-03,20.0\n", APPEND);

    assertThat(pipeline.build(conf)).containsExactly("clean", "summary");
    assertThat(summary())
        .containsExactly(List.of("A", 2L, 24.0, 12L), List.of("B", 2L, 40.0, 340L));
    assertThat(pipeline.build(conf)).isEmpty();
  }

  @Test
  public void aNewAssetIsBuiltFromTheStoredOnes() throws IOException {
    Files.writeString(
        release.file("pipeline/pipeline.yaml"),
        "  high: {input: summary, steps: {filter: height > 100}}\n",
        APPEND);

    assertThat(Pipeline.read(conf, release.path("pipeline/pipeline.yaml")).build(conf))
        .containsExactly("high");
    assertThat(release.csv("pipeline/warehouse/high"))
        .containsExactly("station,n,top,height", "B,1,14.5,340");
  }

  private List<Optional<String>> reasons() throws IOException {
    return pipeline.plan(conf, List.of(), Rebuild.CHANGED).stream().map(BuildStep::reason).toList();
  }

  private List<List<Object>> summary() throws IOException {
    return pipeline.open(conf, "summary").collect().rows().stream()
        .map(row -> row.toList())
        .toList();
  }
}
