package dev.inlay.input.text.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.cells.RecordWatch;
import dev.inlay.input.internal.cells.RowDecoder;
import dev.inlay.input.internal.cells.TextColumn;
import dev.inlay.input.internal.cells.TextRowReader;
import dev.inlay.input.internal.infer.Findings;
import dev.inlay.input.internal.infer.WideningReader;
import dev.inlay.input.internal.lines.PartScanner;
import dev.inlay.input.internal.lines.Tokenizer;
import dev.inlay.input.internal.reader.PaddingReader;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.text.internal.head.Head;
import dev.inlay.input.text.internal.head.HeadFinder;
import dev.inlay.internal.value.Spelling;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a task works out once for its files: options, parsers and, for a head like the previous
 * file's, the whole decoder. It serves one reader at a time.
 */
final class ReadPlan {
  private final ReadOptions given;
  private final Schema columns;
  private final Tuple nulls;
  private final TextOptions options;
  private final Settlement settled;
  private final HeadFinder finder;
  private final Findings findings;
  private @Nullable Bound latest;

  private record Bound(Tokenizer tokenizer, Head head, Schema present, RowDecoder decoder) {}

  ReadPlan(TextOptions options, Settlement settled, Schema columns) {
    this.given = options.raw;
    this.columns = columns;
    this.nulls = new Tuple(columns);
    this.options = options;
    this.settled = settled;
    this.finder = options.headFinder(settled.expected());
    this.findings = new Findings(settled.columns().evidence());
  }

  @SuppressWarnings("ReferenceEquality") // Comparing options would cost more than a tiny file.
  boolean serves(ReadOptions otherOptions, Schema otherColumns, List<String> separators) {
    return given == otherOptions
        && columns.equals(otherColumns)
        && options.usualSeparators == separators;
  }

  RowReader open(FilePart part, Runnable whenClosed) throws IOException {
    OpenFile file = OpenFile.open(part.file(), options, finder);
    try {
      Bound bound = bind(file);
      findings.reset();
      PartScanner records = file.records(part, options.sampling);
      Head head = file.head();
      if (head.width() == 1) {
        records.giveEmptyLines(options.hasHeader);
      }
      RecordWatch watch =
          new RecordWatch(
              records,
              file.text().lines().encoding().encodeIfAble(head.text()),
              head.width(),
              options.keepsBlankLines,
              findings.doubts);
      RowReader rows =
          PaddingReader.of(
              new TextRowReader(records, bound.decoder, null, findings::hasMisfit, watch),
              bound.present,
              nulls);
      return new WideningReader(
          part.file(), records, rows, findings, settled.columns(), whenClosed);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private Bound bind(OpenFile file) throws DataException {
    Tokenizer tokenizer = file.scanner().tokenizer();
    Head head = file.head();
    if (latest == null
        || latest.tokenizer != tokenizer
        || latest.head.paddedWidth() != head.paddedWidth()
        || !latest.head.names().equals(head.names())) {
      int[] fields = FieldMap.of(settled, file, given);
      Schema all = settled.columns().schema();
      Schema present =
          PaddingReader.present(
              columns, name -> fields[all.position(name)] >= 0, file.text().file().toString());
      Spelling spelling = options.spelling(head.separator());
      List<TextColumn> wanted =
          settled.columns().textColumns(present, fields, spelling, findings).stream()
              .map(
                  column ->
                      options.ownSpellings.apply(
                          column, spelling, file.text().lines().encoding().charset()))
              .toList();
      latest =
          new Bound(
              tokenizer,
              head,
              present,
              new RowDecoder(tokenizer, file.shape(options), options.nulls, wanted));
    }
    return latest;
  }
}
