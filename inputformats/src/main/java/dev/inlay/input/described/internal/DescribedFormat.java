package dev.inlay.input.described.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.internal.cells.Nulls;
import dev.inlay.input.internal.cells.RecordShape;
import dev.inlay.input.internal.cells.RecordWatch;
import dev.inlay.input.internal.cells.RowDecoder;
import dev.inlay.input.internal.cells.TextColumn;
import dev.inlay.input.internal.cells.TextRowReader;
import dev.inlay.input.internal.header.UniqueNames;
import dev.inlay.input.internal.lines.Layout;
import dev.inlay.input.internal.lines.Lines;
import dev.inlay.input.internal.lines.PartScanner;
import dev.inlay.input.internal.reader.Doubts;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.spi.text.LineFormat;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueParser;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Fixed-width text whose columns are described in a header, or in another file. */
abstract class DescribedFormat implements LineFormat {
  /**
   * One column.
   *
   * @param first its first character, from 0
   * @param nullWord what stands for null beside blanks, or empty
   */
  record Field(Column column, int first, int width, String nullWord) {}

  /** A file's columns, and the lines before its first record. */
  record Description(List<Field> fields, long headerLines) {
    Schema schema() {
      List<String> names =
          UniqueNames.of(fields.stream().map(field -> field.column.name()).toList());
      return Schema.of(
          IntStream.range(0, names.size())
              .mapToObj(at -> fields.get(at).column.withName(names.get(at)))
              .toList());
    }
  }

  abstract Description describeColumns(InputFile file, ReadOptions options) throws IOException;

  @Override
  public final Schema schema(InputFile file, ReadOptions options) throws IOException {
    return describeColumns(file, options).schema();
  }

  static Lines lines(ReadOptions options) {
    return new Lines(
            options.get(SharedOptions.CHARSET),
            "",
            options.get(CellOptions.COMMENT),
            options.get(SharedOptions.MAX_RECORD_SIZE))
        .droppingDebris();
  }

  @Override
  public final RowReader open(FilePart part, Schema columns, ReadOptions options)
      throws IOException {
    Description description = describeColumns(part.file(), options);
    Schema all = description.schema();
    Layout layout =
        new Layout(
            description.fields.stream()
                .map(field -> new Layout.Slot(field.first, field.width, ""))
                .toList(),
            0,
            false);
    List<TextColumn> wanted =
        columns.columns().stream()
            .map(
                column -> {
                  int at = all.position(column.name());
                  return TextColumn.parsedBy(at, column, parser(description.fields.get(at)));
                })
            .toList();
    PartScanner records =
        PartScanner.open(
            part,
            options,
            lines(options),
            own -> layout.tokenizer(own, false),
            description.headerLines,
            all.size());
    RecordShape shape =
        new RecordShape(
            all.names(), all.size(), all.size(), records.tokenizer().lines().encoding());
    return new TextRowReader(
        records,
        new RowDecoder(records.tokenizer(), shape, new Nulls(List.of(), false), wanted),
        null,
        () -> false,
        new RecordWatch(records, new byte[0], all.size(), false, new Doubts()));
  }

  private static ValueParser parser(Field field) {
    Type type = field.column.type();
    ValueParser plain = ValueParsers.of(type, Spelling.STANDARD);
    byte[] word = field.nullWord.getBytes(UTF_8);
    // A number stands for null however many zeros it is written with, and a dash however often.
    Object number = type.kind().isNumber() ? ValueParsers.parse(field.nullWord, type) : null;
    boolean dashes = field.nullWord.matches("-+");
    return (bytes, from, to, into, position) -> {
      boolean isWord =
          Arrays.equals(word, 0, word.length, bytes, from, to)
              || (dashes && IntStream.range(from, to).allMatch(at -> bytes[at] == '-'));
      boolean good = isWord || plain.parse(bytes, from, to, into, position);
      if (isWord || (good && number != null && number.equals(into.get(position)))) {
        into.setNull(position);
      }
      return good;
    };
  }
}
