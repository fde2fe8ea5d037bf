package dev.inlay.input.fits.internal;

import dev.inlay.input.internal.reader.FirstBytes;
import dev.inlay.input.spi.FileContent;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.spi.Splitting;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The binary and ASCII tables of FITS 4.0. */
public final class FitsFormat implements Format {
  public static final Option<String> HDU =
      Option.text(
              "hdu", "N|NAME", "FITS: the HDU, where 0 is the primary. Default: the first table.")
          .setBy("TupleFitsInputFormat.Builder.hdu()");

  public static final Option<Boolean> IGNORE_DATASUM =
      Option.flag("ignore-datasum", "FITS: read a table that does not match its DATASUM.")
          .setBy("TupleFitsInputFormat.Builder.ignoreDatasum()");

  private static final int MOST_HDUS_DESCRIBED = 1000;

  private record Found(
      InputFile file, String choice, Charset charset, TableGeometry table, boolean seekable) {}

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
    return List.of(HDU, IGNORE_DATASUM, SharedOptions.CHARSET);
  }

  @Override
  public Schema schema(InputFile file, ReadOptions options) throws IOException {
    TableGeometry table = find(file, options).table();
    return AstropyComments.describe(table.schema(), table.hdu().header().comments());
  }

  @Override
  public Splitting splitting(InputFile file, ReadOptions options) throws IOException {
    return find(file, options).seekable() ? Splitting.ROWS : Splitting.NONE;
  }

  @Override
  public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
    Found found = find(part.file(), options);
    return new TableReader(part, found.table(), columns, options, found.charset());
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
    String choice = options.find(HDU).orElse("").strip();
    Charset charset = options.get(SharedOptions.CHARSET);
    Found found = latest;
    if (found == null
        || found.file() != file
        || !found.choice().equals(choice)
        || !found.charset().equals(charset)) {
      try (FileContent in = file.content(options.configuration())) {
        TableGeometry table = TableGeometry.of(new HduScanner(in, charset).findTable(choice));
        found = new Found(file, choice, charset, table, in.seekable());
      }
      latest = found;
    }
    return found;
  }
}
