package dev.inlay.input.text.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.input.fits.FormatReading;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.ReplanException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class SplittingTest {
  private static final String[] PIECES = {
    "\"",
    ",",
    "\n",
    "\r\n",
    "7,decoy\n",
    "\",\"",
    "é",
    "'",
    "\\",
    "#",
    " ",
    "|",
    "<END>",
    "x".repeat(90)
  };

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private final Random random = new Random(1);

  private String text() {
    return Stream.generate(() -> PIECES[random.nextInt(PIECES.length)])
        .limit(1 + random.nextInt(6))
        .collect(Collectors.joining());
  }

  private void assertSplits(Texts texts, List<String> expected, int... sizes) throws IOException {
    assertThat(texts.read(Long.MAX_VALUE)).isEqualTo(expected);
    for (int size : sizes) {
      assertThat(texts.read(size)).as("parts of %d", size).isEqualTo(expected);
    }
  }

  private void assertDialect(
      String separator, String end, UnaryOperator<String> writer, String... options)
      throws IOException {
    StringBuilder file = new StringBuilder("n" + separator + "note" + end);
    List<String> expected = new ArrayList<>();
    for (int n = 0; n < 30; n++) {
      String note = text();
      file.append(n).append(separator).append(writer.apply(note)).append(end);
      expected.add("[" + n + ", " + note + "]");
    }
    assertSplits(new Texts(folder, options).add(file.toString()), expected, 1, 97, 1009);
  }

  private static String quoted(String text, String quote) {
    return quote + text.replace(quote, quote + quote) + quote;
  }

  @Test
  public void everyDelimitedFramingSplitsAnywhere() throws IOException {
    UnaryOperator<String> doubled = text -> quoted(text, "\"");
    assertDialect(",", "\n", doubled);
    assertDialect(",", "\r\n", doubled);
    assertDialect(";", "\r", doubled);
    assertDialect(",", "\n#\",\n\r\n", doubled, "comment=#");
    assertDialect("|~|", "<END>", doubled, "separator=|~|", "record-separator=<END>");
    assertDialect("¦", "||", doubled, "separator=¦", "record-separator=||");
    assertDialect("   ", " \n", doubled, "separator= ", "merge-separators");
    assertDialect(",", "\n", text -> quoted(text, random.nextBoolean() ? "'" : "\""), "quote=both");
    assertDialect(
        ",", "\n", text -> '"' + text.replaceAll("[\"\\\\]", "\\\\$0") + '"', "escape=\\");
    assertDialect(
        ",", "\n", text -> text.replaceAll("[,\r\n\\\\]", "\\\\$0"), "escape=\\", "quote=none");
  }

  @Test
  public void everyDumpSplitsAnywhere() throws IOException {
    assertDialect(
        "\t",
        "\n",
        text -> text.replace("\\", "\\\\").replace("\r", "\\r").replace("\n", "\\012"),
        "dialect=postgres",
        "header");
    assertDialect(
        "\t", "\n", text -> text.replaceAll("[\n\\\\]", "\\\\$0"), "dialect=mysql", "header");
    assertDialect(
        "\1",
        "\n",
        text -> text.replace("\\", "\\\\").replace("\r", "\\r").replace("\n", "\\n"),
        "dialect=hive",
        "header",
        "escape=\\");
    assertDialect(
        ",",
        "\n",
        text ->
            text.matches("[^\",\r\n]*") ? text : '"' + text.replaceAll("[\"\\\\]", "\\\\$0") + '"',
        "dialect=spark");
  }

  @Test
  public void blankLinesAndFootersBelongToOnePart() throws IOException {
    List<String> values =
        Stream.generate(() -> random.nextInt(3) == 0 ? "v" + random.nextInt(99) : "")
            .limit(200)
            .toList();
    String lines = "\n" + String.join("\n", values) + "\n";
    List<String> rows =
        Stream.concat(Stream.of(""), values.stream()).map(value -> "[" + value + "]").toList();
    assertSplits(new Texts(folder, "dialect=postgres").add(lines), rows, 1, 2, 7, 97);
    List<String> withNulls = rows.stream().map(row -> row.replace("[]", "[null]")).toList();
    assertSplits(
        new Texts(folder, "keep-blank-lines").add(("v\n" + lines).replace("\n", "\r\n")),
        withNulls,
        1,
        7);

    String table =
        IntStream.range(0, 90_000)
            .mapToObj(n -> n + ",x\n")
            .collect(Collectors.joining("", "n,s\n", "\n\"Total\nPage 1\n\n"));
    List<String> expected = IntStream.range(0, 90_000).mapToObj(n -> "[" + n + ", x]").toList();
    assertSplits(
        new Texts(folder, "skip-footer=2").add(table), expected, 100_003, table.length() - 9);
    assertSplits(
        new Texts(folder, "skip-footer=3").add("csv.gz", FormatReading.gzip(table.getBytes(UTF_8))),
        expected);
    assertThat(new Texts(folder, "skip-footer=80000").add(table).firstError())
        .contains("at most 256");
  }

  @Test
  public void fixedAndMixedRecordsSplitAnywhere() throws IOException {
    List<String> expected =
        IntStream.range(100, 400).mapToObj(n -> "[" + n + ", é\"" + n % 7 + "]").toList();
    String lines =
        IntStream.range(100, 400)
            .mapToObj(n -> n + "é\"" + n % 7 + "\r\n")
            .collect(Collectors.joining());
    String packed = lines.replace("\r\n", "");
    assertSplits(new Texts(folder, "no-header", "positions=0-2,3-5").add(lines), expected, 1, 50);
    assertSplits(
        new Texts(folder, "no-header", "layout=3,';'").add(lines.replace("\r", ";\r")),
        expected,
        3,
        50);
    assertSplits(
        new Texts(folder, "no-header", "positions=0-2,3-5", "record-length=6").add(packed),
        expected,
        5,
        50);
    assertSplits(
        new Texts(folder, "no-header", "positions=0-2,3-5", "record-length=6", "charset=latin1")
            .add("dat", packed.getBytes(ISO_8859_1)),
        expected,
        1,
        50);
  }

  @Test
  public void bzip2SplitsAtItsBlocksAndACutIsAnError() throws IOException {
    List<String> expected = new ArrayList<>();
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    long offset = 0;
    for (int archive = 0; archive < 2; archive++) {
      try (OutputStream out = new BZip2CompressorOutputStream(file, 1)) {
        for (int n = 0; n < 9000; n++) {
          String note = Long.toHexString(random.nextLong()) + "\r\n7,\"" + n;
          boolean bad = n == 8000;
          String record = (bad ? "?" : n) + "," + quoted(note, "\"");
          expected.add(bad ? "!1@" + offset + ":" + record + ";" : "[" + n + ", " + note + "]");
          out.write((record + "\n").getBytes(UTF_8));
          offset += record.length() + 1;
        }
      }
    }
    byte[] whole = file.toByteArray();
    String[] options = {"no-header", "schema=n:int,s:string"};
    assertSplits(new Texts(folder, options).add("csv.bz2", whole), expected, 19_001, 70_000);
    for (int cut : new int[] {2, 7, 5000}) {
      Texts texts =
          new Texts(folder, options).add("csv.bz2", Arrays.copyOf(whole, whole.length - cut));
      assertThatThrownBy(() -> texts.read(70_000)).hasMessageContaining("truncated");
    }
  }

  @Test
  public void aPartThatStartsInsideAHugeFieldBlamesTheSplitAndNotTheData() throws IOException {
    String field = "x,1\n".repeat(200_000);
    Texts texts = new Texts(folder, "schema=n:int,s:string").add("n,s\n1,\"" + field + "\"\n2,y\n");
    assertThat(texts.read(Long.MAX_VALUE)).hasSize(2);
    for (FilePart part : texts.parts(100_000).subList(0, 2)) {
      assertThatThrownBy(() -> texts.readPart(part, new ArrayList<>()))
          .isInstanceOf(ReplanException.class)
          .hasMessageContaining("inlay.input.split");
    }
    String prose = "no separator here\n".repeat(50_000);
    assertThat(new Texts(folder).add("n,s\n1,\"" + prose + "\"\n2,y\n").read(100_000)).hasSize(2);
  }

  @Test
  public void eachPlantedFaultIsOneErrorAtItsOwnOffsetInEverySplit() throws IOException {
    // Each bad record, and the field that is to be blamed.
    Map<String, Integer> faults =
        new TreeMap<>(Map.of("7", 2, "7,a,b", 3, "x,a", 1, "7,\"a\"b", 2));
    List<String> records = List.copyOf(faults.keySet());
    StringBuilder file = new StringBuilder("n,s\n");
    List<String> expected = new ArrayList<>();
    for (int n = 0; n < 200; n++) {
      if (n % 5 == 0) {
        String record = records.get(n / 5 % records.size());
        int offset = file.toString().getBytes(UTF_8).length;
        expected.add("!" + faults.get(record) + "@" + offset + ":" + record + ";");
        file.append(record).append('\n');
      } else {
        String note = text();
        expected.add("[" + n + ", " + note + "]");
        file.append(n).append(',').append(quoted(note, "\"")).append('\n');
      }
    }
    Texts texts = new Texts(folder, "schema=n:int,s:string").add(file.toString());
    assertSplits(texts, expected, 3, 97, 1009);
    assertThat(texts.read(97)).filteredOn(row -> row.startsWith("!")).hasSize(40);
    assertThat(texts.firstError()).startsWith("line 2: ");
  }

  @Test
  public void noiseSplitsAsItReadsWholeAndEveryErrorHasAPlace() throws IOException {
    byte[] alphabet = "\"\"',,\n\n\r \\#ab1.\u00e9\u0000".getBytes(ISO_8859_1);
    List<String> extras =
        List.of(
            "quote=\"",
            "quote=both",
            "escape=\\",
            "trim",
            "comment=#",
            "merge-separators",
            "record-separator=b1",
            "positions=0-1,2-5",
            "layout=',',*",
            "charset=Shift_JIS",
            "max-record-size=40",
            "parser=robust");
    Map<String, Integer> errors = new LinkedHashMap<>();
    for (int round = 0; round < 96; round++) {
      byte[] noise = new byte[random.nextInt(2500)];
      for (int i = 0; i < noise.length; i++) {
        noise[i] = alphabet[random.nextInt(alphabet.length)];
      }
      String extra = extras.get(round % extras.size());
      Texts texts =
          new Texts(folder, "no-header", "separator=,", "schema=a:string,b:string", extra)
              .add("csv", noise);
      int size = 20 + random.nextInt(200);
      String error = texts.firstError();
      if (extra.startsWith("max")) {
        assertThat(error).as("round %d", round).matches("(?s).*line \\d+: .*");
        errors.merge(extra, 1, Integer::sum);
        continue;
      }
      List<String> whole = texts.read(Long.MAX_VALUE);
      assertThat(texts.read(size)).as("round %d", round).isEqualTo(whole);
      int bad = (int) whole.stream().filter(row -> row.startsWith("!")).count();
      assertThat(error).as("round %d", round).matches(bad == 0 ? "" : "(?s)line \\d+: .*");
      errors.merge(extra, bad, Integer::sum);
    }
    // The seed fixes the noise, so another count means that records are now judged differently.
    assertThat(errors.values())
        .containsExactly(1186, 950, 1185, 1144, 1028, 1218, 38, 279, 1026, 1028, 8, 534);
  }
}
