package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.asset.TableFunction;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class BuildTest {
  private static final String TWO_BRANCHES =
      """
      assets:
        both:
          input: left
          steps:
            - join: {with: right, on: k, how: outer}
        left:
          input: a
          steps:
            - derive: {x: x * 2}
        right:
          input: b
          storage: csv
        a: {source: a.csv}
        b: {source: 'b*.csv'}
      """;

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private Path folder;

  /** Counts its input's rows. */
  public static final class Count implements TableFunction {
    @Override
    public dev.inlay.dataset.Table apply(List<dev.inlay.dataset.Table> inputs) {
      return dev.inlay.dataset.Table.builder(Schema.parse("n:int"))
          .addValues(inputs.get(0).size())
          .build();
    }
  }

  @Before
  public void writeSources() throws IOException {
    folder = temporary.newFolder("Q1, 50% [final] {1}").toPath();
    write("a.csv", "k,x\n3,30\n1,10\n2,\n");
    write("b.csv", "k,y\n1,one\n4,four\n");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Run build(String yaml, String... arguments) throws IOException {
    return Run.of(
        Stream.concat(Stream.of("build", write("p.yaml", yaml)), Stream.of(arguments)).toArray());
  }

  private List<String> built(String yaml, String... arguments) throws IOException {
    Run run = build(yaml, arguments);
    assertThat(run.status()).as(run.err()).isZero();
    return run.err()
        .lines()
        .filter(line -> line.startsWith("Building "))
        .map(line -> line.substring(9))
        .toList();
  }

  private String rows(String asset) {
    return Run.done("cat", folder.resolve("out").resolve(asset), "--as", "csv")
        .out()
        .strip()
        .replace('\n', ' ');
  }

  private List<String> filesAndTimes() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("out"))) {
      return files.map(file -> file + " " + file.toFile().lastModified()).sorted().toList();
    }
  }

  @Test
  public void onlyWhatChangedIsBuiltAgain() throws IOException {
    assertThat(build(TWO_BRANCHES, "left", "--dry-run").out())
        .isEqualTo("left has to be built: it has not been built.\n");
    assertThat(folder.resolve("out")).doesNotExist();
    assertThat(built(TWO_BRANCHES)).hasSize(3);
    assertThat(rows("both")).isEqualTo("k,x,y 1,20,one 2,, 3,60, 4,,four");

    List<String> before = filesAndTimes();
    String moved =
        TWO_BRANCHES
            .replace("  a: {source: a.csv}\n", "")
            .replace("assets:\n", "# Note\nassets:\n  a:\n    source: a.csv\n")
            .replace("{x: x * 2}", "{\"x\": 'x * 2'} # twice");
    assertThat(built(moved)).isEmpty();
    assertThat(filesAndTimes()).isEqualTo(before);

    write("b2.csv", "k,y\n2,two\n");
    assertThat(built(TWO_BRANCHES))
        .containsExactly("right: its input b changed.", "both: its input right is rebuilt.");
    String tripled = TWO_BRANCHES.replace("* 2", "* 3");
    assertThat(built(tripled, "left")).containsExactly("left: its definition changed.");
    assertThat(built(tripled)).containsExactly("both: its input left changed.");
    Files.delete(folder.resolve("out/right/part-00000.csv"));
    assertThat(built(tripled, "right")).containsExactly("right: its files are missing or changed.");
    assertThat(built(tripled, "left", "--force")).containsExactly("left: it is forced.");
  }

  @Test
  public void aFailedAssetKeepsItsOldVersionAndARerunCarriesOn() throws IOException {
    String yaml =
        TWO_BRANCHES.replace(
            "    storage: csv", "    storage: csv\n    columns: {k: long, y: string not null}");
    built(yaml);
    write("a.csv", "k,x\n1,1\n");
    write("b.csv", "k,y\n1,\n2,b\n");
    build(yaml).assertFails(1, "\"right\" failed", "\"y\"", "null");
    assertThat(rows("right")).isEqualTo("k,y 1,one 4,four");
    write("b.csv", "k,y\n1,a\n");
    assertThat(built(yaml))
        .containsExactly("right: its input b changed.", "both: its input left changed.");
  }

  @Test
  public void everyStepAndAJavaClass() throws IOException {
    built(
        """
        assets:
          a: {source: a.csv}
          c:
            input: a
            steps:
              - filter: x > 10 || x == null
              - concat: a
              - repartition: {index: k, rows-per-partition: 2}
              - lead: {column: k, as: next, rows: 2}
              - slice: {from: 1, to: 3, inclusive: upper}
              - group: {by: k, aggregate: {n: count(), sum: sum(next), mean: mean(x)}}
              - rename: {k: key}
              - select: [key, sum, n, mean]
          count:
            class: %s
            input: c
            columns: {n: long}
        """
            .formatted(Count.class.getName()));
    assertThat(rows("c")).isEqualTo("key,sum,n,mean 2,6,2, 3,,2,30.0");
    assertThat(rows("count")).isEqualTo("n 2");
  }

  @Test
  public void aTypeThatWidensPastTheSampleIsFollowed() throws IOException {
    String whole = "1,1\n".repeat(700_000);
    write("a.csv", "k,x\n" + whole + "2,0.25\n" + whole.repeat(2));
    Run run =
        build(
            """
        assets:
          a: {source: a.csv}
          c: {input: a, steps: [filter: k == 2, derive: {x: x * 2}], storage: csv}
        """);
    assertThat(run.err()).contains("starts again");
    assertThat(rows("c")).isEqualTo("k,x 2,0.5");
  }

  @Test
  public void rejectsStayWithACsvAsset() throws IOException {
    write("a.csv", "k,x\n1,2\n3,4,5\n6,7\n");
    built(
        "assets: {a: {source: a.csv, options: {on-error: controlled, max-errors: 1}}, c: {input: a, storage: csv}}");
    assertThat(rows("c")).isEqualTo("k,x 1,2 6,7");
    assertThat(folder.resolve("out/c/_rejects")).isNotEmptyDirectory();
  }

  @Test
  public void mistakesAreRefusedByNameAndLineBeforeAnythingIsBuilt() throws IOException {
    assertRefused("on: k", "on: key", 5, "\"key\"");
    assertRefused("with: right", "with: rihgt", 5, "no asset \"rihgt\"");
    assertRefused("input: a\n", "input: both\n", 7, "both needs left needs both");
    assertRefused("input: a\n", "input: [a, b]\n", 7, "one input");
    assertRefused("x * 2", "z * 2", 9, "\"z\"");
    assertRefused("x * 2", "x.getClass()", 9, "expression");
    assertRefused("derive: {x: x * 2}", "filter: x", 9, "true or false");
    assertRefused("derive: {x: x * 2}", "filter: ! (x > 1)", 9, "quotes");
    assertRefused("derive:", "derve:", 9, "\"derve\"");
    assertRefused("derive: {x: x * 2}", "index: k\n      - slice: {from: NA}", 10, "\"NA\"");
    assertRefused(
        "storage: csv",
        "steps:\n    - group:\n        aggregate:\n          n: sum(y)",
        15,
        "no sum");
    assertRefused("storage: csv", "columns: {k: 'long, y: string'}", 12, "not one type");
    assertRefused("storage: csv", "columns:\n      k: long\n      y: date", 14, "\"y\"");
    assertRefused("storage: csv", "columns: {k: long}", 12, "\"y\"");
    assertRefused("storage: csv", "index: z", 12, "\"z\"");
    assertRefused("storage: csv", "storage: java.util.Date", 12, "AssetStorage");
    assertRefused("storage: csv", "storge: csv", 12, "\"storge\"");
    assertRefused("    storage: csv", "\tstorage: csv", 12, "not YAML");
    assertRefused("  right:", "  left:", 10, "twice");
    assertRefused("  right:", "  ../right:", 10, "slash");
    assertRefused("a.csv}", "a.csv, options: {seperator: x}}", 13, "\"seperator\"");
    build(TWO_BRANCHES.replace("a.csv", "none.csv")).assertFails(1, "line 13:", "none.csv");
    assertThat(built(TWO_BRANCHES.replace("a.csv", "none.csv"), "right")).hasSize(1);
  }

  private void assertRefused(String right, String wrong, int line, String phrase)
      throws IOException {
    build(TWO_BRANCHES.replace(right, wrong)).assertFails(2, "p.yaml, line " + line + ":", phrase);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  public void aSourceIsNeverReplacedByAnAsset() throws IOException {
    built(TWO_BRANCHES, "left");
    build(TWO_BRANCHES.replace("a.csv", "out/left")).assertFails(2, "folder of the asset \"left\"");
  }

  @Test
  public void namesStayTextInPathsMermaidAndOozie() throws IOException {
    String name = "a:b \"<&>\" ${x} [*]";
    String yaml =
        "assets: {a: {source: a.csv}, '%1$s': {input: a, storage: csv}, end: {input: '%1$s'}}"
            .formatted(name);
    assertThat(build(yaml, "--mermaid").out())
        .isEqualTo(
            """
            flowchart LR
              a0[("a")]
              a1["a#58;b #34;#60;#38;#62;#34; #36;#123;x#125; #91;#42;#93;"]
              a0 --> a1
              a2["end"]
              a1 --> a2
            """);
    Matcher steps =
        Pattern.compile("<arg>(--step=[\\w%+*]+)</arg>").matcher(build(yaml, "--oozie").out());
    List<String> arguments = steps.results().map(found -> found.group(1)).toList();
    build(yaml, arguments.get(1)).assertFails(1, "has to be built first");
    for (String argument : arguments) {
      assertThat(built(yaml, argument)).hasSize(1);
    }
    assertThat(rows(name)).isEqualTo(rows("end")).isEqualTo("k,x 3,30 1,10 2,");
  }

  @Test
  public void deepNestingIsRefusedBeforeTheRestIsParsed() throws IOException {
    for (String level : List.of("[", "{a: ", "- ")) {
      build("assets:\n  " + level.repeat(100_000))
          .assertFails(2, "line 2: Lists and maps may nest at most 50 deep");
    }
    String derive = "assets: {a: {source: a.csv}, b: {input: a, steps: [derive: {x: '%s'}]}}";
    for (String formula :
        List.of("{".repeat(40) + "k" + "}".repeat(40), "k[".repeat(40) + "k" + "]".repeat(40))) {
      build(derive.formatted(formula)).assertFails(2, "brackets may nest at most 5 deep");
    }
  }

  @Test
  public void aBareNullIsNoBoundAndAQuotedOneIsText() throws IOException {
    write("a.csv", "s\na\nnull\nz\n");
    String yaml = "assets: {a: {source: a.csv}, c: {input: a, steps: [index: s, slice: %s]}}";
    built(yaml.formatted("{from: null, to: z}"));
    assertThat(rows("c")).isEqualTo("s a null");
    built(yaml.formatted("{from: 'null', to: z}"));
    assertThat(rows("c")).isEqualTo("s null");
    built(yaml.formatted("{from: b, to: }"));
    assertThat(rows("c")).isEqualTo("s null z");
    built(yaml.formatted("{to: [~], inclusive: both}"));
    assertThat(rows("c")).isEqualTo("s");
  }

  @Test(timeout = 60_000)
  public void aliasesMayBeManyButNotCircular() throws IOException {
    StringBuilder yaml = new StringBuilder("assets:\n  a: {source: a.csv}\n  c: &c {input: a}\n");
    for (int i = 0; i < 100; i++) {
      yaml.append("  c%d: {<<: *c, storage: csv}\n".formatted(i));
    }
    assertThat(build(yaml.toString(), "--dry-run").out()).hasLineCount(101);
    build("assets:\n  c: &c\n    <<: *c\n").assertFails(2, "line 3", "*c");
  }

  @Test
  public void aDeclaredIndexKeepsTheLastStepsPartitions() throws IOException {
    built(
        """
        assets:
          a: {source: a.csv}
          c:
            input: a
            steps: [repartition: {index: k, rows-per-partition: 1}]
            index: k
          d: {input: c, index: X, columns: {K: long, X: long}}
        """);
    assertThat(folder.resolve("out/c/part0000000002.parquet")).exists();
    assertThat(rows("c")).isEqualTo("k,x 1,10 2, 3,30");
    assertThat(rows("d")).isEqualTo("K,X 2, 1,10 3,30");
  }

  @Test
  public void aSourceChangesWithItsIndexAlone() throws IOException {
    Run.done("import", folder.resolve("a.csv"), "-o", folder.resolve("a"));
    String yaml = "assets: {a: {source: a}, c: {input: a}}";
    built(yaml);
    // As padawan's write_metadata does, which touches no partition.
    write(
        "a/_padawan_metadata.json",
        """
        {"index_columns": ["k"], "files": ["part0000000000.parquet"], "sizes": [3],
         "lower_bounds": [[1]], "upper_bounds": [[3]], "max_partition_index": 0}
        """);
    assertThat(built(yaml)).containsExactly("c: its input a changed.");
  }
}
