package dev.inlay.job.internal.load;

import dev.inlay.error.CommitConflictException;
import dev.inlay.error.DataException;
import dev.inlay.input.Input;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Amendment;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.Limits;
import dev.inlay.internal.table.PartitionFolders;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.value.Bounds;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.manifest.Partition;
import dev.inlay.output.internal.AppendCheck;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** The dataset that a write adds to, as the write read it. */
record Basis(ScanPlan scan, AppendCheck append, TableWrite write) {
  /** Work that reads the dataset's files. */
  interface Reading<T> {
    T run() throws IOException;
  }

  static Basis read(Path folder, AppendCheck append, TableWrite write) throws IOException {
    return new Basis(
        ScanPlan.of(Input.of(folder), SharedOptions.withoutInputOptions(write.conf())),
        append,
        write);
  }

  TableSnapshot table() {
    return scan.tables().get(0);
  }

  Schema schema() {
    return scan.schema();
  }

  /** The partition columns, and then the index. */
  Schema sortKey(Schema evolved) {
    return evolved.select(
        Stream.concat(append.partitionBy().stream(), append.index().stream()).toList());
  }

  /**
   * The files in order, each with its size, and with bounds on the {@link #sortKey} of this schema.
   */
  List<Partition> files(Schema evolved) throws DataException {
    Schema keys = sortKey(evolved);
    PartitionFolders folders = table().folders();
    Map<Path, Long> sizes = new HashMap<>();
    scan.files().forEach(file -> sizes.put(file.path(), file.length()));
    List<Partition> files = new ArrayList<>();
    for (Partition file : table().files()) {
      Long bytes = sizes.getOrDefault(table().path(file), 0L);
      Partition sized =
          new Partition(
              file.file(),
              file.rows(),
              file.lower(),
              file.upper(),
              file.sorted(),
              bytes,
              file.crc32c());
      files.add(folders.withValuesInBounds(sized).withBounds(bound -> Bounds.fit(bound, keys)));
    }
    return files;
  }

  /** A scan of the named files in their order, and then of staged ones. */
  ScanPlan scanOf(Set<String> own, List<StagedPartition> staged, Schema evolved, Input how)
      throws IOException {
    Map<Path, Partition> all = new LinkedHashMap<>();
    files(evolved).stream()
        .filter(file -> own.contains(file.file()))
        .forEach(file -> all.put(table().path(file), file));
    for (StagedPartition file : staged) {
      all.put(inFolders(file, evolved), file.partition());
    }
    return ScanPlan.ofKnown(
        all,
        evolved,
        table(),
        write.staging().folder(),
        how.options(scan.options().configuration()));
  }

  /** Moves a staged file into folders that name the partition values which it lacks. */
  private Path inFolders(StagedPartition file, Schema evolved) throws IOException {
    if (append.partitionBy().isEmpty()) {
      return file.path();
    }
    Store store = write.staging().target().store();
    String name =
        new PartitionFolders(evolved.select(append.partitionBy()))
            .listed(file.partition(), file.path().getName())
            .file();
    Path place = Store.child(write.staging().folder(), name);
    write.staging().giveUpResuming();
    store.makeFolder(place.getParent());
    store.move(file.path(), place);
    return place;
  }

  /** A failure is a conflict if another writer has taken a file away meanwhile. */
  <T> T reading(Reading<T> work) throws IOException {
    try {
      return work.run();
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      Set<String> listed = new HashSet<>();
      table()
          .layout()
          .list(write.staging().target().folder())
          .ifPresent(now -> now.files().forEach(file -> listed.add(file.file())));
      if (table().files().stream().allMatch(file -> listed.contains(file.file()))) {
        throw e;
      }
      throw new CommitConflictException(
          "Another writer replaced files of %s while they were read."
              .formatted(write.staging().target()),
          e);
    }
  }

  /** New files that take the place of the named ones. */
  Content merging(
      Schema evolved,
      List<StagedPartition> files,
      List<Path> rejects,
      Set<String> replaced,
      boolean ownsKeys) {
    Amendment.Merge merge =
        new Amendment.Merge(table(), replaced, ownsKeys, !evolved.equals(schema()));
    return Content.ofPartitions(table().layout(), evolved, append.index(), files, rejects)
        .partitionedBy(append.partitionBy())
        .with(new Amendment(Limits.NONE, null, merge));
  }
}
