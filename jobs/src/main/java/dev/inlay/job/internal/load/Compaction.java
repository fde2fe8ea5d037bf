package dev.inlay.job.internal.load;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.DataException;
import dev.inlay.index.Key;
import dev.inlay.input.Input;
import dev.inlay.internal.table.Amendment;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.FileGroup;
import dev.inlay.internal.table.Limits;
import dev.inlay.internal.table.PartitionFolders;
import dev.inlay.internal.text.PathText;
import dev.inlay.job.JobResult;
import dev.inlay.job.Keep;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.partition.Arrangement;
import dev.inlay.job.internal.partition.Fences;
import dev.inlay.job.internal.partition.FileInput;
import dev.inlay.job.internal.partition.PartitionJob;
import dev.inlay.job.internal.partition.StagedDataset;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Options;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.manifest.Partition;
import dev.inlay.output.internal.AppendCheck;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the files of a dataset that overlap, are unsorted, outdated or over a limit, and small
 * ones that have a neighbour to join. Without an index, one write does one run of neighbours in
 * each folder.
 */
public final class Compaction implements TableWrite.Work {
  private final Path folder;
  private final WriteOptions options;

  /** The files that the first write saw. Later ones, its own among them, are left alone. */
  private @Nullable Set<String> candidates;

  private boolean hasMore;

  public Compaction(Path folder, WriteOptions options) {
    this.folder = folder;
    this.options = options;
  }

  /** Whether the latest write left a run for another. */
  public boolean hasMore() {
    return hasMore;
  }

  @Override
  public TableWrite.@Nullable Staged stage(TableWrite write) throws IOException {
    AppendCheck append = write.staging().appendCheck();
    if (append == null) {
      throw new DataException(PathText.of(folder) + " is not a dataset.");
    }
    Basis basis = Basis.read(folder, append, write);
    Schema schema = basis.schema();
    if (!options.index().isEmpty()) {
      append.checkIndex(schema.select(options.index()).names());
    }
    Limits limits = Options.limits(options).or(append.limits());
    Limits aim = limits.or(new Limits(Long.MAX_VALUE, ParquetSettings.DEFAULT_BYTE_LIMIT));
    List<Partition> files = basis.files(schema);
    boolean indexed = !append.index().isEmpty();
    if (candidates == null || indexed) {
      candidates = files.stream().map(Partition::file).collect(Collectors.toSet());
    }
    List<FileGroup> groups =
        indexed
            ? FileGroup.of(files)
            : files.stream()
                .sorted(Comparator.comparing(file -> PartitionFolders.folderOf(file.file())))
                .map(file -> new FileGroup(List.of(file), null, null))
                .toList();
    Set<String> allowed = candidates;
    List<List<FileGroup>> runs =
        runs(
            groups,
            group ->
                allowed.contains(group.files().get(0).file()) && isFaulty(group, basis, limits),
            group ->
                allowed.contains(group.files().get(0).file())
                    && isSmall(group.files().get(0), aim));
    Set<String> folders = new HashSet<>();
    List<List<FileGroup>> now =
        runs.stream().filter(run -> indexed || folders.add(folderOf(run.get(0)))).toList();
    hasMore = now.size() < runs.size();
    if (runs.isEmpty()) {
      write.runner().listener().notice("No file has to be rewritten.");
      return null;
    }
    Set<String> replaced = new HashSet<>();
    now.forEach(
        run -> run.forEach(group -> group.files().forEach(file -> replaced.add(file.file()))));
    List<FileGroup> others =
        groups.stream().filter(group -> !replaced.contains(group.files().get(0).file())).toList();
    Arrangement among =
        new Arrangement(Keep.ALL, Fences.before(others, basis.sortKey(schema)), false);
    WriteOptions fitting =
        Options.defaultingTo(
            aim, Options.partitionedAs(append, schema, options).withIndex(append.index()));
    append.keepArrowTypes(write.conf(), schema);
    JobRunner runner = write.runner();
    StagedDataset staged =
        basis.reading(
            () ->
                runner.replanning(
                    basis.scanOf(replaced, List.of(), schema, Input.of()),
                    plan ->
                        new PartitionJob<>(
                                runner, new FileInput(runner, plan, schema), fitting, among)
                            .run(0, 1)));
    Content content = basis.merging(schema, staged.files(), List.of(), replaced, false);
    return new TableWrite.Staged(
        content.with(new Amendment(Options.limits(options), null, content.amendment().merge())),
        staged
            .result()
            .plus(new JobResult(0, 0, 0, 0, 0, 0, 0, Duration.ZERO, 0, 0, 0, replaced.size())));
  }

  /** The runs of neighbours that are faulty or small, less any that is one small file. */
  private static List<List<FileGroup>> runs(
      List<FileGroup> groups, Predicate<FileGroup> faulty, Predicate<FileGroup> small) {
    List<List<FileGroup>> runs = new ArrayList<>();
    for (int start = 0; start < groups.size(); start++) {
      int end = start;
      while (end < groups.size()
          && faulty.or(small).test(groups.get(end))
          && folderOf(groups.get(end)).equals(folderOf(groups.get(start)))) {
        end++;
      }
      if (end - start > 1 || (end > start && faulty.test(groups.get(start)))) {
        runs.add(groups.subList(start, end));
      }
      start = Math.max(start, end - 1);
    }
    return runs;
  }

  private static String folderOf(FileGroup group) {
    return PartitionFolders.folderOf(group.files().get(0).file());
  }

  private static boolean isFaulty(FileGroup group, Basis basis, Limits limits) {
    Partition file = group.files().get(0);
    Key lower = group.lower();
    boolean indexed = !basis.append().index().isEmpty();
    boolean divisible = indexed ? !Objects.equals(lower, group.upper()) : rows(file) > 1;
    return group.files().size() > 1
        || basis.table().outdated().contains(file.file())
        || (indexed && (lower == null || !file.sorted()))
        || (divisible
            && (rows(file) > limits.rows() || requireNonNull(file.bytes()) > limits.bytes()));
  }

  private static boolean isSmall(Partition file, Limits limits) {
    return rows(file) < limits.rows() / 2.0 && requireNonNull(file.bytes()) < limits.bytes() / 2.0;
  }

  private static long rows(Partition file) {
    return Objects.requireNonNullElse(file.rows(), 0L);
  }
}
