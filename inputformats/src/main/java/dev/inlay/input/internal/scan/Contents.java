package dev.inlay.input.internal.scan;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.columns.ColumnChoice;
import dev.inlay.input.internal.columns.SentinelReader;
import dev.inlay.input.internal.listing.FolderColumns;
import dev.inlay.input.internal.listing.ListedFile;
import dev.inlay.input.internal.listing.Listing;
import dev.inlay.input.internal.options.Derivation;
import dev.inlay.input.internal.reader.PaddingReader;
import dev.inlay.input.internal.rows.RowFilter;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.expression.Sieve;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.text.PathText;
import dev.inlay.tuple.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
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
    Set<String> unchanged = new HashSet<>();
    Set<String> changed = new HashSet<>();
    List<String> computed = new ArrayList<>(Derivation.computedNames(options));
    computed.addAll(FolderColumns.settled(options).names());
    boolean converted =
        !computed.isEmpty()
            || options.find(SharedOptions.WHERE).isPresent()
            || SentinelReader.areGiven(options);
    for (TableSnapshot table : listing.tables()) {
      Schema stated = table.schema();
      if (stated != null) {
        String label = PathText.of(table.folder());
        ColumnChoice all = ColumnChoice.of(label, stated, options);
        Schema present =
            options.get(SharedOptions.UNION_COLUMNS)
                ? PaddingReader.present(columns, name -> all.exposed().find(name) >= 0, label)
                : columns;
        ColumnChoice choice = all.narrowTo(present, label);
        converted |= choice.needsConversion();
        Predicate<String> kept =
            name ->
                present.names().contains(name)
                    && !SentinelReader.areGiven(options)
                    && computed.stream().noneMatch(name::equalsIgnoreCase)
                    && choice.keepsOrderOf(List.of(name));
        usable.put(table.indexColumns(), table.indexColumns().stream().takeWhile(kept).toList());
        table.partitionBy().forEach(name -> (kept.test(name) ? unchanged : changed).add(name));
      }
    }
    unchanged.removeAll(changed);
    List<ListedFile> files =
        listing.files().stream()
            .map(each -> each.keeping(usable.getOrDefault(each.index(), List.of()), unchanged))
            .toList();
    Optional<TableSnapshot> sole = listing.soleTable();
    return new Contents(
        files,
        listing.namedFolders(),
        List.copyOf(listing.tables()),
        sole.map(table -> usable.get(table.indexColumns())).orElse(List.of()),
        sole.isPresent() && !converted);
  }

  /** Without the files whose bounds prove that none of their rows passes. */
  Contents passing(RowFilter filter) {
    if (filter.passesAll()) {
      return this;
    }
    Sieve sieve = filter.sieve();
    List<ListedFile> left =
        files.stream()
            .filter(file -> filter.ranges().stream().allMatch(file::mayHold) && file.mayPass(sieve))
            .toList();
    return new Contents(left, paths, tables, index, asStored);
  }
}
