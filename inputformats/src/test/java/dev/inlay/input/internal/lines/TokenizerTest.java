package dev.inlay.input.internal.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.opencsv.CSVParserBuilder;
import com.opencsv.CSVReader;
import com.opencsv.CSVReaderBuilder;
import com.opencsv.CSVWriter;
import dev.inlay.internal.value.Utf8Check;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Test;

public class TokenizerTest {
  private static final Lines LINES = new Lines(UTF_8, "", "", 1 << 20);
  private final Random random = new Random(2);

  private static List<List<String>> records(String text, Tokenizer tokenizer) throws IOException {
    List<List<String>> records = new ArrayList<>();
    FieldText value = new FieldText(tokenizer);
    try (RecordScanner scanner = RecordScanner.of(text.getBytes(UTF_8), tokenizer)) {
      while (scanner.next()) {
        Fields fields = scanner.fields();
        List<String> record = new ArrayList<>();
        for (int field = 0; field < fields.count(); field++) {
          assertThat(value.load(fields, field)).isTrue();
          record.add(value.toString());
        }
        if (fields.fault() != Fields.Fault.NONE) {
          record.add(fields.fault() + " " + fields.faultField());
        }
        records.add(record);
      }
    }
    return records;
  }

  private String text(int pieces, String... alphabet) {
    return Stream.generate(() -> alphabet[random.nextInt(alphabet.length)])
        .limit(pieces)
        .collect(Collectors.joining());
  }

  @Test
  public void agreesWithOpenCsv() throws Exception {
    for (char separator : ",;\t".toCharArray()) {
      StringWriter file = new StringWriter();
      try (CSVWriter writer = new CSVWriter(file, separator, '"', '"', "\r\n")) {
        for (int row = 0; row < 3000; row++) {
          writer.writeNext(
              Stream.generate(
                      () ->
                          text(
                              random.nextInt(7),
                              "a",
                              "long word",
                              "\"",
                              ",",
                              ";",
                              "\t",
                              "\n",
                              "😀",
                              "\\"))
                  .limit(2 + random.nextInt(row % 50 + 1))
                  .toArray(String[]::new),
              random.nextBoolean());
        }
      }
      try (CSVReader reader =
          new CSVReaderBuilder(new StringReader(file.toString()))
              .withCSVParser(
                  new CSVParserBuilder()
                      .withSeparator(separator)
                      .withEscapeChar('\0')
                      .withIgnoreLeadingWhiteSpace(false)
                      .build())
              .build()) {
        List<List<String>> expected = reader.readAll().stream().map(List::of).toList();
        Dialect dialect = Dialect.CSV.withSeparator(String.valueOf(separator));
        assertThat(records(file.toString(), dialect.tokenizer(LINES))).isEqualTo(expected);
        assertThat(records(file.toString(), new DelimitedTokenizer(dialect, LINES)))
            .isEqualTo(expected);
      }
    }
  }

  @Test
  public void theFastPathAgreesWithTheGeneralOneOnNoise() throws IOException {
    for (int round = 0; round < 200; round++) {
      String noise =
          text(
              random.nextInt(6000),
              "\"",
              ",",
              ",",
              "-",
              "\n",
              "\r",
              "\013",
              " ",
              "é",
              "#",
              "abcdefg");
      assertThat(records(noise, Dialect.CSV.tokenizer(LINES)))
          .isEqualTo(records(noise, new DelimitedTokenizer(Dialect.CSV, LINES)));
    }
  }

  @Test
  public void judgesUtf8AsTheJdkDoes() {
    int[] edges = {
      0x41, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xDF, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5
    };
    for (int code = 0; code < 1 << 16; code++) {
      byte[] bytes = new byte[4];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) edges[(code >> (4 * i)) & 15];
      }
      assertThat(Utf8Check.isValid(bytes, 0, 4))
          .isEqualTo(Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes));
    }
  }
}
