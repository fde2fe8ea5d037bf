package dev.inlay.input.internal.scan;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.columns.ColumnChoice;
import dev.inlay.input.internal.listing.ListedFile;
import dev.inlay.input.internal.listing.Listing;
import dev.inlay.input.internal.options.RangeOption;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.text.PathText;
import dev.inlay.tuple.Schema;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * What a scan reads.
 *
 * @param paths the folders that were named, or whose files were
 * @param tables the state in which each table among its paths was read
 * @param index that of its only table, as far as it is read under the same names and in the same
 *     order
 * @param asStored whether it is one table, none of whose values is converted
 */
record Contents(
    List<ListedFile> files,
    List<Path> paths,
    List<TableSnapshot> tables,
    List<String> index,
    boolean asStored) {
  /** The listing's files, as they are seen through the options' columns. */
  static Contents of(Listing listing, Schema columns, ReadOptions options) throws DataException {
    // Each table's files share its list of index columns.
    IdentityHashMap<List<String>, List<String>> usable = new IdentityHashMap<>();
    boolean converted = false;
    for (TableSnapshot table : listing.tables()) {
      Schema stated = table.schema();
      if (stated != null) {
        String label = PathText.of(table.folder());
        ColumnChoice choice = ColumnChoice.of(label, stated, options).narrowTo(columns, label);
        converted |= choice.needsConversion();
        usable.put(
            table.indexColumns(),
            table.indexColumns().stream()
                .takeWhile(
                    name -> columns.names().contains(name) && choice.keepsOrderOf(List.of(name)))
                .toList());
      }
    }
    List<ListedFile> files =
        listing.files().stream()
            .map(
                each ->
                    new ListedFile(
                        each.file(), each.facts(), usable.getOrDefault(each.index(), List.of())))
            .toList();
    Optional<TableSnapshot> sole = listing.soleTable();
    return new Contents(
        files,
        listing.namedFolders(),
        List.copyOf(listing.tables()),
        sole.map(table -> usable.get(table.indexColumns())).orElse(List.of()),
        sole.isPresent() && !converted);
  }

  /** Without the files whose bounds prove that none of their rows lies in all of these ranges. */
  Contents within(List<RangeOption> ranges) {
    return ranges.isEmpty()
        ? this
        : new Contents(
            files.stream().filter(file -> ranges.stream().allMatch(file::mayHold)).toList(),
            paths,
            tables,
            index,
            asStored);
  }
}
