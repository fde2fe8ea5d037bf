package dev.inlay.input.described.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.internal.cells.CellOptions;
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
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.arrow.flatbuf.Field;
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
    if (file.name().equals(options.get(README).getName())) {
      return List.of();
    }
    return readMe(options).of(file.name()).isPresent()
        ? List.of(file)
        : TableFinder.none(undescribed(options), options, warnings);
  }

  @Override
  Description describeColumns(InputFile file, ReadOptions options) throws IOException {
    Optional<List<Field>> fields = readMe(options).of(file.name());
    if (fields.isEmpty()) {
      throw undescribed(options);
    }
    return new Description(fields.get(), 0);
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
      if (found == null || found.isFolder() || found.length() > LONGEST) {
        throw new UsageException(
            "%s has to name a file of at most %s, and %s is none."
                .formatted(README, ByteSizes.format(LONGEST), PathText.of(path)));
      }
      parsed = new Parsed(path, new ReadMe(new String(store.read(found.path()), UTF_8)));
      latest = parsed;
    }
    return parsed.readMe;
  }
}
