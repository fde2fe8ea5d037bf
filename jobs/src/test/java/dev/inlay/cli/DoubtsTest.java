package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;

/** What may have been read otherwise than it was meant is said, with the value. */
public class DoubtsTest {
  @Rule public final Desk desk = new Desk();

  private String messages(String name, String text, String options) throws IOException {
    desk.write(name, text);
    return desk.run(("cat @" + name + " " + options).strip()).err();
  }

  @Test
  public void strayQuotesAreNoticedWhateverTheLinesAroundThem() throws IOException {
    for (String text :
        List.of(
            "id\ta\tb\n1\t\"Open\tx\n2\ty\tz\n3\ty\tsize 7\"\n4\tq\tr\n",
            "id\ta\tb\t\n1\t\"Open\tx\t\n2\ta\tb\t\n3\tq\"\tr\t\n",
            "id\ta\tb\n1\t\"Open\tx\n2\tshort\n3\tq\"\tr\n")) {
      for (String options :
          List.of("", "--pad-short-rows", "--on-error lenient", "--parser robust")) {
        assertThat(messages("a.tsv", text, options))
            .as(text + options)
            .contains("--quote none")
            .doesNotContain("--pad-short-rows");
      }
    }
    assertThat(messages("a.csv", "id,note\n1,\"Dear Li\nthanks\nbye, Bo\"\n", "")).isEmpty();
  }

  @Test
  public void aColumnThatStaysTextNamesTheValue() throws IOException {
    for (String value :
        List.of(
            "12.50 USD",
            "1.0D+03",
            "<0.5",
            "2020-01-01-10.00.00.000000",
            "15MAR1999:10:00:00",
            "15/Mar/1999:10:00:00 +0000",
            "19990315T100000Z",
            "Mon, 15 Mar 1999 10:00:00 GMT",
            "Mon Mar 15 10:00:00 UTC 1999")) {
      assertThat(messages("a.tsv", "id\tv\n1\t" + value + "\n", "")).contains("stays text", value);
    }
    assertThat(messages("a.csv", "id,v\n1,?\n2,?\n3,1.2\n4,?\n", "")).contains("\"?\"", "--null");
    assertThat(messages("a.csv", "id,v\n1,Dune\n2,Emma\n3,1984\n4,Lunch at 12:30 in 2020\n", ""))
        .isEmpty();
    for (String first : List.of("1", "\"2020-01-01\"")) {
      assertThat(messages("a.jsonl", "{\"a\":" + first + "}\n{\"a\":\"never\"}\n", ""))
          .contains("such as \"never\"");
    }
  }

  @Test
  public void jsonPastTheSampleNamesTheValueToo() throws IOException {
    for (String odd : List.of("99999999999999.99", "\"not known\"")) {
      desk.write(
          "a.jsonl",
          Desk.lines(
              "",
              IntStream.range(0, 60_000),
              n -> "{\"id\":%d,\"n\":%s}".formatted(n, n == 41_234 ? odd : "1.5")));
      assertThat(desk.done("import @a.jsonl -o @out --overwrite").err()).contains(odd);
    }
  }

  @Test
  public void theHeadOfAJoinedFileIsNoticedInAnySpelling() throws IOException {
    for (String head : List.of("\"k\";\"n\"", "K;N", "sep=;", "Report;")) {
      assertThat(messages("a.csv", "Report;\n\nk;n\nx;1\n" + head + "\ny;2\n", ""))
          .as(head)
          .contains("head of another file");
    }
    assertThat(messages("a.csv", ",Report,,\nid,a,b,c\n1,x,y,z\n", ""))
        .contains("title \"Report\"");
  }

  @Test
  public void aDumpIsNamedBesideTheErrorThatItCauses() throws IOException {
    for (String text :
        List.of("1\ta\\\nb\n2\t\\N\n", "1\ta\\\tb\n2\tc\n3\td\n", "1\ta\n2\tb\n\\.\n")) {
      assertThat(messages("a.txt", text, "--no-header")).as(text).contains("--dialect");
    }
    assertThat(messages("a.txt", "1\1\\N\n2\1-\n", "--dialect hive --null -"))
        .contains("\\N, which is kept");
  }

  @Test
  public void whatIsNotReadIsNamedInAnyEncoding() throws IOException {
    desk.write("a.json", "[{\"name\":\"Zoë\"},\n{\"name\":\"b\"}]".getBytes(UTF_16));
    desk.run("cat @a.json").assertFails(1, "one JSON document");
    assertThat(messages("a.xml", "<?xml version=\"1.0\"?>\n<a/>\n", "--no-header"))
        .contains("It is XML");
    for (Map.Entry<String, String> kind :
        Map.of("5d00008000ffffffffffffffff00", "LZMA", "ffffffff780000001000000000000a00", "Arrow")
            .entrySet()) {
      desk.write("a.bin", HexFormat.of().parseHex(kind.getKey()));
      desk.run("cat @a.bin").assertFails(1, kind.getValue());
    }
    desk.write("a.orc.gz", HexFormat.of().parseHex("1f8b0800000000000003"));
    desk.run("cat @a.orc.gz").assertFails(1, "Unpack it first");
  }

  @Test
  public void ordinaryFilesRaiseNoDoubt() throws IOException {
    for (String text :
        List.of(
            "id;note\n1;\"Dear Sir,\nthanks.\nIt came late; please refund.\"\n2;ok\n",
            "A,B\nB,A\nA,A\n",
            "id,street\n1,12 ELM\n2,Main Street\n")) {
      assertThat(messages("a.csv", text, "")).as(text).isEmpty();
    }
    assertThat(
            messages(
                "a.jsonl", "{\"q\":\"shoes\"}\n{\"q\":\"2020-01-01\"}\n{\"q\":\"hats\"}\n", ""))
        .isEmpty();
    assertThat(messages("a.jsonl", "{\"b\":\"1.234\"}\n", "--thousands .")).contains("no effect");
    assertThat(messages("a.csv", "city,name\nx,y\nname,city\n", ""))
        .contains("head of another file");
    desk.write("a.csv", "Sales,,\nregion,year,sales\nN,2020,3\n");
    desk.run("cat @a.csv --schema sales:string,b:string,c:string")
        .assertFails(1, "Its columns are \"region, year, sales\"");
  }
}
