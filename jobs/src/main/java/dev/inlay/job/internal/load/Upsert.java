package dev.inlay.job.internal.load;

import static java.util.Objects.requireNonNull;

import dev.inlay.index.Key;
import dev.inlay.input.Input;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.internal.table.FileGroup;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.partition.Arrangement;
import dev.inlay.job.internal.partition.Fences;
import dev.inlay.job.internal.partition.FileInput;
import dev.inlay.job.internal.partition.PartitionJob;
import dev.inlay.job.internal.partition.StagedDataset;
import dev.inlay.job.internal.run.JobCounter;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.output.parquet.internal.Steering;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * An append that keeps one row for each key. The new rows are sorted into files that each lie
 * within the bounds of the dataset's files, or between them. That tells which of those have to be
 * rewritten.
 */
record Upsert(Basis basis, FileInput rows, WriteOptions options) {
  private static final String FILE = "inlay:file";
  private static final String IS_NEW = "inlay:new";
  private static final double SORTED = 0.4;

  TableWrite.Staged stage() throws IOException {
    Schema schema = rows.schema();
    Schema keys = basis.sortKey(schema);
    List<FileGroup> groups = FileGroup.of(basis.files(schema));
    StagedDataset fresh =
        rows.write(
            options, new Arrangement(options.keep(), Fences.around(groups, keys), false), SORTED);

    BitSet touched = new BitSet();
    int[] next = new int[fresh.files().size()];
    for (int i = 0, group = 0; i < next.length; i++) {
      Key first = requireNonNull(fresh.files().get(i).partition().lower());
      while (group < groups.size() && groups.get(group).endsBefore(first)) {
        group++;
      }
      next[i] = group;
      if (group < groups.size() && !groups.get(group).startsAfter(first)) {
        touched.set(group);
      }
    }
    List<StagedPartition> files = new ArrayList<>();
    List<StagedPartition> toMerge = new ArrayList<>();
    for (int i = 0; i < next.length; i++) {
      // A file beside one that is rewritten anyway joins it, so as not to stay small.
      boolean joins = touched.get(next[i]) || (next[i] > 0 && touched.get(next[i] - 1));
      (joins ? toMerge : files).add(fresh.files().get(i));
    }
    Set<String> replaced = new HashSet<>();
    touched.stream()
        .forEach(group -> groups.get(group).files().forEach(file -> replaced.add(file.file())));
    JobResult figures = fresh.result();
    if (!replaced.isEmpty()) {
      List<FileGroup> others =
          IntStream.range(0, groups.size())
              .filter(at -> !touched.get(at))
              .mapToObj(groups::get)
              .toList();
      StagedDataset merged =
          basis.reading(() -> merge(replaced, toMerge, Fences.before(others, keys)));
      files.addAll(merged.files());
      figures = after(figures, merged, files);
    }
    files.sort(Comparator.comparing(file -> requireNonNull(file.partition().lower())));
    return new TableWrite.Staged(
        basis.merging(schema, files, fresh.rejects(), replaced, true), figures);
  }

  private StagedDataset merge(Set<String> old, List<StagedPartition> fresh, Fences fences)
      throws IOException {
    String workspace = basis.write().staging().folder().getParent().getName();
    Input marking =
        Input.builder()
            .fileColumn(FILE)
            .derive(IS_NEW, "contains(col('%s'), '/%s/')".formatted(FILE, workspace))
            .build();
    List<Column> columns = new ArrayList<>(rows.schema().columns());
    columns.add(Column.of(IS_NEW, Type.BOOLEAN));
    Schema marked = Schema.of(columns);
    ScanPlan both = basis.scanOf(old, fresh, rows.schema(), marking).select(marked.names());
    JobRunner runner = rows.runner();

    return new PartitionJob<>(
            runner,
            new FileInput(runner, both, marked),
            options,
            new Arrangement(
                options.keep(), fences, true, new Steering(0, List.of(IS_NEW), List.of())))
        .run(SORTED, 1);
  }

  private static JobResult after(
      JobResult fresh, StagedDataset merged, List<StagedPartition> files) {
    long superseded = merged.count(JobCounter.ROWS_SUPERSEDED);
    return new JobResult(
        fresh.rowsRead(),
        fresh.rowsWritten() - superseded,
        fresh.rowsRejected(),
        fresh.rowsSkipped(),
        files.size(),
        fresh.bytesRead(),
        files.stream().mapToLong(file -> requireNonNull(file.partition().bytes())).sum(),
        Duration.ZERO,
        fresh.rowsFiltered(),
        fresh.rowsSuperseded() + superseded,
        merged.count(JobCounter.ROWS_REPLACED),
        0);
  }
}
