package dev.inlay.iceberg.internal;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.CommitConflictException;
import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Commit;
import dev.inlay.internal.table.Limits;
import dev.inlay.internal.table.ManagedTable;
import dev.inlay.internal.table.TableFolder;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.text.PathText;
import dev.inlay.tuple.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.NullOrder;
import org.apache.iceberg.ReplaceSortOrder;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** One Iceberg table, in a folder or in a catalog. */
final class IcebergTable implements ManagedTable {
  /**
   * Where a table is known.
   *
   * @param location null if the catalog chooses it
   */
  record Home(
      String name,
      @Nullable String location,
      Supplier<Table> loader,
      Function<org.apache.iceberg.Schema, Catalog.TableBuilder> builder,
      Closeable closer) {}

  private static final Pattern CATALOG_METADATA =
      Pattern.compile("\\d{5,}-.*\\.metadata\\.json(\\.gz)?");
  private static final Pattern FOLDER_METADATA =
      Pattern.compile("v\\d+\\..*metadata\\.json(\\.gz)?");

  private final Home home;
  private final Configuration conf;
  private @Nullable Table table;
  private @Nullable String location;
  private @Nullable Transaction transaction;
  private boolean redefines;

  IcebergTable(Home home, Configuration conf) throws IOException {
    this.home = home;
    this.conf = conf;
    location = home.location();
    refresh();
  }

  @Override
  public void refresh() throws IOException {
    table =
        Failures.translating(
                home.name(),
                () -> {
                  try {
                    return Optional.of(home.loader().get());
                  } catch (NoSuchTableException e) {
                    return Optional.<Table>empty();
                  }
                })
            .orElse(null);
  }

  @Override
  public Path location() throws IOException {
    if (location == null) {
      // A creation that is never committed tells where the catalog would put the table.
      org.apache.iceberg.Schema any = IcebergTypes.toIceberg(Schema.parse("any:int"));
      location =
          table != null
              ? table.location()
              : Failures.translating(
                  home.name(),
                  () -> home.builder().apply(any).createTransaction().table().location());
    }
    return new Path(location);
  }

  @Override
  public @Nullable Schema columns() {
    return table == null || redefines ? null : IcebergTypes.toInlay(table.schema().asStruct());
  }

  @Override
  public boolean hasRows() {
    Snapshot now = table == null ? null : table.currentSnapshot();
    return now != null && !"0".equals(now.summary().get(SnapshotSummary.TOTAL_RECORDS_PROP));
  }

  @Override
  public void redefine() {
    redefines = true;
  }

  @Override
  public Schema storable(Schema rows) {
    return IcebergTypes.storable(rows, columns());
  }

  @Override
  public Design design(Schema columns, List<String> partitionBy, List<String> index)
      throws IOException {
    requireOwnFolder();
    Table old = redefines ? null : table;
    List<String> keys = columns.select(index).names();
    Transaction next =
        Failures.translating(
            home.name(),
            () ->
                old == null
                    ? create(columns, partitionBy, keys)
                    : change(old, columns, partitionBy, keys));
    transaction = next;
    Table designed = next.table();
    Transforms transforms = new Transforms(designed);
    long target =
        PropertyUtil.propertyAsLong(
            designed.properties(), TableProperties.WRITE_TARGET_FILE_SIZE_BYTES, Long.MAX_VALUE);
    return new Design(
        IcebergTypes.toInlay(designed.schema().asStruct()),
        transforms.steering(),
        transforms.partitionBy(),
        designed.sortOrder().isSorted() ? transforms.index() : keys,
        IcebergTypes.ids(designed.schema().columns()).toList(),
        new Limits(Long.MAX_VALUE, target));
  }

  /**
   * A table's files go where its metadata says, and two tables in one folder do not see each
   * other's.
   */
  private void requireOwnFolder() throws IOException {
    Path folder = Store.qualify(location(), conf);
    Store store = Store.of(folder, conf);
    boolean inFolder = home.location() != null;
    if (table != null && inFolder) {
      Path stated = new Path(table.location());
      Path resolved = store.covers(Store.qualify(stated, conf)) ? store.resolve(stated) : stated;
      if (!resolved.toUri().getPath().equals(folder.toUri().getPath())) {
        throw new UsageException(
            "%s is a copy of the table at %s, and its metadata still points there. Write to that table, or to a new folder."
                .formatted(home.name(), PathText.of(stated)));
      }
    }
    if (table != null) {
      return;
    }
    Path metadata = new Path(folder, "metadata");
    Pattern others = inFolder ? CATALOG_METADATA : FOLDER_METADATA;
    if (store.exists(metadata) && !store.entries(metadata, others.asMatchPredicate()).isEmpty()) {
      // Some catalogs name their files so too, and another writer may just have made this table.
      refresh();
      if (table != null) {
        throw new CommitConflictException("Another writer has just made " + home.name() + ".");
      }
      throw new UsageException(
          PathText.of(folder)
              + (inFolder
                  ? " holds a table of a catalog's. Give its name with --table."
                  : " holds a table that the catalog does not know. Write to it as a folder, or register it there."));
    }
  }

  private Transaction create(Schema columns, List<String> partitionBy, List<String> index)
      throws IOException {
    org.apache.iceberg.Schema schema = IcebergTypes.toIceberg(columns);

    Catalog.TableBuilder builder =
        home.builder()
            .apply(schema)
            .withPartitionSpec(Transforms.spec(schema, columns, partitionBy));
    if (home.location() == null) {
      builder.withLocation(location().toString());
    }
    Transaction next = table == null ? builder.createTransaction() : builder.replaceTransaction();
    // The builder of a table in a folder would drop the order.
    if (!index.isEmpty()) {
      ReplaceSortOrder order = next.replaceSortOrder();
      index.forEach(column -> order.asc(column, NullOrder.NULLS_FIRST));
      order.commit();
    }
    return next;
  }

  private Transaction change(
      Table old, Schema columns, List<String> partitionBy, List<String> index)
      throws DataException {
    List<String> asked =
        Transforms.spelled(Transforms.spec(old.schema(), requireNonNull(columns()), partitionBy));
    requireSame("is partitioned by", Transforms.spelled(old.spec()), asked);
    if (old.sortOrder().isSorted()) {
      requireSame("is sorted by", Transforms.spelled(old.sortOrder()), index);
    }
    Transaction next = old.newTransaction();
    if (!columns.equals(columns())) {
      try {
        next.updateSchema().unionByNameWith(IcebergTypes.toIceberg(columns)).commit();
      } catch (IllegalArgumentException e) {
        throw new DataException(
            "%s: %s. Iceberg widens only int, float and a decimal's digits. Declare such a wider type with InputBuilder.type(), or declare the table's and set odd values aside with InputBuilder.onError(CONTROLLED)."
                .formatted(home.name(), e.getMessage()),
            e);
      }
    }
    return next;
  }

  private static void requireSame(String what, List<String> own, List<String> asked) {
    if (!asked.isEmpty() && !asked.equals(own)) {
      throw new UsageException(
          "The table %s %s, and not by %s. A write takes the table's own, so leave that option out."
              .formatted(what, own, asked));
    }
  }

  @Override
  public void commit(Commit commit) throws IOException {
    refresh();
    new IcebergCommit(commit, requireNonNull(transaction), table, conf).run();
  }

  @Override
  public List<Path> dataFiles() throws IOException {
    List<Path> files = new ArrayList<>();
    if (table != null) {
      try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
        tasks.forEach(task -> files.add(new Path(task.file().location())));
      }
    }
    files.sort(Comparator.comparing(Path::getName));
    return files;
  }

  @Override
  public @Nullable Path loadRecord(TableFolder folder) throws IOException {
    refresh();
    return IcebergCommit.loadRecord(table);
  }

  @Override
  public boolean hasAppend(TableFolder folder, String id) throws IOException {
    refresh();
    return table != null
        && SnapshotUtil.currentAncestorIds(table).stream()
            .map(table::snapshot)
            .anyMatch(snapshot -> id.equals(snapshot.summary().get(IcebergCommit.APPEND_ID)));
  }

  @Override
  public boolean mayStartBeside(Set<String> names) {
    return names.stream()
        .allMatch(
            name -> Set.of("data", "metadata", IcebergCommit.OWN_FOLDER, REJECTS).contains(name));
  }

  @Override
  public String name() {
    return "Iceberg table";
  }

  @Override
  public boolean recognises(TableFolder folder) {
    return table != null;
  }

  @Override
  public Optional<TableSnapshot> list(TableFolder folder) {
    return Optional.empty();
  }

  @Override
  public String version(TableFolder folder) {
    return table == null || table.currentSnapshot() == null
        ? ""
        : String.valueOf(table.currentSnapshot().snapshotId());
  }

  @Override
  public boolean isSeal(String name) {
    return false;
  }

  /** Only Iceberg knows when no snapshot needs a file any more. */
  @Override
  public Predicate<String> ownFiles(TableFolder folder) {
    return path -> false;
  }

  @Override
  public boolean takesAppends() {
    return true;
  }

  @Override
  public void close() throws IOException {
    home.closer().close();
  }
}
