package dev.inlay.input.votable.internal;

import dev.inlay.input.internal.reader.FirstBytes;
import dev.inlay.input.internal.reader.TableFinder;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The Virtual Observatory's XML tables. One task reads each. */
public final class VoTableFormat implements Format, TableFinder {
  @Override
  public String name() {
    return "votable";
  }

  @Override
  public List<String> extensions() {
    return List.of("vot", "votable");
  }

  @Override
  public boolean recognises(byte[] firstBytes) {
    return FirstBytes.match(firstBytes, "\\s*(?=<).*?<(\\w+:)?VOTABLE[\\s>]");
  }

  @Override
  public List<Option<?>> options() {
    return List.of(HDU, ALL_HDUS);
  }

  @Override
  public List<InputFile> tables(InputFile file, ReadOptions options, Consumer<String> warnings)
      throws IOException {
    List<InputFile> sections = new ArrayList<>();
    try (VoTable table = new VoTable(file, options)) {
      while (table.next()) {
        if (!options.get(ALL_HDUS)) {
          return List.of(file);
        }
        sections.add(file.withSection(new InputFile.Section(table.number, 0, file.length())));
      }
      return sections.isEmpty() ? TableFinder.none(table.missing(), options, warnings) : sections;
    }
  }

  @Override
  public Schema schema(InputFile file, ReadOptions options) throws IOException {
    try (VoTable table = VoTable.open(file, options)) {
      return table.schema;
    }
  }

  @Override
  public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
    VoTable table = VoTable.open(part.file(), options);
    try {
      return new VoRowReader(table, part.file(), columns, options);
    } catch (IOException | RuntimeException e) {
      table.close();
      throw e;
    }
  }
}
