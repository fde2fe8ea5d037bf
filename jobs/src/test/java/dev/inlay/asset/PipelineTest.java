package dev.inlay.asset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.dataset.Dataset;
import dev.inlay.dataset.Table;
import dev.inlay.input.Input;
import dev.inlay.job.ExportJob;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.output.WriteMode;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Schema;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class PipelineTest {
  private static final Schema NUMBERS = Schema.parse("k:long");

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private final Configuration conf = new Configuration();

  private Pipeline pipeline(Asset... assets) {
    return Pipeline.of(new Path(temporary.getRoot().toString(), "out"), assets);
  }

  private static Asset constant(String name, Table table) {
    return Asset.fromTables(name, List.of(), none -> table);
  }

  private static Asset number(long value) {
    return constant("a", Table.builder(NUMBERS).addValues(value).build()).withVersion("v" + value);
  }

  private static Asset copy(String name, String input) {
    return Asset.fromDatasets(name, List.of(input), inputs -> inputs.get(0));
  }

  private List<Object> keys(Pipeline pipeline, String asset) throws IOException {
    return pipeline.open(conf, asset).collect().column("k");
  }

  @Test
  public void csvKeepsTypesIndexAndOrder() throws IOException {
    Table table = Table.of(RandomRows.SCALARS, new RandomRows(3).rows(RandomRows.SCALARS, 200));
    String key = RandomRows.SCALARS.column(3).name();
    Table lonely =
        Table.builder(Schema.parse("s:string"))
            .addValues("007")
            .addValues((Object) null)
            .addValues("")
            .addValues("NA")
            .addValues((Object) null)
            .build();
    Pipeline pipeline =
        pipeline(
            copy("b", "a"),
            Asset.fromDatasets("a", List.of(), none -> Dataset.of(conf, table, key))
                .withStorage(AssetStorage.csv()),
            constant("lonely", lonely).withStorage(AssetStorage.csv()));
    Configuration meddling = new Configuration(conf);
    meddling.set("inlay.input.null", "007");
    meddling.set("inlay.output.separator", ";");
    pipeline.build(meddling);
    assertThat(pipeline.open(conf, "b").indexColumns()).containsExactly(key);
    assertThat(pipeline.open(conf, "b").schema()).isEqualTo(table.schema());
    assertThat(pipeline.open(conf, "b").collect().rows()).hasToString(table.rows().toString());
    assertThat(pipeline.open(meddling, "lonely").collect().rows()).isEqualTo(lonely.rows());
  }

  @Test
  public void anAssetThatRewritesItsOwnFolderKeepsAnAppend() throws IOException {
    pipeline(number(1)).build(conf);
    Path folder = new Path(temporary.getRoot().toString(), "out/a");
    DatasetFunction overtaken =
        none -> {
          Dataset read = Dataset.open(conf, folder);
          Dataset.of(conf, Table.builder(NUMBERS).addValues(2L).build())
              .save(folder, WriteOptions.defaults().withMode(WriteMode.APPEND));
          return read.collate(10);
        };
    Pipeline second =
        pipeline(
            Asset.fromDatasets("a", List.of(), overtaken).withColumns(NUMBERS).withoutRehearsal());
    second.build(conf);
    assertThat(keys(second, "a")).containsExactly(1L, 2L);
  }

  @Test
  public void assetsAreCommittedUnderTheUsersKeys() throws IOException {
    conf.set("inlay.output.sync", "false");
    conf.set("inlay.output.lease-seconds", "7");
    conf.set("inlay.output.separator", ";");
    Warehouse warehouse = new Warehouse(conf, new Path(temporary.getRoot().toString()));
    assertThat(warehouse.configuration().getPropsWithPrefix("inlay.output."))
        .containsOnlyKeys("sync", "lease-seconds");
  }

  @Test
  public void aJavaFunctionsWrongColumnIsRefusedBeforeAnythingIsBuilt() {
    Asset wrong = Asset.fromDatasets("b", List.of("a"), inputs -> inputs.get(0).select("j"));
    assertThatThrownBy(() -> pipeline(number(1), wrong).build(conf))
        .hasMessageContainingAll("\"b\"", "\"j\"");
    assertThatThrownBy(() -> pipeline(number(1).withColumns(Schema.parse("k:date"))).build(conf))
        .hasMessageContainingAll("\"k\"", "date", "long");
    assertThat(temporary.getRoot().list()).isEmpty();
  }

  @Test
  public void aFunctionThatNeedsRowsIsCheckedWhenItHasRun() throws IOException {
    Asset first =
        Asset.fromTables(
            "b", List.of("a"), inputs -> Table.of(NUMBERS, List.of(inputs.get(0).row(0))));
    assertThatThrownBy(
            () -> pipeline(number(1), first.withColumns(Schema.parse("j:long"))).build(conf))
        .hasMessageContainingAll("\"b\" failed", "\"j\"");
    Asset pivot =
        Asset.fromTables(
            "c",
            List.of("b"),
            inputs -> Table.builder(Schema.parse("rows" + inputs.get(0).size() + ":long")).build());
    assertThat(
            pipeline(
                    number(1),
                    first,
                    pivot.withColumns(Schema.parse("rows1:long")).withoutRehearsal())
                .build(conf))
        .containsExactly("b", "c");
  }

  @Test
  public void aKillBetweenAnAssetAndItsReceiptCausesARebuild() throws IOException {
    pipeline(number(1)).build(conf);
    java.nio.file.Path receipt = temporary.getRoot().toPath().resolve("out/_inlay/a");
    byte[] old = Files.readAllBytes(receipt);
    pipeline(number(2)).build(conf);
    Files.write(receipt, old);
    assertThat(pipeline(number(1)).build(conf)).containsExactly("a");
    assertThat(keys(pipeline(number(1)), "a")).containsExactly(1L);
    Files.write(receipt, Arrays.copyOf(old, 40));
    assertThat(pipeline(number(1)).build(conf)).containsExactly("a");
  }

  @Test
  public void storageCanChangeAndCanBeTheUsersOwn() throws IOException {
    for (AssetStorage storage :
        List.of(
            AssetStorage.csv(), AssetStorage.parquet(), new AvroStorage(), AssetStorage.csv())) {
      Pipeline pipeline = pipeline(number(5).withStorage(storage));
      assertThat(pipeline.build(conf)).containsExactly("a");
      assertThat(pipeline.build(conf)).isEmpty();
      assertThat(keys(pipeline, "a")).containsExactly(5L);
    }
  }

  private final class AvroStorage implements AssetStorage {
    @Override
    public JobResult save(Configuration conf, Dataset rows, Path folder, JobListener listener)
        throws IOException {
      Path scratch = new Path(temporary.newFolder().toString());
      rows.write(scratch);
      return ExportJob.toAvro(Input.of(scratch), folder, UnaryOperator.identity())
          .withMode(WriteMode.OVERWRITE)
          .run(conf, listener);
    }

    @Override
    public Dataset load(Configuration conf, Path folder, Schema columns, List<String> index)
        throws IOException {
      return Dataset.open(conf, folder).withIndex(index);
    }
  }

  @Test
  public void aFunctionChangesWithItsClassFile() throws Exception {
    assertThat(definition("1")).isEqualTo(definition("1")).isNotEqualTo(definition("2"));
  }

  private String definition(String constant) throws Exception {
    File folder = temporary.newFolder();
    String code =
        "public class F { public static Runnable f() { return () -> new G().g(); } static class G { int g() { return %s; } } }";
    java.nio.file.Path source =
        Files.writeString(folder.toPath().resolve("F.java"), code.formatted(constant));
    java.util.spi.ToolProvider javac = java.util.spi.ToolProvider.findFirst("javac").orElseThrow();
    assertThat(
            javac.run(
                System.out, System.err, "-proc:none", "-cp", folder.toString(), source.toString()))
        .isZero();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toURI().toURL()})) {
      return ClassBytes.fingerprint(loader.loadClass("F").getMethod("f").invoke(null).getClass());
    }
  }
}
