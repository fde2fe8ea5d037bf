package dev.inlay.cli;

import dev.inlay.input.Input;
import dev.inlay.internal.fs.Store;
import dev.inlay.job.ExportJob;
import dev.inlay.manifest.Manifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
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
      "  inlay export stars -o stars-tsv --as tsv --out-null NA --compression gzip",
      "  inlay export 'gaia/*.fits' -o gaia-avro --as avro --columns source_id,ra,dec"
    })
final class ExportCommand extends Subcommand {
  @Parameters(paramLabel = "INPUT", arity = "1..*", description = "Files, folders or globs.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      required = true,
      description = "The export's folder.")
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
  void run(Configuration conf, Console console) throws IOException {
    Input rows = input.input(paths);
    if (readsOnlyDatasets(conf)) {
      ExportOptions.borrowDialect(rows.options(conf), conf);
      rows = input.input(paths, ExportOptions.BORROWED);
    }
    output.store(conf);
    Path target = Objects.requireNonNull(folder);
    ExportJob job =
        output.isAvro()
            ? ExportJob.toAvro(rows, target, UnaryOperator.identity())
            : ExportJob.toText(rows, target, UnaryOperator.identity());
    Foreground.run(job.withMode(output.mode())::run, conf, console);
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
