package dev.inlay.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.inlay.cli.AlignedColumns.Heading;
import dev.inlay.internal.value.ValueText;
import dev.inlay.job.ColumnStats;
import dev.inlay.job.Stats;
import dev.inlay.job.StatsJob;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay stats INPUT... [OPTIONS]",
    description = "It reads every row, in a job. Large counts of distinct values are estimates.",
    footer = {
      "  inlay stats stars.fits",
      "  inlay stats sales --where \"day >= '2024-01-01'\" --json"
    })
final class StatsCommand extends Subcommand {
  private static final String LEVELS = " ▁▂▃▄▅▆▇█";

  @Parameters(
      paramLabel = "INPUT",
      arity = "1..*",
      description = "Files, folders, globs, or - for standard input.")
  List<Path> paths = new ArrayList<>();

  @Option(names = "--json", description = "Print one JSON object.")
  boolean asJson;

  private final InputOptions input = new InputOptions();

  @Override
  List<OptionGroup> optionGroups() {
    return List.of(input);
  }

  @Override
  void run(Configuration conf, Console console) throws IOException {
    Stats stats =
        Foreground.call(
            StatsJob.of(input.withinCone(input.input(paths), conf))::run, conf, console);
    if (asJson) {
      printJson(stats, console);
    } else {
      printTable(stats, console);
    }
    console.out().flush();
    if (stats.badRecords() > 0) {
      console.warn("Left out " + Display.count(stats.badRecords(), "bad record") + ".");
    }
  }

  private static void printJson(Stats stats, Console console) throws IOException {
    try (JsonGenerator json = ValueText.jsonGenerator(console.out()).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeNumberField("rows", stats.rows());
      json.writeArrayFieldStart("columns");
      for (ColumnStats each : stats.columns()) {
        json.writeStartObject();
        json.writeStringField("name", each.column().name());
        json.writeStringField("type", each.column().type().toString());
        json.writeNumberField("nulls", each.nulls());
        json.writeFieldName("min");
        ValueText.writeJson(ends(each), 0, json);
        json.writeFieldName("max");
        ValueText.writeJson(ends(each), 1, json);
        json.writeNumberField("distinct", each.distinct());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private static Tuple ends(ColumnStats stats) {
    Type type = stats.column().type();
    return Tuple.of(
        Schema.of(Column.of("min", type), Column.of("max", type)), stats.min(), stats.max());
  }

  private static void printTable(Stats stats, Console console) throws IOException {
    console.print(Display.count(stats.rows(), "row") + "\n\n");
    List<Heading> headings =
        List.of(
            new Heading("column", false),
            new Heading("type", false),
            new Heading("nulls", true),
            new Heading("distinct", true),
            new Heading("min", false),
            new Heading("max", false),
            new Heading("", false));
    AlignedColumns table =
        new AlignedColumns(console, console.isTerminal() ? headings : headings.subList(0, 6));
    for (ColumnStats each : stats.columns()) {
      Tuple ends = ends(each);
      table.add(
          List.of(
              each.column().name(),
              each.column().type().toString(),
              Display.number(each.nulls()),
              Display.number(each.distinct()),
              ends.isNull(0) ? "" : Display.shortened(ValueText.of(ends, 0)),
              ends.isNull(1) ? "" : Display.shortened(ValueText.of(ends, 1)),
              bars(each.histogram())));
    }
    table.flush();
  }

  private static String bars(List<Double> shares) {
    double tallest = shares.stream().max(Double::compare).orElse(1.0);
    return shares.stream()
        .map(
            share ->
                String.valueOf(
                    LEVELS.charAt((int) Math.ceil(share / tallest * (LEVELS.length() - 1)))))
        .collect(Collectors.joining());
  }
}
