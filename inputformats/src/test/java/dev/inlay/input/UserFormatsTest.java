package dev.inlay.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FileContent;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.Splitting;
import dev.inlay.input.spi.text.CellFormat;
import dev.inlay.input.spi.text.LineFormat;
import dev.inlay.input.spi.text.LineReader;
import dev.inlay.internal.compression.Compression;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Formats as a user would write them, with public types alone. */
public class UserFormatsTest {
  /** So many lines that the sample misses the one at {@link #LATE}. */
  private static final int LINES = 40_000;

  private static final int LATE = 19_500;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  /** A row for each byte. It knows nothing of compression. */
  public static final class Octets implements Format {
    @Override
    public String name() {
      return "octets";
    }

    @Override
    public Schema schema(InputFile file, ReadOptions options) {
      return Schema.parse("octet:int");
    }

    @Override
    public Splitting splitting(InputFile file, ReadOptions options) {
      return Splitting.ROWS;
    }

    @Override
    public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
      FileContent in = part.file().content(options.configuration());
      long end = part.end() == part.file().length() ? in.length() : part.end();
      return new RowReader() {
        private final byte[] octet = new byte[1];
        private long offset = part.start();

        @Override
        public boolean next(Tuple row) throws IOException {
          boolean found = offset < end && in.readUpTo(offset++, octet, 0, 1) == 1;
          row.setLong(0, octet[0]);
          return found;
        }

        @Override
        public void close() throws IOException {
          in.close();
        }
      };
    }
  }

  /** A row for each line under a header. */
  public static final class Notes implements LineFormat {
    @Override
    public String name() {
      return "notes";
    }

    @Override
    public Schema schema(InputFile file, ReadOptions options) {
      return Schema.parse("note:string");
    }

    @Override
    public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
      return LineReader.open(part, options, 1)
          .rows(
              (line, row) -> {
                row.borrowBytes(0, line.bytes(), line.start(), line.end() - line.start());
                return true;
              });
    }
  }

  /** A number on each line, inferred without help. */
  public static final class Sizes implements LineFormat, InferringFormat {
    @Override
    public String name() {
      return "sizes";
    }

    @Override
    public Inference infer(List<InputFile> files, ReadOptions options) {
      return new Inference(Schema.parse("size:long"), options, List.of());
    }

    @Override
    public Inference revise(Inference earlier, List<InputFile> files, List<String> findings) {
      return new Inference(Schema.parse(findings.get(0)), earlier.options(), List.of("Widened."));
    }

    @Override
    public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
      boolean whole = columns.column(0).type().equals(Type.LONG);
      return LineReader.open(part, options)
          .rows(
              (line, row) -> {
                if (!whole) {
                  row.setDouble(0, Double.parseDouble(line.text()));
                } else if (line.text().contains(".")) {
                  throw ReplanException.typesTooNarrow(
                      part.file(), "size:double", "Declare a double.");
                } else {
                  row.setLong(0, Long.parseLong(line.text()));
                }
                return true;
              });
    }
  }

  /** Lines of {@code key=value}, where a value may stand in single quotes. */
  public static final class Pairs extends CellFormat {
    @Override
    public String name() {
      return "pairs";
    }

    @Override
    protected Cutter cutter(ReadOptions options) {
      return (line, cells) -> {
        for (String pair : line.text().split(" ", -1)) {
          String[] sides = pair.split("=", 2);
          if (sides.length < 2) {
            throw new BadRecordException(1, "A pair has no equals sign.");
          } else if (sides[1].startsWith("'")) {
            cells.addQuoted(sides[0], sides[1].replace("'", ""));
          } else {
            cells.add(sides[0], sides[1]);
          }
        }
        return true;
      };
    }
  }

  private Path write(String name, byte[] bytes) throws IOException {
    File file = new File(folder.newFolder(), name);
    Files.write(file.toPath(), bytes);
    return InputTesting.path(file);
  }

  private Input.Builder input(Class<? extends Format> format, String name, byte[] bytes)
      throws IOException {
    return Input.builder(write(name, bytes)).format(format);
  }

  private Input.Builder pairs(String text) throws IOException {
    return input(Pairs.class, "a", text.getBytes(UTF_8));
  }

  private static byte[] compressed(Compression compression, byte[] plain) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out = compression.compress(stored)) {
      out.write(plain);
    }
    return stored.toByteArray();
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
  }

  private static List<String> inSplits(Input input, long size) throws Exception {
    return InputTesting.inSplits(input, size).stream().map(Tuple::toString).toList();
  }

  private static int splits(Input input, long size) throws IOException {
    return new TupleInputFormat().getSplits(InputTesting.job(input, size)).size();
  }

  private static String table(Input input) throws IOException {
    return input.schema(InputTesting.conf()) + " " + String.join("", InputTesting.texts(input));
  }

  @Test
  public void everyCodecIsReadWholeUnderAFormatThatKnowsNoneAndACutIsAnError() throws Exception {
    byte[] plain = new byte[300];
    new Random(1).nextBytes(plain);
    List<String> expected =
        IntStream.range(0, plain.length).mapToObj(i -> "[" + plain[i] + "]").toList();
    for (Compression compression : Compression.values()) {
      byte[] stored = compressed(compression, plain);
      String name = "a" + compression.suffix();
      Input input = input(Octets.class, name, stored).build();
      assertThat(inSplits(input, 50)).as(name).isEqualTo(expected);
      assertThat(splits(input, 50)).as(name).isEqualTo(compression == Compression.NONE ? 6 : 1);
      try (var in = new InputFile(input.paths().get(0), stored.length).open(InputTesting.conf())) {
        assertThat(in.readAllBytes()).isEqualTo(stored);
      }
      if (compression != Compression.NONE) {
        Input cut = input(Octets.class, name, Arrays.copyOf(stored, stored.length - 3)).build();
        assertThatThrownBy(() -> InputTesting.loop(cut))
            .isInstanceOf(DataException.class)
            .hasMessageContainingAll(name, "truncated");
      }
    }
  }

  @Test
  public void linesSplitAnywhereInEveryCharsetAndWithEveryEnd() throws Exception {
    String text = "head\r\né \"1\n\n#no\r \rlast,\0";
    List<String> expected =
        InputTesting.texts(
            input(Notes.class, "a", "h\né \"1\n \nlast,\0\n".getBytes(UTF_8)).build());
    assertThat(expected).hasSize(3).startsWith("[é \"1]", "[ ]");
    for (Input.Builder builder :
        List.of(
            input(Notes.class, "a", ("\uFEFF" + text).getBytes(UTF_8)),
            input(Notes.class, "a", ("\uFEFF" + text).getBytes(UTF_16LE)),
            input(Notes.class, "a.bz2", compressed(Compression.BZIP2, text.getBytes(UTF_16))),
            input(Notes.class, "a.gz", compressed(Compression.GZIP, text.getBytes(UTF_8))),
            input(Notes.class, "a", text.getBytes(ISO_8859_1)).charset(ISO_8859_1))) {
      for (int size : new int[] {1, 7}) {
        assertThat(inSplits(builder.build().with("comment", "#"), size)).isEqualTo(expected);
      }
    }
  }

  @Test
  public void linesOfBzip2SplitAtItsBlocksHoweverLongTheyAre() throws Exception {
    Random random = new Random(2);
    String text =
        lines(12_000, n -> Long.toHexString(random.nextLong()).repeat(n % 5000 == 4999 ? 9000 : 1));
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out = new BZip2CompressorOutputStream(stored, 1)) {
      out.write(text.getBytes(UTF_8));
    }
    Input input = input(Notes.class, "a.bz2", stored.toByteArray()).build();
    assertThat(splits(input, 15_000)).isGreaterThan(5);
    assertThat(inSplits(input, 15_000))
        .isEqualTo(text.lines().skip(1).map(line -> "[" + line + "]").toList());
  }

  @Test
  public void aBadLineHasItsNumberOffsetAndTextAndALongOneStopsTheJob() throws IOException {
    byte[] latin = "head\n\nok\nné\nfine\n".getBytes(ISO_8859_1);
    Input strict = input(Notes.class, "a", latin).build();
    assertThatThrownBy(() -> inSplits(strict, 5)).hasMessageContainingAll("line 4", "not UTF-8");

    File rejects = folder.newFolder();
    Input controlled =
        input(Notes.class, "a", latin)
            .onError(DataPolicy.CONTROLLED)
            .maxErrors(1)
            .rejectsDir(InputTesting.path(rejects))
            .build();
    assertThat(InputTesting.texts(controlled)).containsExactly("[ok]", "[fine]");
    assertThat(rejects.listFiles())
        .singleElement()
        .satisfies(file -> assertThat(file).content(UTF_8).contains("\"offset\":9", "\"n\uFFFD\""));

    Input tooLong =
        input(Notes.class, "a", "h\nok\n123456789\n".getBytes(UTF_8))
            .maxRecordSize(8)
            .onError(DataPolicy.LENIENT)
            .build();
    assertThatThrownBy(() -> InputTesting.loop(tooLong))
        .hasMessageContainingAll("line 3", "longer than");
  }

  @Test
  public void aFormatAsksForWiderTypes() throws IOException {
    assertThat(InputTesting.texts(input(Sizes.class, "a", "1\n2.5\n3".getBytes(UTF_8)).build()))
        .containsExactly("[1]", "[2.5]", "[3.0]");
  }

  @Test
  public void cellsGetTheTypesAndValuesOfCsvAtAnySplitAndInEveryCodec() throws Exception {
    Input csv =
        Input.of(
            write(
                "a.csv",
                "n,x,day,ok,s\n1,2.5,2024-01-31,true,é\n-2,NA,,false,\"\"\n,1e3,1999-12-01,,007\n"
                    .getBytes(UTF_8)));
    byte[] text =
        "n=1 x=2.5 day=2024-01-31 ok=true s=é\ns='' ok=false x=NA n=-2\r\nday=1999-12-01 n= x=1e3 s=007"
            .getBytes(UTF_8);
    for (Compression compression : Compression.values()) {
      Input input =
          input(Pairs.class, "a" + compression.suffix(), compressed(compression, text)).build();
      assertThat(table(input)).startsWith("n:long").isEqualTo(table(csv));
      assertThat(inSplits(input, 3)).isEqualTo(InputTesting.texts(csv));
    }
  }

  @Test
  public void cellsObeyDeclarationsAndSpellings() throws IOException {
    String text = "a=1 b=2,5 c=03/04/2020\nc=- a=2\n";
    Input spelt =
        pairs(text)
            .type("A", Type.INT)
            .build()
            .with("null", "-")
            .with("decimal-comma", "true")
            .with("date-format", "dd/MM/yyyy");
    assertThat(spelt.schema(InputTesting.conf())).isEqualTo(Schema.parse("a:int,b:double,c:date"));
    assertThat(InputTesting.texts(spelt))
        .containsExactly("[1, 2.5, 2020-04-03]", "[2, null, null]");
    assertThat(table(pairs(text).columns("a").build())).isEqualTo("a:long [1][2]");
    Input.Builder declared = pairs(text).schema(Schema.parse("a:double,c:string"));
    assertThatThrownBy(() -> table(declared.build()))
        .hasMessageContainingAll("line 1", "\"b\"", "schema lacks");
    assertThat(table(declared.columns("a").build())).isEqualTo("a:double [1.0][2.0]");
    assertThatThrownBy(() -> table(pairs("").build())).hasMessageContaining("columns are unknown");
    assertThatThrownBy(() -> table(pairs(text).fields(0).build()))
        .hasMessageContaining("no positions");
  }

  @Test
  public void badLinesAreCountedAndGiveNoColumn() throws IOException {
    Input input =
        pairs("a=1\nb=x oops\na=2 a=3\n=4\na=x\na=5")
            .type("a", Type.LONG)
            .onError(DataPolicy.LENIENT)
            .build();
    try (TupleReader reader = input.open(InputTesting.conf())) {
      assertThat(reader.nextChunk(9).toString()).isEqualTo("[[1], [5]]");
      assertThat(reader.count(InputCounter.READ)).isEqualTo(6);
    }
  }

  @Test
  public void cellsWidenPastTheSample() throws IOException {
    Input input = pairs(lines(LINES, n -> "n=" + n + " v=" + (n == LATE ? "0.5" : n))).build();
    List<String> rows = new ArrayList<>();
    try (TupleReader reader = input.open(InputTesting.conf())) {
      assertThat(reader.schema()).isEqualTo(Schema.parse("n:long,v:long"));
      for (Tuple row; (row = reader.next()) != null; ) {
        rows.add(row.toString());
      }
      assertThat(reader.warnings())
          .singleElement()
          .asString()
          .contains("\"v\" was widened to double");
    }
    assertThat(rows)
        .hasSize(LINES)
        .containsSequence("[19499, 19499]", "[19500, 0.5]", "[19501, 19501.0]");
  }

  @Test
  public void aLoopStopsAtALateNameAndItsRemediesWork() throws IOException {
    String text = lines(LINES, n -> "n=" + n + (n == LATE ? " rare=7" : ""));
    assertThatThrownBy(() -> InputTesting.loop(pairs(text).build()))
        .hasMessageContainingAll(
            "line 19501", "\"rare\"", "inlay.input.types", "inlay.input.columns");
    assertThat(InputTesting.texts(pairs(text).type("rare", Type.INT).build()))
        .hasSize(LINES)
        .contains("[19500, 7]", "[19501, null]");
    assertThat(InputTesting.loop(pairs(text).columns("n").build())).hasSize(LINES);
  }
}
