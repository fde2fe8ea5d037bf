package dev.inlay.cli;

import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.InputCounter;
import dev.inlay.input.Scan;
import dev.inlay.input.TupleReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.text.PathText;
import dev.inlay.tuple.Tuple;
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
    customSynopsis = "inlay cat INPUT... [OPTIONS]",
    description =
        "It starts no job. With a range, it opens only the files whose bounds reach into it.",
    footer = {
      "  inlay cat stars.fits --limit 10",
      "  inlay cat gaia --cone 56.75,24.12,600",
      "  inlay cat stars --from g,60000 --to g,60001 --as csv",
      "  inlay cat stars --from r --to r --inclusive both --columns ra,dec --as jsonl"
    })
final class CatCommand extends Subcommand {
  @Parameters(
      paramLabel = "INPUT",
      arity = "1..*",
      description = "Files, folders, globs, or - for standard input.")
  List<Path> paths = new ArrayList<>();

  @Option(names = "--as", paramLabel = "table|csv|jsonl", description = "Default: table.")
  RowPrinter.Style style = RowPrinter.Style.TABLE;

  @Option(names = "--limit", paramLabel = "N", description = "Stop after this many rows.")
  @Nullable String limit;

  private final RangeOptions range = new RangeOptions();
  private final InputOptions input = new InputOptions();

  @Override
  List<OptionGroup> optionGroups() {
    return List.of(range, input);
  }

  @Override
  void run(Configuration conf, Console console) throws IOException {
    long wanted = limit == null ? Long.MAX_VALUE : Arguments.count("--limit", limit);
    if (input.hasCone() && range.isBounded()) {
      throw new UsageException("Choose --cone, or --from and --to, not both.");
    }
    Input source = input.withinCone(input.input(paths), conf);
    try (TupleReader rows = (range.isBounded() ? inRange(source, conf) : source).open(conf)) {
      try (RowPrinter printer = RowPrinter.of(style, rows.schema(), console)) {
        Tuple row;
        for (long printed = 0; printed < wanted && (row = rows.next()) != null; printed++) {
          printer.print(row);
        }
      } finally {
        // A warning may name the cause of the error that follows.
        console.out().flush();
        rows.warnings().forEach(console::warn);
      }
      long bad = rows.count(InputCounter.REJECTED) + rows.count(InputCounter.SKIPPED);
      if (bad > 0) {
        console.warn("Left out " + Display.count(bad, "bad record") + ".");
      }
    }
  }

  private Input inRange(Input source, Configuration conf) throws IOException {
    Path first = paths.get(0);
    Scan whole = Input.of(first).scan(SharedOptions.withoutInputOptions(conf));
    List<String> index = whole.indexColumns();
    if (index.isEmpty()) {
      throw new UsageException(
          "--from and --to need a dataset with an index, which %s is not. Make one with import --index."
              .formatted(PathText.of(first)));
    }
    return source.toBuilder().range(index, range.range(whole.schema().select(index))).build();
  }
}
