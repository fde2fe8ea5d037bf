package dev.inlay.cli;

import dev.inlay.error.DataException;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.text.PathText;
import dev.inlay.job.internal.verify.Verifier;
import dev.inlay.sky.internal.layout.CatalogVerifier;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay verify DIR [OPTIONS]",
    description =
        "It checks each file's size, checksum, schema, rows, bounds and order, and names every bad file. Files that the manifest does not list are no error.",
    footer = {"  inlay verify stars", "  inlay verify hdfs:///data/stars --threads 16"})
final class VerifyCommand extends Subcommand {
  @Parameters(paramLabel = "DIR", description = "The folder of a dataset or a catalog.")
  @Nullable Path folder;

  @Override
  void run(Configuration conf, Console console) throws IOException {
    Path dataset = Objects.requireNonNull(folder);
    Verifier.Report report;
    try (Progress progress = new Progress(console)) {
      DoubleConsumer shown = done -> progress.progress("Verifying", done);
      Optional<Verifier.Report> ofCatalog = CatalogVerifier.verify(dataset, conf, shown);
      report = ofCatalog.isPresent() ? ofCatalog.get() : Verifier.verify(dataset, conf, shown);
    }
    report.warnings().forEach(console::warn);
    report.faults().forEach(console::tell);
    if (!report.faults().isEmpty()) {
      throw new DataException(
          PathText.of(dataset) + " has " + Display.count(report.faults().size(), "bad file") + ".");
    }
    console.tell(
        "%s matches its manifest: %s in %s, %s."
            .formatted(
                PathText.of(dataset),
                Display.count(report.rows(), "row"),
                Display.count(report.files(), "file"),
                ByteSizes.format(report.bytes())));
  }
}
