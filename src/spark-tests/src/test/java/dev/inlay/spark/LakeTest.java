package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.Input;
import dev.inlay.job.ImportJob;
import dev.inlay.job.WriteOptions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Spark reads what the launcher writes, and the launcher what Spark writes. */
public class LakeTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static SparkSession spark;

  @BeforeClass
  public static void start() {
    spark =
        LocalSpark.start(
            Map.of(
                "spark.sql.session.timeZone", "America/New_York",
                "spark.sql.extensions",
                    "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
                "spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog",
                "spark.sql.catalog.lake.type", "jdbc",
                "spark.sql.catalog.lake.cache-enabled", "false",
                "spark.sql.catalog.lake.uri", at("jdbc:sqlite:@catalog.db"),
                "spark.sql.catalog.lake.warehouse", at("@house")));
  }

  @AfterClass
  public static void stop() throws IOException {
    spark.close();
  }

  /** An @ stands for the folder. */
  private static String at(String text) {
    return text.replace("@", FOLDER.getRoot() + "/");
  }

  private static String inlay(String words) throws Exception {
    List<String> command = new ArrayList<>(List.of(Project.ROOT.resolve("bin/inlay").toString()));
    command.addAll(List.of(at(words).split(" ")));
    ProcessBuilder launcher = new ProcessBuilder(command);
    launcher
        .environment()
        .put(
            "INLAY_CLASSPATH",
            org.sqlite.JDBC.class.getProtectionDomain().getCodeSource().getLocation().getPath());
    return LocalSpark.run(launcher);
  }

  private static String inCatalog(String words) throws Exception {
    return inlay(
        words
            + " -D inlay.catalog.type=jdbc -D inlay.catalog.name=lake -D inlay.catalog.uri=jdbc:sqlite:@catalog.db -D inlay.catalog.warehouse=@house");
  }

  private static List<String> sql(String query) {
    return spark.sql(at(query)).collectAsList().stream().map(row -> row.mkString("|")).toList();
  }

  private static void write(String name, String text) throws IOException {
    Files.writeString(Path.of(at("@" + name)), text);
  }

  @Test
  public void everyTypeArrivesAsTheManualSays() throws Exception {
    List<String[]> types =
        Files.readString(Project.ROOT.resolve("docs/lake.md"))
            .split("## Readers and types")[1]
            .lines()
            .filter(line -> line.startsWith("| `"))
            .map(line -> line.replace("`", "").substring(2).split(" \\| ?"))
            .toList();
    String schema =
        IntStream.range(0, types.size())
            .mapToObj(i -> "c" + i + ":" + types.get(i)[0])
            .collect(Collectors.joining(","));
    write(
        "types.tsv",
        types.stream().map(type -> type[1]).collect(Collectors.joining("\t", "", "\n")));
    String read = "import @types.tsv --no-header --quote none --schema " + schema;
    inlay(read + " -o @exact");
    inlay(read + " -o @portable --portable");
    inCatalog(read + " --table db.types --portable");
    assertThat(types).hasSizeGreaterThan(25);
    StructField[] portable = spark.read().parquet(at("@portable")).schema().fields();
    Row values =
        spark
            .read()
            .parquet(at("@portable"))
            .selectExpr(
                IntStream.range(0, types.size())
                    .mapToObj(i -> "string(c" + i + ")")
                    .toArray(String[]::new))
            .first();
    for (int i = 0; i < types.size(); i++) {
      String[] type = types.get(i);
      assertThat(portable[i].dataType().simpleString()).as(type[0]).isEqualTo(type[3]);
      assertThat(String.valueOf(values.get(i))).as(type[0]).isEqualTo(type[4]);
      if (!type[0].startsWith("duration")) {
        assertThat(sql("SELECT string(c" + i + ") FROM lake.db.types"))
            .as(type[0])
            .containsExactly(type[4]);
      }
      ImportJob.of(
              Input.builder(new org.apache.hadoop.fs.Path(at("@exact"))).columns("c" + i).build(),
              new org.apache.hadoop.fs.Path(at("@c" + i)),
              WriteOptions.defaults())
          .run(new Configuration());
      assertThat(readsAs(at("@c" + i))).as(type[0]).isEqualTo(type[2]);
    }
  }

  private static String readsAs(String folder) {
    try {
      Dataset<Row> rows = spark.read().parquet(folder);
      rows.collect();
      return rows.schema().fields()[0].dataType().simpleString();
    } catch (Exception e) {
      return "refused";
    }
  }

  @Test
  public void foldersAreNamedAsSparkNamesThemAndItRunsTheStatements() throws Exception {
    write("sales.csv", "id,day,it's\n1,2024-03-01,a/b=c:%\n2,2024-03-01,\n3,2024-03-02,e u\n");
    inlay("import @sales.csv -o @sales --partition-by day,it's --index id");
    for (String statement : inlay("info @sales --ddl spark --table sales").split(";\n")) {
      spark.sql(statement);
    }
    assertThat(sql("SELECT * FROM sales ORDER BY id"))
        .containsExactly("1|2024-03-01|a/b=c:%", "2|2024-03-01|null", "3|2024-03-02|e u");
    spark.table("sales").write().partitionBy("day", "it's").parquet(at("@again"));
    assertThat(new File(at("@again/day=2024-03-01")).list())
        .containsExactlyInAnyOrder(new File(at("@sales/day=2024-03-01")).list());
    assertThat(inlay("cat @again --folder-columns --as csv").lines())
        .containsExactlyInAnyOrderElementsOf(Files.readAllLines(Path.of(at("@sales.csv"))));
  }

  @Test
  public void instantsAndTheOldCalendarAreReadAsSparkShowsThem() throws Exception {
    spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY");
    spark.conf().set("spark.sql.parquet.int96RebaseModeInWrite", "LEGACY");
    String values =
        "SELECT timestamp(t) AS t, array(date(t)) AS d FROM VALUES ('0001-01-01 00:00:00'), ('1500-06-01 12:00:00.5'), ('1582-10-04 23:59:59'), ('1850-01-01'), ('2024-03-01 10:00:00') AS v(t)";
    for (String stored : List.of("INT96", "TIMESTAMP_MICROS")) {
      spark.conf().set("spark.sql.parquet.outputTimestampType", stored);
      spark.sql(values).write().parquet(at("@" + stored));
      inlay("import @%1$s -o @%1$s.out".formatted(stored));
      String shown = "SELECT string(t), string(d) FROM %s ORDER BY 1";
      assertThat(sql(shown.formatted("parquet.`@" + stored + ".out`")))
          .isEqualTo(sql(shown.formatted("(" + values + ")")));
    }
    assertThat(inlay("cat @INT96 --as csv --columns t --type t=timestamp"))
        .contains("2024-03-01T15:00:00\n");
  }

  @Test
  public void inlayAppendsToATableThatSparkMade() throws Exception {
    sql(
        "CREATE TABLE lake.db.events (id BIGINT NOT NULL, at TIMESTAMP, note STRING) USING iceberg PARTITIONED BY (days(at), bucket(4, id))");
    sql("ALTER TABLE lake.db.events WRITE ORDERED BY note DESC");
    sql("INSERT INTO lake.db.events VALUES (1, timestamp'2024-03-01 10:00:00', 'a')");
    write("events.csv", "note,id,at,more\nb,2,2024-03-01T23:30:00-05:00,x\nc,3,,y\n");
    for (int run = 0; run < 2; run++) {
      inCatalog("import @events.csv --table db.events --incremental --evolve --type id=long");
    }
    assertThat(sql("SELECT id, string(at), note, more FROM lake.db.events ORDER BY id"))
        .containsExactly("1|2024-03-01 10:00:00|a|null", "2|2024-03-01 23:30:00|b|x", "3|null|c|y");
    assertThat(
            sql(
                "SELECT note FROM lake.db.events WHERE id = 2 AND at > timestamp'2024-03-01 23:00:00'"))
        .containsExactly("b");
  }

  @Test
  public void sparksTextAndOrcGoBothWays() throws Exception {
    String texts =
        "SELECT id, element_at(array('say \"hi\"', '\\\\\\\\host\\\\', 'a,\\\\', 'x\\ny\\\\\"', NULL), int(id) + 1) AS s FROM range(5)";
    spark.sql(texts).coalesce(1).write().option("header", true).csv(at("@spark-csv"));
    inlay("import @spark-csv --dialect spark -o @from-csv");
    assertThat(sql("SELECT * FROM parquet.`@from-csv`")).isEqualTo(sql(texts));
    inlay("export @from-csv --out-dialect spark -o @to-csv");
    spark
        .read()
        .option("header", true)
        .option("multiLine", true)
        .csv(at("@to-csv"))
        .createOrReplaceTempView("exported");
    assertThat(sql("SELECT * FROM exported")).isEqualTo(sql(texts));

    String nested =
        "SELECT id, map('k', array(id, NULL)) AS m, named_struct('d', DATE '1500-06-01', 'x', 1.25) AS o, float(id) AS f, id > 1 AS b FROM range(5)";
    spark.sql(nested).coalesce(1).write().orc(at("@spark-orc"));
    inlay("import @spark-orc -o @from-orc");
    assertThat(sql("SELECT to_json(struct(*)) FROM parquet.`@from-orc`"))
        .isEqualTo(sql("SELECT to_json(struct(*)) FROM (" + nested + ")"));
  }
}
