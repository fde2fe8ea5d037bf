package dev.inlay.cli;

import dev.inlay.error.UsageException;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import dev.inlay.manifest.Manifest;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay info INPUT [OPTIONS]",
    description =
        "For text, these are the dialect and types that import would use with the same options.",
    footer = {
      "  inlay info prices.csv",
      "  inlay info survey.fits --hdu 2",
      "  inlay info stars --json",
      "  inlay info sales --ddl spark --table shop.sales"
    })
final class InfoCommand extends Subcommand {
  @Parameters(paramLabel = "INPUT", description = "A file, folder or glob.")
  @Nullable Path path;

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  @Option(
      names = "--ddl",
      paramLabel = "spark|hive|trino",
      description = "Print the statements that register a dataset.")
  @Nullable Ddl ddl;

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "The table that they make. Default: the folder's name.")
  @Nullable String table;

  private final InputOptions input = new InputOptions();

  @Override
  List<OptionGroup> optionGroups() {
    return List.of(input);
  }

  @Override
  void run(Configuration conf, Console console) throws IOException {
    Path subject = Objects.requireNonNull(path);
    ScanPlan plan = ScanPlan.of(input.withinCone(input.input(List.of(subject)), conf), conf);
    plan.requireFilesAsListed();
    Info info = Info.of(subject, plan);
    if (ddl != null) {
      printDdl(ddl, Store.qualify(subject, conf), info, console);
    } else if (table != null) {
      throw new UsageException("--table needs --ddl.");
    } else if (json) {
      InfoJson.print(info, console);
    } else {
      InfoText.print(info, console);
    }
    console.out().flush();
    plan.warnings().forEach(console::warn);
  }

  private void printDdl(Ddl engine, Path folder, Info info, Console console) throws IOException {
    Manifest dataset = info.dataset();
    if (dataset == null || json) {
      throw new UsageException("--ddl needs a dataset, and does not go with --json.");
    }
    String location =
        ("file".equals(folder.toUri().getScheme()) ? "file:" : "") + PathText.of(folder);
    console.print(
        engine.statements(
            Objects.requireNonNullElse(table, folder.getName()),
            info.schema(),
            dataset.partitionColumns(),
            location));
    if (!dataset.outdatedFiles().isEmpty()) {
      console.warn(
          "Some files have an older schema, which the table may not read. Run inlay compact first.");
    }
  }
}
