package dev.inlay.input.ecsv.internal;

import dev.inlay.input.internal.astropy.MaskingReader;
import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.internal.cells.Nulls;
import dev.inlay.input.internal.cells.RecordShape;
import dev.inlay.input.internal.cells.RecordWatch;
import dev.inlay.input.internal.cells.RowDecoder;
import dev.inlay.input.internal.cells.TextColumn;
import dev.inlay.input.internal.cells.TextRowReader;
import dev.inlay.input.internal.lines.Lines;
import dev.inlay.input.internal.lines.PartScanner;
import dev.inlay.input.internal.lines.TextFile;
import dev.inlay.input.internal.lines.Tokenizer;
import dev.inlay.input.internal.reader.Doubts;
import dev.inlay.input.internal.reader.FirstBytes;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.spi.Splitting;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** astropy's Enhanced CSV: delimited text under a YAML header that declares its columns. */
public final class EcsvFormat implements Format {
  private record Found(InputFile file, Charset charset, Preamble preamble) {}

  /** The sampler opens hundreds of parts of one file in a row, and files share their header. */
  private volatile @Nullable Found latest;

  @Override
  public String name() {
    return "ecsv";
  }

  @Override
  public boolean recognises(byte[] firstBytes) {
    return FirstBytes.match(firstBytes, "# %ECSV");
  }

  @Override
  public List<Option<?>> options() {
    return List.of(CellOptions.NULL, CellOptions.COMMENT, SharedOptions.CHARSET);
  }

  @Override
  public Schema schema(InputFile file, ReadOptions options) throws IOException {
    return preamble(file, options).table().schema();
  }

  @Override
  public boolean splitsCompressed() {
    return true;
  }

  @Override
  public Splitting splitting(InputFile file, ReadOptions options) throws IOException {
    Tokenizer tokenizer = tokenizer(preamble(file, options), options);
    return new TextFile(file, options.configuration(), tokenizer.lines()).splitting(tokenizer);
  }

  @Override
  public Map<String, String> describe(InputFile file, ReadOptions options) throws IOException {
    return Map.of(
        "separator", preamble(file, options).table().isCommaDelimited() ? "comma" : "space");
  }

  @Override
  public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
    Preamble preamble = preamble(part.file(), options);
    EcsvTable table = preamble.table();
    return MaskingReader.open(
        columns,
        table.stored(),
        table.masks(),
        stored -> openStored(part, preamble, stored, options));
  }

  private static RowReader openStored(
      FilePart part, Preamble preamble, Schema columns, ReadOptions options) throws IOException {
    EcsvTable table = preamble.table();
    List<TextColumn> stored = columns.names().stream().map(table::textColumn).toList();
    List<String> nullWords = new ArrayList<>(options.get(CellOptions.NULL));
    if (table.spellsNull()) {
      nullWords.add("null");
    }
    Tokenizer tokenizer = tokenizer(preamble, options);
    List<String> fields = table.fieldNames();
    RecordShape shape =
        new RecordShape(fields, fields.size(), fields.size(), tokenizer.lines().encoding());
    Nulls nulls = new Nulls(nullWords, false);
    HashLines comments = null;
    if (judgesHashLines(table, options)) {
      List<TextColumn> all = fields.stream().map(table::textColumn).toList();
      comments = new HashLines(new RowDecoder(tokenizer, shape, nulls, all), table.stored());
    }
    RowDecoder decoder = new RowDecoder(tokenizer, shape, nulls, stored);
    PartScanner records =
        PartScanner.open(
            part,
            options,
            tokenizer.lines(),
            preamble.dialect()::tokenizer,
            preamble.lines(),
            fields.size());
    return new TextRowReader(
        records,
        decoder,
        comments,
        () -> false,
        new RecordWatch(records, new byte[0], fields.size(), false, new Doubts()));
  }

  /** A row can start with # only if its first column is text. */
  private static boolean judgesHashLines(EcsvTable table, ReadOptions options) {
    return options.find(CellOptions.COMMENT).isEmpty()
        && table.stored().size() > 0
        && table.stored().column(0).type().kind() == Kind.STRING;
  }

  private static Tokenizer tokenizer(Preamble preamble, ReadOptions options) {
    String comment =
        options
            .find(CellOptions.COMMENT)
            .orElse(judgesHashLines(preamble.table(), options) ? "" : "#");
    int maxRecordSize = options.get(SharedOptions.MAX_RECORD_SIZE);
    return preamble
        .dialect()
        .tokenizer(new Lines(options.get(SharedOptions.CHARSET), "", comment, maxRecordSize));
  }

  // By identity: a file that is listed anew may have been rewritten.
  @SuppressWarnings("ReferenceEquality")
  private Preamble preamble(InputFile file, ReadOptions options) throws IOException {
    Charset charset = options.get(SharedOptions.CHARSET);
    Found found = latest;
    if (found == null || found.file() != file || !found.charset().equals(charset)) {
      Preamble earlier = found == null ? null : found.preamble();
      found =
          new Found(file, charset, Preamble.read(file, options.configuration(), charset, earlier));
      latest = found;
    }
    return found.preamble();
  }
}
