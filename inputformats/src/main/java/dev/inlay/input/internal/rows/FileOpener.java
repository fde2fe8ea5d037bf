package dev.inlay.input.internal.rows;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.columns.ColumnChoice;
import dev.inlay.input.internal.columns.ConvertingReader;
import dev.inlay.input.internal.columns.FormatGroup;
import dev.inlay.input.internal.columns.SentinelReader;
import dev.inlay.input.internal.listing.TableColumns;
import dev.inlay.input.internal.options.RangeOption;
import dev.inlay.input.internal.reader.PaddingReader;
import dev.inlay.input.internal.reader.Prunable;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.table.FolderNames;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Opens a part of a file with the plan's columns, whatever their types and names are in the file.
 */
record FileOpener(FilePart part, Format format, FormatGroup group, RowFilter filter) {
  /** Takes the columns of the file's table, if the file's own may differ. */
  RowReader open(Schema needed, @Nullable TableColumns table) throws IOException {
    ReadOptions options = group.options();
    String file = part.file().toString();
    ColumnChoice all;
    if (format instanceof InferringFormat) {
      if (group.columns().equals(needed)) {
        return SentinelReader.of(format.open(part, needed, options), format, needed, options);
      }
      all = ColumnChoice.all(group.columns());
    } else {
      Schema stated = table != null ? table.schema() : group.stated();
      all =
          ColumnChoice.of(
              file, stated != null ? stated : format.schema(part.file(), options), options);
    }
    Schema present = options.get(SharedOptions.UNION_COLUMNS) ? present(needed, all) : needed;
    ColumnChoice choice = all.narrowTo(present, file);
    List<String> trusted =
        SentinelReader.areGiven(options) ? List.of() : unconverted(filter.storedColumns(), choice);
    RowReader rows =
        table == null
            ? openStored(choice, trusted)
            : openInTable(choice, table.inFolders(), trusted);
    return PaddingReader.of(
        converted(SentinelReader.of(rows, format, choice.stored(), options), choice, options),
        present,
        new Tuple(needed));
  }

  private RowReader openInTable(ColumnChoice inTable, List<String> inFolders, List<String> trusted)
      throws IOException {
    ColumnChoice all = ColumnChoice.all(format.schema(part.file(), group.options()));
    Tuple constants = new Tuple(inTable.stored());
    List<Column> others = new ArrayList<>();
    for (int i = 0; i < constants.size(); i++) {
      if (inFolders.contains(constants.column(i).name())) {
        FolderNames.read(part.file().path().toUri().getPath(), constants, i);
      } else {
        others.add(constants.column(i));
      }
    }
    Schema present = present(Schema.of(others), all);
    ColumnChoice choice = all.narrowTo(present, part.file().toString());
    RowReader rows = openStored(choice, unconverted(trusted, choice));
    return PaddingReader.of(
        converted(rows, choice, ReadOptions.of(group.options().configuration(), Map.of())),
        present,
        constants);
  }

  private Schema present(Schema wanted, ColumnChoice all) throws DataException {
    return PaddingReader.present(
        wanted, name -> all.exposed().find(name) >= 0, part.file().toString());
  }

  private static List<String> unconverted(List<String> columns, ColumnChoice choice) {
    return columns.stream()
        .filter(
            name -> choice.exposed().names().contains(name) && choice.keepsOrderOf(List.of(name)))
        .toList();
  }

  /** Only the statistics of the {@code trusted} columns mean the same for the plan's. */
  private RowReader openStored(ColumnChoice choice, List<String> trusted) throws IOException {
    List<RangeOption> ranges = filter.ranges();
    boolean mayPrune =
        ranges.isEmpty() || trusted.containsAll(ranges.get(ranges.size() - 1).columns().names());
    RowReader rows =
        format.open(
            part,
            choice.stored(),
            mayPrune ? group.options() : RangeOption.remove(group.options()));
    if (filter.hasConditions() && rows instanceof Prunable prunable) {
      prunable.skipUnless(filter.sieve(), trusted);
    }
    return rows;
  }

  private static RowReader converted(RowReader rows, ColumnChoice choice, ReadOptions options) {
    return choice.needsConversion() ? new ConvertingReader(rows, choice, options) : rows;
  }
}
