package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.Input;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.manifest.Manifest;
import dev.inlay.output.WriteMode;
import dev.inlay.output.parquet.TupleParquetOutputFormat;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.junit.Rule;
import org.junit.Test;

public class PartitionFoldersTest {
  private static final String SALES =
      "id,day,v\n3,2024-03-02,c\n1,2024-03-01,a\n2,2024-03-01,b\n4,2024-03-02,d\n";

  @Rule public final Desk desk = new Desk();

  private List<String> foldersOf(String name) throws IOException {
    try (Stream<Path> all = Files.walk(desk.path(name))) {
      return all.filter(Files::isDirectory)
          .skip(1)
          .map(path -> desk.path(name).relativize(path).toString())
          .sorted()
          .toList();
    }
  }

  @Test
  public void anyTextStaysInsideItsFolderAndComesBack() throws Exception {
    List<String> texts =
        List.of(
            "../up",
            "..",
            "a/b=c",
            "50%25",
            "x:y",
            "*?[{",
            "a b+c",
            "line\nend",
            "\\",
            "__HIVE_DEFAULT_PARTITION__",
            "_x");
    desk.write(
        "a.csv",
        Desk.lines(
                "\"k/=\",n", IntStream.range(0, texts.size()), n -> '"' + texts.get(n) + "\"," + n)
            + ",20\n\"\",21\n");
    assertThat(desk.done("import @a.csv -o @t --partition-by k/=").err())
        .contains("became null: 1");
    assertThat(foldersOf("t"))
        .hasSize(texts.size() + 1)
        .contains("k%2F%3D=..%2Fup", "k%2F%3D=__HIVE_DEFAULT_PARTITION__");
    desk.done("verify @t");
    desk.done("import @t -o @back --index n");
    assertThat(desk.duckDb("SELECT \"k/=\" FROM '@back/*.parquet'"))
        .startsWith(texts.toArray(String[]::new))
        .endsWith("null", "null");

    Files.delete(desk.path("t").resolve(Manifest.FILE));
    desk.done("import @t -o @plain --index n --folder-columns --columns k/=,n");
    assertThat(desk.cat("@plain")).isEqualTo(desk.cat("@back"));
    desk.write("a.csv", "k,n\n" + "x".repeat(300) + ",1\n");
    desk.run("import @a.csv -o @long --partition-by k").assertFails(2, "255 bytes");
    assertThat(desk.path("long")).doesNotExist();
  }

  @Test
  public void eachFolderIsSortedWithinTheLimitsAndEqualsDuckDbsReading() throws Exception {
    Random random = new Random(17);
    desk.write(
        "a.csv",
        Desk.lines(
            "id,at,flag,n",
            IntStream.range(0, 30_000),
            n ->
                "%d,2024-03-0%d 10:00:00,%b,%d"
                    .formatted(random.nextInt(99_999), 1 + random.nextInt(3), n % 7 == 0, n)));
    for (String index : List.of(" --index id", "")) {
      desk.done(
          "import @a.csv -o @t --overwrite --partition-by at,flag --rows-per-partition 2000 -D inlay.sort.range-bytes=64k -D inlay.sort.reducer-bytes=64k"
              + index);
      desk.done("verify @t");
      assertThat(foldersOf("t")).hasSize(9).contains("at=2024-03-01 10%3A00%3A00/flag=true");
      assertThat(desk.manifest("t").partitions())
          .hasSizeLessThan(24)
          .allMatch(file -> file.rows() <= 2000);
      assertThat(desk.manifest("t").isSorted()).isEqualTo(!index.isEmpty());
      assertThat(
              desk.duckDb(
                  "FROM '@a.csv' EXCEPT SELECT id, \"at\", flag, n FROM '@t/*/*/*.parquet'"))
          .isEmpty();
      assertThat(desk.cat("@t")).hasSize(30_001);
    }
    assertThat(desk.duckDb("SELECT name FROM parquet_schema('@t/*/*/*.parquet')"))
        .doesNotContain("at", "flag");
    assertThat(
            desk.done("import @t -o @some --json --where", "flag == true and at > '2024-03-03'")
                .out())
        .contains("\"files_read\":1", "\"rows_filtered\":0");
    desk.done("import @a.csv -o @t --overwrite");
    assertThat(foldersOf("t")).isEmpty();
  }

  @Test
  public void loadsUpsertsAndCompactionKeepToTheFolders() throws IOException {
    String load = "import @in -o @t --incremental --evolve";
    desk.write("in/1.csv", SALES);
    desk.done(load + " --partition-by day --index id");
    List<String> before = desk.files("t");
    desk.write("in/2.csv", "id,day,v,more\n2,2024-03-01,B,x\n9,2024-03-03,z,y\n");
    desk.done(load + " --keep last");
    assertThat(desk.files("t")).hasSize(3).contains(before.get(1));
    desk.write("in/3.csv", "id,day,v\n0,2024-03-03,y\n");
    desk.done(load);
    desk.done("compact @t");
    assertThat(desk.cat("@t"))
        .containsExactly(
            "id,day,v,more",
            "1,2024-03-01,a,",
            "2,2024-03-01,B,x",
            "3,2024-03-02,c,",
            "4,2024-03-02,d,",
            "0,2024-03-03,y,",
            "9,2024-03-03,z,y");
    assertThat(desk.files("t")).hasSize(3);
    assertThat(desk.done("compact @t --json").out()).contains("\"files_written\":0");
    desk.done("verify @t");
    desk.run("import @in -o @t --append --evolve --partition-by v")
        .assertFails(2, "partitioned by [day]");
    desk.done("slice @t -o @few --from 2 --to 4");
    assertThat(desk.cat("@few --columns id,day"))
        .containsExactly("id,day", "2,2024-03-01", "3,2024-03-02");
  }

  @Test
  public void onlyFoldersThatGetRowsAreReplacedByAnyWriter() throws IOException {
    desk.write("a.csv", SALES);
    desk.done("import @a.csv -o @t --partition-by day");
    desk.done("import @a.csv -o @t --append");
    desk.done("compact @t");
    assertThat(desk.files("t")).hasSize(2);
    desk.write("b.csv", "id,day,v\n9,2024-03-02,z\n");
    desk.done("import @b.csv -o @t --overwrite-partitions");
    assertThat(desk.cat("@t --columns id")).containsExactly("id", "1", "2", "1", "2", "9");

    desk.done("import @a.csv -o @early --where id==1");
    desk.done("concat @early @early -o @t --overwrite-partitions");
    assertThat(desk.cat("@t --columns id")).containsExactly("id", "9", "1", "1");
    desk.done("verify @t");
    desk.run("import @b.csv -o @early --overwrite-partitions").assertFails(2, "--partition-by");
    assertThat(desk.done("repartition @t -o @t --overwrite").err())
        .contains("loses its partition folders");
    desk.done("repartition @t -o @t --overwrite --partition-by v --index id");
    assertThat(foldersOf("t")).containsExactly("v=a", "v=z");
  }

  @Test
  public void aUsersJobWritesFoldersAndAppendsToThem() throws Exception {
    Input rows = Input.of(new org.apache.hadoop.fs.Path(desk.write("a.csv", SALES).toUri()));
    for (String[] folders : new String[][] {{"day"}, {}}) {
      Job job = Job.getInstance(JobRunner.prepare(new Configuration()));
      rows.applyTo(job);
      job.setNumReduceTasks(0);
      TupleParquetOutputFormat.builder(
              new org.apache.hadoop.fs.Path(desk.path("t").toUri()),
              Schema.parse("id:long,day:date,v:string"))
          .index("id")
          .partitionBy(folders)
          .mode(WriteMode.APPEND)
          .applyTo(job);
      assertThat(job.waitForCompletion(false)).isTrue();
    }
    desk.done("verify @t");
    assertThat(desk.files("t")).hasSize(4);
    assertThat(desk.duckDb("SELECT day, sum(id) FROM '@t/*/*.parquet' GROUP BY 1 ORDER BY 1"))
        .containsExactly("2024-03-01|6", "2024-03-02|14");
  }

  @Test
  public void tooManyFoldersAreRefusedBeforeAnyIsWritten() throws IOException {
    desk.write("a.csv", Desk.lines("k,v", IntStream.range(0, 100_001), n -> n + ",x"));
    desk.run(
            "import @a.csv -o @t --partition-by k -D mapreduce.input.fileinputformat.split.maxsize=200000")
        .assertFails(2, "100,000 folders");
  }

  @Test
  public void foldersOfAnyFormatAreColumnsAndAConditionDoesNotEnterOthers() throws IOException {
    desk.write("in/year=2023/code=007/a.csv", "n\n1\n");
    desk.write("in/year=2024/code=12/a.csv", "n\n2\n");
    desk.write("in/year=2024/code=__HIVE_DEFAULT_PARTITION__/a.tsv", "n\n3\n");
    assertThat(desk.done("cat @in").err()).contains("--folder-columns");
    assertThat(desk.cat("@in --folder-columns"))
        .containsExactly("n,year,code", "1,2023,007", "2,2024,12", "3,2024,");
    assertThat(desk.cat("@in/year=2023/*/*.csv --folder-columns --type code=int --columns code"))
        .containsExactly("code", "7");

    Files.createSymbolicLink(desk.path("in/year=2023/broken.csv"), desk.path("nowhere"));
    assertThat(desk.cat("@in --folder-columns --where", "year % 2 == 0 and n > 2"))
        .containsExactly("n,year,code", "3,2024,");
    Files.delete(desk.path("in/year=2023/broken.csv"));
    assertThat(desk.cat("@in --folder-columns --where year>3000")).containsExactly("n,year,code");
    desk.run("cat @in --folder-columns --type year=date").assertFails(1, "year=2023");
  }

  @Test
  public void portableTypesAreConvertedAndCutsAreCounted() throws IOException {
    String schema = " --schema u:uuid,t:time,at:list<timestamp(ns)>,n:ulong,d:decimal(40,1)";
    desk.write(
        "a.csv",
        "u,t,at,n,d\n123e4567-e89b-12d3-a456-426614174000,04:05:06,\"[\"\"1969-12-31T23:59:59.9999999\"\",\"\"2024-01-01T00:00:00\"\"]\",18446744073709551615,1.5\n");
    assertThat(desk.done("import @a.csv -o @exact" + schema).err())
        .contains("\"u\" (uuid)", "\"d\"", "--portable")
        .doesNotContain("\"n\"");
    desk.run("info @exact --ddl hive").assertFails(2, "--portable");
    for (String input : List.of("@a.csv" + schema, "@exact")) {
      assertThat(desk.done("import " + input + " -o @t --portable --append").err())
          .contains("changed 1 value")
          .doesNotContain("Spark");
    }
    assertThat(desk.manifest("t").schema())
        .contains(Schema.parse("u:string,t:string,at:list<timestamp>,n:decimal(20,0),d:string"));
    assertThat(desk.cat("@t").get(2))
        .contains("04:05:06", "23:59:59.999999\"", "18446744073709551615");
  }

  @Test
  public void statementsQuoteNamesForEachEngine() throws IOException {
    desk.write("a.csv", "day,\"a`b\"\"c\"\n2024-03-01,1\n");
    desk.done("import @a.csv -o @it's --partition-by day");
    assertThat(desk.done("info @it's --ddl hive --table db.t").out())
        .startsWith(
            "CREATE EXTERNAL TABLE `db`.`t` (\n  `a``b\"c` BIGINT\n)\nPARTITIONED BY (\n  `day` DATE\n)")
        .endsWith("it\\'s';\nMSCK REPAIR TABLE `db`.`t`;\n");
    assertThat(desk.done("info @it's --ddl trino --table db.t").out())
        .contains(
            "\"a`b\"\"c\" BIGINT,\n  \"day\" DATE",
            "it''s'",
            "partitioned_by = ARRAY['day']",
            "('db', 't', 'FULL', false);\n");
    desk.run("info @it's --ddl spark --table ${x}").assertFails(2, "cannot be quoted");
  }

  @Test
  public void anAppendDoesNotAlterAFoldersValue() throws IOException {
    desk.write("z/p=1/f.csv", "id\n1\n");
    assertThat(desk.done("cat @z").err()).contains("p=1", "--folder-columns");
    assertThat(desk.done("cat @z/p=1").err()).isEmpty();
    String load = "import @z -o @loaded --folder-columns --incremental";
    desk.done(load);
    desk.write("half/p=1.5/f.csv", "id\n3\n");
    desk.done("import @z -o @halves --folder-columns");
    desk.done("import @half -o @halves --folder-columns --append --evolve");
    assertThat(desk.cat("@halves")).containsExactlyInAnyOrder("id,p", "1,1.0", "3,1.5");
    desk.write("z/p=007/f.csv", "id\n2\n");
    desk.run(load).assertFails(2, "p=007", "--evolve");
    desk.done(load + " --evolve");
    assertThat(desk.cat("@loaded")).containsExactlyInAnyOrder("id,p", "1,1", "2,007");
  }

  @Test
  public void foldersThatNoProgramCouldReadAreRefusedEarly() throws IOException {
    desk.write("few.csv", "id,.q\n1,a\n");
    desk.run("import @few.csv -o @a --partition-by .q").assertFails(2, "starts with a point");
    desk.run("import @few.csv -o @a --partition-by id --columns id")
        .assertFails(2, "leave a column");
  }
}
