package dev.inlay.cli;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.conf.ConfValues;
import dev.inlay.job.WriteOptions;
import dev.inlay.output.WriteMode;
import dev.inlay.sky.CatalogType;
import dev.inlay.sky.SkyJob;
import dev.inlay.sky.SkyOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay sky INPUT... -o DIR --ra COLUMN --dec COLUMN [OPTIONS]",
    description =
        "Each region of the sky gets the coarsest HEALPix pixel that keeps within the row limit, and each pixel one file, sorted by _healpix_29. LSDB opens the folder as it is.",
    footer = {
      "  inlay sky stars.fits -o stars --ra ra --dec dec",
      "  inlay sky 'gaia/*.csv.gz' -o gaia --ra ra --dec dec --margin 10",
      "  inlay sky visits -o sources --ra ra --dec dec --catalog-type source --sort mjd"
    })
final class SkyCommand extends Subcommand {
  @Parameters(
      paramLabel = "INPUT",
      arity = "1..*",
      description = "Files, folders, globs, or - for standard input.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      required = true,
      description = "The catalog's folder.")
  @Nullable Path folder;

  @Option(
      names = "--ra",
      paramLabel = "COLUMN",
      description = "Right ascension. Default: an input catalog's, or ra.")
  @Nullable String ra;

  @Option(
      names = "--dec",
      paramLabel = "COLUMN",
      description = "Declination. Default: an input catalog's, or dec.")
  @Nullable String dec;

  @Option(
      names = "--rows-per-partition",
      paramLabel = "N",
      description = "The most rows in a pixel. Default: 1,000,000.")
  @Nullable String rows;

  @Option(names = "--min-order", paramLabel = "N", description = "The coarsest pixels. Default: 0.")
  int minOrder;

  @Option(
      names = "--max-order",
      paramLabel = "N",
      description = "The finest, up to 29. Default: 10.")
  @Nullable Integer maxOrder;

  @Option(
      names = "--keep-empty-siblings",
      description = "Do not shrink a pixel to the smallest one that holds its rows.")
  boolean keepEmptySiblings;

  @Option(
      names = "--catalog-type",
      paramLabel = "TYPE",
      description = "object, source or map. Default: an input catalog's, or object.")
  @Nullable CatalogType type;

  @Option(
      names = "--bytes-per-partition",
      paramLabel = "SIZE",
      description = "The most bytes in a pixel's file, such as 256m.")
  @Nullable String bytes;

  @Option(
      names = "--row-group-rows",
      paramLabel = "N",
      description = "The most rows in a row group.")
  @Nullable String rowGroupRows;

  @Option(
      names = "--bloom-filter",
      paramLabel = "A,B",
      description = "Columns that get Bloom filters.")
  List<String> bloomFilters = new ArrayList<>();

  @Option(
      names = {"--sort", "--index"},
      paramLabel = "A,B",
      description = "Columns to sort by after _healpix_29.")
  List<String> sort = new ArrayList<>();

  @Option(
      names = "--compression",
      paramLabel = "CODEC",
      description = "zstd (default), snappy, gzip, lz4 or none.")
  String compression = WriteOptions.defaults().compression();

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "plain (default), which every reader has, or compact.")
  String encoding = WriteOptions.defaults().encoding();

  @Option(names = "--overwrite", description = "Replace an existing catalog.")
  boolean overwrite;

  @Option(names = "--resume", description = "Reuse what a killed run of the same job finished.")
  boolean resume;

  private final ExtrasOptions extras = new ExtrasOptions();
  private final InputOptions input = new InputOptions();

  @Override
  List<OptionGroup> optionGroups() {
    return List.of(extras, input);
  }

  @Override
  boolean writes() {
    return true;
  }

  @Override
  void run(Configuration conf, Console console) throws IOException {
    SkyJob job =
        SkyJob.of(
            input.withinCone(input.input(paths), conf),
            requireNonNull(folder),
            skyOptions(),
            writeOptions());
    Foreground.run(job::run, conf, console);
  }

  private SkyOptions skyOptions() {
    SkyOptions sky =
        SkyOptions.defaults()
            .withMinOrder(minOrder)
            .withKeepEmptySiblings(keepEmptySiblings)
            .withExtras(extras.extras());
    sky = ra == null ? sky : sky.withRa(ra);
    sky = dec == null ? sky : sky.withDec(dec);
    sky = type == null ? sky : sky.withCatalogType(type);
    sky = maxOrder == null ? sky : sky.withMaxOrder(maxOrder);
    return rowGroupRows == null
        ? sky
        : sky.withRowGroupRows(
            (int) Math.min(Integer.MAX_VALUE, Arguments.count("--row-group-rows", rowGroupRows)));
  }

  private WriteOptions writeOptions() {
    WriteOptions options =
        WriteOptions.defaults()
            .withIndex(Arguments.names(sort))
            .withCompression(compression)
            .withEncoding(encoding)
            .withMode(overwrite ? WriteMode.OVERWRITE : WriteMode.CREATE)
            .withBloomFilters(Arguments.names(bloomFilters))
            .withResume(resume);
    options =
        bytes == null
            ? options
            : options.withBytesPerPartition(
                ConfValues.parse("--bytes-per-partition", bytes, ByteSizes::parse));
    return rows == null
        ? options
        : options.withRowsPerPartition(Arguments.count("--rows-per-partition", rows));
  }
}
