package dev.inlay.input.orc.internal;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.internal.reader.FirstBytes;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** ORC files, split by stripe. */
public final class OrcFormat implements Format {
  @Override
  public String name() {
    return "orc";
  }

  @Override
  public boolean recognises(byte[] firstBytes) {
    return FirstBytes.match(firstBytes, "ORC.{0,200}?\\x00");
  }

  @Override
  public List<Option<?>> options() {
    return List.of(SharedOptions.TYPES);
  }

  @Override
  public Schema schema(InputFile file, ReadOptions options) throws IOException {
    try (OrcFile orc = new OrcFile(file, options.configuration())) {
      return OrcTypes.schema(orc, options);
    } catch (UsageException e) {
      // The schema came with the data, so the call was not wrong.
      throw new DataException(String.valueOf(e.getMessage()), e);
    }
  }

  @Override
  public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
    OrcFile orc = new OrcFile(part.file(), options.configuration());
    try {
      return OrcFile.guarded(() -> new OrcRowReader(orc, part, columns));
    } catch (IOException | RuntimeException e) {
      orc.close();
      throw e;
    }
  }

  /** A suffix such as .snappy on an ORC file names the codec of its streams. */
  @Override
  public boolean splitsCompressed() {
    return true;
  }

  @Override
  public Splitting splitting(InputFile file, ReadOptions options) {
    return Splitting.BLOCKS;
  }

  @Override
  public Map<String, String> describe(InputFile file, ReadOptions options) throws IOException {
    try (OrcFile orc = new OrcFile(file, options.configuration())) {
      Map<String, String> facts = new LinkedHashMap<>();
      facts.put("rows", String.valueOf(orc.reader.getNumberOfRows()));
      facts.put("stripes", String.valueOf(orc.reader.getStripes().size()));
      facts.put("compression", orc.reader.getCompressionKind().name().toLowerCase(Locale.ROOT));
      return facts;
    }
  }
}
