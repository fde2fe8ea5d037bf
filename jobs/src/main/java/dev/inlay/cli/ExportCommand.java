package dev.inlay.cli;

import dev.inlay.error.UsageException;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.Input;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Scratch;
import dev.inlay.manifest.Manifest;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay export INPUT... -o DIR [OPTIONS]",
    description =
        "Writes part-00000.csv and so on, in input order, and _SUCCESS. If every INPUT is a dataset, --separator, --quote, --escape, --null and --no-header describe the output too.",
    footer = {
      "  inlay export stars -o stars-csv",
      "  inlay export stars -o - --where 'mag < 6'",
      "  inlay export stars -o stars-tsv --as tsv --out-null NA --compression gzip",
      "  inlay export 'gaia/*.fits' -o gaia-avro --as avro --columns source_id,ra,dec"
    })
final class ExportCommand extends Subcommand {
  @Parameters(
      paramLabel = "INPUT",
      arity = "1..*",
      description = "Files, folders, globs, or - for standard input.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      required = true,
      description = "The export's folder, or - for standard output.")
  @Nullable Path folder;

  private final ExportOptions output = new ExportOptions();
  private final InputOptions input = new InputOptions();

  @Override
  List<OptionGroup> optionGroups() {
    return List.of(output, input);
  }

  @Override
  List<String> outputKeys() {
    return output.keyNames();
  }

  @Override
  boolean writes() {
    return true;
  }

  @Override
  void run(Configuration conf, Console console) throws IOException {
    Input rows = input.input(paths);
    if (output.isDelimited() && readsOnlyDatasets(conf)) {
      ExportOptions.borrowDialect(rows.options(conf), conf);
      rows = input.input(paths, ExportOptions.BORROWED);
    }
    output.store(conf);
    rows = input.withinCone(rows, conf);
    Path target = Objects.requireNonNull(folder);
    if (target.equals(StandardInput.DASH)) {
      print(rows, conf, console);
    } else {
      Foreground.run(output.job(rows, target).withMode(output.mode())::run, conf, console);
    }
  }

  /** The file is finished first, so a reader gets all of it or nothing. */
  private void print(Input rows, Configuration conf, Console console) throws IOException {
    if (printsReport()) {
      throw new UsageException("--json and -o - would both write to standard output.");
    }
    if (rows.options(conf).get(SharedOptions.ON_ERROR) == DataPolicy.CONTROLLED) {
      throw new UsageException(
          "Standard output has no place for rejects. Name a folder, or give --on-error lenient.");
    }
    conf.setBoolean(Store.SYNC_KEY, false);
    try (Scratch scratch = new Scratch(JobRunner.prepare(conf))) {
      Path target = new Path(scratch.folder(), "export");
      Foreground.run(output.job(rows, target).inOneFile()::run, conf, console);
      Store store = Store.of(target, conf);
      for (Entry part : store.entries(target, name -> !Entry.isHidden(name))) {
        try (InputStream in = store.open(part.path(), part.length())) {
          in.transferTo(console.out());
        }
      }
    }
  }

  private boolean readsOnlyDatasets(Configuration conf) throws IOException {
    for (Path path : paths) {
      if (!Manifest.existsIn(Store.of(path, conf).fileSystem(), path)) {
        return false;
      }
    }
    return true;
  }
}
