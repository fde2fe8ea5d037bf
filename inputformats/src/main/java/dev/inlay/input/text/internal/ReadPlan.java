package dev.inlay.input.text.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.cells.RowDecoder;
import dev.inlay.input.internal.cells.TextColumn;
import dev.inlay.input.internal.infer.Evidence;
import dev.inlay.input.internal.infer.Findings;
import dev.inlay.input.internal.infer.InferredParser;
import dev.inlay.input.internal.infer.Reading;
import dev.inlay.input.internal.lines.Tokenizer;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.text.internal.head.Head;
import dev.inlay.input.text.internal.head.HeadFinder;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a task works out once for its files: options, parsers and, for a head like the previous
 * file's, the whole decoder. It serves one reader at a time.
 */
final class ReadPlan {
  private final ReadOptions given;
  private final Schema columns;
  private final TextOptions options;
  private final Settlement settled;
  private final HeadFinder finder;
  private final Findings findings;
  private @Nullable Bound latest;

  private record Bound(Tokenizer tokenizer, Head head, RowDecoder decoder) {}

  ReadPlan(TextOptions options, Settlement settled, Schema columns) {
    this.given = options.raw;
    this.columns = columns;
    this.options = options;
    this.settled = settled;
    this.finder = options.headFinder(settled.expected());
    this.findings = new Findings(settled.evidence());
  }

  @SuppressWarnings("ReferenceEquality") // Comparing contents would cost more than a tiny file.
  boolean serves(ReadOptions otherOptions, Schema otherColumns, List<String> separators) {
    return given == otherOptions
        && columns == otherColumns
        && options.usualSeparators == separators;
  }

  RowReader open(FilePart part, Runnable whenClosed) throws IOException {
    OpenFile file = OpenFile.open(part.file(), options, finder);
    try {
      RowDecoder decoder = decoder(file);
      findings.reset();
      return new WideningReader(
          part.file(),
          file.records(part, options.sampling),
          decoder,
          findings,
          settled,
          whenClosed);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private RowDecoder decoder(OpenFile file) throws DataException {
    Tokenizer tokenizer = file.scanner().tokenizer();
    Head head = file.head();
    if (latest == null
        || latest.tokenizer != tokenizer
        || latest.head.paddedWidth() != head.paddedWidth()
        || !latest.head.names().equals(head.names())) {
      int[] fields = FieldMap.of(settled, file, given);
      Spelling spelling = options.spelling(head.separator());
      Schema schema = settled.schema();
      List<TextColumn> wanted = new ArrayList<>();
      for (Column column : columns.columns()) {
        int index = schema.position(column.name());
        wanted.add(textColumn(column, index, fields[index], spelling));
      }
      latest =
          new Bound(
              tokenizer, head, new RowDecoder(tokenizer, file.shape(), options.nulls, wanted));
    }
    return latest.decoder;
  }

  private TextColumn textColumn(Column column, int index, int field, Spelling fileSpelling) {
    Settlement.Source source = settled.sources().get(index);
    Type type = column.type();
    Spelling spelling = fileSpelling.withDayOrder(Evidence.dayOrder(source.evidence()));
    TextColumn.Shortcut shortcut = TextColumn.Shortcut.of(type, spelling);
    if (source.declared()
        || !type.equals(source.column().type())
        || Reading.isTextForGood(source.evidence())) {
      return new TextColumn(
          field, column, ValueParsers.of(type, spelling), shortcut, advice(type.kind()));
    }
    Reading reading = Reading.of(source.evidence());
    // A shortcut may take only values that could not change the reading.
    boolean safe =
        type.kind() != Kind.STRING
            && !reading.decimalCommas()
            && (type.kind() != Kind.LONG || spelling.datePatterns().isEmpty());
    return new TextColumn(
        field,
        column,
        new InferredParser(findings, index, reading, spelling),
        safe ? shortcut : TextColumn.Shortcut.NONE,
        advice(type.kind()));
  }

  private static String advice(Kind kind) {
    return switch (kind) {
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
          "Give its pattern with --date-format, another type with --type, or name it with --null.";
      case FLOAT, DOUBLE, DECIMAL ->
          "Give another type with --type, name it with --null, or use --decimal-comma.";
      default -> "Give another type with --type, or name it with --null.";
    };
  }
}
