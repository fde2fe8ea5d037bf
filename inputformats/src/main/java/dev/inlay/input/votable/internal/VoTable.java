package dev.inlay.input.votable.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.astropy.VoDocument;
import dev.inlay.input.internal.astropy.VoField;
import dev.inlay.input.internal.header.UniqueNames;
import dev.inlay.input.internal.reader.TableFinder;
import dev.inlay.input.spi.FileContent;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An open file, at the data of the table that is wanted. */
final class VoTable implements Closeable {
  final FileContent in;
  final VoDocument document;
  final List<Cell> cells = new ArrayList<>();
  private final String choice;

  /** The position of the latest table, from 1 as for a FITS extension. */
  int number;

  /** The depth of the table's element. The document is deeper if the table has data. */
  int depth;

  Schema schema = Schema.of();

  VoTable(InputFile file, ReadOptions options) throws IOException {
    InputFile.Section section = file.section();
    choice =
        section != null
            ? String.valueOf(section.number())
            : options.find(TableFinder.HDU).orElse("").strip();
    in = file.content(options.configuration());
    try {
      document = new VoDocument(in, options.get(SharedOptions.MAX_RECORD_SIZE));
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  static VoTable open(InputFile file, ReadOptions options) throws IOException {
    VoTable table = new VoTable(file, options);
    try {
      if (!table.next()) {
        throw table.missing();
      }
      return table;
    } catch (IOException | RuntimeException e) {
      table.close();
      throw e;
    }
  }

  DataException missing() {
    return new DataException(
        "The VOTable has no table"
            + (choice.isEmpty() ? "." : " for TupleFitsInputFormat.Builder.hdu() " + choice + "."));
  }

  /** Goes to the next table that has fields and fits the choice, if there is one. */
  boolean next() throws IOException {
    while (document.find("TABLE")) {
      number++;
      depth = document.depth();
      if (choice.isEmpty()
          || Stream.of(String.valueOf(number), document.attribute("name"), document.attribute("ID"))
              .anyMatch(choice::equalsIgnoreCase)) {
        List<VoField> fields = document.fields();
        List<String> names = UniqueNames.of(fields.stream().map(VoField::name).toList());
        List<Column> columns = new ArrayList<>();
        cells.clear();
        for (VoField field : fields) {
          Cell cell = new Cell(field);
          columns.add(cell.column(names.get(cells.size())));
          cells.add(cell);
        }
        schema = Schema.of(columns);
        if (fields.isEmpty() && document.depth() > depth) {
          throw new DataException("A table takes its fields from another, which is not supported.");
        } else if (!fields.isEmpty()) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
