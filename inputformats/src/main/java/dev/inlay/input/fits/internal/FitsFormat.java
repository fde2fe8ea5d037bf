package dev.inlay.input.fits.internal;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.UsageException;
import dev.inlay.input.internal.astropy.MaskingReader;
import dev.inlay.input.internal.astropy.YamlHeader;
import dev.inlay.input.internal.reader.Doubt;
import dev.inlay.input.internal.reader.FirstBytes;
import dev.inlay.input.internal.reader.PaddingReader;
import dev.inlay.input.internal.reader.TableFinder;
import dev.inlay.input.spi.FileContent;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.spi.Splitting;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The binary and ASCII tables of FITS 4.0. */
public final class FitsFormat implements Format, TableFinder {
  public static final Option<List<String>> KEYWORDS =
      Option.texts("keywords", "A,B", "FITS: add these header cards as columns.")
          .setBy("TupleFitsInputFormat.Builder.keywords()");
  public static final Option<Boolean> IGNORE_DATASUM =
      Option.flag("ignore-datasum", "FITS: read a table that does not match its DATASUM.")
          .setBy("TupleFitsInputFormat.Builder.ignoreDatasum()");

  private static final int MOST_HDUS_DESCRIBED = 1000;

  private record Found(
      InputFile file,
      String choice,
      Charset charset,
      TableGeometry table,
      Header primary,
      boolean seekable) {}

  /** The sampler opens hundreds of parts of one file in a row. */
  private volatile @Nullable Found latest;

  @Override
  public String name() {
    return "fits";
  }

  @Override
  public List<String> extensions() {
    return List.of("fits", "fit", "fts");
  }

  @Override
  public boolean recognises(byte[] firstBytes) {
    return FirstBytes.match(firstBytes, "SIMPLE  = +T");
  }

  @Override
  public List<Option<?>> options() {
    return List.of(HDU, ALL_HDUS, KEYWORDS, IGNORE_DATASUM, SharedOptions.CHARSET);
  }

  @Override
  public Schema schema(InputFile file, ReadOptions options) throws IOException {
    Found found = find(file, options);
    TableGeometry table = found.table();
    List<Column> columns =
        new ArrayList<>(
            AstropyComments.describe(table.schema(), table.hdu().header().comments()).columns());
    for (Column card : keywords(found, options).schema().columns()) {
      if (table.schema().names().contains(card.name())) {
        throw new UsageException(
            "The table has a column \"%s\" already. Spell the keyword in another case in TupleFitsInputFormat.Builder.keywords()."
                .formatted(card.name()));
      }
      columns.add(card);
    }
    return Schema.of(columns);
  }

  private static Tuple keywords(Found found, ReadOptions options) {
    return Keywords.of(Keywords.names(options), found.table().hdu().header(), found.primary());
  }

  static String choice(ReadOptions options) {
    return options.find(HDU).orElse("").strip();
  }

  @Override
  public List<InputFile> tables(InputFile file, ReadOptions options, Consumer<String> warnings)
      throws IOException {
    String choice = choice(options);
    List<InputFile> sections = new ArrayList<>();
    try (FileContent in = file.content(options.configuration())) {
      HduScanner scanner = new HduScanner(in, options.get(SharedOptions.CHARSET));
      for (Hdu hdu = scanner.findTable(choice); hdu != null; hdu = scanner.nextTable(choice)) {
        TableGeometry.of(hdu).cutValues().forEach(warnings);
        Tuple cards =
            Keywords.of(Keywords.names(options), hdu.header(), requireNonNull(scanner.primary));
        IntStream.range(0, cards.size())
            .filter(cards::isNull)
            .forEach(
                at ->
                    warnings.accept(
                        "The keyword "
                            + cards.column(at).name()
                            + " has no value, and gives nulls."));
        if (!options.get(ALL_HDUS)) {
          if (in.seekable() && scanner.hasAnother(choice)) {
            warnings.accept(Doubt.MORE_TABLES.explanation);
          }
          return List.of(file);
        }
        sections.add(
            file.withSection(
                new InputFile.Section(
                    hdu.header().hdu(),
                    in.seekable() ? hdu.start() : 0,
                    in.seekable() ? hdu.dataEnd() : file.length())));
      }
      return sections;
    } catch (HduScanner.NoTable e) {
      return TableFinder.none(e, options, warnings);
    }
  }

  @Override
  public Splitting splitting(InputFile file, ReadOptions options) throws IOException {
    return find(file, options).seekable() ? Splitting.ROWS : Splitting.NONE;
  }

  @Override
  public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
    Found found = find(part.file(), options);
    Tuple cards = keywords(found, options);
    Tuple constants = new Tuple(columns);
    for (int at = 0; at < cards.size(); at++) {
      int position = columns.names().indexOf(cards.column(at).name());
      if (position >= 0) {
        constants.copyValue(position, cards, at);
      }
    }
    Schema stored =
        Schema.of(
            columns.columns().stream()
                .filter(column -> !cards.schema().names().contains(column.name()))
                .toList());
    Schema all = found.table().schema();
    RowReader rows =
        MaskingReader.open(
            stored,
            all,
            YamlHeader.masksIn(all, AstropyComments.yaml(found.table().hdu().header().comments())),
            own -> new TableReader(part, found.table(), own, options, found.charset()));
    return PaddingReader.of(rows, stored, constants);
  }

  @Override
  public Map<String, String> describe(InputFile file, ReadOptions options) throws IOException {
    Map<String, String> facts = new LinkedHashMap<>();
    try (FileContent in = file.content(options.configuration())) {
      HduScanner scanner = new HduScanner(in, options.get(SharedOptions.CHARSET));
      for (Hdu hdu = scanner.next(); hdu != null; hdu = scanner.next()) {
        if (facts.size() == MOST_HDUS_DESCRIBED) {
          facts.put(hdu.label(), "this and any later HDUs are not listed");
          break;
        }
        facts.put(hdu.label(), hdu.summary());
      }
    }
    return facts;
  }

  // By identity: a file that is listed anew may have been rewritten, often to the same length.
  @SuppressWarnings("ReferenceEquality")
  private Found find(InputFile file, ReadOptions options) throws IOException {
    InputFile.Section section = file.section();
    String choice = section == null ? choice(options) : String.valueOf(section.number());
    Charset charset = options.get(SharedOptions.CHARSET);
    Found found = latest;
    if (found == null
        || found.file() != file
        || !found.choice().equals(choice)
        || !found.charset().equals(charset)) {
      try (FileContent in = file.content(options.configuration())) {
        HduScanner scanner = new HduScanner(in, charset);
        if (section != null && section.start() > 0) {
          scanner.next();
          scanner.at(section.number(), section.start());
        }
        TableGeometry table = TableGeometry.of(scanner.findTable(choice));
        found =
            new Found(file, choice, charset, table, requireNonNull(scanner.primary), in.seekable());
      }
      latest = found;
    }
    return found;
  }
}
