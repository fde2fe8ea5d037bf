package dev.inlay.input.described.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.internal.reader.FirstBytes;
import dev.inlay.input.internal.reader.TableFinder;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The tables of a CDS catalogue, as its ReadMe describes them. */
public final class CdsFormat extends DescribedFormat implements TableFinder {
  static final Option<Path> README =
      Option.path(
          "readme", "FILE", "Read the tables of a CDS catalogue as this ReadMe describes them.");

  private static final int LONGEST = 4 << 20;

  private record Parsed(Path path, ReadMe readMe) {}

  private volatile @Nullable Parsed latest;

  @Override
  public String name() {
    return "cds";
  }

  @Override
  public List<String> extensions() {
    return List.of();
  }

  @Override
  public List<Option<?>> options() {
    return List.of(README, SharedOptions.CHARSET, CellOptions.COMMENT);
  }

  @Override
  public List<InputFile> tables(InputFile file, ReadOptions options, Consumer<String> warnings)
      throws IOException {
    if (isReadMe(file, options)) {
      return readMe(options).ownTable().isPresent() ? List.of(file) : List.of();
    }
    return readMe(options).of(pathOf(file)).isPresent()
        ? List.of(file)
        : TableFinder.none(undescribed(options), options, warnings);
  }

  @Override
  Description describeColumns(InputFile file, ReadOptions options) throws IOException {
    Optional<Description> found =
        isReadMe(file, options)
            ? readMe(options).ownTable()
            : readMe(options).of(pathOf(file)).map(fields -> new Description(fields, 0));
    if (found.isEmpty()) {
      throw undescribed(options);
    }
    return found.get();
  }

  private static boolean isReadMe(InputFile file, ReadOptions options) {
    return file.name().equals(options.get(README).getName());
  }

  /** A ReadMe may name a file with its folder. */
  private static String pathOf(InputFile file) {
    String path = file.member() != null ? file.member().name() : file.path().toUri().getPath();
    return path.substring(0, path.lastIndexOf('/') + 1) + file.name();
  }

  private DataException undescribed(ReadOptions options) throws IOException {
    return new DataException(
        "The ReadMe does not describe a file of this name, but "
            + String.join(", ", readMe(options).fileNames())
            + ".");
  }

  private ReadMe readMe(ReadOptions options) throws IOException {
    Path path = options.get(README);
    Parsed parsed = latest;
    if (parsed == null || !parsed.path.equals(path)) {
      Store store = Store.of(path, options.configuration());
      Entry found = store.find(Store.qualify(path, options.configuration()));
      byte[] text = {};
      if (found != null && !found.isFolder()) {
        try (InputStream in = store.open(found.path(), found.length())) {
          text = in.readNBytes(LONGEST);
        }
      }
      // Rows may follow the description in a file that starts with its title.
      if (found == null
          || found.isFolder()
          || (found.length() > LONGEST && !FirstBytes.match(text, "Title:"))) {
        throw new UsageException(
            "%s has to name a file of at most %s, and %s is none."
                .formatted(README, ByteSizes.format(LONGEST), PathText.of(path)));
      }
      parsed = new Parsed(path, new ReadMe(new String(text, UTF_8)));
      latest = parsed;
    }
    return parsed.readMe;
  }
}
