package dev.inlay.output.text;

import static dev.inlay.output.text.TupleTextOutputFormat.NO_ESCAPE_CHARACTER;
import static dev.inlay.output.text.TupleTextOutputFormat.NO_QUOTE_CHARACTER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.opencsv.CSVParserBuilder;
import com.opencsv.CSVReader;
import com.opencsv.CSVReaderBuilder;
import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.internal.value.ValueText;
import dev.inlay.output.TaskRun;
import dev.inlay.output.text.TupleTextOutputFormat.Builder;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.File;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class TupleTextOutputFormatTest {
  private static final Schema SCHEMA = Schema.parse("n:long,s:string");
  private static final Configuration CONF = new Configuration();

  /** opencsv always has an escape character. */
  private static final char UNUSED = 0xE123;

  @Rule public final TemporaryFolder temp = new TemporaryFolder();

  @Test
  public void quotesOnlyWhatNeedsIt() throws Exception {
    assertThat(text(builder(), "a \"b\", c\nd", "", null, "\\N", " x"))
        .isEqualTo("n,s\n-1,\"a \"\"b\"\", c\nd\"\n-1,\"\"\n-1,\n-1,\\N\n-1,\" x\"\n");
    assertThat(text(builder().nullString("NA").separator("||").header(false), null, "NA", "a|"))
        .isEqualTo("-1||NA\n-1||\"NA\"\n-1||\"a|\"\n");
  }

  @Test
  public void pangoolsConstructors() throws Exception {
    assertThat(text(new TupleTextOutputFormat(SCHEMA, true, ';', '\'', '\\', "\\N"), "'\\", null))
        .isEqualTo("'n';'s'\n'-1';'\\'\\\\'\n'-1';\\N\n");
    assertThat(
            text(
                new TupleTextOutputFormat(
                    SCHEMA, false, ' ', NO_QUOTE_CHARACTER, NO_ESCAPE_CHARACTER),
                "\"a\""))
        .isEqualTo("-1 \"a\"\n");
  }

  @Test
  public void withoutQuotesAValueIsEscapedOrRefused() throws Exception {
    Builder never = builder().quoteMode(QuoteMode.NEVER).header(false);
    for (String value : List.of("a,b", "a\nb", "\"a", "")) {
      assertThatThrownBy(() -> text(never, value))
          .isInstanceOf(DataException.class)
          .hasMessageContainingAll("\"s\"", "quote-mode");
    }
    assertThat(text(never.escape('\\').nullString("\\N"), "a,b", "\\N", null))
        .isEqualTo("-1,a\\,b\n-1,\\\\N\n-1,\\N\n");
  }

  @Test
  public void aLoneNullIsNeverABlankLine() throws Exception {
    Schema number = Schema.parse("n:long");
    Schema string = Schema.parse("s:string");
    assertThat(write(builder(number).build(), List.of(Tuple.of(number, (Object) null))))
        .isEqualTo("n\n\"\"\n");
    List<Tuple> rows = List.of(Tuple.of(string, (Object) null));
    assertThat(write(builder(string).nullString("NA").build(), rows)).isEqualTo("s\nNA\n");
    assertThatThrownBy(() -> write(builder(string).build(), rows))
        .hasMessageContaining("inlay.output.null");
  }

  @Test
  public void formulasAreGuardedAndNumbersAreNot() throws Exception {
    assertThat(text(builder().guardFormulas(true).header(false), "=1+1", " @x", "a=b"))
        .isEqualTo("-1,'=1+1\n-1,' @x\n-1,a=b\n");
  }

  @Test
  public void settingsThatCannotBeReadBackAreRefused() {
    for (Builder wrong :
        List.of(
            builder().separator(""),
            builder().separator("\""),
            builder().nullString("a,b"),
            builder().escape('\\').nullString("\\"),
            builder().quote('é'),
            builder().quote(NO_QUOTE_CHARACTER).quoteMode(QuoteMode.ALWAYS),
            builder().compression("rar"))) {
      assertThatThrownBy(wrong::build).isInstanceOf(UsageException.class);
    }
  }

  @Test
  public void aRowOfOtherColumnsIsRefused() {
    List<Tuple> rows = List.of(Tuple.of(Schema.parse("n:double,s:string"), 1.0, "a"));
    assertThatThrownBy(() -> write(builder().build(), rows)).hasMessageContaining("n:double");
  }

  @Test
  public void openCsvReadsEveryTypeAsValueTextSpellsIt() throws Exception {
    for (Schema schema : List.of(RandomRows.SCALARS, RandomRows.NESTED)) {
      List<Tuple> rows = new RandomRows(3).rows(schema, 1000);
      String text = write(builder(schema).header(false).quoteMode(QuoteMode.ALWAYS).build(), rows);
      try (CSVReader reader =
          new CSVReaderBuilder(new StringReader(text))
              .withCSVParser(new CSVParserBuilder().withEscapeChar(UNUSED).build())
              .build()) {
        for (Tuple row : rows) {
          String[] cells = reader.readNext();
          for (int i = 0; i < row.size(); i++) {
            // opencsv reads every kind of line break as a line feed.
            assertThat(cells[i])
                .isEqualTo(row.isNull(i) ? "" : ValueText.of(row, i).replaceAll("\r\n?", "\n"));
          }
        }
        assertThat(reader.readNext()).isNull();
      }
    }
  }

  @Test
  public void filesAreNamedByPartAndOnlyTheFirstMayBeEmpty() throws Exception {
    Job job = Job.getInstance(CONF);
    builder().separator("\t").compression("gzip").build().applyTo(job);
    File folder = temp.newFolder();
    TaskRun.write(job, folder, 0, List.of());
    TaskRun.write(job, folder, 1, List.of());
    job.getConfiguration().setInt("inlay.output.part-number", 7);
    TaskRun.write(job, folder, 2, List.of(Tuple.of(SCHEMA, 1L, "a")));
    assertThat(folder.list((parent, name) -> !name.startsWith(".")))
        .containsExactlyInAnyOrder("_SUCCESS", "part-00000.tsv.gz", "part-00007.tsv.gz");
    try (InputStream in =
        new GZIPInputStream(new FileInputStream(new File(folder, "part-00000.tsv.gz")))) {
      assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo("n\ts\n");
    }
  }

  private static Builder builder() {
    return builder(SCHEMA);
  }

  private static Builder builder(Schema schema) {
    return TupleTextOutputFormat.builder(schema);
  }

  private String text(Builder format, String... values) throws Exception {
    return text(format.build(), values);
  }

  private String text(TupleTextOutputFormat format, String... values) throws Exception {
    return write(format, Arrays.stream(values).map(value -> Tuple.of(SCHEMA, -1L, value)).toList());
  }

  private String write(TupleTextOutputFormat format, List<Tuple> rows) throws Exception {
    Job job = Job.getInstance(CONF);
    format.applyTo(job);
    File folder = temp.newFolder();
    TaskRun.write(job, folder, 0, rows);
    return Files.readString(new File(folder, "part-00000.csv").toPath());
  }
}
