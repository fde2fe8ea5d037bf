package dev.inlay.input.text.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.cells.RowDecoder;
import dev.inlay.input.internal.cells.TextColumn;
import dev.inlay.input.internal.infer.Evidence;
import dev.inlay.input.internal.infer.Findings;
import dev.inlay.input.internal.infer.InferredParser;
import dev.inlay.input.internal.infer.NearMisses;
import dev.inlay.input.internal.infer.SamplePlaces;
import dev.inlay.input.internal.infer.SettledColumn;
import dev.inlay.input.internal.infer.TypeOrigin;
import dev.inlay.input.internal.lines.PartScanner;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Splitting;
import dev.inlay.input.text.internal.head.HeadFinder;
import dev.inlay.internal.value.Spelling;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gathers evidence from a bounded number of values, spread over the files and within them. */
final class Sampler {

  private static final int FEWEST_RECORDS = 8;

  private final TextOptions options;
  private final Settlement settled;
  private final HeadFinder finder;
  private final int[] evidence;
  private final NearMisses misses;
  private final DumpSigns dumpSigns;
  private boolean metEmptyRow;
  private boolean metLineBreak;
  private String laterHead = "";
  private boolean metQuoteAfterBlanks;

  Sampler(TextOptions options, Settlement settled) {
    this.options = options;
    this.settled = settled;
    this.finder = options.headFinder(settled.expected());
    this.evidence = settled.columns().evidence();
    this.dumpSigns = new DumpSigns(options);
    this.misses = new NearMisses(evidence.length);
  }

  int[] sample(List<InputFile> files) throws IOException {
    SamplePlaces.visit(files, this::observe);
    return evidence;
  }

  /** What the sample suggests that the user may not expect. */
  List<String> warnings() {
    List<String> warnings = new ArrayList<>(CellOptions.warnings(options.raw));
    dumpSigns
        .warning(settled.columns().schema())
        .ifPresent(warning -> warnings.add(settled.firstFile() + ": " + warning));
    for (int i = 0; i < evidence.length; i++) {
      SettledColumn source = settled.sources().get(i);
      String column = "Column \"" + source.column().name() + "\" ";
      List<String> doubts = source.with(evidence[i]).doubts(misses, i);
      warnings.addAll(doubts);
      if (source.origin() != TypeOrigin.DECLARED) {
        if (doubts.isEmpty()
            && (source.origin() == TypeOrigin.INFERRED || hasFractions(source))
            && Evidence.mayGroupThousands(evidence[i], evidence)) {
          warnings.add(
              column
                  + "is read with decimal points, though other columns have decimal commas. If its points group thousands, TextInputBuilder.thousands(\".\") reads them so.");
        }
      } else if (hasFractions(source) && Evidence.hasPointsBesideCommas(evidence[i], evidence)) {
        warnings.add(
            column
                + "has numbers such as 1.234 in a file with decimal commas, and their points are read as decimal points. If they group thousands, TextInputBuilder.thousands(\".\") reads them so.");
      } else if (source.column().type().kind().isNumber() && Evidence.hasGroups(evidence[i])) {
        misses.aboutThousands(i, evidence[i]).ifPresent(doubt -> warnings.add(column + doubt));
      }
    }
    if (!laterHead.isEmpty()) {
      warnings.add(
          "The row "
              + Excerpt.of(laterHead)
              + " looks like the head of another file, and is kept. If files were joined, drop it with InputBuilder.where().");
    }
    if (metLineBreak) {
      warnings.add(
          "The records hold line breaks. If those end them, leave out TextInputBuilder.recordLength().");
    }
    if (metQuoteAfterBlanks && !options.dialect.quotes().isEmpty()) {
      warnings.add(
          "A quote that follows a blank is kept as text. With TextInputBuilder.trim() it opens a quoted field.");
    } else if (misses.haveLeadingBlanks()) {
      warnings.add(
          "The blanks after the separators are kept in text. Drop them with TextInputBuilder.trim().");
    }
    if (metEmptyRow) {
      warnings.add("Lines of nothing but separators are read as rows of nulls.");
    }
    return warnings;
  }

  private boolean observe(FilePart part, int values) throws IOException {
    try (OpenFile file = OpenFile.open(part.file(), options, finder);
        PartScanner records = file.records(part, true)) {
      Findings findings = new Findings(evidence);
      List<TextColumn> columns = observers(file, findings);
      RowDecoder decoder =
          new RowDecoder(file.scanner().tokenizer(), file.shape(options), options.nulls, columns);
      Tuple row = new Tuple(Schema.of(columns.stream().map(TextColumn::column).toList()));
      int left = Math.max(FEWEST_RECORDS, columns.isEmpty() ? 0 : values / columns.size());
      boolean byLength =
          options.layout != null
              && options.layout.recordLength() > 0
              && !options.ownSpellings.hasStoredBytes();
      byte[] header =
          file.head().width() < 2
              ? new byte[0]
              : file.text().lines().encoding().encodeIfAble(file.head().text());
      long end = part.start() + SamplePlaces.BYTES_FROM_A_PLACE;
      boolean more = file.head().width() > 0;
      for (;
          more && left > 0 && file.scanner().position() < end + file.head().dataStart();
          left--) {
        more = records.next();
        try {
          if (more
              && !decoder.skips(records.fields())
              && (header.length == 0 || !records.recordIs(header))) {
            String record = records.recordText();
            dumpSigns.observe(record, file.head().separator());
            metQuoteAfterBlanks |= records.fields().hasQuoteAfterBlanks();
            metLineBreak |= byLength && file.scanner().recordText().stripTrailing().contains("\n");
            if (laterHead.isEmpty() && options.hasHeader && file.head().isEchoedBy(record)) {
              laterHead = record;
            }
            decoder.decode(records.fields(), row);
            metEmptyRow |= records.fields().hasOnlySeparators();
          }
        } catch (BadRecordException e) {
          if (part.start() > 0) {
            // The place may lie inside quotes, where nothing is evidence.
            return false;
          }
        }
      }
      Arrays.setAll(evidence, findings::seen);
      return more
          && !columns.isEmpty()
          && file.text().splitting(file.scanner().tokenizer()) == Splitting.ROWS;
    }
  }

  private static boolean hasFractions(SettledColumn source) {
    Kind kind = source.column().type().kind();
    return kind == Kind.FLOAT || kind == Kind.DOUBLE || kind == Kind.DECIMAL;
  }

  private List<TextColumn> observers(OpenFile file, Findings findings) throws DataException {
    int[] fields = FieldMap.of(settled, file, options.raw);
    Spelling spelling = options.spelling(file.head().separator());
    List<TextColumn> columns = new ArrayList<>();
    for (int i = 0; i < fields.length && file.head().width() > 0; i++) {
      if (fields[i] < 0
          || options.ownSpellings.isStoredNumber(settled.sources().get(i).column().name())) {
        continue;
      }
      SettledColumn source = settled.sources().get(i);
      Kind kind = source.column().type().kind();
      boolean hasDates = kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMPTZ;
      boolean eitherMark = spelling.decimalMark() == Spelling.DecimalMark.EITHER;
      if (source.origin() != TypeOrigin.DECLARED || hasDates || (eitherMark && kind.isNumber())) {
        columns.add(
            TextColumn.parsedBy(
                fields[i],
                Column.of(source.column().name(), Type.STRING),
                InferredParser.observer(findings, i, spelling, misses)));
      }
    }
    return columns;
  }
}
