package dev.inlay.input.internal.listing;

import dev.inlay.error.DataException;
import dev.inlay.index.Key;
import dev.inlay.input.internal.options.RangeOption;
import dev.inlay.input.spi.InputFile;
import dev.inlay.internal.expression.Sieve;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.manifest.Partition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file of an input, with what its table knows of it.
 *
 * @param modified its time of last change in milliseconds; 0 if its table was taken at its word
 * @param inFolders the value of each partition column of its table, where the scan does not change
 *     it
 * @param facts null if it is in no table, or the table knows nothing
 * @param index the columns that the facts' bounds start with, as far as the scan keeps their names
 *     and order
 */
public record ListedFile(
    InputFile file,
    long modified,
    @Nullable Partition facts,
    List<String> index,
    Map<String, Key> inFolders) {
  public ListedFile(InputFile file, long modified, @Nullable Partition facts, List<String> index) {
    this(file, modified, facts, index, Map.of());
  }

  static ListedFile plain(Entry file) {
    return listed(file, null, List.of());
  }

  /**
   * A table's files. One that a range might prune is not looked up, so that a slice of a large
   * dataset costs little. If it is missing, opening it says so.
   */
  static List<ListedFile> of(TableSnapshot table, List<Partition> wanted, Configuration conf)
      throws IOException {
    if (table.indexColumns().isEmpty()
        && table.partitionBy().isEmpty()
        && wanted.stream().allMatch(file -> file.bytes() == null)) {
      Map<Path, Partition> counted = new HashMap<>();
      wanted.stream()
          .filter(facts -> facts.rows() != null)
          .forEach(facts -> counted.put(table.path(facts), facts));
      return table.lookUp(wanted, conf).stream()
          .map(file -> listed(file, counted.get(file.path()), List.of()))
          .toList();
    }
    Map<String, Entry> found = new HashMap<>();
    if (wanted.stream().anyMatch(file -> file.bytes() == null)) {
      Store.of(table.folder(), conf)
          .entries(table.folder(), name -> !Entry.isHidden(name))
          .forEach(entry -> found.put(entry.name(), entry));
    }
    List<ListedFile> files = new ArrayList<>();
    for (Partition facts : wanted) {
      Entry file = facts.bytes() == null ? found.get(facts.file()) : null;
      if (file == null) {
        long length = Objects.requireNonNullElse(facts.bytes(), 0L);
        file = new Entry(table.path(facts), facts.file(), false, length, 0, 0);
      }
      ListedFile listed = listed(file, facts, table.indexColumns());
      files.add(table.partitionBy().isEmpty() ? listed : listed.inFoldersOf(table, facts));
    }
    return files;
  }

  private ListedFile inFoldersOf(TableSnapshot table, Partition own) throws DataException {
    Key values = table.folders().valuesOf(own.file());
    Map<String, Key> byColumn = new HashMap<>();
    for (int i = 0; i < values.size(); i++) {
      byColumn.put(table.partitionBy().get(i), Key.of(values.get(i)));
    }
    return new ListedFile(file, modified, facts, index, byColumn);
  }

  /** The same for a scan that keeps only these columns as they are stored. */
  public ListedFile keeping(List<String> usableIndex, Set<String> unchanged) {
    Map<String, Key> usable = new HashMap<>(inFolders);
    usable.keySet().retainAll(unchanged);
    return new ListedFile(file, modified, facts, usableIndex, Map.copyOf(usable));
  }

  private static ListedFile listed(Entry file, @Nullable Partition facts, List<String> index) {
    long rows = facts == null ? -1 : Objects.requireNonNullElse(facts.rows(), -1L);
    return new ListedFile(
        new InputFile(file.path(), file.length(), file.version(), rows),
        file.modified(),
        facts,
        index);
  }

  public boolean mayHold(RangeOption range) {
    return facts == null
        || (range.mayHold(facts, index) && (inFolders.isEmpty() || range.mayHold(this::extent)));
  }

  public boolean mayPass(Sieve sieve) {
    return sieve.mayPass(this::extent);
  }

  /** A key's bounds limit a column only if all before it are the same throughout the file. */
  private Sieve.Extent extent(String column) {
    Key value = inFolders.get(column);
    if (value != null) {
      return new Sieve.Extent(
          value.get(0), value.get(0), value.get(0) == null, value.get(0) != null);
    }
    int at = index.indexOf(column);
    Key lower = facts == null ? null : facts.lower();
    Key upper = facts == null ? null : facts.upper();
    if (at < 0 || lower == null || upper == null || !lower.prefix(at).equals(upper.prefix(at))) {
      return Sieve.Extent.UNKNOWN;
    }
    return new Sieve.Extent(
        lower.get(at), upper.get(at), lower.get(at) == null, upper.get(at) != null);
  }
}
