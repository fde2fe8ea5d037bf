package dev.inlay.job.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.index.Key;
import dev.inlay.input.Input;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.InputFile;
import dev.inlay.internal.table.Amendment;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.Limits;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.table.dataset.DatasetLayout;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.OnChange;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.load.Arrivals;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.job.internal.run.TableWrite.Staged;
import dev.inlay.manifest.Partition;
import dev.inlay.output.WriteMode;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The writes that histories are made of. To add one, add a constant that says what it does to the
 * model and what it stages. A file holds a row a line, as no commit looks inside one.
 */
enum Write {
  APPEND(WriteMode.APPEND) {
    @Override
    State apply(State before, String name) {
      return before.plus(new State(rowsOf(name), List.of(name), List.of(name)));
    }

    @Override
    Staged stage(TableWrite write, String name) throws IOException {
      write.identify(name);
      return write.hasLanded() ? null : files(write, rowsOf(name), List.of(name));
    }
  },

  /** Runs the latest append again. */
  RESUME(WriteMode.APPEND) {
    @Override
    State apply(State before, String name) {
      return before.appends().contains(name) ? before : APPEND.apply(before, name);
    }

    @Override
    Staged stage(TableWrite write, String name) throws IOException {
      return APPEND.stage(write, name);
    }
  },

  OVERWRITE(WriteMode.OVERWRITE) {
    @Override
    State apply(State before, String name) {
      return new State(rowsOf(name), List.of(name), List.of());
    }

    @Override
    Staged stage(TableWrite write, String name) throws IOException {
      return files(write, rowsOf(name), List.of(name));
    }
  },

  /** A rewrite in place that keeps all rows. */
  COLLATE(WriteMode.OVERWRITE) {
    @Override
    State apply(State before, String name) {
      return before;
    }

    @Override
    Staged stage(TableWrite write, String name) throws IOException {
      return files(write, List.of(String.join("\n", readOutput(write, true))), List.of());
    }
  },

  /** A rewrite in place that changes every row, so that one which it did not read shows. */
  EDIT(WriteMode.OVERWRITE) {
    @Override
    State apply(State before, String name) {
      return new State(edited(before.rows(), name), before.rejects(), before.appends());
    }

    @Override
    Staged stage(TableWrite write, String name) throws IOException {
      return files(
          write, List.of(String.join("\n", edited(readOutput(write, false), name))), List.of());
    }
  },
  /** An incremental import, always of the same file. */
  LOAD(WriteMode.APPEND) {
    @Override
    State apply(State before, String name) {
      return before.appends().contains(LOADED) ? before : APPEND.apply(before, LOADED);
    }

    @Override
    Staged stage(TableWrite write, String name) throws IOException {
      Arrivals arrivals =
          Arrivals.find(
              Input.of(new Path("pom.xml")),
              write.staging().target(),
              write.conf(),
              OnChange.FAIL,
              JobListener.SILENT);
      return arrivals.isEmpty()
          ? null
          : amended(
              files(write, rowsOf(LOADED), List.of(LOADED)),
              new Amendment(Limits.NONE, arrivals.addition(), null));
    }
  },
  /** Replaces the files that it read with one of the same rows. */
  COMPACT(WriteMode.APPEND) {
    @Override
    State apply(State before, String name) {
      return before;
    }

    @Override
    Staged stage(TableWrite write, String name) throws IOException {
      return merge(write, rows -> rows, /* ownsKeys= */ false);
    }
  },
  /** Replaces every row, as all have the same key. */
  UPSERT(WriteMode.APPEND) {
    @Override
    State apply(State before, String name) {
      return EDIT.apply(before, name);
    }

    @Override
    Staged stage(TableWrite write, String name) throws IOException {
      return merge(write, rows -> edited(rows, name), /* ownsKeys= */ true);
    }
  },
  /** An append that changes the schema, in a way that the other writes get along with. */
  EVOLVE(WriteMode.APPEND) {
    @Override
    State apply(State before, String name) {
      return APPEND.apply(before, name);
    }

    @Override
    Staged stage(TableWrite write, String name) throws IOException {
      TableSnapshot basis =
          ScanPlan.of(Input.of(write.staging().target().path()), write.conf()).tables().get(0);
      Staged staged = files(write, rowsOf(name), List.of(name));
      Content old = staged.content();
      Schema described = Schema.of(old.schema().column(0).withDescription(name));
      return amended(
          new Staged(
              Content.ofPartitions(
                  old.layout(), described, List.of(), old.partitions(), old.rejects()),
              staged.figures()),
          new Amendment(Limits.NONE, null, new Amendment.Merge(basis, Set.of(), false, true)));
    }
  };

  private static final String LOADED = "loaded";

  private final WriteMode mode;

  Write(WriteMode mode) {
    this.mode = mode;
  }

  abstract State apply(State before, String name);

  abstract Staged stage(TableWrite write, String name) throws IOException;

  boolean readsOutput() {
    return EnumSet.of(COLLATE, EDIT, COMPACT, UPSERT, EVOLVE).contains(this);
  }

  boolean mayConflict() {
    return readsOutput() || this == LOAD;
  }

  private static Staged amended(Staged staged, Amendment amendment) {
    return new Staged(staged.content().with(amendment), staged.figures());
  }

  private static Staged merge(
      TableWrite write, UnaryOperator<List<String>> change, boolean ownsKeys) throws IOException {
    ScanPlan scan = ScanPlan.of(Input.of(write.staging().target().path()), write.conf());
    TableSnapshot basis = scan.tables().get(0);
    Set<String> all = basis.files().stream().map(Partition::file).collect(Collectors.toSet());
    return amended(
        files(write, List.of(String.join("\n", change.apply(rowsIn(scan, write)))), List.of()),
        new Amendment(Limits.NONE, null, new Amendment.Merge(basis, all, ownsKeys, false)));
  }

  void run(Configuration conf, Path output, String name) throws IOException {
    WriteOptions options = WriteOptions.defaults().withMode(mode).withResume(this == RESUME);
    TableWrite.run(conf, output, options, JobListener.SILENT, write -> stage(write, name));
  }

  private static List<String> rowsOf(String name) {
    return List.of(name + "1", name + "2");
  }

  private static List<String> edited(List<String> rows, String name) {
    return rows.stream().map(row -> row + name).toList();
  }

  private static List<String> readOutput(TableWrite write, boolean keepsRows) throws IOException {
    Target target = write.staging().target();
    ScanPlan scan = ScanPlan.of(Input.of(target.path()), write.conf());
    write.reads(scan, keepsRows);
    return rowsIn(scan, write);
  }

  private static List<String> rowsIn(ScanPlan scan, TableWrite write) throws IOException {
    Target target = write.staging().target();
    List<String> rows = new ArrayList<>();
    for (InputFile file : scan.files()) {
      rows.addAll(new String(target.store().read(file.path()), UTF_8).lines().toList());
    }
    return rows;
  }

  private static Staged files(TableWrite write, List<String> texts, List<String> rejects)
      throws IOException {
    List<StagedPartition> partitions = new ArrayList<>();
    for (String text : texts) {
      Partition facts =
          new Partition(
              "rows-" + partitions.size(),
              text.lines().count(),
              Key.of(),
              Key.of(),
              true,
              (long) text.length(),
              Integer.toUnsignedLong(text.hashCode()));
      partitions.add(new StagedPartition(put(write, facts.file(), text), facts));
    }
    List<Path> rejectFiles = new ArrayList<>();
    for (String text : rejects) {
      rejectFiles.add(put(write, "rejects-" + rejectFiles.size(), text));
    }
    return new Staged(
        Content.ofPartitions(
            new DatasetLayout(), Schema.parse("word:string"), List.of(), partitions, rejectFiles),
        new JobResult(0, 0, 0, 0, 0, 0, 0, Duration.ZERO));
  }

  private static Path put(TableWrite write, String name, String text) throws IOException {
    Path file = new Path(write.staging().folder(), name);
    write.staging().target().store().write(file, text.getBytes(UTF_8));
    return file;
  }
}
