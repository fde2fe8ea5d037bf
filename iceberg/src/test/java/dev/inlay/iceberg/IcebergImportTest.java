package dev.inlay.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.cli.Inlay;
import dev.inlay.error.CommitUnknownException;
import dev.inlay.input.Input;
import dev.inlay.job.ImportJob;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.NullOrder;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.SortOrderComparators;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Iceberg's own reader and transforms judge what Inlay writes. */
public class IcebergImportTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final Configuration conf = new Configuration();

  private String path(String name) {
    return new File(folder.getRoot(), name).toString();
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(java.nio.file.Path.of(path(name)).getParent());
    Files.writeString(java.nio.file.Path.of(path(name)), text);
  }

  /** An @ stands for the folder. */
  private JobResult inlay(String words) throws IOException {
    Inlay inlay = new Inlay();
    inlay.setConf(conf);
    return inlay.call(List.of(words.replace("@", folder.getRoot() + "/").split(" "))).get(0);
  }

  private Table table() {
    return new HadoopTables(conf).load(path("t"));
  }

  private static List<Record> records(Table table) throws IOException {
    try (CloseableIterable<Record> rows = IcebergGenerics.read(table).build()) {
      return StreamSupport.stream(rows.spliterator(), false).toList();
    }
  }

  private static List<String> rows(Table table) throws IOException {
    return records(table).stream()
        .map(Record::toString)
        .map(text -> text.substring(7, text.length() - 1))
        .sorted()
        .toList();
  }

  private static List<FileScanTask> files(TableScan scan) {
    return StreamSupport.stream(scan.planFiles().spliterator(), false).toList();
  }

  @Test
  public void aNewTableHasItsSpecOrderAndMetricsAndTakesEveryKindOfWrite() throws IOException {
    write(
        "a.csv",
        IntStream.range(0, 400)
            .mapToObj(n -> (399 - n) + ",2024-03-0" + (1 + n % 2) + "\n")
            .collect(Collectors.joining("", "id,day\n", "")));
    inlay("import @a.csv -o @t --as iceberg --partition-by day --index id --rows-per-partition 50");
    assertThat(files(table().newScan()))
        .hasSize(8)
        .allMatch(task -> task.file().sortOrderId() == table().sortOrder().orderId());
    assertThat(
            files(
                table()
                    .newScan()
                    .filter(
                        Expressions.and(
                            Expressions.equal("id", 7), Expressions.equal("day", "2024-03-01")))))
        .hasSize(1);
    assertThat(table().sortOrder().fields()).hasSize(1);
    long first = table().currentSnapshot().snapshotId();

    write("b.csv", "day,id\n2024-03-02,1000\n");
    assertThatThrownBy(() -> inlay("import @b.csv -o @t --as iceberg"))
        .hasMessageContaining("already exists");
    assertThatThrownBy(() -> inlay("import @b.csv -o @t --append"))
        .hasMessageContaining("--as iceberg");
    assertThatThrownBy(
            () -> inlay("import @b.csv -o @t --as iceberg --append --index id --keep last"))
        .hasMessageContaining("--keep");
    assertThatThrownBy(() -> inlay("import @b.csv -o @t --as iceberg --append --partition-by id"))
        .hasMessageContaining("partitioned by [day]");
    for (int run = 0; run < 2; run++) {
      inlay("import @b.csv -o @t --as iceberg --append --resume");
    }
    assertThat(rows(table())).hasSize(401);
    inlay("import @b.csv -o @t --as iceberg --overwrite-partitions");
    assertThat(rows(table())).hasSize(201);
    inlay("import @b.csv -o @t --as iceberg --overwrite");
    assertThat(rows(table())).containsExactly("1000, 2024-03-02");
    assertThat(IcebergGenerics.read(table()).useSnapshot(first).build()).hasSize(400);
  }

  @Test
  public void incrementalLoadsEvolveAndOutliveTheirSnapshots() throws Exception {
    String load =
        "import @in -o @t --as iceberg --incremental --evolve --on-error controlled --max-errors 1";
    write("in/1.csv", "id,old\n1,a\n");
    inlay(load + " --type id=int");
    write("in/2.csv", "new,id\nb,3000000000\nbad\n");
    List<Future<JobResult>> rivals = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      FutureTask<JobResult> task = new FutureTask<>(() -> inlay(load));
      new Thread(task).start();
      rivals.add(task);
    }
    for (Future<JobResult> rival : rivals) {
      rival.get();
    }
    table().newAppend().commit();
    table().expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
    assertThat(inlay(load).rowsRead()).isZero();
    assertThat(rows(table())).containsExactly("1, a, null", "3000000000, null, b");
    assertThat(inlay("rejects @t -o @mend").rowsWritten()).isEqualTo(1);

    write("in/3.csv", "id\n0.5\n");
    assertThatThrownBy(() -> inlay(load)).hasMessageContainingAll("long -> double", "--type");
  }

  @Test
  public void typesAreMappedWithoutLossOrRefusedWithARemedy() throws IOException {
    String schema =
        " --schema b:ubyte,u:ulong,id:uuid,t:time(ms),d:duration,w:decimal(40,1),l:list<struct<x:short>>,m:map<string,bytes>,at:timestamptz(ns)";
    write(
        "a.tsv",
        "b\tu\tid\tt\td\tw\tl\tm\tat\n255\t18446744073709551615\t123e4567-e89b-12d3-a456-426614174000\t04:05:06\tPT1S\t1.5\t[{\"x\":1}]\t{}\t2024-01-01T00:00:00.0000019Z\n");
    assertThatThrownBy(() -> inlay("import @a.tsv -o @t --as iceberg" + schema))
        .hasMessageContainingAll("\"at\"", "--portable");
    for (int run = 0; run < 2; run++) {
      inlay("import @a.tsv -o @t --as iceberg --append --type at=string" + schema);
    }
    assertThat(rows(table()))
        .hasSize(2)
        .containsOnly(
            "255, 18446744073709551615, 123e4567-e89b-12d3-a456-426614174000, 04:05:06, PT1S, 1.5, [Record(1)], {}, 2024-01-01T00:00:00.0000019Z");
  }

  @Test
  public void anotherProgramsTransformsAndOrderAreFollowed() throws IOException {
    var schema =
        new org.apache.iceberg.Schema(
            Types.NestedField.optional(1, "n", Types.LongType.get()),
            Types.NestedField.optional(2, "it's", Types.StringType.get()),
            Types.NestedField.optional(3, "at", Types.TimestampType.withZone()),
            Types.NestedField.optional(4, "price", Types.DecimalType.of(9, 2)),
            Types.NestedField.optional(5, "gone", Types.IntegerType.get()));
    Random random = new Random(17);
    write(
        "a.csv",
        IntStream.range(0, 60)
            .mapToObj(
                n ->
                    "%s,%s,%s,%s,1\n"
                        .formatted(
                            n % 9 == 0 ? "" : random.nextInt(100) - 50,
                            n == 0 ? "\"\"" : "w\u00e9" + random.nextInt(3),
                            Instant.ofEpochSecond(random.nextInt(20_000) - 10_000),
                            BigDecimal.valueOf(random.nextInt(400) - 200, 2)))
            .collect(Collectors.joining("", "n,it's,at,price,gone\n", "")));
    List<UnaryOperator<PartitionSpec.Builder>> specs =
        List.of(
            spec -> spec.bucket("n", 3).year("at"),
            spec -> spec.bucket("it's", 4).hour("at"),
            spec -> spec.bucket("price", 2).bucket("at", 2),
            spec -> spec.truncate("n", 40).month("at"),
            spec -> spec.truncate("price", 150).day("at"),
            spec -> spec.truncate("it's", 2).alwaysNull("n"),
            spec -> spec.identity("it's"));
    for (UnaryOperator<PartitionSpec.Builder> each : specs) {
      FileUtil.fullyDelete(new File(path("t")));
      new HadoopTables(conf)
          .create(
              schema,
              each.apply(PartitionSpec.builderFor(schema)).build(),
              SortOrder.builderFor(schema).desc("n", NullOrder.NULLS_LAST).asc("price").build(),
              Map.of(),
              path("t"));
      // A column of the same name then has another id.
      table().updateSchema().deleteColumn("gone").commit();
      table().updateSchema().addColumn("gone", Types.IntegerType.get()).commit();
      inlay("import @a.csv -o @t --as iceberg --append");

      Table table = table();
      assertThat(records(table)).hasSize(60).allMatch(row -> row.getField("gone").equals(1));
      InternalRecordWrapper left = new InternalRecordWrapper(table.schema().asStruct());
      InternalRecordWrapper right = new InternalRecordWrapper(table.schema().asStruct());
      Comparator<StructLike> order =
          SortOrderComparators.forSchema(table.schema(), table.sortOrder());
      PartitionKey key = new PartitionKey(table.spec(), table.schema());
      for (FileScanTask task : files(table.newScan())) {
        List<Record> rows = new ArrayList<>();
        Parquet.read(table.io().newInputFile(task.file()))
            .project(table.schema())
            .createReaderFunc(type -> GenericParquetReaders.buildReader(table.schema(), type))
            .<Record>build()
            .forEach(rows::add);
        assertThat(rows).isSortedAccordingTo((a, b) -> order.compare(left.wrap(a), right.wrap(b)));
        for (Record row : rows) {
          key.partition(left.wrap(row));
          assertThat(table.spec().partitionToPath(task.file().partition())).isEqualTo(key.toPath());
        }
      }
    }
  }

  /** A catalog whose next commit goes wrong. */
  public static final class Faulty extends JdbcCatalog {
    static RuntimeException next;

    @Override
    protected TableOperations newTableOps(TableIdentifier name) {
      TableOperations real = super.newTableOps(name);
      return (TableOperations)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {TableOperations.class},
              (proxy, method, arguments) -> {
                RuntimeException fault = method.getName().equals("commit") ? next : null;
                Object result =
                    fault == null || fault instanceof CommitStateUnknownException
                        ? method.invoke(real, arguments)
                        : null;
                if (fault != null) {
                  throw fault;
                }
                return result;
              });
    }
  }

  @Test
  public void aCatalogsRefusalLeavesNoFileAndAnUnknownOutcomeDeletesNone() throws Exception {
    Map<String, String> settings =
        Map.of(
            "uri",
            "jdbc:sqlite:" + path("catalog.db"),
            "warehouse",
            path("house"),
            "catalog-impl",
            Faulty.class.getName());
    settings.forEach((key, value) -> conf.set("inlay.catalog." + key, value));
    write("in/1.csv", "id\n1\n");
    inlay("import @in --table shop.sales --incremental");
    write("in/2.csv", "id\n2\n");
    ImportJob load =
        ImportJob.toIcebergTable(
            Input.of(new Path(path("in"))),
            "shop.sales",
            WriteOptions.defaults().withIncremental(true));
    try {
      Faulty.next = new ForbiddenException("No.");
      assertThatThrownBy(() -> load.run(conf)).hasMessageContaining("Nothing was written");
      assertThat(new File(path("house/shop/sales/data")).list()).hasSize(1);
      Faulty.next = new CommitStateUnknownException(new IOException("The line dropped."));
      assertThatThrownBy(() -> load.run(conf)).isInstanceOf(CommitUnknownException.class);
    } finally {
      Faulty.next = null;
    }
    assertThat(load.run(conf).rowsRead()).isZero();
    try (JdbcCatalog catalog =
        (JdbcCatalog) CatalogUtil.buildIcebergCatalog("inlay", settings, conf)) {
      assertThat(rows(catalog.loadTable(TableIdentifier.parse("shop.sales"))))
          .containsExactly("1", "2");
    }
  }

  @Test
  public void aUsersJobCreatesAndReplacesPartitions() throws Exception {
    for (String text : List.of("1,2024-03-01\n2,2024-04-01\n3,2024-03-09\n", "4,2024-04-30\n")) {
      write("a.csv", "id,day\n" + text);
      Job job = Job.getInstance(conf);
      job.getConfiguration().setInt("mapreduce.client.completion.pollinterval", 10);
      Input.builder(new Path(path("a.csv"))).type("id", Type.SHORT).build().applyTo(job);
      job.setNumReduceTasks(0);
      TupleIcebergOutputFormat.inFolder(new Path(path("t")), Schema.parse("id:short,day:date"))
          .partitionBy("month(day)")
          .index("id")
          .overwritePartitions(true)
          .applyTo(job);
      assertThat(job.waitForCompletion(false)).isTrue();
    }
    assertThat(rows(table())).containsExactly("1, 2024-03-01", "3, 2024-03-09", "4, 2024-04-30");
    assertThat(files(table().newScan())).hasSize(2);
  }

  @Test
  public void aPipelineStoresAnAssetAsATableAndReadsItBack() throws IOException {
    write("a.csv", "id,v\n2,b\n1,a\n");
    String pipeline =
        "root: .\nassets:\n  a: {source: a.csv}\n  t: {input: a, index: id, storage: iceberg%s}\n  copy: {input: t, storage: csv}\n";
    write("p.yaml", pipeline.formatted(""));
    inlay("build @p.yaml");
    write("p.yaml", pipeline.formatted(", steps: [{derive: {v: 'cast(id, \"short\")'}}]"));
    inlay("build @p.yaml");
    assertThat(rows(table())).containsExactly("1, 1", "2, 2");
    assertThat(new File(path("copy/part-00000.csv"))).hasContent("id,v\n1,1\n2,2\n");
  }

  @Test
  public void partitionsAreNotReplacedInPartAfterTheSpecHasChanged() throws IOException {
    write("a.csv", "id,d,p\n1,2024-03-01,a\n");
    inlay("import @a.csv -o @t --as iceberg --partition-by month(d)");
    table()
        .updateSpec()
        .removeField("d_month")
        .addField(Expressions.day("d"))
        .addField("p")
        .addField(Expressions.bucket("id", 4))
        .commit();
    String replace = "import @a.csv -o @t --as iceberg --overwrite-partitions";
    assertThatThrownBy(() -> inlay(replace)).hasMessageContaining("earlier partitioning");
    write("a.csv", "id,d,p\n2,2024-04-01,a\n3,,\n");
    inlay(replace);
    inlay(replace);
    assertThat(rows(table()))
        .containsExactly("1, 2024-03-01, a", "2, 2024-04-01, a", "3, null, null");
  }

  @Test
  public void aDroppedPartitionFieldDoesNotMakeTheTableOnePartition() throws IOException {
    org.apache.iceberg.Schema schema =
        new org.apache.iceberg.Schema(Types.NestedField.optional(1, "id", Types.LongType.get()));
    new HadoopTables(conf)
        .create(
            schema,
            PartitionSpec.builderFor(schema).identity("id").build(),
            Map.of("format-version", "1"),
            path("t"));
    write("a.csv", "id\n1\n");
    inlay("import @a.csv -o @t --as iceberg --append");
    table().updateSpec().removeField("id").commit();
    write("a.csv", "id\n2\n");
    assertThatThrownBy(() -> inlay("import @a.csv -o @t --as iceberg --overwrite-partitions"))
        .hasMessageContaining("no longer");
    assertThat(rows(table())).containsExactly("1");
  }

  @Test
  public void aFolderThatIsNotTheTablesOwnIsRefused() throws IOException {
    conf.set("inlay.catalog.type", "jdbc");
    conf.set("inlay.catalog.uri", "jdbc:sqlite:" + path("catalog.db"));
    conf.set("inlay.catalog.warehouse", path("house"));
    write("a.csv", "id\n1\n");
    inlay("import @a.csv --table db.a");
    assertThatThrownBy(() -> inlay("import @a.csv -o @house/db/a --as iceberg --append"))
        .hasMessageContaining("--table");
    inlay("import @a.csv -o @house/db/b --as iceberg");
    assertThatThrownBy(() -> inlay("import @a.csv --table db.b --append"))
        .hasMessageContaining("does not know");
    Files.move(java.nio.file.Path.of(path("house/db/b")), java.nio.file.Path.of(path("moved")));
    assertThatThrownBy(() -> inlay("import @a.csv -o @moved --as iceberg --overwrite"))
        .hasMessageContaining("still points there");
    Files.createSymbolicLink(
        java.nio.file.Path.of(path("house/db/b")), java.nio.file.Path.of(path("moved")));
    assertThat(inlay("import @a.csv -o @moved --as iceberg --append").rowsRead()).isOne();
  }

  @Test
  public void evolvingKeepsWhatIsRequired() throws IOException {
    write("a.csv", "id\n1\n");
    inlay("import @a.csv -o @t --as iceberg");
    table()
        .updateSchema()
        .allowIncompatibleChanges()
        .requireColumn("id")
        .setIdentifierFields("id")
        .commit();
    write("a.csv", "id,v\n2,x\n");
    inlay("import @a.csv -o @t --as iceberg --append --evolve");
    write("a.csv", "id,v\n,y\n");
    assertThatThrownBy(() -> inlay("import @a.csv -o @t --as iceberg --append --evolve"))
        .hasMessageContaining("not null");
    assertThat(table().schema().findField("id").isRequired()).isTrue();
    assertThat(rows(table())).containsExactly("1, null", "2, x");
    assertThatThrownBy(() -> inlay("import @a.csv -o @u --as iceberg --partition-by bucket(4,id)"))
        .hasMessageContaining("bucket[4](id)");
  }
}
