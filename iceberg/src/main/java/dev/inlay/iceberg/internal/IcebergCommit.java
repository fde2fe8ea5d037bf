package dev.inlay.iceberg.internal;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.CommitConflictException;
import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.internal.fs.Parallel;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Commit;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.LoadRecord;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.text.PathText;
import dev.inlay.manifest.Partition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.ReplacePartitions;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CleanableFailure;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.jspecify.annotations.Nullable;

/**
 * Moves staged files into an Iceberg table, and commits them as one snapshot. The caller has
 * Inlay's lock.
 */
final class IcebergCommit {
  /** Iceberg's search for orphan files passes over a folder whose name starts so. */
  static final String OWN_FOLDER = "_inlay";

  static final String APPEND_ID = "inlay.append-id";

  /** A property of the table outlives the snapshot that came with it. */
  private static final String LOADED = "inlay.loaded";

  private static final Pattern RECORD_NAME = Pattern.compile("loaded-[-0-9a-f]+\\.jsonl\\.gz");

  private final Commit commit;
  private final Transaction transaction;
  private final Table next;
  private final @Nullable Table current;
  private final @Nullable Path oldRecord;
  private final Configuration conf;
  private final Store store;
  private final String id = UUID.randomUUID().toString();
  private final List<Path> arrived = new ArrayList<>();

  /** Takes the table as it is now, or null if there is none. */
  IcebergCommit(Commit commit, Transaction transaction, @Nullable Table current, Configuration conf)
      throws DataException {
    this.commit = commit;
    this.transaction = transaction;
    this.conf = conf;
    this.current = current;
    next = transaction.table();
    oldRecord = loadRecord(current);
    store = commit.workspace().target().store();
  }

  static @Nullable Path loadRecord(@Nullable Table table) throws DataException {
    String name = table == null ? null : table.properties().get(LOADED);
    if (table == null || name == null) {
      return null;
    }
    if (!RECORD_NAME.matcher(name).matches()) {
      throw new DataException(
          "The table's property %s does not name a record of loaded files.".formatted(LOADED));
    }
    return new Path(new Path(table.location(), OWN_FOLDER), name);
  }

  void run() throws IOException {
    boolean replacesRecord;
    try {
      replacesRecord = Failures.translating(commit.workspace().target().toString(), this::prepare);
      commit.workspace().checkOwned();
    } catch (IOException | RuntimeException e) {
      arrived.forEach(store::tryDelete);
      throw e;
    }
    try {
      transaction.commitTransaction();
    } catch (RuntimeException e) {
      // Only these say that the commit did not land. After any other, a snapshot may list the
      // files.
      if (!(e instanceof CleanableFailure || e instanceof AlreadyExistsException)
          || e instanceof CommitStateUnknownException) {
        throw commit.unknown(new IOException(e.getMessage(), e));
      }
      arrived.forEach(store::tryDelete);
      if (e instanceof CommitFailedException
          || e instanceof AlreadyExistsException
          || e instanceof ValidationException) {
        throw new CommitConflictException(commit.conflict().getMessage() + " " + e.getMessage(), e);
      }
      throw new IOException(
          "Nothing was written to %s: %s".formatted(commit.workspace().target(), e.getMessage()),
          e);
    }
    if (replacesRecord && oldRecord != null) {
      store.tryDelete(oldRecord);
    }
  }

  /** Says whether the table's record of loaded files is replaced or dropped. */
  private boolean prepare() throws IOException {
    Content content = commit.content();
    LoadRecord.Addition loaded = content.amendment().loaded();
    if (loaded != null) {
      Path record = commit.workspace().target().child(OWN_FOLDER + "/loaded-" + id + ".jsonl.gz");
      arrived.add(record);
      if (!loaded.write(store, oldRecord, record)) {
        throw commit.conflict();
      }
      transaction.updateProperties().set(LOADED, record.getName()).commit();
    } else if (!commit.appends() && oldRecord != null) {
      transaction.updateProperties().remove(LOADED).commit();
    }
    List<Integer> numbers = IntStream.range(0, content.partitions().size()).boxed().toList();
    List<DataFile> files = Parallel.map(numbers, this::describe);
    for (int i : numbers) {
      arrive(content.partitions().get(i).path(), new Path(files.get(i).location()));
    }
    for (int i = 0; i < content.rejects().size(); i++) {
      arrive(
          content.rejects().get(i),
          commit
              .workspace()
              .target()
              .child("%s/rejects-%s-%05d.jsonl".formatted(TableLayout.REJECTS, id, i)));
    }
    store.syncEach(arrived.stream().map(Path::getParent).collect(Collectors.toSet()));
    SnapshotUpdate<?> update = updateWith(files);
    if (commit.id() != null) {
      update.set(APPEND_ID, commit.id());
    }
    update.commit();
    return loaded != null || !commit.appends();
  }

  private SnapshotUpdate<?> updateWith(List<DataFile> files) throws IOException {
    if (!commit.appends() && next.currentSnapshot() != null) {
      OverwriteFiles overwrite =
          transaction.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
      files.forEach(overwrite::addFile);
      return overwrite;
    }
    if (commit.content().amendment().replacesFolders() && !files.isEmpty()) {
      if (current != null) {
        ReplacedPartitions.requireWhole(current, next.spec(), files);
      }
      ReplacePartitions replace = transaction.newReplacePartitions();
      files.forEach(replace::addFile);
      return replace;
    }
    AppendFiles append = transaction.newAppend();
    files.forEach(append::appendFile);
    return append;
  }

  private void arrive(Path staged, Path place) throws IOException {
    Path qualified = Store.qualify(place, conf);
    if (!store.covers(qualified)) {
      throw new UsageException(
          "The table keeps its data on another file system than its metadata, at "
              + PathText.of(place)
              + ".");
    }
    store.makeFolder(qualified.getParent());
    arrived.add(qualified);
    commit.workspace().move(staged, qualified);
  }

  private DataFile describe(int number) throws IOException {
    StagedPartition staged = commit.content().partitions().get(number);
    Partition facts = staged.partition();
    PartitionSpec spec = next.spec();
    GenericRecord values = GenericRecord.create(spec.partitionType());
    for (int i = 0; i < spec.fields().size(); i++) {
      values.set(
          i,
          IcebergTypes.partitionValue(
              requireNonNull(facts.lower()).get(i), spec.partitionType().fields().get(i).type()));
    }
    String name = String.format(Locale.ROOT, "%07d-%s.parquet", number, id);
    long bytes = requireNonNull(facts.bytes());
    ParquetMetadata footer;
    try (ParquetFileReader reader =
        ParquetFileReader.open(
            HadoopInputFile.fromPath(staged.path(), conf),
            ParquetReadOptions.builder(new PlainParquetConfiguration()).build())) {
      footer = reader.getFooter();
    }
    return DataFiles.builder(spec)
        .withPath(
            spec.isUnpartitioned()
                ? next.locationProvider().newDataLocation(name)
                : next.locationProvider().newDataLocation(spec, values, name))
        .withFormat(FileFormat.PARQUET)
        .withPartition(values)
        .withFileSizeInBytes(bytes)
        .withMetrics(
            ParquetUtil.footerMetrics(footer, Stream.empty(), MetricsConfig.forTable(next)))
        .withSplitOffsets(ParquetUtil.getSplitOffsets(footer))
        .withSortOrder(facts.sorted() ? next.sortOrder() : SortOrder.unsorted())
        .build();
  }
}
