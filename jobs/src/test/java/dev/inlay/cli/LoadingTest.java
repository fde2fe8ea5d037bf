package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.Manual;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.Rule;
import org.junit.Test;

public class LoadingTest {
  private static final String LOAD = "import @in -o @t --incremental --json";

  @Rule public final Desk desk = new Desk();

  @Test
  public void aNightWithNothingIsNoFailureAndFixesNoTypes() throws IOException {
    desk.write("in/empty.csv", "");
    desk.done(LOAD);
    desk.done("import @in/*.tsv -o @t --incremental");
    desk.write("in/header.csv", "id\n");
    desk.write("in/half.csv._COPYING_", "id\n1");
    assertThat(desk.done(LOAD).out()).contains("\"rows_read\":0", "still being written");
    assertThat(desk.path("t")).doesNotExist();
    desk.run("import @typo -o @t --incremental").assertFails(1, "does not exist");

    desk.write("in/empty.csv", "id\n7\n");
    assertThat(desk.done(LOAD).out()).contains("\"rows_written\":1", "\"files_read\":2");
    assertThat(desk.manifest("t").schema()).contains(Schema.parse("id:long"));
    assertThat(desk.manifest("t").formatVersion()).isEqualTo(2);
  }

  @Test
  public void theRecordKnowsAFileByAnySpellingAndOutlivesRewritesButNotAnOverwrite()
      throws IOException {
    desk.write("in/1.csv", "id\n1\n");
    Files.createSymbolicLink(desk.path("link"), desk.path("in"));
    desk.done("import @in @link/1.csv -o @t --incremental --index id");
    for (String rewrite :
        List.of(
            "collate @t --rows-per-partition 5", "slice @t --from 0", "import @t --derive id=id")) {
      desk.done(rewrite + " -o @t --overwrite");
      desk.done("import @in/../link -o @t --incremental");
      assertThat(desk.cat("@t")).containsExactly("id", "1");
    }
    desk.done("import @in -o @t --overwrite");
    assertThat(desk.manifest("t").formatVersion()).isEqualTo(1);
    assertThat(desk.path("t")).isDirectoryNotContaining("glob:**loaded*");
    assertThat(desk.done(LOAD).err()).contains("no record of loaded files");
  }

  @Test
  public void aChangedFileIsRefusedSkippedOrLoaded() throws IOException {
    desk.write("in/1.csv", "id\n1\n");
    desk.done(LOAD);
    desk.write("in/1.csv", "id\n22\n");
    desk.write("in/2.csv", "id\n3\n");
    desk.run(LOAD).assertFails(1, "1.csv", "--on-change skip", "--on-change load");
    assertThat(desk.done(LOAD + " --on-change skip").err()).contains("1.csv");
    desk.done(LOAD + " --on-change load");
    desk.done(LOAD);
    assertThat(desk.cat("@t")).containsExactly("id", "1", "3", "22");
  }

  @Test
  public void aRecordThatIsDroppedOrDamagedStopsTheLoad() throws IOException {
    desk.write("in/1.csv", "id\n1\n");
    desk.done(LOAD);
    Path record = desk.path("t").resolve(desk.manifest("t").loadRecord().orElseThrow());
    Files.writeString(record, "damaged");
    desk.run(LOAD).assertFails(1, "damaged");
    desk.run("verify @t").assertFails(1, "record of loaded files");

    Path manifest = desk.path("t").resolve(Manifest.FILE);
    Files.writeString(manifest, Files.readString(manifest).replaceFirst(",\"inlay\":.*", "}"));
    desk.done("import @in -o @t --append");
    desk.run(LOAD).assertFails(1, "dropped its record", record.toString());
  }

  @Test
  public void aRecordOfAMillionFilesLeavesTheManifestSmall() throws IOException {
    desk.write("in/1.csv", "id\n1\n");
    desk.done(LOAD);
    Path record = desk.path("t").resolve(desk.manifest("t").loadRecord().orElseThrow());
    try (var out =
        new PrintStream(
            new BufferedOutputStream(
                new GZIPOutputStream(Files.newOutputStream(record, StandardOpenOption.APPEND))),
            false,
            UTF_8)) {
      IntStream.range(0, 1_000_000)
          .forEach(n -> out.println("[\"file:///gone/" + n + ".csv\",1,1]"));
    }
    desk.write("in/2.csv", "id\n2\n");
    desk.done(LOAD);
    assertThat(desk.cat("@t")).containsExactly("id", "1", "2");
    assertThat(Files.size(desk.path("t").resolve(Manifest.FILE))).isLessThan(1000);
    assertThat(Files.size(desk.path("t").resolve(desk.manifest("t").loadRecord().orElseThrow())))
        .isGreaterThan(1_000_000);
  }

  @Test
  public void loadsUpsertsAndCompactionsAtOnceAllSucceed() throws Exception {
    String load = LOAD + " --index id --keep last --rows-per-partition 20";
    for (int night = 0; night < 3; night++) {
      int value = night;
      desk.write(
          "in/" + night + ".csv",
          Desk.lines("id,v", IntStream.range(20 * night, 20 * night + 30), n -> n + "," + value));
      List<String> commands =
          night == 0 ? List.of(load, load, load) : List.of(load, load, "compact @t");
      List<CompletableFuture<Run>> runs =
          commands.stream()
              .map(
                  words ->
                      CompletableFuture.supplyAsync(
                          () -> desk.done(words), work -> new Thread(work).start()))
              .toList();
      runs.forEach(CompletableFuture::join);
    }
    assertThat(String.join("\n", desk.cat("@t")) + "\n")
        .isEqualTo(Desk.lines("id,v", IntStream.range(0, 70), n -> n + "," + Math.min(2, n / 20)));
  }

  @Test
  public void typesWidenAsInferenceWouldAndOldFilesStay() throws Exception {
    desk.write("in/1.csv", "id,n,day,code,small,text\n1,10,2024-01-01,7,1,a\n");
    desk.done(LOAD + " --index id --type small=int");
    List<String> before = desk.files("t");
    desk.write(
        "in/2.csv",
        "ID,n,day,code,small,text,more\n2.5,0.5,2024-01-02 03:04:05,A7,3000000000,007,\n");
    desk.run(LOAD).assertFails(1, "--evolve");
    assertThat(desk.done(LOAD + " --evolve").err()).contains("\"n\" becomes double", "unite");

    assertThat(desk.files("t")).containsAll(before);
    assertThat(desk.manifest("t").schema())
        .contains(
            Schema.parse(
                "id:double,n:double,day:timestamp,code:string,small:long,text:string,more:string"));
    List<String> rows = desk.cat("@t");
    assertThat(rows)
        .endsWith(
            "1.0,10.0,2024-01-01T00:00:00,7,1,a,",
            "2.5,0.5,2024-01-02T03:04:05,A7,3000000000,007,");
    assertThat(desk.cat("@t --from 1 --to 2 --columns more,n")).containsExactly("more,n", ",10.0");
    assertThat(desk.cat("@t --columns id --where", "more == null and code == '7'"))
        .containsExactly("id", "1.0");
    desk.done("verify @t");
    desk.done("concat @t @t -o @twice");
    desk.done("verify @twice");
    desk.done("compact @t");
    assertThat(desk.manifest("t").outdatedFiles()).isEmpty();
    assertThat(desk.cat("@t")).isEqualTo(rows);
    assertThat(desk.duckDb("SELECT n, code FROM '@t/*.parquet' ORDER BY id"))
        .containsExactly("10.0|7", "0.5|A7");
  }

  @Test
  public void evolvingNeverChangesAStoredValueOrTheOrder() throws IOException {
    desk.write("a.csv", "id,n,day\n1,9007199254740993,2024-01-01\n");
    desk.done("import @a.csv -o @t --index id");
    String append = "import @b.csv -o @t --append --evolve";
    desk.write("b.csv", "id,n\n2,0.5\n");
    desk.run(append).assertFails(1, "9007199254740993", "--type");
    desk.done(append + " --type n=decimal(20,1)");
    desk.write("b.csv", "id\nx\n");
    desk.run(append).assertFails(1, "sorted by it");
    desk.write("b.csv", "n\n1\n");
    desk.run(append).assertFails(1, "lack \"id\"");
    desk.write("b.csv", "id,day\n3,03/04/2024\n");
    desk.run(append).assertFails(1, "--date-format");
    assertThat(desk.cat("@t"))
        .containsExactly("id,n,day", "1,9007199254740993.0,2024-01-01", "2,0.5,");
  }

  @Test
  public void typedFilesEvolveADatasetToo() throws Exception {
    desk.duckDb("COPY (SELECT 1::int AS id, 2::bigint AS n) TO '@a.parquet'");
    desk.duckDb("COPY (SELECT 2.5::double AS n, 2::bigint AS id, [1] AS tags) TO '@b.parquet'");
    desk.done("import @a.parquet -o @t --index id");
    desk.run("import @b.parquet -o @t --append --union-columns").assertFails(1, "--evolve");
    desk.done("import @b.parquet -o @t --append --evolve");
    desk.done("import @a.parquet -o @t --append --union-columns");
    assertThat(desk.cat("@t")).containsExactly("id,n,tags", "1,2.0,", "2,2.5,[1]", "1,2.0,");
  }

  @Test
  public void anUpsertTouchesOnlyItsOwnKeysAndTheirFiles() throws IOException {
    desk.write("a.csv", "id,v\n1,a\n2,b\n2,c\n3,d\n3,e\n10,f\n11,g\n20,h\n21,i\n");
    desk.done("import @a.csv -o @t --index id --rows-per-partition 5");
    String untouched = desk.files("t").get(1);
    desk.write("b.csv", "id,v\n30,x\n3,y\n5,w\n3,z\n");
    assertThat(desk.done("import @b.csv -o @t --append --keep last --json").out())
        .contains(
            "\"rows_read\":4,\"rows_written\":3", "\"rows_superseded\":1,\"rows_replaced\":2");
    assertThat(desk.cat("@t"))
        .containsExactly(
            "id,v", "1,a", "2,b", "2,c", "3,z", "5,w", "10,f", "11,g", "20,h", "21,i", "30,x");
    assertThat(desk.files("t")).contains(untouched);
    assertThat(desk.manifest("t").isSorted()).isTrue();
    assertThat(desk.manifest("t").formatVersion()).isEqualTo(1);

    desk.write("b.csv", "id,v\n11,no\n12,yes\n12,no\n");
    assertThat(desk.done("import @b.csv -o @t --append --keep first --json").out())
        .contains(
            "\"rows_read\":3,\"rows_written\":1", "\"rows_superseded\":2,\"rows_replaced\":0");
    assertThat(desk.cat("@t --from 11 --to 20")).containsExactly("id,v", "11,g", "12,yes");
    desk.done("verify @t");
    desk.run("import @a.csv -o @u --keep last").assertFails(2, "--index");
  }

  @Test
  public void oneRowIsKeptOfAKeyThatOutgrowsMemory() throws IOException {
    desk.write(
        "a.csv",
        Desk.lines("id,v", IntStream.range(0, 60_000), n -> (n % 9000 == 1 ? n : 0) + "," + n));
    for (String keep : List.of("first", "last")) {
      desk.done(
          "import @a.csv --index id -D inlay.task.memory=256k -o @" + keep + " --keep " + keep);
    }
    assertThat(desk.cat("@first")).hasSize(9).startsWith("id,v", "0,0", "1,1");
    assertThat(desk.cat("@last")).hasSize(9).startsWith("id,v", "0,59999", "1,1");
  }

  @Test
  public void compactionKeepsTheOrderOfTiesUsesTheRememberedLimitAndThenRests() throws IOException {
    desk.write("a.csv", Desk.lines("id,v", IntStream.range(0, 50), n -> n + ",a"));
    desk.done("import @a.csv -o @t --index id --rows-per-partition 10");
    List<String> before = desk.files("t");
    desk.write("b.csv", "id,v\n3,b\n");
    desk.done("import @b.csv -o @t --append");
    desk.write("b.csv", Desk.lines("id,v", IntStream.range(45, 70), n -> n + ",c"));
    desk.done("import @b.csv -o @t --append");
    assertThat(desk.files("t")).hasSize(9);

    desk.done("compact @t");
    assertThat(desk.manifest("t").isSorted()).isTrue();
    assertThat(desk.manifest("t").partitions()).allMatch(file -> file.rows() <= 10);
    assertThat(desk.files("t")).containsAll(before.subList(1, 4));
    assertThat(desk.cat("@t"))
        .hasSize(77)
        .containsSequence("3,a", "3,b")
        .containsSequence("45,a", "45,c");
    assertThat(desk.done("compact @t --json").out()).contains("\"files_written\":0");
    desk.run("compact @a.csv").assertFails(1, "not a dataset");
  }

  @Test
  public void withoutAnIndexCompactionJoinsSmallNeighboursInOrder() throws IOException {
    int start = 0;
    for (int size : new int[] {1, 2, 10, 1, 1, 1, 10, 1}) {
      desk.write("a.csv", Desk.lines("n", IntStream.range(start, start + size), n -> "" + -n));
      desk.done("import @a.csv -o @t --append --rows-per-partition 10");
      start += size;
    }
    List<String> rows = desk.cat("@t");
    desk.done("compact @t");
    assertThat(desk.manifest("t").partitions())
        .extracting(Partition::rows)
        .containsExactly(3L, 10L, 3L, 10L, 1L);
    assertThat(desk.cat("@t")).isEqualTo(rows);
  }

  @Test
  public void theManualsPipelineLoadsOnlyWhatIsNew() throws IOException {
    desk.write(
        "p.yaml", Manual.blocks(Manual.ROOT.resolve("docs/loading.md"), "yaml").get(0).text());
    desk.write("landing/1.csv", "id,shop,amount\n1,a,5\n2,b,-1\n");
    desk.done("build @p.yaml");
    assertThat(desk.done("build @p.yaml").err())
        .contains("sales is up to date", "totals is up to date");
    desk.write("landing/2.csv", "id,shop,amount,note\n1,a,7,late\n3,a,1,\n");
    assertThat(desk.done("build @p.yaml").err()).contains("sales: it has new files");
    assertThat(desk.cat("@out/totals")).containsExactly("shop,sum", "A,8");
    desk.done("build @p.yaml --force");
    assertThat(desk.cat("@out/sales")).hasSize(3);
  }
}
