package dev.inlay.job.internal.verify;

import dev.inlay.error.DataException;
import dev.inlay.input.Formats;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.memory.Claims;
import dev.inlay.internal.memory.HeapShortage;
import dev.inlay.internal.memory.TaskMemory;
import dev.inlay.internal.table.LoadRecord;
import dev.inlay.internal.table.PartitionFolders;
import dev.inlay.internal.text.PathText;
import dev.inlay.job.internal.local.LocalRunner;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Reads all of a dataset in this process, several files at once. */
public final class Verifier {
  /** What was read, with a line for each bad file in the manifest's order. */
  public record Report(
      int files, long rows, long bytes, List<String> faults, List<String> warnings) {}

  private static final long PROGRESS_MILLIS = 100;

  private final Path folder;
  private final Configuration conf;
  private final DoubleConsumer progress;
  private final Manifest manifest;
  private final List<String> faults = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  private Verifier(Path folder, Configuration conf, DoubleConsumer progress, Manifest manifest) {
    this.folder = folder;
    this.conf = conf;
    this.progress = progress;
    this.manifest = manifest;
  }

  public static Report verify(Path folder, Configuration conf, DoubleConsumer progress)
      throws IOException {
    FileSystem fs = Store.of(folder, conf).fileSystem();
    if (!Manifest.existsIn(fs, folder)) {
      throw new DataException(
          PathText.of(folder)
              + (fs.exists(folder)
                  ? " is not a dataset: it has no " + Manifest.FILE + "."
                  : " does not exist."));
    }
    return new Verifier(folder, conf, progress, Manifest.read(fs, folder)).run();
  }

  private Report run() throws IOException {
    Schema schema = schema();
    for (String column : manifest.indexColumns()) {
      if (schema.find(column) < 0) {
        throw new DataException(
            "%s names the index column \"%s\", which the dataset does not have."
                .formatted(PathText.of(new Path(folder, Manifest.FILE)), column));
      }
    }
    PartitionFolders folders = new PartitionFolders(schema.select(manifest.partitionColumns()));
    for (Partition partition : manifest.partitions()) {
      folders.valuesOf(partition.file());
    }
    Schema inFiles =
        Schema.of(
            schema.columns().stream()
                .filter(column -> !manifest.partitionColumns().contains(column.name()))
                .toList());
    List<PartitionCheck> checks =
        manifest.partitions().stream()
            .map(
                partition ->
                    new PartitionCheck(folder, partition, inFiles, manifest.indexColumns(), conf)
                        .withOlderSchema(manifest.outdatedFiles().contains(partition.file())))
            .toList();
    if (manifest.loadRecord().isPresent()) {
      try {
        LoadRecord.forEach(
            Store.of(folder, conf), new Path(folder, manifest.loadRecord().get()), file -> {});
      } catch (DataException e) {
        faults.add(String.valueOf(e.getMessage()));
      }
    }
    Report read = readAll(checks, conf, progress);
    faults.addAll(read.faults());
    return new Report(
        read.files(), read.rows(), read.bytes(), List.copyOf(faults), List.copyOf(warnings));
  }

  /** Runs these checks, several at once. */
  public static Report readAll(
      List<PartitionCheck> checks, Configuration conf, DoubleConsumer progress) throws IOException {
    List<String> faults = new ArrayList<>();
    int atOnce = LocalRunner.threads(conf);
    Configuration shared = new Configuration(conf);
    TaskMemory.shareAmong(atOnce, shared);
    ReadWriteLock heap = new ReentrantReadWriteLock(/* fair= */ true);
    ExecutorService threads = Executors.newFixedThreadPool(atOnce);
    try {
      List<Future<Optional<String>>> outcomes =
          checks.stream().map(check -> threads.submit(() -> run(check, shared, heap))).toList();
      for (Future<Optional<String>> outcome : outcomes) {
        await(outcome, checks, progress).ifPresent(faults::add);
      }
    } finally {
      threads.shutdownNow();
    }
    return new Report(
        checks.size(),
        checks.stream().mapToLong(PartitionCheck::rowsRead).sum(),
        checks.stream().mapToLong(PartitionCheck::bytes).sum(),
        List.copyOf(faults),
        List.of());
  }

  /** A check that needs more than its share of the heap starts again, alone. */
  private static Optional<String> run(
      PartitionCheck check, Configuration shared, ReadWriteLock heap) {
    Claims claims = Claims.open(shared);
    heap.readLock().lock();
    try (claims) {
      return check.call();
    } catch (HeapShortage shortage) {
      if (shortage.roomToRetry() == 0) {
        throw shortage;
      }
    } finally {
      heap.readLock().unlock();
    }
    heap.writeLock().lock();
    try {
      return check.call();
    } finally {
      heap.writeLock().unlock();
    }
  }

  /** The manifest's schema, or else the schema file's. */
  private Schema schema() throws IOException {
    Path file = new Path(folder, Manifest.SCHEMA_FILE);
    Schema inFile;
    try {
      long length = file.getFileSystem(conf).getFileStatus(file).getLen();
      inFile =
          Formats.named("parquet")
              .schema(new InputFile(file, length), ReadOptions.of(conf, Map.of()));
    } catch (IOException | RuntimeException e) {
      String fault = PartitionCheck.unreadable(file, e);
      faults.add(fault);
      return manifest.schema().orElseThrow(() -> new DataException(fault, e));
    }
    Schema schema = manifest.schema().orElse(inFile);
    if (PartitionCheck.difference(inFile, schema).isPresent()) {
      // A writer that is killed between the two leaves them so, and the next one mends it.
      warnings.add(PathText.of(file) + " differs from the manifest's schema, which Inlay uses.");
    }
    return schema;
  }

  private static Optional<String> await(
      Future<Optional<String>> outcome, List<PartitionCheck> checks, DoubleConsumer progress)
      throws IOException {
    while (true) {
      try {
        return outcome.get(PROGRESS_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillRunning) {
        progress.accept(checks.stream().mapToDouble(PartitionCheck::progress).average().orElse(1));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("The check was interrupted.");
      } catch (ExecutionException e) {
        // A check turns every exception into a fault.
        throw (Error) Objects.requireNonNull(e.getCause());
      }
    }
  }
}
