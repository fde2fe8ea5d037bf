package dev.inlay.input.text.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReplanException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class InferenceTest {
  /** A type, and then values that give it together. */
  private static final String[] COLUMNS = {
    "long|7|-9223372036854775808|NA| 8 |+5",
    "double|7|1.5|1e3|-Inf|NaN|\\N",
    "double|7|-0",
    "double|7|1,5|2.25",
    "string|7|1,5|1.234",
    "string|7|007",
    "string|1.5|01.5",
    "string|7|+4712345678",
    "string|7|1d",
    "string|1.5|0x1p3",
    "string|1.5|1e999",
    "decimal(38,0)|7|1180591620717411303424",
    "string|7|1.5|9007199254740993",
    "string|7|" + "9".repeat(39),
    "long||7",
    "long|NA|7",
    "string|NA|SE",
    "string||7|x",
    "boolean||TRUE|false",
    "string|true|NA",
    "string|true|1",
    "date|2024-02-29|N/A|2024/3/1",
    "string|2024-02-29|2023-02-29",
    "date|03/04/2021|25.04.2021",
    "date|03/04/2021|4/25/2021",
    "string|03/04/2021|04/05/2021",
    "string|25/04/2021|04/25/2021",
    "timestamp|2024-02-29|2024-02-29 23:59:58.5|25/04/2021 1:30 PM",
    "timestamp(ns)|2024-02-29T00:00:01|2024-02-29T00:00:01.123456789",
    "string|2024-02-29T00:00:01|9999-12-31T00:00:00|2024-02-29T00:00:01.123456789",
    "timestamptz|2024-02-29T00:00:01Z|2024-02-29 05:30:00+05:30",
    "string|2024-02-29T00:00:01Z|2024-02-29T00:00:01"
  };

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void theOutcomeDoesNotDependOnWhatTheSampleSaw() throws IOException {
    for (String column : COLUMNS) {
      List<String> parts = List.of(column.split("\\|", -1));
      List<String> values = parts.subList(1, parts.size());
      Texts all = new Texts(folder);
      for (String value : values) {
        all.add("k;v\n1;" + value + "\n");
      }
      List<String> rows = all.read(Long.MAX_VALUE);
      assertThat(all.plan.schema().column(1).type()).as(column).hasToString(parts.get(0));
      assertThat(all.attempts).as(column).isEqualTo(1);
      for (InputFile sampled : all.files) {
        assertThat(readAfterSampling(all, sampled)).as(column).isEqualTo(rows);
        assertThat(all.plan.schema().column(1).type()).as(column).hasToString(parts.get(0));
      }
    }
  }

  /** Revises the plan after each finding, as a job does whose first failure ends the attempt. */
  private static List<String> readAfterSampling(Texts texts, InputFile sampled) throws IOException {
    texts.plan = texts.format.infer(List.of(sampled), texts.options);
    for (int attempt = 0; attempt < 5; attempt++) {
      try {
        List<String> rows = new ArrayList<>();
        for (FilePart part : texts.parts(Long.MAX_VALUE)) {
          texts.readPart(part, rows);
        }
        return rows;
      } catch (ReplanException e) {
        assertThat(e).hasMessageContainingAll("line 2", "\"v\"", "inlay.input.types");
        texts.plan = texts.format.revise(texts.plan, texts.files, List.of(e.finding()));
      }
    }
    throw new AssertionError("The types do not settle.");
  }

  @Test
  public void oneRetryGathersEveryLateValueOfAPart() throws IOException {
    String filler = "7,7,7\n".repeat(30_011);
    Texts texts =
        new Texts(folder)
            .add(
                "a,b,c\n"
                    + filler
                    + "1.5,7,7\n"
                    + filler
                    + "7,007,7\n7,7,"
                    + "9".repeat(20)
                    + "\n"
                    + filler);
    assertThat(texts.read(Long.MAX_VALUE)).hasSize(90_036).contains("[1.5, 7, 7]", "[7.0, 007, 7]");
    assertThat(texts.plan.schema()).hasToString("a:double,b:string,c:decimal(38,0)");
    assertThat(texts.attempts).isEqualTo(2);
    assertThat(texts.warnings).hasSize(3).first().asString().contains("\"a\"", "double", "1.5");
  }

  @Test
  public void saysWhyAResultMayBeUnexpected() throws IOException {
    Map<String, String> causes =
        Map.of(
            "a,b\n1,x\n2,y\nTotal,z\n", "\"Total\"",
            "a,b\nx,\"$1,234.50\"\n", "$1,234.50",
            "a,b\nx,31 Jan 2024\n", "TextInputBuilder.dateFormats(",
            "a;b\n1,5;1.234\n", "TextInputBuilder.thousands(",
            "a,b\nx, y\n", "TextInputBuilder.trim()",
            "a,b,c\n1,x,2\n1, \"a b\", 3\n", "TextInputBuilder.trim()",
            "a b\nx y\n", "TextInputBuilder.separator()",
            "a,b\nx,y\n,\n", "rows of nulls",
            "1,2\n3,4\n", "TextInputBuilder.header(false)",
            "Who,,What\na,b,c\nx,y,z\n", "TextInputBuilder.skip()");
    for (Map.Entry<String, String> cause : causes.entrySet()) {
      Texts texts = new Texts(folder).add(cause.getKey());
      texts.table();
      assertThat(texts.warnings)
          .as(cause.getKey())
          .singleElement()
          .asString()
          .contains(cause.getValue());
    }
    Texts years = new Texts(folder).add("country,2020,2021\nNO,1,2\n");
    years.table();
    assertThat(years.warnings).isEmpty();
    Texts plain = new Texts(folder).add(",zip,name\n0,01234,Ann\n1,98765,7\n2,98765,Bo\n");
    plain.table();
    assertThat(plain.warnings).singleElement().asString().contains("\"zip\"", "\"01234\"");
  }

  @Test
  public void warnsOfWhatADeclarationMayMisread() throws IOException {
    assertThat(warning("1,x\n2,y\n", "schema=n:int,s:string"))
        .contains("TextInputBuilder.header(false)");
    assertThat(warning("x,2.5\ny,1\n")).contains("TextInputBuilder.header(false)");
    assertThat(warning("a;b\nx;1,5\ny;1.234\n", "types=b:double"))
        .contains("\"b\"", "TextInputBuilder.thousands(");
    assertThat(warning("ab\ncd\n", "no-header", "positions=0-1", "record-length=2"))
        .contains("TextInputBuilder.recordLength()");
  }

  private String warning(String text, String... options) throws IOException {
    Texts texts = new Texts(folder, options).add(text);
    texts.table();
    assertThat(texts.warnings).hasSize(1);
    return texts.warnings.get(0);
  }

  @Test
  public void aLaterFileWithoutItsHeaderDoesNotLoseARow() throws IOException {
    assertThat(
            new Texts(folder, "schema=n:int,s:string")
                .add("n,s\n1,x\n")
                .add("2,y\n3,z\n")
                .firstError())
        .contains("file1.csv", "file0.csv", "TextInputBuilder.header(false)");
  }

  @Test
  public void datesAreNotGuessed() throws IOException {
    Texts texts = new Texts(folder).add("d,n\n03/04/2021,1\n");
    assertThat(texts.table()).endsWith("[03/04/2021, 1]");
    assertThat(texts.warnings)
        .singleElement()
        .asString()
        .contains("\"d\"", "TextInputBuilder.dateFormats(");
    assertThat(new Texts(folder, "schema=d:date").add("d\n03/04/2021\n").firstError())
        .contains("TextInputBuilder.dateFormats(");
    assertThat(new Texts(folder, "schema=d:date").add("d\n03/04/2021\n25/04/2021\n").table())
        .endsWith("[2021-04-03][2021-04-25]");
  }

  @Test
  public void theWideningWarningNamesWhatForcedTheType() throws IOException {
    String huge = "9".repeat(20);
    String[][] cases = {
      {
        "1.5,1",
        "x,1",
        "\"a\" was widened to string, from long, for values past the sample, such as \"x\"."
      },
      {
        "x,1",
        "1,2.5",
        "\"b\" was widened to double, from long, for values past the sample, such as \"2.5\"."
      },
      {"1.5,1\nNA,1", huge + ",1", "such as \"1.5\" together with \"" + huge + "\"."}
    };
    String filler = "1,1\n".repeat(50_000);
    for (String[] each : cases) {
      for (long partSize : new long[] {Long.MAX_VALUE, 300_000}) {
        Texts texts =
            new Texts(folder)
                .add("a,b\n" + filler + each[0] + "\n" + filler + each[1] + "\n" + filler);
        texts.read(partSize);
        assertThat(texts.warnings).anyMatch(warning -> warning.endsWith(each[2]));
      }
    }
  }

  @Test
  public void followsDatePatterns() throws IOException {
    Texts texts =
        new Texts(
            folder, "date-format=MM/dd/yyyy,yyyyMMdd,dd-MMM-yy HH:mm XXX,dd.MM.yyyy HH:mm:ss.SSS");
    texts.add(
        "a,b,c,d,e\n3/4/2021,20210425,20210425,25-APR-21 13:00 +02:00,25.04.2021 01:02:03.040\n2021-01-02,20210426,7,,\n");
    assertThat(texts.table())
        .isEqualTo(
            "a:date,b:date,c:long,d:timestamptz,e:timestamp [2021-03-04, 2021-04-25, 20210425, 2021-04-25T11:00:00Z, 2021-04-25T01:02:03.040][2021-01-02, 2021-04-26, 7, null, null]");
  }
}
