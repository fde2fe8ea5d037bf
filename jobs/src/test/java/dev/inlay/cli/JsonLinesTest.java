package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;

public class JsonLinesTest {
  private static final String SPLIT = " -D mapreduce.input.fileinputformat.split.maxsize=300000";

  @Rule public final Desk desk = new Desk();

  private void write(String name, String json) throws IOException {
    desk.write(name, json.replace('\'', '"'));
  }

  private List<String> rows(String words) {
    return desk.done("export -o - --as jsonl " + words).out().replace('"', '\'').lines().toList();
  }

  @Test
  public void aValuePastTheSampleGivesTheTypeThatItWouldInIt() throws IOException {
    String usual = "{'n':1,'d':'2020-01-01','o':{'x':1},'l':[],'e':{},'s':null,'m':1,'w':1}\n";
    String odd =
        "{'late':true,'n':1.5,'d':'2020-01-01T10:00','o':{'y':['a'],'X':2},'l':[7],'e':{'k':1},'s':3,'m':[1],'w':'01'}\n";
    write("small.jsonl", usual + odd);
    write("large.jsonl", usual.repeat(9_000) + odd + usual.repeat(90_000));
    desk.done("import @small.jsonl -o @small");
    assertThat(desk.done("import @large.jsonl -o @large" + SPLIT).err())
        .contains("\"late\" was added", "\"n\" was widened", "\"m\" is kept as JSON");
    assertThat(desk.manifest("large").schema().orElseThrow())
        .isEqualTo(desk.manifest("small").schema().orElseThrow())
        .hasToString(
            "n:double,d:timestamp,o:struct<x:long,y:list<string>,X:long>,l:list<long>,e:struct<k:long>,s:long,m:json,w:string,late:boolean");
    assertThat(rows("@large"))
        .hasSize(99_001)
        .element(9_000)
        .isEqualTo(
            "{'n':1.5,'d':'2020-01-01T10:00:00','o':{'x':null,'y':['a'],'X':2},'l':[7],'e':{'k':1},'s':3,'m':[1],'w':'01','late':true}");
  }

  @Test
  public void readsWhatDuckDbWritesAndTheOtherWayRound() throws Exception {
    String query =
        "SELECT i, i / 7 AS x, 'é\"\\' || chr(10) || chr(128512) || i AS s, DATE '2020-01-01' + i::INT AS d, [i, NULL] AS l, {'a': i % 2 = 0} AS o FROM range(9000) t(i)";
    desk.duckDb("COPY (" + query + ") TO '@a.json'");
    desk.done("import @a.json -o @table" + SPLIT);
    desk.done("export @table -o @back --as jsonl");
    for (String files : List.of("table/*.parquet", "back/*.jsonl")) {
      assertThat(
              desk.duckDb("SELECT count(*) FROM (" + query + " INTERSECT FROM '@" + files + "')"))
          .containsExactly("9000");
    }
  }

  @Test
  public void anObjectOfManyNamesIsAMap() throws IOException {
    write(
        "a.jsonl", Desk.lines("", IntStream.range(0, 300), n -> "{'m':{'k" + n + "':" + n + "}}"));
    desk.done("import @a.jsonl -o @out");
    assertThat(desk.manifest("out").schema().orElseThrow()).hasToString("m:map<string,long>");
  }

  @Test
  public void anAppendKeepsOrEvolvesTheTypes() throws IOException {
    write("a.jsonl", "{'n':1,'s':'x'}");
    write("b.jsonl", "{'n':1.5,'s':2,'more':[1]}");
    desk.done("import @a.jsonl -o @out");
    desk.run("import @b.jsonl -o @out --append").assertFails(1, "\"n\"", "--evolve");
    desk.done("import @b.jsonl -o @out --append --evolve");
    assertThat(rows("@out"))
        .containsExactly("{'n':1.0,'s':'x','more':null}", "{'n':1.5,'s':'2','more':[1]}");
  }

  @Test
  public void badLinesFollowThePolicy() throws IOException {
    List<String> bad =
        List.of(
            "{'a':",
            "[1]",
            "{'a':1,'a':2}",
            "{'a':1} {'a':2}",
            "{'a':01}",
            "{'s':'\\ud800'}",
            "{'a':" + "[".repeat(100_000));
    write("a.jsonl", "{'a':1}\n" + String.join("\n", bad) + "\n \n\uFEFF{'a':2}");
    desk.run("cat @a.jsonl").assertFails(1, "line 2", "ends inside its JSON");
    desk.done("import @a.jsonl -o @out --on-error controlled --max-errors " + bad.size());
    assertThat(rows("@out")).containsExactly("{'a':1}", "{'a':2}");
    write("deep.jsonl", bad.get(bad.size() - 1));
    desk.run("cat @deep.jsonl").assertFails(1, "more than 32 deep");
  }

  @Test
  public void noiseGivesTheSameRowsInAnySplits() throws IOException {
    String line = "{'a':12,'b':{'c':[1.5,null],'d':'x\\n'},'e':true}";
    Random random = new Random(2);
    write(
        "a.jsonl",
        Desk.lines(
            line,
            IntStream.range(0, 1500),
            n -> {
              char[] damaged = line.toCharArray();
              damaged[5 + random.nextInt(damaged.length - 5)] =
                  "{}[]',:0-e \\n".charAt(random.nextInt(13));
              return new String(damaged);
            }));
    desk.done("import @a.jsonl -o @whole --on-error lenient");
    desk.done(
        "import @a.jsonl -o @parts --on-error lenient -D mapreduce.input.fileinputformat.split.maxsize=7001");
    assertThat(rows("@parts")).hasSizeBetween(50, 1000).isEqualTo(rows("@whole"));
  }

  @Test
  public void plainLinesAreJudgedAsAnyOthers() throws IOException {
    String line = "{'a':-120, 'b': 0.25,'c':'2020-01-31','d':'téxt','e':false,'f':null}";
    Random random = new Random(9);
    String lines =
        Desk.lines(
            line,
            IntStream.range(0, 4000),
            n -> {
              char[] damaged = line.toCharArray();
              damaged[random.nextInt(damaged.length)] =
                  "{}',:0-e. \\\t9".charAt(random.nextInt(13));
              return n % 2 == 0 ? line : new String(damaged);
            });
    write("indented.jsonl", lines.indent(1));
    for (String end : List.of("\n", "\r\n", "\r", "\n\n")) {
      write("plain.jsonl", lines.replace("\n", end));
      for (String options :
          List.of(
              "--schema a:long,b:double,c:date,d:string,e:boolean,f:long,g:string",
              "--schema a:int,b:float,c:string,d:string,e:string,f:long --columns d,b,a --where b>0",
              "--columns a,b,c,d,e")) {
        if (end.equals("\n") || options.contains("g:")) {
          assertThat(imported("@plain.jsonl " + options))
              .hasSizeBetween(2100, 3900)
              .isEqualTo(imported("@indented.jsonl " + options));
        }
      }
    }
  }

  private List<String> imported(String words) {
    desk.done(
        "import -o @out --overwrite --on-error lenient -D mapreduce.input.fileinputformat.split.maxsize=50001 "
            + words);
    return rows("@out");
  }

  @Test
  public void longLinesEndAndAreCheckedAtAnyPlace() throws IOException {
    for (String end : List.of("\n", "\r", "\r\n")) {
      StringBuilder lines = new StringBuilder();
      for (int n = 0; n < 100; n++) {
        String start = "{\"a\":\"" + "x".repeat(n);
        lines.append(start + "\"}" + end + start + "\u00ff" + "y".repeat(70) + "\"}" + end);
      }
      Files.writeString(desk.path("long.json"), lines, ISO_8859_1);
      assertThat(imported("@long.json"))
          .isEqualTo(
              IntStream.range(0, 100).mapToObj(n -> "{'a':'" + "x".repeat(n) + "'}").toList());
    }
  }
}
